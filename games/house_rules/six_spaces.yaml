# yaml-language-server: $schema=../../schema/spec.schema.json
extends: biberclan
name: BiberClan with six spaces
about: A roof rests on the two upper cards, and completes the castle.

components:
  enums:
    Space: {append: [roof]}
  graphs:
    rests_on:
      edges:
        roof: [upper_left, upper_right]

display:
  boards:
    Space:
      positions: {roof: [8, -11]}

examples:
  a rival may put a fifth card on a castle, but only its owner the roof:
    players: 3
    given:
      castle[P3, left]: [number 1]
      castle[P3, middle]: [number 2]
      castle[P3, right]: [number 3]
      castle[P3, upper_left]: [number 4]
    chance: [number 5, number 6, number 7, number 8]
    play:
      - place P3 upper_right up
      - refused: place P3 roof up
      - place P2 left up
      - expect: closer == none
      - place P3 roof up
    expect:
      - closer == P3
