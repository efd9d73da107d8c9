# A value is `none` where one is needed.
extends: ../base.yaml
actions:
  draw:
    when: top(hand[me]).value > 0  # error: none-value
