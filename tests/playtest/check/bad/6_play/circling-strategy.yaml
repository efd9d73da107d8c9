# A strategy, playing every seat, comes back to the same positions again and again, so that its games would not end.
extends: ../base.yaml
phases:
  playing: {actions: [draw, pass]}
actions:
  pass: {}
strategies:
  idle:  # warning: circling-strategy
    - do: pass
