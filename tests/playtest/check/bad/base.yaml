format: 1
name: Draw
players: {min: 2, max: 2}
components:
  enums:
    Colour: [red, blue]
  pieces:
    Card:
      attributes: {colour: Colour, value: 1..3}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner}
  variables:
    draws: {type: 0..6}
setup:
  - shuffle: deck
phases:
  playing:
    turns: clockwise
    actions: [draw]
    until: len(deck) == 0
actions:
  draw:
    do:
      - move: top(deck)
        to: hand[me]
      - set: draws += 1
scoring:
  parts:
    cards: sum(card.value for card in hand[me])
