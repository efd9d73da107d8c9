format: 1
name: Begging
about: A move that names a player and a rank in one's own hand, with no display section.
players: {min: 2, max: 4, default: 3}

components:
  enums:
    Rank: [1, 2, 3, 4, knave, dame]
    Family: [acorns, bells, roses]
  pieces:
    Card:
      attributes: {rank: Rank, family: Family}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}

setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, 4)
        to: hand[player]

phases:
  playing:
    turns: clockwise
    turns_each: 3
    actions: [beg]
    if_stuck: skip

actions:
  beg:
    choose:
      player: others
      rank: distinct(card.rank for card in hand[me])
    do:
      - tell: card.rank == rank
        about: card in hand[player]
      - for: card in hand[player] if card.rank == rank
        do:
          - show: card
          - move: card
            to: hand[me]

scoring:
  parts:
    cards: len(hand[me])
