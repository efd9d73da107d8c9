# yaml-language-server: $schema=../../schema/spec.schema.json
extends: hanabi
name: Hanabi Brown
about: Brown takes the place of white, and no value hint touches a brown card. A variant from hanab.live.

components:
  enums:
    Colour: {remove: [white], append: [brown]}

terms:
  shows_value(card, value): inherited and card.colour != brown

display:
  symbols: {white: null, brown: moon}

examples:
  only a colour hint touches a brown card:
    players: 2
    given:
      hand[P2]: [brown 1, red 2]
    play:
      - refused: hint_value P2 1
      - hint_colour P2 brown
      - play 1
    expect:
      - firework[brown]: [brown 1]
      - len(Card) == 50
