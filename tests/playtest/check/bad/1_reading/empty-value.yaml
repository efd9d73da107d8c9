# A key or a dash has nothing after it.
extends: ../base.yaml
actions:
  draw:
    when:  # error: empty-value
