# A tab, a control character, or a character that only looks like the one that was meant.
extends: ../base.yaml
actions:
  draw:
    when: draws ≤ 5  # error: bad-character
