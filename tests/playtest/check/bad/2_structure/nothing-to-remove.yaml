# A `null` has no key to remove.
extends: ../base.yaml
scoring:
  parts:
    crads: null  # error: nothing-to-remove
