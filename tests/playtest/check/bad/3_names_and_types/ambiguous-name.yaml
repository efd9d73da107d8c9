# A value belongs to two types, and its surroundings do not say which is meant.
extends: ../base.yaml
components:
  enums:
    Team: [red, green]
setup:
  - let: favourite = red  # error: ambiguous-name
