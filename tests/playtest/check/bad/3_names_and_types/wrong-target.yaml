# `set` names something that is not a variable, or `let` something that is.
extends: ../base.yaml
setup:
  - let: draws = 1  # error: wrong-target
