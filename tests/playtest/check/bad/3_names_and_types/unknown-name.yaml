# Nothing has this name.
extends: ../base.yaml
actions:
  draw:
    when: len(dekc) > 0  # error: unknown-name
