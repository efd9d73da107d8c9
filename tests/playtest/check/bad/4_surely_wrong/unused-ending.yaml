# The ending has no `when`, and no `end` step names it.
extends: ../base.yaml
end:
  surrender: {lost: true}  # warning: unused-ending
