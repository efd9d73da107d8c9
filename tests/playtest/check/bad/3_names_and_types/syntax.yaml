# An expression cannot be read.
extends: ../base.yaml
actions:
  draw:
    when: draws < 6 && len(deck) > 0  # error: syntax
