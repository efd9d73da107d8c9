# A phase has keys about turns that cannot apply to it.
extends: ../base.yaml
phases:
  closing:
    turns_each: 1  # error: no-turns
