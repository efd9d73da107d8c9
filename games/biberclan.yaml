# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: BiberClan
designer: Jörg von Rüden
about: Build a castle of five high or equal cards, and protect it from the other beavers. Five equal cards at the
  end of a round win the whole game. Otherwise it goes by points.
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
      about: A number card goes into a castle. Any other card is a special one, with the action of its name. If that
        action is not possible, nothing happens.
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
      about: Each player has a castle of five spaces. Each of its two upper spaces rests on two of the three lower ones.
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
    used:
      about: Special cards that have been played. They are out until the next round.
      holds: Card
    hand:
      about: The card that you have just drawn or stolen. Only you see it.
      holds: Card
      per: Player
      seen_by: owner
      capacity: 2
    castle:
      about: It starts empty, and is complete with a card on all five spaces. A card lies face up or face down, as
        whoever puts it there likes. Nobody may look at a face-down card, not even its owner.
      holds: Card
      per: [Player, Space]
      seen_by: nobody
      capacity: 1
  variables:
    closer:
      about: The first player of the round to complete their castle.
      type: Player or none
    reshuffled:
      about: When you must draw from an empty deck, the discards are shuffled to make a new one, up to {reshuffles}
        times in a round. The time after that, the round ends at once, and is scored.
      type: 0..reshuffles

terms:
  drawn: top(hand[me])
  card_at(player, space): top(castle[player, space])
  filled(player, space): len(castle[player, space]) > 0
  cards(player): card_at(player, space) for space in Space if filled(player, space)
  top_spaces: space for space in Space if len(predecessors(rests_on, space)) == 0
  size(player): count(filled(player, space) for space in Space)
  complete(player): all(filled(player, space) for space in top_spaces)
  free(player, space): not filled(player, space)
    and all(filled(player, below) for below in successors(rests_on, space))

  covered(player, space): any(filled(player, above) for above in predecessors(rests_on, space))
  face_up(player, space): filled(player, space) and face(card_at(player, space)) == up
  only_open_card(player, space): face_up(player, space) and count(face_up(player, other) for other in Space) == 1
  protected(player, space):
    about: A protected card cannot be replaced, stolen, cleared or turned over. A card is protected if another rests on
      it, or if its castle is complete. If a castle has exactly one face-up card, that is protected from the other
      players too.
    is: covered(player, space) or complete(player)
      or (player != me and only_open_card(player, space))
  within_reach(player, space): filled(player, space) and not protected(player, space)

  most_alike(some): max(0, count(other.value == card.value for other in some) for card in some)
  alike(player): most_alike(cards(player))
  has_five_alike(player): complete(player) and alike(player) >= 5
  # The last turns go round from the closer, and only its owner completes a castle.
  completed_before(one, other): complete(one) and closer != none
    and first(player for player in clockwise(closer) if player in [one, other]) != other
  values(player): sum(card.value for card in cards(player))
  bonus_for(equal): 25 if equal == 4 else 15 if equal == 3 else 0
  bonus(player): bonus_for(alike(player))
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
        about: Draw a card. If it is a special one, you must take the action of its name if you can, even against
          yourself. Draw again until you have a number. With that card, place, replace or steal.
    until: closer != none
  last_turns:
    about: Everyone else has one more turn.
    turns: clockwise
    turn:
      - call: take_turn
        about: Play as before.
    until: next(me) == closer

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
    - tell: card.kind == number             # the table can tell, since the card was not played as a special
      about: card in hand[me]
      quietly: true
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
    when: free(player, space) and (player == me or size(player) < len(Space) - 1)
    quietly: true
    do:
      - move: drawn
        to: castle[player, space]
        face: side
      - say: "{me} puts {card_at(player, space)} face {side} on {player}'s {space} space"
  replace:
    about: Discard a card of your own castle that is not protected, and put your card in its place.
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
    about: Put your card in place of one in another castle that is not protected. You must then keep the stolen card.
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
    about: Look at the card that you have stolen, and put it on a free space of your own castle, as in placing.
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
    about: Discard a card that is not protected, from any castle.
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
    about: Turn a card that is not protected face up or face down, in any castle.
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
    about: When the cards are turned up at the end of a round, five equal cards in a castle win the whole game. Of two
      such castles, the one that was completed first wins.
    winners: player for player in Player if has_five_alike(player)
      and not any(has_five_alike(rival) and completed_before(rival, player) for rival in Player)

