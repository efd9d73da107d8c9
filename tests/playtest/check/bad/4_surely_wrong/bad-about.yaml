# An `about` fills in only what is known before the game starts. These words are shown as they are written.
extends: ../base.yaml
actions:
  draw:
    about: Draw one of the {len(deck)} cards.  # warning: bad-about
