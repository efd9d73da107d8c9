# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Hearts
about: Avoid winning tricks that hold hearts or the queen of spades, unless you can win them all.
players: {min: 4, max: 4}

options:
  limit:
    about: The game ends after the hand in which someone reaches this many points.
    default: 100
    min: 1
    max: 500

components:
  enums:
    Suit: [clubs, diamonds, spades, hearts]
    Rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace]      # lowest first
  tables:
    Direction:                      # of the pass, and how many seats clockwise that is
      columns: {seats: 0}
      rows:
        left: {seats: 1}
        right: {seats: players - 1}
        across: {seats: 2}
        hold: {seats: 0}
  pieces:
    Card:
      attributes: {rank: Rank, suit: Suit}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false, capacity: cards_each}
    passed: {holds: Card, per: Player, seen_by: owner, ordered: false, capacity: cards_to_pass}
    table: {holds: Card, per: Player, capacity: 1}
    won: {holds: Card, per: Player, ordered: false}
  variables:
    direction: {type: Direction}
    leader: {type: Player}
    hearts_broken: {type: Boolean}

terms:
  cards_each: len(Card) // players
  cards_to_pass: 3
  all_penalties: sum(penalty(card) for card in Card)
  penalty(card):
    about: Each heart is 1 penalty point, and the queen of spades is 13.
    is: 1 if card.suit == hearts else 13 if card.suit == spades and card.rank == queen else 0
  taken(player): sum(penalty(card) for card in won[player])
  shot_the_moon(player): taken(player) == all_penalties
  opens(card): card.suit == clubs and card.rank == 2
  played(player): top(table[player])
  led: played(leader).suit
  first_trick: len(hand[me]) == cards_each
  can_follow: any(card.suit == led for card in hand[me])
  may_lead(card): opens(card) if first_trick
    else card.suit != hearts or hearts_broken or all(other.suit == hearts for other in hand[me])
  may_follow(card): card.suit == led if can_follow
    else not first_trick or penalty(card) == 0 or all(penalty(other) > 0 for other in hand[me])

rounds:                             # a round is one hand
  until: any(score[player] >= limit for player in Player)

setup:
  - call: set_direction
    quietly: true
  - shuffle: deck
  - for: n in 1..cards_each
    quietly: true
    do:
      - for: player in Player
        do:
          - move: top(deck)
            to: hand[player]
  - say: Everyone is dealt {cards_each} cards

phases:
  passing:
    about: Choose three cards to pass on. The pass goes left, right, then across; in the fourth hand there is none.
    when: direction != hold
    before:
      - say: Three cards are to be passed {direction}
    turns: together
    turns_each: cards_to_pass
    actions: [pass]
    after:
      - for: player in Player
        do:
          - let: receiver = next(player, direction.seats)
          - let: cards = passed[player]
          - move: cards
            to: hand[receiver]
            quietly: true
          - say: "{player} passes {cards} to {receiver}"
  opening:
    about: Whoever holds the 2 of clubs leads it to the first trick.
    before:
      - for: player in Player
        quietly: true
        do:
          - tell: opens(card)       # everyone sees who has it
            about: card in hand[player]
      - set: leader = only(player for player in Player if any(opens(card) for card in hand[player]))
        quietly: true
      - say: "{leader} holds the 2 of clubs, and leads"
  trick:
    about: Everyone plays a card. The highest of the suit led wins the trick, and its player leads the next.
    repeat: cards_each
    turns: clockwise
    first: leader
    turns_each: 1
    actions: [play]
    after:
      - call: gather_the_trick
        quietly: true

actions:
  pass:
    about: Set aside one of the three cards that you will pass.
    choose:
      card: hand[me]
    say: "{me} sets aside {card}"
    quietly: true
    do:
      - move: card
        to: passed[me]
  play:
    about: Follow suit if you can. The 2 of clubs opens, and no penalty card may fall on that trick. Hearts may not be
      led until they are broken. A player who has no other card is excused from the last two rules.
    choose:
      card: hand[me]
    when: may_lead(card) if me == leader else may_follow(card)
    quietly: true
    do:
      - move: card
        to: table[me]
      - say: "{me} plays {card}"
      - if: card.suit != led        # everyone now knows that I have none of that suit
        then:
          - tell: other.suit == led
            about: other in hand[me]
      - if: penalty(card) > 0 and not hearts_broken
        then:
          - call: admit_to_having_no_choice(card)
          - set: hearts_broken = true
          - say: Hearts are broken

