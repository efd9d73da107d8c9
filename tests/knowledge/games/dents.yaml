format: 1
name: Dents
players: {min: 2, max: 2}
components:
  pieces:
    Card: {attributes: {value: 1..2}, box: {all: {copies: 3}}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    aside: {holds: Card, seen_by: nobody}
    row: {holds: Card}
    shelf: {holds: Card, lasts: game}
  variables:
    damage: {type: 0..9, per: Card, lasts: game}
rounds: {count: 2}
setup:
  - shuffle: deck
  - {move: "top(deck, 4)", to: row}
  - {move: top(deck), to: aside}
phases:
  only: {turns: clockwise, turns_each: 3, actions: [hit, keep, turn, cycle, mix, trade, rest]}
actions:
  hit: {choose: {card: row}, when: face(card) == up, do: [set: "damage[card] += 1"]}
  keep: {choose: {card: row}, do: [{move: card, to: shelf}]}
  turn: {choose: {card: row}, do: [flip: card]}
  cycle: {choose: {card: row}, do: [{move: card, to: deck}, {move: top(deck), to: row}]}
  mix: {do: [shuffle: row]}
  trade: {when: len(row) > 1, do: [{swap: first(row), with: top(row)}]}
  rest: {}
strategies:
  finisher: [{do: hit, best: "damage[card]"}]
examples:
  given by zone:
    given: {row: [1, 1], damage: {row: [0, 4]}}
    play: [hit 2]
    expect: ["damage[row[1]] == 0 and damage[row[2]] == 5"]
