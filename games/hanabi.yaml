# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Hanabi
designer: Antoine Bauza
about: Build five fireworks together, from cards that everyone can see but you. Survive the storms, and score as
  much as you can.
players: {min: 2, max: 5, default: 3}
cooperative: true

options:
  max_hints:
    about: The number of hint tokens.
    default: 8
    min: 1
    max: 16
  max_storms:
    about: The number of storms that loses the game.
    default: 3
    min: 1
    max: 5
  empty_hints:
    about: Whether a hint may touch no card at all.
    default: false
  five_returns_hint:
    about: Whether completing a firework wins back a hint token.
    default: true
  discard_needs_spent_hint:
    about: Whether you may discard only while at least one hint token is spent.
    default: true

components:
  enums:
    Colour: [red, yellow, green, blue, white]
  pieces:
    Card:
      attributes: {colour: Colour, value: 1..5}
      box:                          # an attribute left out means "of each"
        ones: {value: 1, copies: 3}
        middles: {value: 2..4, copies: 2}
        fives: {value: 5, copies: 1}
      starts_in: deck
  zones:
    deck: {holds: Card, seen_by: nobody}
    hand:
      about: You hold your cards facing away, so that everyone sees them but you. The others may tell you nothing,
        except by hints.
      holds: Card
      per: Player
      seen_by: others
      capacity: hand_size
    firework:
      about: One pile for each colour, built up in order from 1 to {top_value}.
      holds: Card
      per: Colour
      capacity: top_value
    discards: {holds: Card}
  variables:
    hints:
      about: The hint tokens that the team has left. It starts with {max_hints}, and can never have more.
      type: 0..max_hints
      start: max_hints
    storms:
      about: The mistakes so far. With {max_storms}, the game is lost.
      type: 0..max_storms

terms:
  hand_size: 5 if players <= 3 else 4
  top_value: max(card.value for card in Card)
  place_in_firework(card): card.value
  fits(card): place_in_firework(card) == len(firework[card.colour]) + 1
  has_colour(card, colour): card.colour == colour       # what a colour hint touches
  shows_value(card, value): card.value == value         # what a value hint touches
  complete(colour): len(firework[colour]) == top_value

setup:
  - call: deal_hands
    about: Shuffle the cards, and deal {hand_size} to each player, who must not look at them. The rest are the deck.

phases:
  building:
    about: Take turns until the last card is drawn.
    turns: clockwise
    actions: [play, discard, hint_colour, hint_value]
    until: len(deck) == 0           # tested after each turn
  last_round:                       # goes on with the next player
    about: Everyone has one more turn, ending with whoever emptied the deck.
    before:
      - say: The deck is empty, so everyone has one more turn
    turns: clockwise
    turns_each: 1
    actions: [play, discard, hint_colour, hint_value]

actions:
  play:
    about: Reveal one of your cards. If it is the next number of its colour, it joins that firework. If not, it is
      discarded and brings a storm.{if five_returns_hint| Completing a firework wins back a hint token.|} Then draw a
      card, if there is one.
    choose:
      card: hand[me]
    quietly: true
    do:
      - if: fits(card)
        then:
          - move: card
            to: firework[card.colour]
          - say: "{me} plays {card}, and it fits"
          - if: five_returns_hint and complete(card.colour) and hints < max_hints
            then:
              - call: win_back_a_hint
              - say: "The {card.colour} firework is complete, and a hint token returns (hints: {hints})"
        else:
          - move: card
            to: discards
          - set: storms += 1
          - say: "{me} plays {card}, which does not fit: storm {storms} of {max_storms}"
      - call: draw
  discard:
    about: Discard one of your cards to win back a hint token, and draw
      another.{if discard_needs_spent_hint| You may not while the team has all its tokens.|}
    choose:
      card: hand[me]
    when: hints < max_hints or not discard_needs_spent_hint
    quietly: true
    do:
      - move: card
        to: discards
      - call: win_back_a_hint
      - say: "{me} discards {card} (hints: {hints})"
      - call: draw
  hint_colour:
    about: Spend a hint token to point out all of a partner's cards of one colour.
      They {if empty_hints|need not|must} hold one.
    choose:
      partner: others
      colour: Colour
    when: hints > 0 and (empty_hints or any(has_colour(card, colour) for card in hand[partner]))
    quietly: true
    do:
      - set: hints -= 1
      - tell: has_colour(card, colour)      # everyone learns the answer, yes or no, for each card
        about: card in hand[partner]
        as: "{colour}"
  hint_value:
    about: Spend a hint token to point out all of a partner's cards of one value.
      They {if empty_hints|need not|must} hold one.
    choose:
      partner: others
      value: 1..top_value
    when: hints > 0 and (empty_hints or any(shows_value(card, value) for card in hand[partner]))
    quietly: true
    do:
      - set: hints -= 1
      - tell: shows_value(card, value)
        about: card in hand[partner]
        as: numbered {value}

