# A name under `display` means nothing in the game.
extends: ../base.yaml
display:
  labels:
    dekc: draw pile  # warning: unknown-display-name
