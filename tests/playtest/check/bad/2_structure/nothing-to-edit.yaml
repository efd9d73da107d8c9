# `append`, `prepend` or `remove` meets an expression, and not a written list.
extends: ../base.yaml
scoring:
  parts:
    cards: {append: [1]}  # error: nothing-to-edit
