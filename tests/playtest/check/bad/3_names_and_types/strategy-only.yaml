# A built-in about what a player knows is used in the rules.
extends: ../base.yaml
actions:
  draw:
    when: certain(draws < 6)  # error: strategy-only
