# No rule mentions the variable.
extends: ../base.yaml
components:
  variables:
    passes: {type: 0..3}  # warning: unused-variable
