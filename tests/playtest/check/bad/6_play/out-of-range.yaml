# A variable, an option or a number of players leaves its range.
extends: ../base.yaml
actions:
  draw:
    do:
      - set: draws += 4  # error: out-of-range
