# A strategy reads something that its player cannot know, without `certain`, `chance` or `expected`.
extends: ../base.yaml
phases:
  playing: {actions: [draw, pass]}
actions:
  pass: {}
strategies:
  peeking:
    - do: draw
      if: top(deck).value > 1  # error: unknowable
