# One map has the same key twice. YAML itself would keep the last in silence.
extends: ../base.yaml
setup:
  - set: draws = 0
    set: draws += 0  # error: duplicate-key
