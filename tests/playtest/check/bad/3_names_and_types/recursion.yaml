# A term or a procedure needs itself.
extends: ../base.yaml
terms:
  worth: worth + 1  # error: recursion
scoring:
  parts: {cards: worth}