scoring:
  before:
    - for: player in Player if size(player) > 0
      about: All the cards in the castles are turned face up.
      quietly: true
      do:
        - flip: card for card in cards(player) if face(card) == down
        - say: "{player} reveals {cards(player)}"
    - if: any(has_five_alike(player) for player in Player)
      about: A castle of five equal cards wins the whole game.
      then:
        - end: five_alike
  parts:
    values:
      about: The values of the cards in your castle, whether it is complete or not.
      is: values(me)
    bonus:
      about: "{bonus_for(3)} points for three equal cards in your castle, or {bonus_for(4)} for four."
      is: bonus(me)
    penalty:
      about: 10 points off if you completed the first castle, and someone else has more points than you in this round,
        counting values and bonus.
      is: -10 if me == closer and max(points(player) for player in others) > points(me) else 0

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
      colours: {exchange: orange, peek: purple}
      symbols: {exchange: swap, peek: eye}

invariants:
  an upper card rests on two others: all(filled(player, below) for player in Player for space in Space
    if filled(player, space) for below in successors(rests_on, space))
  castles hold only number cards: all(card.kind == number for player in Player for card in cards(player))
  the closer's castle stays complete: closer == none or complete(closer)

measures:
  rounds_played: round
  last_castle: points(me)

strategies:
  builder:                          # the first line that suits a legal move decides
    - do: steal                     # a card that is likely to be good, and better than mine
      if: side == down and expected(card_at(player, space).value) > max(drawn.value, 4)
      best: expected(card_at(player, space).value)
    - do: replace                   # a poor card of my own with a far better one
      if: side == down and drawn.value >= expected(card_at(me, space).value) + 5
    - do: place                     # a poor card goes to a rival
      if: side == down and player != me and drawn.value < 3 and size(me) < 4
    - do: place
      if: side == down and player == me
    - do: keep
      if: side == down
    - do: clear                     # a rival's best card, or my own worst
      best: (expected(card_at(player, space).value) - 3) * (-1 if player == me else 1)
    - do: turn_over
      if: player != me and not face_up(player, space)

display:
  labels:
    upper_left: upper left
    upper_right: upper right
    used: used special cards
    closer: first to complete
    reshuffled: reshuffles so far
  pieces:
    Card:
      name: "{value}"
      text: "{value}"
      colour: value
      symbol: kind
      names: {clear: Clear, turn_over: Turn over}
  colours: {Card: brown, clear: red, turn_over: teal}
  symbols: {clear: bin, turn_over: turn, protected: shield}
  marks:
    protected: card_at(player, space) for player in Player for space in Space
      if filled(player, space) and protected(player, space)
  places:
    used: {size: small}
    castle: {recalled: false}                           # people must remember the face-down cards themselves
  boards:
    Space:
      positions: {upper_left: [4, 0], upper_right: [12, 0], left: [0, 11], middle: [8, 11], right: [16, 11]}

