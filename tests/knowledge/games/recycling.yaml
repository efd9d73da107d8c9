format: 1
name: Recycling
about: A deck-builder. A hand is often drawn partly before a reshuffle and partly after it.
players: {min: 2, max: 3, default: 2}
options:
  hand_size: {default: 4, min: 2, max: 5}
  values: {default: 7, min: 3, max: 9}
components:
  pieces:
    Card:
      attributes: {value: 1..values}
      box: {all: {copies: 12}}
      starts_in: supply[value]
  zones:
    supply: {holds: Card, per: 1..values}
    deck: {holds: Card, per: Player, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    table: {holds: Card}
    discards: {holds: Card, per: Player, ordered: false}
setup:
  - for: player in Player
    do:
      - move: "[top(supply[value]) for value in 1..values]"
        to: discards[player]
      - call: draw(player)
phases:
  playing:
    turns: clockwise
    turns_each: 16
    turn:
      - ask: me
        actions: [play]
      - ask: me
        actions: [buy, pass]
      - move: table + hand[me]
        to: discards[me]
      - call: draw(me)
actions:
  play:
    choose: {card: "hand[me]"}
    do:
      - move: card
        to: table
  buy:
    choose: {value: 1..top(table).value}
    when: len(supply[value]) > 0
    do:
      - move: top(supply[value])
        to: discards[me]
  pass: {do: []}
procedures:
  draw(player):
    - move: top(deck[player], hand_size)
      to: hand[player]
    - if: len(hand[player]) < hand_size
      then:
        - move: discards[player]
          to: deck[player]
        - shuffle: deck[player]
        - move: top(deck[player], hand_size - len(hand[player]))
          to: hand[player]
scoring:
  parts:
    cards: len(deck[me]) + len(hand[me]) + len(discards[me])
variants:
  face_down:
    about: Nobody sees a rival's discards, so unknown cards are shuffled again and again.
    components:
      zones:
        discards: {seen_by: owner}
