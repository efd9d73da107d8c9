# A player has to act, has no legal move, and there is no `if_stuck`.
extends: ../base.yaml
phases:
  playing:
    actions: [draw]  # error: stuck-player
actions:
  draw:
    when: draws < 3
