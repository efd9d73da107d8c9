# YAML takes a part of the value for its own punctuation.
extends: ../base.yaml
actions:
  draw: {when: max(draws, 1) < 6}  # error: needs-quotes
