# A player could learn a secret from which moves are legal.
extends: ../base.yaml
phases:
  playing: {actions: [draw, knock]}
actions:
  knock:
    when: top(deck).colour == red  # error: leak
