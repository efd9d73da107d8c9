# An example's settings or position are not possible in the game.
extends: ../base.yaml
examples:
  a crowd:  # error: bad-example
    players: 9
