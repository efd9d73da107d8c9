# No rule uses the term. Here and in the other `unused` warnings, a use in any one variant counts.
extends: ../base.yaml
terms:
  cards_left: len(deck)  # warning: unused-term
