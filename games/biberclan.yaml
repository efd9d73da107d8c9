# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: BiberClan
designer: Jörg von Rüden
about: Build a castle of five high or equal cards, and protect it from the other beavers.
players: {min: 2, max: 6, default: 4}

options:
  rounds:
    about: The number of rounds whose scores are added up.
    default: 5
    min: 1
    max: 10
  reshuffles:
    about: How often the discards may become a new deck in one round. The round ends when one more would be needed.
    default: 3
    min: 0
    max: 20

components:
  enums:
    Space: [left, middle, right, upper_left, upper_right]
  tables:
    Kind:
      columns: {effect: []}
      rows:
        number: {}
        clear:
          effect:
            - ask: me
              actions: [clear]
              if_stuck:
                - say: No card can be cleared, so nothing happens
        turn_over:
          effect:
            - ask: me
              actions: [turn_over]
              if_stuck:
                - say: No card can be turned over, so nothing happens
  graphs:
    rests_on:
      nodes: Space
      directed: true
      edges:
        upper_left: [left, middle]
        upper_right: [middle, right]
  pieces:
    Card:
      attributes: {kind: Kind, value: 0..9 or none}
      box:
        zeros: {kind: number, value: 0, copies: 7}
        low: {kind: number, value: 1..3, copies: 6}
        medium: {kind: number, value: 4..6, copies: 5}
        high: {kind: number, value: 7..9, copies: 4}
        clears: {kind: clear, value: none, copies: 5}
        turns: {kind: turn_over, value: none, copies: 9}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    discards: {holds: Card}
    used: {holds: Card}                                 # special cards, out of play until the next round
    hand: {holds: Card, per: Player, seen_by: owner, capacity: 2}
    castle: {holds: Card, per: [Player, Space], seen_by: nobody, capacity: 1}     # unless face up
  variables:
    closer: {type: Player or none}                      # who first completed a castle
    reshuffled: {type: 0..reshuffles}

terms:
  drawn: top(hand[me])
  card_at(player, space): top(castle[player, space])
  filled(player, space): len(castle[player, space]) > 0
  cards(player): card_at(player, space) for space in Space if filled(player, space)
  size(player): count(filled(player, space) for space in Space)
  complete(player): all(filled(player, space) for space in Space)
  free(player, space): not filled(player, space)
    and all(filled(player, below) for below in successors(rests_on, space))

  covered(player, space): any(filled(player, above) for above in predecessors(rests_on, space))
  face_up(player, space): filled(player, space) and face(card_at(player, space)) == up
  only_open_card(player, space): face_up(player, space) and count(face_up(player, other) for other in Space) == 1
  protected(player, space): covered(player, space) or complete(player)
    or (player != me and only_open_card(player, space))
  within_reach(player, space): filled(player, space) and not protected(player, space)

  alike(player): max(0, count(other.value == card.value for other in cards(player)) for card in cards(player))
  values(player): sum(card.value for card in cards(player))
  bonus(player): 25 if alike(player) == 4 else 15 if alike(player) == 3 else 0
  points(player): values(player) + bonus(player)

rounds:
  count: rounds

setup:
  - shuffle: deck

phases:
  building:
    about: Take turns until someone completes their castle.
    turns: clockwise
    turn:
      - call: take_turn
    until: closer != none
  last_turns:
    about: Everyone else has one more turn.
    turns: clockwise
    turns_each: 1
    skip_if: me == closer
    turn:
      - call: take_turn

procedures:
  take_turn:
    - call: draw
    - while: drawn.kind != number
      do:
        - let: special = drawn
        - move: special
          to: used
          quietly: true
        - say: "{me} must play {special}"
        - call: special.kind.effect
        - call: draw
    - ask: me
      actions: [place, replace, steal]
    - if: closer == none and complete(me)
      quietly: true
      then:
        - set: closer = me
        - say: "{me}'s castle is complete, so everyone else has one more turn"

  draw:
    - if: len(deck) == 0
      quietly: true
      then:
        - if: reshuffled == reshuffles
          then:
            - say: The deck is empty and may not be reshuffled again, which ends the round
            - end: round
        - set: reshuffled += 1
        - move: discards
          to: deck
        - shuffle: deck
        - say: The discards are shuffled to make a new deck
    - move: top(deck)
      to: hand[me]
      quietly: true
    - say: "{me} draws {drawn}"

