format: 1
name: Matching
about: Match the top card, or draw if you cannot. Nothing is told, and the pile is shuffled back into the deck.
players: {min: 2, max: 4, default: 3}
components:
  pieces:
    Card:
      attributes: {rank: 1..8, suit: 1..4}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    pile: {holds: Card}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
terms:
  matches(card): card.rank == top(pile).rank or card.suit == top(pile).suit
setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 5)
        to: hand[player]
  - move: top(deck)
    to: pile
phases:
  playing:
    turns: clockwise
    turns_each: 15
    actions: [play, draw]
actions:
  play:
    choose:
      card: hand[me]
    when: matches(card)
    do:
      - move: card
        to: pile
  draw:
    when: not any(matches(card) for card in hand[me])
    do:
      - if: len(deck) < 3
        then:
          - move: first(pile, len(pile) - 1)
            to: deck
          - shuffle: deck
      - move: top(deck, 1)
        to: hand[me]
end:
  out: {when: "len(hand[me]) == 0", winners: me}
scoring:
  parts:
    left: -len(hand[me])
