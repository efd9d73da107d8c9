# An expression under `display` has a mistake, or reads what not everyone sees. It is left undrawn.
extends: ../base.yaml
display:
  readouts:
    points_left: sum(card.value for card in deck)  # warning: bad-display-figure
