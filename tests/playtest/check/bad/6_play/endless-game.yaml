# The game goes on past the limit of decisions.
extends: ../base.yaml
phases:
  playing:
    actions: [wait]  # error: endless-game
actions:
  wait: {}
