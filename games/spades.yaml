# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Spades
about: Two partnerships bid how many tricks they will take, and spades are always trumps.
players: {min: 4, max: 4}

options:
  target: {about: The game ends when a side has this many points., default: 500, min: 1, max: 2000}
  mercy: {about: It also ends when a side is this far below zero., default: 350, min: 1, max: 2000}

components:
  enums:
    Suit: [clubs, diamonds, hearts, spades]
    Rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace]      # lowest first
  pieces:
    Card:
      attributes: {rank: Rank, suit: Suit}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand: {holds: Card, per: Player, seen_by: owner, ordered: false, capacity: 13}
    table: {holds: Card, per: Player, capacity: 1}
    gone: {holds: Card, ordered: false}
  variables:
    bid: {type: 0..13 or none, per: Player}
    tricks: {type: 0..13, per: Player}
    bags: {type: 0..9, per: Player, lasts: game}  # partners keep the same tally
    full_bags: {type: 0..2, per: Player}
    leader: {type: Player}
    spades_broken: {type: Boolean}

teams:
  north_south: [P1, P3]
  east_west: [P2, P4]

terms:
  contract(player): sum(bid[each] for each in team(player) if bid[each] != none)
  taken(player): sum(tricks[each] for each in team(player))
  overtricks(player): max(0, taken(player) - contract(player))
  played(player): top(table[player])
  led: played(leader).suit
  power(card): (200 if card.suit == spades else 100 if card.suit == led else 0) + height(card)
  height(card): count(rank < card.rank for rank in Rank)
  may_lead(card): card.suit != spades or spades_broken or all(other.suit == spades for other in hand[me])
  may_follow(card): card.suit == led or not any(other.suit == led for other in hand[me])
  likely_tricks: count(card.rank >= king for card in hand[me]) + max(0, count(card.suit == spades for card in hand[me]) - 3)

rounds:                             # a round is one hand
  until: any(score[player] >= target or score[player] <= -mercy for player in Player)

setup:
  - shuffle: deck
  - for: n in 1..13
    quietly: true
    do:
      - for: player in Player
        do:
          - move: top(deck)
            to: hand[player]
  - {set: leader = starter, quietly: true}
  - say: Everyone is dealt 13 cards

phases:
  bidding:
    about: Each player bids once. Partners' bids add up to their contract.
    turns: clockwise
    turns_each: 1
    actions: [bid]
  trick:
    about: The highest spade wins the trick, or else the highest card of the suit led. Its player leads the next.
    repeat: 13
    turns: clockwise
    first: leader
    turns_each: 1
    actions: [play]
    after:
      - call: gather_the_trick
        quietly: true

actions:
  bid:
    about: Say how many tricks you will take. A bid of 0 is nil, and wins or loses 100 points by itself. Partners may not
      bid more than 13 between them.
    choose:
      number: 0..13
    when: contract(me) + number <= 13
    say: "{me} bids {number}"
    quietly: true
    do:
      - set: bid[me] = number
  play:
    about: Follow suit if you can. Spades may not be led until one has been played, unless you have nothing else.
    choose:
      card: hand[me]
    when: may_lead(card) if me == leader else may_follow(card)
    quietly: true
    do:
      - move: card
        to: table[me]
      - say: "{me} plays {card}"
      - if: card.suit != led or me == leader and card.suit == spades and not spades_broken
        then:                       # everyone now knows that I have none of that suit, or nothing else
          - tell: other.suit == led
            about: other in hand[me]
      - set: spades_broken = spades_broken or card.suit == spades

procedures:
  gather_the_trick:
    - set: leader = only(most(power(played(player)) for player in Player))
    - set: tricks[leader] += 1
    - say: "{leader} takes the trick"
    - move: played(player) for player in Player
      to: gone

scoring:
  before:
    - for: player in Player
      quietly: true
      do:
        - set: full_bags[player] = (bags[player] + overtricks(player)) // 10
        - set: bags[player] = (bags[player] + overtricks(player)) % 10
  parts:
    nil:
      about: A bid of 0 scores 100 if you take no trick, and costs 100 if you do.
      is: 0 if bid[me] != 0 else 100 if tricks[me] == 0 else -100
  team_parts:
    contract:
      about: 10 points for each trick that your team bid. They count against you if you take too few.
      is: 10 * contract(me) if taken(me) >= contract(me) else -10 * contract(me)
    overtricks:
      about: 1 point for each trick beyond the contract.
      is: overtricks(me)
    ten_bags:
      about: Every tenth overtrick costs 100 points.
      is: -100 * full_bags[me]

variants:
  one_hand:
    about: Play a single hand.
    rounds: {count: 1, until: null}

strategies:
  honest:                           # bid the top cards and long spades, and win a trick as cheaply as you can
    - do: bid
      if: number == max(1, likely_tricks)
    - do: play
      if: me == leader
      best: height(card)
    - do: play
      if: all(power(card) > power(other) for player in others for other in table[player])
      best: -power(card)
    - do: play
      best: -power(card)

examples:
  a spade takes the trick, and only then may one be led:
    given:
      phase: trick
      hand: {P1: [ace clubs, 3 spades], P2: [king clubs, 4 spades], P3: [2 spades, 6 spades, 5 hearts],
        P4: [9 clubs, 4 hearts]}
    play:
      - refused: play 3 spades
      - play ace clubs
      - refused: play 4 spades      # P2 can follow suit
      - play king clubs
      - play 2 spades
      - play 9 clubs
      - play 6 spades
    expect:
      - tricks[P3] == 1 and actor == P4
  partners share a contract, and a nil stands alone:
    given:
      bid: {P1: 4, P2: 0, P3: 3, P4: 6}
      tricks: {P1: 2, P2: 0, P3: 6, P4: 5}
    expect:
      - score[P1] == 71 and score[P3] == 71
      - score[P2] == 100 - 60 and score[P4] == 40

display:
  labels: {north_south: N-S, east_west: E-W}
  pieces:
    Card: {name: "{rank} of {suit}", sort_by: [suit, rank]}
  colours: {clubs: black, diamonds: red, spades: black, hearts: red}
  symbols: {clubs: club, diamonds: diamond, spades: spade, hearts: heart, jack: J, queen: Q, king: K, ace: A}
  places:
    deck: {as: hidden}
    table: {at: centre}
    gone: {as: pile, size: small}
    full_bags: {as: hidden}
