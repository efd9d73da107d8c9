# An `end` step ends a turn or a phase where none is going on.
extends: ../base.yaml
setup:
  - end: turn  # error: nothing-to-end
