# A zone is given more pieces than its `capacity`.
extends: ../base.yaml
components:
  zones:
    hand: {capacity: 2}
actions:
  draw:
    do:
      - move: top(deck)  # error: zone-full
        to: hand[me]
