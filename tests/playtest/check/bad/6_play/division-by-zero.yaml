# A number is divided by zero.
extends: ../base.yaml
actions:
  draw:
    when: 6 // draws > 0  # error: division-by-zero
