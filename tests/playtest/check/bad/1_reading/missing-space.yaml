# YAML needs a space after a colon, and after the dash of a list.
extends: ../base.yaml
players: {max:3}  # error: missing-space
