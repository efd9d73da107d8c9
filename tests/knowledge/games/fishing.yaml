format: 1
name: Fishing
about: Ask for ranks that you hold, and collect books. The spec tells nothing, so all that is learnt is learnt from effects.
players: {min: 2, max: 4, default: 3}
options:
  ranks: {default: 9, min: 2, max: 13}
  dealt: {default: 5, min: 1, max: 7}
components:
  pieces:
    Card:
      attributes: {rank: 1..ranks, suit: 1..4}
      starts_in: pond
  zones:
    pond: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    books: {holds: Card, per: Player, ordered: false}
    counter: {holds: Card, ordered: false}
terms:
  of_rank(player, rank): card for card in hand[player] if card.rank == rank
setup:
  - shuffle: pond
  - for: player in Player
    do:
      - move: top(pond, dealt)
        to: hand[player]
phases:
  fishing:
    turns: clockwise
    actions: [request]
    if_stuck:
      - move: top(pond, 1)
        to: hand[me]
    until: len(pond) == 0
actions:
  request:
    choose:
      rival: others
      rank: 1..ranks
    when: len(of_rank(me, rank)) > 0
    do:
      - if: len(of_rank(rival, rank)) > 0
        then:
          - move: of_rank(rival, rank)
            to: counter
          - move: counter
            to: hand[me]
        else:
          - move: top(pond, 1)
            to: hand[me]
      - for: each in 1..ranks if len(of_rank(me, each)) == 4
        do:
          - move: of_rank(me, each)
            to: books[me]
scoring:
  parts:
    books: len(books[me])
variants:
  spoken:
    about: The same game, with the public inferences stated.
    actions:
      request:
        do:
          - tell: card.rank == rank
            about: card in hand[rival]
          - if: len(of_rank(rival, rank)) > 0
            then:
              - show: of_rank(rival, rank)
              - move: of_rank(rival, rank)
                to: hand[me]
            else:
              - move: top(pond, 1)
                to: hand[me]
          - tell: card.rank == rank
            about: card in hand[me]
          - for: each in 1..ranks if len(of_rank(me, each)) == 4
            do:
              - move: of_rank(me, each)
                to: books[me]
