# Zones are passed round the table one at a time, so that all the pieces end up in one. [Drafting](recipes.md#drafting) shows the cure.
extends: ../base.yaml
phases:
  playing:
    after:
      - for: player in Player
        do:
          - move: hand[player]  # warning: overlapping-moves
            to: hand[next(player)]
