# A choice is kept in a secret variable, but the action is not `secret`, so everyone has seen it.
extends: ../base.yaml
components:
  variables:
    wish: {type: Colour, per: Player, seen_by: owner}
actions:
  draw:
    choose: {colour: Colour}
    do:
      - set: wish[me] = colour  # warning: open-secret
      - move: top(deck)
        to: hand[me]
