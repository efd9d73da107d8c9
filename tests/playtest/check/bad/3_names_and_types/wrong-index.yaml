# A zone or a variable has too few or too many values in brackets.
extends: ../base.yaml
actions:
  draw:
    when: len(deck[me]) > 0  # error: wrong-index
