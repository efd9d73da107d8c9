# A warning: a `#` with no space after it reads as the rest of the value, which it has cut short.
extends: ../base.yaml
actions:
  draw:
    when: draws < 6 #deck > 0  # warning: accidental-comment
