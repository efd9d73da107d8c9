# A term, a procedure or a built-in is given too few or too many values.
extends: ../base.yaml
actions:
  draw:
    when: len(deck, 1) > 0  # error: wrong-arguments
