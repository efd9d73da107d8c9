# A quote or a bracket is never closed, or a line has no colon.
extends: ../base.yaml
name: "Draw again  # error: yaml-syntax
