# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Hanabi
designer: Antoine Bauza
about: Build five fireworks together, from cards that everyone can see but you.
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
    hand: {holds: Card, per: Player, seen_by: others, capacity: hand_size}
    firework: {holds: Card, per: Colour, capacity: 5}
    discards: {holds: Card}
  variables:
    hints: {type: 0..max_hints, start: max_hints}
    storms: {type: 0..max_storms}

terms:
  hand_size: 5 if players <= 3 else 4
  fits(card): card.value == len(firework[card.colour]) + 1
  has_colour(card, colour): card.colour == colour
  complete(colour): len(firework[colour]) == 5

setup:
  - shuffle: deck
  - for: player in Player
    do:
      - move: top(deck, hand_size)
        to: hand[player]

phases:
  building:
    about: Take turns until the last card is drawn.
    turns: clockwise
    actions: [play, discard, hint_colour, hint_value]
    until: len(deck) == 0           # tested after each turn
  last_round:                       # goes on with the next player
    about: Everyone has one more turn, the player who drew the last card included.
    before:
      - say: The deck is empty, so everyone has one more turn
    turns: clockwise
    turns_each: 1
    actions: [play, discard, hint_colour, hint_value]

actions:
  play:
    about: Play one of your cards. It joins its firework if it is the next number, and brings a storm if not.
    choose:
      card: hand[me]
    quietly: true
    do:
      - if: fits(card)
        then:
          - move: card
            to: firework[card.colour]
          - say: "{me} plays {card}, and it fits"
          - if: card.value == 5 and hints < max_hints
            then:
              - set: hints += 1
              - say: "The {card.colour} firework is complete, and a hint token returns (hints: {hints})"
        else:
          - move: card
            to: discards
          - set: storms += 1
          - say: "{me} plays {card}, which does not fit: storm {storms} of {max_storms}"
      - call: draw
  discard:
    about: Discard one of your cards to win back a hint token. This needs a token that has been spent.
    choose:
      card: hand[me]
    when: hints < max_hints
    quietly: true
    do:
      - move: card
        to: discards
      - set: hints += 1
      - say: "{me} discards {card} (hints: {hints})"
      - call: draw
  hint_colour:
    about: Spend a hint token to point out all of a partner's cards of a colour that they hold.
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
    about: Spend a hint token to point out all of a partner's cards of a value that they hold.
    choose:
      partner: others
      value: 1..5
    when: hints > 0 and (empty_hints or any(card.value == value for card in hand[partner]))
    quietly: true
    do:
      - set: hints -= 1
      - tell: card.value == value
        about: card in hand[partner]
        as: numbered {value}

procedures:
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
    fireworks: sum(len(firework[colour]) for colour in Colour)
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
        Colour: [red, yellow, green, blue, white, multi]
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
            ones: {where: colour != multi}
            middles: {where: colour != multi}
            short: {colour: multi, value: 1..4}
  rainbow:
    about: Multicoloured cards cannot be named, and every colour hint touches them.
    includes: [sixth_colour]
    terms:
      has_colour(card, colour): card.colour in [colour, multi]
    actions:
      hint_colour:
        choose:
          colour: colour for colour in Colour if colour != multi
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
  a firework counts up from 1: all(firework[colour][n].value == n for colour in Colour for n in 1..len(firework[colour]))

measures:
  storms_suffered: storms
  fireworks_completed: count(complete(colour) for colour in Colour)
  cards_discarded: len(discards)

display:
  labels:
    hint_colour: hint a colour
    hint_value: hint a value
