# What must be fixed before the game starts depends on the game in play.
extends: ../base.yaml
components:
  zones:
    hand: {capacity: draws}  # error: not-constant
