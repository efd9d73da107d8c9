# A `while`, or turns without a decision, go on past the limit.
extends: ../base.yaml
setup:
  - while: draws == 0  # error: endless-loop
    do:
      - set: draws = 0
