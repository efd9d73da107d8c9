# A key that is required is not there.
extends: ../base.yaml
setup:
  - move: top(deck)  # error: missing-key
