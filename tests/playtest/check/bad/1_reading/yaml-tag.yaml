# YAML reads a leading `!` as a tag, and a spec has no tags.
extends: ../base.yaml
actions:
  draw:
    when: ! (draws == 6)  # error: yaml-tag