examples:                                     # `chance` lists the cards that are drawn next
  the game begins with 66 cards and empty castles:
    rule: [B1, B2, B4]
    players: 2
    chance: [number 5]
    expect:
      - len(deck) == 65 and all(size(player) == 0 for player in Player)
      - count(card.kind == number for card in Card) == 52 and count(card.value == 0 for card in Card) == 7
      - count(card.kind == clear for card in Card) == 5
      - hand[P1]: [number 5]
  a card goes on a free space of any castle, either way up:
    rule: [B3, B4, B5]
    players: 2
    chance: [number 5, number 6, number 7]
    play:
      - place P2 left down
      - refused: place P2 left up
      - refused: place P2 upper_left up
      - place P2 middle up
      - refused: place P2 upper_right up
      - place P2 upper_left up
    expect:
      - face(card_at(P2, left)) == down and face(card_at(P2, middle)) == up
      - castle[P2, upper_left]: [number 7]
      - actor == P2
  only its owner completes a castle:
    rule: B6
    players: 2
    given:
      castle[P2, left]: [number 1]
      castle[P2, middle]: [number 2]
      castle[P2, right]: [number 3]
      castle[P2, upper_left]: [number 4]
    chance: [number 0, number 9, number 0]
    play:
      - refused: place P2 upper_right up
      - place P1 left up
      - place P2 upper_right up
    expect: [closer == P2]
  replacing a card of your own discards it:
    rule: B7
    players: 2
    given:
      castle[P1, left]: [number 1]
    chance: [number 9]
    play: [replace left up]
    expect:
      - castle[P1, left]: [number 9]
      - discards: [number 1]
      - face(top(discards)) == up
  a stolen card goes on a free space of the thief's castle:
    rule: B8
    players: 2
    given:
      castle[P1, left]: [number 1]
      castle[P2, right]: [number 9]
    chance: [number 0]
    play:
      - steal P2 right up
      - expect:
          - hand[P1]: [number 9]
      - refused: keep left down
      - keep middle down
    expect:
      - castle[P2, right]: [number 0]
      - castle[P1, middle]: [number 9]
  covered cards are protected, even from their owner:
    rule: B9
    players: 2
    given:
      castle[P1, left]: [number 1]
      castle[P1, middle]: [number 2]
      castle[P1, right]: [number 3]
      castle[P1, upper_left]: [number 4]
    chance: [number 9, turn_over, number 8]
    play:
      - refused: replace left up
      - refused: replace middle up
      - replace right down
      - refused: turn_over P1 left
      - turn_over P1 right
      - refused: steal P1 middle up
      - steal P1 upper_left up
  either upper card covers the middle one:
    rule: B9
    players: 2
    given:
      castle[P2, left]: [number 1]
      castle[P2, middle]: [number 9]
      castle[P2, right]: [number 2]
      castle[P2, upper_right]: [number 4]
    chance: [number 0]
    play:
      - refused: steal P2 middle down
      - refused: steal P2 right down
      - steal P2 left down
  clearing an upper card uncovers those under it:
    rule: [B10, B15]
    players: 2
    given:
      castle[P2, left]: [number 9]
      castle[P2, middle]: [number 2]
      castle[P2, upper_left]: [number 4]
    chance: [clear, number 0]
    play:
      - refused: clear P2 left
      - clear P2 upper_left
      - steal P2 left down
    expect:
      - discards: [number 4]
  a lone face-up card is safe from rivals, but not from its owner:
    rule: B11
    players: 2
    given:
      castle[P1, left]: [number 1 up]
      castle[P2, left]: [number 9 up]
      castle[P2, right]: [number 2]
    chance: [clear, number 5]
    play:
      - refused: clear P2 left
      - clear P2 right
      - refused: steal P2 left up
      - replace left up
  a covered face-up card counts as a second open card:
    rule: B11
    players: 2
    given:
      castle[P2, left]: [number 1 up]
      castle[P2, middle]: [number 2]
      castle[P2, upper_left]: [number 9 up]
    chance: [number 0]
    play: [steal P2 upper_left down]
    expect:
      - hand[P1]: [number 9]
  a second open card lays both open to theft:
    rule: [B11, B16]
    players: 2
    given:
      castle[P2, left]: [number 9 up]
      castle[P2, right]: [number 2]
    chance: [turn_over, number 0]
    play:
      - turn_over P2 right
      - expect: face(card_at(P2, right)) == up
      - steal P2 left up
  each special that is drawn takes effect or lapses, and leaves play:
    rule: [B13, B14, B16, B17]
    players: 2
    given:
      castle[P1, left]: [number 9 up]
    chance: [turn_over, clear, clear, number 3]
    play:
      - turn_over P1 left
      - expect: face(card_at(P1, left)) == down
      - refused: place P1 right up
      - clear P1 left
    expect:
      - used: [turn_over, clear, clear]
      - discards: [number 9]
      - hand[P1]: [number 3]
  an empty deck is replaced by the discards:
    rule: [B18, B19]
    players: 2
    given:
      deck: []
      discards: [number 4, number 4]
      reshuffled: 2
    expect:
      - hand[P1]: [number 4]
      - len(deck) == 1 and len(discards) == 0 and reshuffled == 3
  there is no fourth reshuffle:
    rule: [B19, B21]
    players: 2
    given:
      round: 5
      castle[P1, left]: [number 2]
      castle[P1, right]: [number 6]
      deck: [number 7]
      discards: [number 4]
      reshuffled: 3
    play: [place P2 left down]
    expect:
      - over and score[P1] == 8 and score[P2] == 7
      - face(card_at(P2, left)) == up
  closing gives the others one more turn, and complete castles are safe:
    rule: [B12, B20, B22, B23]
    players: 3
    given:
      round: 5
      starter: P1
      castle[P1, left]: [number 9]
      castle[P1, middle]: [number 8]
      castle[P1, right]: [number 7]
      castle[P1, upper_left]: [number 0]
      castle[P2, left]: [number 2]
      castle[P2, middle]: [number 2]
      castle[P2, right]: [number 2]
      castle[P2, upper_left]: [number 3]
    chance: [number 1, number 3, clear, number 5]
    play:
      - place P1 upper_right down
      - refused: steal P1 upper_left up
      - place P2 upper_right down
      - refused: steal P2 upper_left up
      - place P3 left up
    expect:
      - over
      - score[P1] == 25 - 10
      - score[P2] == 12 + 15                  # three alike, and nothing for the pair
  a closer who is only equalled pays nothing, and the tie is shared:
    rule: [B22, B23, B25]
    players: 2
    given:
      round: 5
      castle[P1, left]: [number 0]
      castle[P1, middle]: [number 0]
      castle[P1, right]: [number 0]
      castle[P1, upper_left]: [number 0]
      castle[P2, left]: [number 9]
      castle[P2, middle]: [number 9]
    chance: [number 1, number 8]
    play: [place P1 upper_right up, place P2 right up]
    expect:
      - score[P1] == 1 + 25 and score[P2] == 26
      - winners == [P1, P2]
  the closer's penalty looks at this round alone:
    rule: B23
    players: 2
    given:
      round: 5
      score[P2]: 100
      castle[P1, left]: [number 1]
      castle[P1, middle]: [number 2]
      castle[P1, right]: [number 3]
      castle[P1, upper_left]: [number 4]
    chance: [number 5, number 8]
    play: [place P1 upper_right up, place P2 left up]
    expect:
      - over and score[P1] == 15
  of two castles of five alike the first to be complete wins alone, and neither earns a bonus:
    rule: B24
    players: 2
    given:
      castle[P1, left]: [number 1]
      castle[P1, middle]: [number 1]
      castle[P1, right]: [number 1]
      castle[P1, upper_left]: [number 1]
      castle[P2, left]: [number 2]
      castle[P2, middle]: [number 2]
      castle[P2, right]: [number 2]
      castle[P2, upper_left]: [number 2]
    chance: [number 1, number 2]
    play: [place P1 upper_right down, place P2 upper_right down]
    expect:
      - over and winners == [P1]
      - score[P1] == 5 - 10 and score[P2] == 10
  after the closer, castles of five alike count in the order of the last turns:
    rule: B24
    players: 3
    given:
      turn: P2
      castle[P1, left]: [number 1]
      castle[P1, middle]: [number 1]
      castle[P1, right]: [number 1]
      castle[P1, upper_left]: [number 1]
      castle[P2, left]: [number 9]
      castle[P2, middle]: [number 8]
      castle[P2, right]: [number 7]
      castle[P2, upper_left]: [number 6]
      castle[P3, left]: [number 0]
      castle[P3, middle]: [number 0]
      castle[P3, right]: [number 0]
      castle[P3, upper_left]: [number 0]
    chance: [number 5, number 0, number 1]
    play: [place P2 upper_right down, place P3 upper_right down, place P1 upper_right down]
    expect:
      - over and winners == [P3]
  five alike win the whole game, whatever the scores:
    rule: B24
    players: 2
    given:
      score[P2]: 100
      castle[P1, left]: [number 0]
      castle[P1, middle]: [number 0]
      castle[P1, right]: [number 0]
      castle[P1, upper_left]: [number 0]
    chance: [number 0, number 8]
    play:
      - place P1 upper_right down
      - expect: not over
      - place P2 left up
    expect:
      - over and round == 1
      - winners == [P1]
  the next round has all the cards again, and the next player starts it:
    rule: [B17, B25]
    players: 3
    given:
      castle[P1, left]: [number 6]
      used: [clear, turn_over]
      deck: []
      reshuffled: 3
    chance: [number 1]
    expect:
      - round == 2 and actor == P2 and score[P1] == 6
      - len(deck) == 65 and reshuffled == 0
  the fifth round is the last:
    rule: B25
    players: 2
    given:
      round: 5
      score[P1]: 40
      score[P2]: 45
      castle[P1, left]: [number 6]
      deck: []
      reshuffled: 3
    expect:
      - over and score[P1] == 46
      - winners == [P1]
  biberbande adds 54 cards:
    rule: B26
    players: 2
    variants: [biberbande]
    expect:
      - len(Card) == 120 and count(card.value == 9 for card in Card) == 8
      - count(card.kind == exchange for card in Card) == 7 and count(card.kind == peek for card in Card) == 7
  an exchange is between two castles, and each card keeps its face:
    rule: B27
    players: 3
    variants: [biberbande]
    given:
      castle[P2, left]: [number 9 up]
      castle[P2, right]: [number 8 up]
      castle[P3, middle]: [number 1]
    chance: [exchange, number 5]
    play:
      - refused: exchange P2 left P2 right
      - exchange P2 left P3 middle
    expect:
      - castle[P2, left]: [number 1]
      - castle[P3, middle]: [number 9]
      - face(card_at(P2, left)) == down and face(card_at(P3, middle)) == up
  a peek is at a face-down card, which stays face down:
    rule: B28
    players: 2
    variants: [biberbande]
    given:
      castle[P1, left]: [number 9 up]
      castle[P2, middle]: [number 1]
    chance: [peek, number 5]
    play:
      - refused: peek P1 left
      - peek P2 middle
    expect:
      - face(card_at(P2, middle)) == down
