format: 1
name: Tricks
about: Follow suit, and lead no heart while you have another card. The spec tells no voids.
players: {min: 4, max: 4}
options:
  ranks: {default: 13, min: 2, max: 13}
components:
  enums:
    Suit: [clubs, diamonds, spades, hearts]
  pieces:
    Card:
      attributes: {rank: 1..ranks, suit: Suit}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false}
    table: {holds: Card, per: Player, capacity: 1}
    won: {holds: Card, per: Player, ordered: false}
  variables:
    leader: {type: Player}
terms:
  played(player): top(table[player])
  led: played(leader).suit
  may_lead(card): card.suit != hearts or all(other.suit == hearts for other in hand[me])
  may_follow(card): card.suit == led or not any(other.suit == led for other in hand[me])
setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, ranks)
        to: hand[player]
phases:
  trick:
    repeat: ranks
    turns: clockwise
    first: leader
    turns_each: 1
    actions: [play]
    after:
      - set: leader = only(most(played(player).rank for player in Player if played(player).suit == led))
      - for: player in Player
        do:
          - move: table[player]
            to: won[leader]
actions:
  play:
    choose:
      card: hand[me]
    when: may_lead(card) if me == leader else may_follow(card)
    do:
      - move: card
        to: table[me]
scoring:
  parts:
    tricks: len(won[me])
variants:
  spoken:
    about: The same game, with the public inferences stated.
    actions:
      play:
        do:
          - move: card
            to: table[me]
          - if: card.suit != led
            then:
              - tell: other.suit == led
                about: other in hand[me]
          - if: me == leader and card.suit == hearts
            then:
              - tell: other.suit == hearts
                about: other in hand[me]
