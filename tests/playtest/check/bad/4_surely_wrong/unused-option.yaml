# No rule reads the option.
extends: ../base.yaml
options:
  hand_size: {default: 3}  # warning: unused-option
