# A value cannot be used in this way.
extends: ../base.yaml
actions:
  draw:
    when: draws == red  # error: wrong-type
