# A name holds something other than letters, digits and `_`.
extends: ../base.yaml
terms:
  cards left: len(deck)  # error: bad-name
