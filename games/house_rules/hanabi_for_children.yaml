# yaml-language-server: $schema=../../schema/spec.schema.json
extends: hanabi
name: Hanabi for children
about: Five storms are allowed, and after the fourth nobody may throw a card away.

options:
  max_storms: {default: 5}

actions:
  discard:
    about: Discard one of your cards to win back a spent hint token, unless four storms have broken.
    when: inherited and storms < 4

examples:
  the third storm is not the end:
    players: 2
    given:
      hand[P1]: [blue 5]
      storms: 2
    play: [play 1]
    expect:
      - storms == 3 and not over
  nobody discards after the fourth storm:
    players: 2
    given:
      storms: 4
      hints: 3
    play:
      - refused: discard 1
