# A value is of the wrong sort, or is not one of the words allowed.
extends: ../base.yaml
components:
  zones:
    hand: {seen_by: ownner}  # error: wrong-value