procedures:
  deal_hands:
    - shuffle: deck
    - for: player in Player
      quietly: true
      do:
        - move: top(deck, hand_size)
          to: hand[player]
        - say: "{player} is dealt {hand[player]}"

  win_back_a_hint:
    - set: hints = min(hints + 1, max_hints)

  draw:
    - if: len(deck) > 0 and storms < max_storms
      then:
        - let: card = top(deck)
        - move: card
          to: hand[me]
        - say: "{me} draws {card}"

end:
  storm:
    about: The last storm breaks, and the display is rained off.
    when: storms == max_storms
    lost: true
  perfect:
    about: Every firework is complete.
    when: all(complete(colour) for colour in Colour)

scoring:
  parts:
    fireworks:
      about: 1 point for each card in the fireworks.
      is: sum(len(firework[colour]) for colour in Colour)
  ratings:
    0: a damp squib
    6: a few sparks
    11: a decent show
    16: a fine display
    21: a night to remember
    25: flawless

variants:
  sixth_colour:
    about: The ten multicoloured cards make a sixth firework.
    components:
      enums:
        Colour: {append: [multi]}
    scoring:
      ratings:
        25: the talk of the town
        30: flawless
  short_sixth:
    about: The sixth colour has only one card of each value.
    includes: [sixth_colour]
    components:
      pieces:
        Card:
          box:
            ones: {where: inherited and colour != multi}
            middles: {where: inherited and colour != multi}
            short: {colour: multi, value: 1..4}
  rainbow:
    about: Multicoloured cards cannot be named, and every colour hint touches them.
    includes: [sixth_colour]
    terms:
      has_colour(card, colour): inherited or card.colour == multi
    actions:
      hint_colour:
        choose:
          colour: inherited - [multi]
  grand_finale:
    about: There is no last round. Play on until the display is perfect, or can no longer be.
    terms:
      copies_in(cards, card): count(other.colour == card.colour and other.value == card.value for other in cards)
      all_discarded(card): copies_in(discards, card) == copies_in(Card, card)
    phases:
      building:
        about: Take turns until the game is won or lost. A player who can do nothing is skipped.
        until: null
        if_stuck: skip
      last_round: null
    end:
      card_lost:
        about: The last copy of a card that is still needed is gone.
        when: len(discards) > 0 and all_discarded(top(discards))
        lost: true

invariants:
  a firework holds only its own colour: all(card.colour == colour for colour in Colour for card in firework[colour])
  a firework counts up from 1: all(place_in_firework(firework[colour][n]) == n
    for colour in Colour for n in 1..len(firework[colour]))

measures:
  storms_suffered: storms
  fireworks_completed: count(complete(colour) for colour in Colour)
  cards_discarded: len(discards)

strategies:
  careful:                          # the first line that suits a legal move decides
    - do: play
      if: certain(fits(card))       # judged on what this player knows
    - do: play                      # take a risk while a storm can be spared
      if: storms < max_storms - 1 and (len(deck) == 0 or chance(fits(card)) >= 0.6)
      best: chance(fits(card))
    - do: hint_value                # make a partner sure that a card fits
      if: any(would_know(partner, fits(card), shows_value(card, value))
        for card in hand[partner] if fits(card) and not knows(partner, fits(card)))
    - do: hint_colour
      if: any(would_know(partner, fits(card), has_colour(card, colour))
        for card in hand[partner] if fits(card) and not knows(partner, fits(card)))
    - do: hint_value                # or at least tell them its value
      if: any(shows_value(card, value) and not knows(partner, card.value == value)
        for card in hand[partner] if fits(card) and not knows(partner, fits(card)))
    - do: discard                   # a card that is no longer needed
      if: certain(place_in_firework(card) <= len(firework[card.colour]))
    - do: discard                   # the oldest card
    - do: hint_value                # whatever tells the most
      best: count(shows_value(card, value) and not knows(partner, card.value == value) for card in hand[partner])

