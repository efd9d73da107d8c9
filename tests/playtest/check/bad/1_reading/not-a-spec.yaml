# The file is empty, is not a map, or holds two YAML documents.
extends: ../base.yaml
---  # error: not-a-spec
name: Another game
