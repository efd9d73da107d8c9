format: 1
name: Smuggling
about: Every way of hiding a piece or a choice at once, with secrets that outlast a round.
players: {min: 2, max: 3, default: 3}
components:
  pieces:
    Card:
      attributes: {value: 1..6}
      box:
        goods: {copies: 4}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    cellar: {holds: Card, per: Player, seen_by: owner, ordered: false, lasts: game}
    quay: {holds: Card, capacity: 24}
    shelf: {holds: Card, per: Player, seen_by: others, capacity: 24}
  variables:
    bribe: {type: 0..3, per: Player, seen_by: owner}
    paid: {type: 0.., per: Player}
rounds:
  count: 3
setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 3)
        to: hand[player]
      - move: top(deck, 1)
        to: shelf[player]
phases:
  trading:
    turns: clockwise
    turns_each: 5
    actions: [draw, hide, fetch, land, put_back, trade, turn_over, peek, show_off, whisper, bribe, pay]
  tipping:
    turns: together
    turns_each: 1
    actions: [tip, pay]
actions:
  draw:
    when: len(deck) > 0
    do:
      - move: top(deck)
        to: hand[me]
  hide:
    choose: {card: "hand[me]"}
    when: len(cellar[me]) < 2
    do:
      - move: card
        to: cellar[me]
  fetch:
    choose: {card: "cellar[me]"}
    do:
      - move: card
        to: hand[me]
  land:
    choose: {card: "hand[me]", side: Face}
    do:
      - move: card
        to: quay
        face: side
  put_back:
    choose: {card: "hand[me]"}
    do:
      - move: card
        to: deck
      - shuffle: deck
  trade:
    choose: {card: quay, other: "shelf[me]"}
    do:
      - swap: card
        with: other
  turn_over:
    choose: {card: quay}
    do:
      - flip: card
  peek:
    choose: {card: quay}
    secret: true
    do:
      - show: card
        to: me
  show_off:
    choose: {card: "hand[me]"}
    do:
      - show: card
        to: next(me)
  whisper:
    do:
      - tell: card.value > 3
        about: card in hand[me]
        to: next(me)
        as: high
  bribe:
    choose: {amount: 0..3}
    secret: true
    say: "{me} offers {amount}"
    do:
      - set: bribe[me] = amount
  pay:
    do:
      - set: paid[me] += bribe[me]
  tip:
    choose: {amount: 1..3}
    do:
      - set: paid[me] += amount
scoring:
  parts:
    paid: paid[me]
    cellar: len(cellar[me])
