# A key is misspelt, or is indented under the wrong parent.
extends: ../base.yaml
setup:
  - shufle: deck  # error: unknown-key
