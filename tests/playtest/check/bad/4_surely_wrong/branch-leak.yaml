# Everyone sees who is asked, told or shown something, so a hidden fact that decides it is given away.
extends: ../base.yaml
scoring:
  before:
    - for: player in Player if any(card.value == 3 for card in hand[player])
      do:
        - show: hand[next(player)]  # warning: branch-leak
          to: player