display:
  labels:
    hint_colour: hint a colour
    hint_value: hint a value
  colours: {multi: rainbow, hints: blue, storms: red}
  symbols: {red: star, yellow: sun, green: leaf, blue: drop, white: moon, multi: diamond, hints: bulb, storms: bolt}
  places:
    firework: {as: pile}
    discards: {as: fan, size: small, sorted: true}
    hints: {as: tokens}
    storms: {as: tokens}

examples:
  the game begins with fifty cards, eight hints and no storm:
    rule: [H2, H3, H4]
    players: 3
    expect:
      - all(len(hand[player]) == 5 for player in Player)
      - len(deck) == 35
      - count(card.value == 1 for card in Card) == 15
      - count(card.colour == white and card.value == 5 for card in Card) == 1
      - hints == 8 and storms == 0
  four players hold four cards each:
    rule: H4
    players: 4
    expect:
      - all(len(hand[player]) == 4 for player in Player)
  a hint costs a token, goes to a partner and ends the turn:
    rule: [H5, H6]
    players: 3
    given:
      hand[P1]: [red 1, red 2]
      hand[P3]: [red 1, blue 2, green 3, red 4]
      hints: 1
    play:
      - refused: hint_colour P1 red
      - hint_colour P3 red
      - refused: hint_value P3 2
    expect: [hints == 0, actor == P2]
  a hint must touch a card:
    rule: H7
    players: 2
    given:
      hand[P2]: [red 1, blue 2]
    play:
      - refused: hint_colour P2 green
      - refused: hint_value P2 3
      - hint_value P2 2
  some editions allow a hint that touches nothing:
    rule: H7
    players: 2
    options: {empty_hints: true}
    given:
      hand[P2]: [red 1, blue 2]
    play: [hint_colour P2 green]
    expect: [hints == 7]
  a 1 starts a firework, a 2 follows it, and each player draws:
    rule: [H8, H13]
    players: 2
    given:
      hand[P1]: [red 1, blue 4]
      hand[P2]: [green 3, red 2]
      deck: [white 1, white 2, white 3]       # the top card is the last
    play: [play 1, play 2]
    expect:
      - firework[red]: [red 1, red 2]
      - hand[P1]: [blue 4, white 3]
      - hand[P2]: [green 3, white 2]
      - storms == 0
  finishing a firework returns a hint:
    rule: H9
    players: 2
    given:
      firework[red]: [red 1, red 2, red 3, red 4]
      hand[P1]: [red 5, blue 1, blue 2, green 1, green 3]
      hints: 3
    play: [play 1]
    expect: [hints == 4]
  a finished firework may be made to return nothing:
    rule: H9
    players: 2
    options: {five_returns_hint: false}
    given:
      firework[red]: [red 1, red 2, red 3, red 4]
      hand[P1]: [red 5]
      hints: 3
    play: [play 1]
    expect: [hints == 3]
  there is no ninth hint:
    rule: H9
    players: 2
    given:
      firework[red]: [red 1, red 2, red 3, red 4]
      hand[P1]: [red 5]
    play: [play 1]
    expect: [hints == 8]
  a second copy and a skipped number both bring a storm:
    rule: H10
    players: 2
    given:
      firework[red]: [red 1]
      hand[P1]: [red 1]
      hand[P2]: [red 3]
      hints: 3
    play: [play 1, play 1]
    expect:
      - discards: [red 1, red 3]
      - storms == 2 and hints == 3
  a discard returns a hint, until all of them are there:
    rule: [H11, H12, H13]
    players: 2
    given:
      hand[P1]: [blue 3, red 1]
      hints: 7
    play:
      - discard 1
      - refused: discard 1
    expect:
      - discards: [blue 3]
      - hints == 8
      - len(hand[P1]) == 2
  discarding may be allowed with all eight hints, and then returns none:
    rule: H12
    players: 2
    options: {discard_needs_spent_hint: false}
    given:
      hand[P1]: [blue 3]
    play: [discard 1]
    expect:
      - discards: [blue 3]
      - hints == 8
  the third storm loses the game for everyone:
    rule: [H1, H14]
    players: 2
    given:
      firework[red]: [red 1, red 2]
      hand[P1]: [blue 5]
      storms: 2
    play: [play 1]
    expect:
      - over and len(winners) == 0
      - score[P1] == 0 and score[P2] == 0
  completing every firework wins at once:
    rule: [H1, H15]
    players: 2
    given:
      firework[red]: [red 1, red 2, red 3, red 4, red 5]
      firework[yellow]: [yellow 1, yellow 2, yellow 3, yellow 4, yellow 5]
      firework[green]: [green 1, green 2, green 3, green 4, green 5]
      firework[blue]: [blue 1, blue 2, blue 3, blue 4, blue 5]
      firework[white]: [white 1, white 2, white 3, white 4]
      hand[P1]: [white 5]
    play: [play 1]
    expect:
      - over and len(winners) == 2
      - score[P1] == 25
  everyone has one turn after the last draw, and the fireworks are added up:
    rule: [H16, H17]
    players: 3
    given:
      firework[blue]: [blue 1, blue 2, blue 3]
      hand[P1]: [red 1, red 2]
      hand[P2]: [green 1]
      deck: [white 4]
    play:
      - play 1
      - hint_value P1 2
      - hint_colour P2 green
      - expect: not over and actor == P1
      - play 1
    expect:
      - over
      - score[P1] == 5
  the sixth colour is like any other:
    rule: H18
    players: 2
    variants: [sixth_colour]
    given:
      hand[P2]: [multi 1]
    play:
      - refused: hint_colour P2 red
      - hint_colour P2 multi
      - play 1
    expect:
      - firework[multi]: [multi 1]
      - len(Card) == 60
  the short sixth colour has five cards:
    rule: H19
    variants: [short_sixth]
    expect:
      - len(Card) == 55
      - all(count(card.colour == multi and card.value == n for card in Card) == 1 for n in 1..5)
  a rainbow card is touched by any colour, and builds its own firework:
    rule: H20
    players: 2
    variants: [rainbow]
    given:
      hand[P2]: [multi 1]
    play:
      - refused: hint_colour P2 multi
      - hint_colour P2 red
      - play 1
    expect:
      - firework[multi]: [multi 1]
  the grand finale goes on with shrinking hands, and skips a player who can do nothing:
    rule: [H21, H23]
    players: 2
    variants: [grand_finale]
    given:
      hand[P1]: [red 1, red 3, red 4, blue 1]
      hand[P2]: [red 2]
      deck: []
      hints: 0
    play: [play 1, play 1, play 1, play 1]
    expect:
      - not over and actor == P1
      - hand[P1]: [blue 1]
  the grand finale is won by completing every firework:
    rule: H21
    players: 2
    variants: [grand_finale]
    given:
      firework[red]: [red 1, red 2, red 3, red 4, red 5]
      firework[yellow]: [yellow 1, yellow 2, yellow 3, yellow 4, yellow 5]
      firework[green]: [green 1, green 2, green 3, green 4, green 5]
      firework[blue]: [blue 1, blue 2, blue 3, blue 4, blue 5]
      firework[white]: [white 1, white 2, white 3, white 4]
      hand[P1]: [white 5]
    play: [play 1]
    expect:
      - over and len(winners) == 2 and score[P1] == 25
  the grand finale survives the loss of a spare card, but not a misplayed 5:
    rule: H22
    players: 2
    variants: [grand_finale]
    given:
      firework[red]: [red 1, red 2]
      hand[P1]: [red 2]
      hand[P2]: [blue 5]
      hints: 2
    play:
      - discard 1
      - expect: not over
      - play 1
    expect:
      - over and len(winners) == 0 and storms == 1
  the grand finale is lost with the last copy of a card:
    rule: H22
    players: 2
    variants: [grand_finale, rainbow]
    given:
      firework[red]: [red 1]
      hand[P1]: [blue 4]
      hand[P2]: [blue 4]
      hints: 2
    play:
      - discard 1
      - expect: not over
      - discard 1
    expect:
      - over and len(winners) == 0
      - score[P1] == 0
