# yaml-language-server: $schema=../../schema/spec.schema.json
extends: hanabi
name: Hanabi with Black Powder
about: Black runs from 5 down to 1 and cannot be named. Each black card that is not played costs a point.

components:
  enums:
    Colour: {append: [black]}
  pieces:
    Card:
      box:
        ones: {copies: 1 if colour == black else inherited}
        fives: {copies: 3 if colour == black else inherited}

terms:
  place_in_firework(card): top_value + 1 - inherited if card.colour == black else inherited

actions:
  hint_colour:
    choose:
      colour: inherited - [black]

scoring:
  parts:
    black_powder: -top_value

display:
  symbols: {black: cask}

examples:
  black starts with a 5, of which there are three, and cannot be named:
    players: 2
    given:
      hand[P1]: [black 5]
      hand[P2]: [black 1]
    play:
      - refused: hint_colour P2 black
      - play 1
      - play 1
    expect:
      - firework[black]: [black 5]
      - storms == 1 and score[P1] == -4
      - count(card.colour == black and card.value == 5 for card in Card) == 3
  the black 1 completes its firework, and wins back a hint:
    players: 2
    given:
      firework[black]: [black 5, black 4, black 3, black 2]
      hand[P1]: [black 1]
      hints: 3
    play: [play 1]
    expect: [hints == 4]
