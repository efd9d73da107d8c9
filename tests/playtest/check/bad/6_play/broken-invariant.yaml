# An invariant does not hold at some decision, or at the end.
extends: ../base.yaml
invariants:
  a hand stays small: len(hand[me]) <= 2  # error: broken-invariant
