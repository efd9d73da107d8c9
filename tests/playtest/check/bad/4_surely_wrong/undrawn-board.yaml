# `display` describes a board that the browser would not draw.
extends: ../base.yaml
display:
  boards:
    Colour:  # warning: undrawn-board
      positions: {red: [0, 0], blue: [1, 0]}
