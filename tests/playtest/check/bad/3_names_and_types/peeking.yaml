# An action with `afterwards` is made in advance, so which moves are legal would tell its player a secret.
extends: ../base.yaml
actions:
  draw:
    do:
      - move: top(deck)  # error: peeking
        to: hand[me]
    afterwards: count(card.value == 3 for card in hand[me]) < 2
