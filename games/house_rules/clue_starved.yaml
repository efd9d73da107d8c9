# yaml-language-server: $schema=../../schema/spec.schema.json
extends: hanabi
name: Hanabi Clue Starved
about: A discard or a finished firework wins back only half a hint. A variant from hanab.live.

components:
  variables:
    half_a_hint: {type: Boolean}

procedures:
  win_back_a_hint:
    - if: half_a_hint
      then:
        - call: inherited
    - set: half_a_hint = not half_a_hint and hints < max_hints
    - if: half_a_hint
      then:
        - say: Only half a hint token comes back

examples:
  two discards win back one hint:
    players: 2
    given: {hints: 0}
    play:
      - discard 1
      - expect: hints == 0 and half_a_hint
      - discard 1
    expect:
      - hints == 1 and not half_a_hint
  a finished firework wins back half a hint:
    players: 2
    given:
      firework[red]: [red 1, red 2, red 3, red 4]
      hand[P1]: [red 5]
      hints: 3
    play: [play 1]
    expect:
      - hints == 3 and half_a_hint