actions:
  place:
    about: Put your card on a free space of any castle. An upper space needs both cards under it, and only its owner
      may complete a castle.
    choose:
      player: Player
      space: Space
      side: Face
    when: free(player, space) and (player == me or size(player) < 4)
    quietly: true
    do:
      - move: drawn
        to: castle[player, space]
        face: side
      - say: "{me} puts {card_at(player, space)} face {side} on {player}'s {space} space"
  replace:
    about: Discard an uncovered card of your own castle, and put your card in its place.
    choose:
      space: Space
      side: Face
    when: within_reach(me, space)
    quietly: true
    do:
      - move: castle[me, space]
        to: discards
      - move: drawn
        to: castle[me, space]
        face: side
      - say: "{me} discards {top(discards)} from their {space} space, and puts {card_at(me, space)} there face {side}"
  steal:
    about: Put your card in place of one in another castle, and keep that one. It must not be covered, the only open
      card there, or part of a complete castle.
    choose:
      player: others
      space: Space
      side: Face
    when: within_reach(player, space) and not complete(me)
    quietly: true
    do:
      - let: mine = drawn
      - move: castle[player, space]
        to: hand[me]                        # so I see it before I decide where it goes
      - move: mine
        to: castle[player, space]
        face: side
      - say: "{me} steals {drawn} from {player}'s {space} space, and puts {mine} there face {side}"
      - ask: me
        actions: [keep]
  keep:
    about: Put the stolen card on a free space of your own castle.
    choose:
      space: Space
      side: Face
    when: free(me, space)
    quietly: true
    do:
      - move: drawn
        to: castle[me, space]
        face: side
      - say: "{me} keeps {card_at(me, space)} face {side} on their {space} space"
  clear:
    about: Discard a card from any castle. It must not be covered, another player's only open card, or part of a
      complete castle.
    choose:
      player: Player
      space: Space
    when: within_reach(player, space)
    quietly: true
    do:
      - move: castle[player, space]
        to: discards
      - say: "{me} clears {top(discards)} from {player}'s {space} space"
  turn_over:
    about: Turn over a card in any castle. It must not be covered, another player's only open card, or part of a
      complete castle.
    choose:
      player: Player
      space: Space
    when: within_reach(player, space)
    quietly: true
    do:
      - let: card = card_at(player, space)
      - flip: card
      - say: "{me} turns {card} face {face(card)} on {player}'s {space} space"

end:
  five_alike:
    about: Five equal cards in a castle win the whole game.
    winners: player for player in Player if alike(player) == 5

scoring:
  before:
    - for: player in Player if size(player) > 0
      quietly: true
      do:
        - flip: card for card in cards(player) if face(card) == down
        - say: "{player} reveals {cards(player)}"
    - if: any(alike(player) == 5 for player in Player)
      then:
        - end: five_alike
  parts:
    values: values(me)
    bonus: bonus(me)
    penalty: -10 if me == closer and any(points(player) > points(me) for player in others) else 0

variants:
  biberbande:
    about: Forty number cards, seven exchanges and seven peeks from Biberbande are shuffled in.
    components:
      tables:
        Kind:
          rows:
            exchange:
              effect:
                - ask: me
                  actions: [exchange]
                  if_stuck:
                    - say: No two cards can be exchanged, so nothing happens
            peek:
              effect:
                - ask: me
                  actions: [peek]
                  if_stuck:
                    - say: No card can be peeked at, so nothing happens
      pieces:
        Card:
          box:
            more_numbers: {kind: number, value: 0..9, copies: 4}
            exchanges: {kind: exchange, value: none, copies: 7}
            peeks: {kind: peek, value: none, copies: 7}
    actions:
      exchange:
        about: Exchange two unprotected cards of two castles, without looking at them. Name the earlier seat first.
        choose:
          player: Player
          space: Space
          other: Player
          other_space: Space
        when: within_reach(player, space) and player < other and within_reach(other, other_space)
        say: "{me} exchanges {card_at(player, space)} on {player}'s {space} space
          with {card_at(other, other_space)} on {other}'s {other_space} space"
        quietly: true
        do:
          - swap: card_at(player, space)    # each keeps its face
            with: card_at(other, other_space)
      peek:
        about: Look in secret at an unprotected card that lies face down, in any castle.
        choose:
          player: Player
          space: Space
        when: within_reach(player, space) and not face_up(player, space)
        quietly: true
        do:
          - show: card_at(player, space)
            to: me
          - say: "{me} peeks at {card_at(player, space)} on {player}'s {space} space"
    display:
      pieces:
        Card:
          names: {exchange: Exchange, peek: Peek}

invariants:
  an upper card rests on two others: all(filled(player, below) for player in Player for space in Space
    if filled(player, space) for below in successors(rests_on, space))
  castles hold only number cards: all(card.kind == number for player in Player for card in cards(player))
  the closer's castle stays complete: closer == none or complete(closer)

measures:
  rounds_played: round
  last_castle: points(me)

display:
  labels:
    upper_left: upper left
    upper_right: upper right
    used: used special cards
  pieces:
    Card:
      names: {clear: Clear, turn_over: Turn over}
