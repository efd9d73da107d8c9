# No phase or `ask` offers the action.
extends: ../base.yaml
actions:
  pass: {}  # warning: unused-action
