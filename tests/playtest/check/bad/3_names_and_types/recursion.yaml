# A term needs itself, or an action offers itself.
extends: ../base.yaml
terms:
  worth: worth + 1  # error: recursion
scoring:
  parts: {cards: worth}