procedures:
  set_direction:
    - set: direction = next(left, round - 1)

  admit_to_having_no_choice(card):  # what the others can tell from a penalty card that comes early
    - if: me == leader and card.suit == hearts
      then:
        - tell: other.suit == hearts
          about: other in hand[me]
    - if: len(hand[me]) == cards_each - 1
      then:
        - tell: penalty(other) > 0
          about: other in hand[me]

  gather_the_trick:
    - set: leader = only(most(played(player).rank for player in Player if played(player).suit == led))
    - say: "{leader} takes the trick (penalty points: {sum(penalty(played(player)) for player in Player)})"
    - for: player in Player
      do:
        - move: table[player]
          to: won[leader]

scoring:
  wins: lowest
  parts:
    penalties:
      about: The penalty points of the cards that you have taken, unless you took them all.
      is: 0 if shot_the_moon(me) else taken(me)
    moon:
      about: "{all_penalties} points if someone else took all the penalty cards."
      is: all_penalties if any(shot_the_moon(player) for player in others) else 0

variants:
  one_hand:
    about: Play a single hand, with the direction of the pass drawn by lot.
    rounds: {count: 1, until: null}
    procedures:
      set_direction:
        - roll: direction

strategies:
  play_low:
    - do: pass
      best: count(rank < card.rank for rank in Rank)
    - do: play                      # a card that cannot win the trick is a chance to be rid of points
      if: me != leader and card.suit != led
      best: 13 * penalty(card) + count(rank < card.rank for rank in Rank)
    - do: play
      best: count(rank > card.rank for rank in Rank)

examples:
  the first pass goes to the left:
    given:
      hand[P1]: [2 clubs, 3 clubs, 4 clubs]
      hand[P2]: [2 diamonds, 3 diamonds, 4 diamonds]
      hand[P3]: [2 spades, 3 spades, 4 spades]
      hand[P4]: [2 hearts, 3 hearts, 4 hearts]
    play: [pass 2 clubs, pass 2 diamonds, pass 2 spades, pass 2 hearts,
      pass 3 clubs, pass 3 diamonds, pass 3 spades, pass 3 hearts,
      pass 4 clubs, pass 4 diamonds, pass 4 spades, pass 4 hearts]
    expect:
      - hand[P2]: [2 clubs, 3 clubs, 4 clubs]
      - actor == P2
  the highest card of the suit led takes the trick:
    given:
      phase: trick
      leader: P1
      hand[P1]: [5 clubs, 2 hearts]
      hand[P2]: [king clubs, 3 hearts]
      hand[P3]: [ace spades, queen spades]
      hand[P4]: [9 clubs, 4 hearts]
    play:
      - refused: play 2 hearts      # hearts are not broken
      - play 5 clubs
      - refused: play 3 hearts      # P2 can follow suit
      - play king clubs
      - play queen spades
      - play 9 clubs
    expect:
      - taken(P2) == 13
      - hearts_broken
      - actor == P2
  taking every penalty card gives the others 26:
    given:
      won[P1]: [2 hearts, 3 hearts, 4 hearts, 5 hearts, 6 hearts, 7 hearts, 8 hearts, 9 hearts, 10 hearts,
        jack hearts, queen hearts, king hearts, ace hearts, queen spades]
    expect:
      - score[P1] == 0
      - all(score[player] == 26 for player in Player if player != P1)

display:
  pieces:
    Card: {name: "{rank} of {suit}", sort_by: [suit, rank]}
  colours: {clubs: black, diamonds: red, spades: black, hearts: red}
  symbols: {clubs: club, diamonds: diamond, spades: spade, hearts: heart, jack: J, queen: Q, king: K, ace: A}
  places:
    deck: {as: hidden}
    leader: {when: phase != passing}
    table: {at: centre}
    won: {as: pile, size: small}
    passed: {size: small}
