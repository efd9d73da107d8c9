# `me` is used where it is nobody's turn.
extends: ../base.yaml
setup:
  - shuffle: hand[me]  # error: no-player
