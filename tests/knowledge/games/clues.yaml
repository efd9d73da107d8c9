format: 1
name: Clues
about: Few enough cards that every deal can be listed. Each player sees the other's hand.
players: {min: 2, max: 2}
components:
  enums:
    Colour: [red, blue]
  pieces:
    Card:
      attributes: {colour: Colour, value: 1..3}
      box:
        ones: {value: 1, copies: 2}
        rest: {value: 2..3}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: others, capacity: 2}
    table: {holds: Card}
  variables:
    token: {type: 1..2, per: Player, seen_by: owner}
setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 2)
        to: hand[player]
phases:
  talking:
    turns: clockwise
    turns_each: 6
    actions: [name_colour, name_value, lay, put_back, wait]
actions:
  name_colour:
    choose: {colour: Colour}
    do:
      - tell: card.colour == colour
        about: card in hand[next(me)]
        as: "{colour}"
  name_value:
    choose: {value: 1..3}
    do:
      - tell: card.value == value
        about: card in hand[next(me)]
  lay:
    choose: {card: "hand[me]"}
    do:
      - move: card
        to: table
  put_back:
    choose: {card: "hand[me]"}
    do:
      - move: card
        to: deck
      - shuffle: deck
      - move: top(deck)
        to: hand[me]
  wait: {about: Do nothing.}
scoring:
  parts:
    laid: len(table)
    held: sum(card.value for card in hand[me])
strategies:
  sure:
    - {do: lay, if: certain(card.colour == red)}
  likely:
    - {do: lay, best: chance(card.value == 1)}
  average:
    - do: wait
      best: expected(sum(card.value for card in hand[me]))
  peeking:
    - {do: lay, if: card.value == 1}
  prying:
    - do: wait
      if: token[next(me)] == 1
  informed:
    - do: wait
      best: count(knows(next(me), card.colour == blue) for card in hand[next(me)])
  helpful:
    - do: name_value
      best: count(would_know(next(me), card.value == 3, card.value == value) for card in hand[next(me)])
  census:
    - do: wait
      best: count(card.value == 1 for card in Card)
