# yaml-language-server: $schema=../../schema/spec.schema.json
extends: hansa
name: Hansa, Changing Winds
about: The ship may sail against an arrow for 2 talers, and four bonuses are scored. After Michael Schacht's expansions.

components:
  variables:
    opened_last: {type: Player or none}

actions:
  tack:
    about: Pay 2 talers to sail the ship against an arrow.
    goes_with: sail
    choose:
      port: predecessors(sea, ship)
    when: talers[me] >= 2
    say: "{me} tacks to {port}"
    quietly: true
    do:
      - call: move_the_ship(port, 2)
  replenish:
    do:
      append:
        - if: last_round and opened_last == none
          then:
            - set: opened_last = me

scoring:
  parts:
    tallest: 2 if me in most(max(booths[city, player] for city in City) for player in Player) else 0
    last_stack_opened: 3 if opened_last == me else 0
    widest: 4 if me in most(count(booths[city, player] > 0 for city in City) for player in Player) else 0
    small_goods: 5 if me in most(count(marker.barrels == 1 for marker in sold[player]) for player in Player) else 0

display:
  labels: {opened_last: started the last stack}

examples:
  sailing against an arrow costs 2 talers:
    given:
      phase: trading
    play:
      - refused: sail kalmar
      - tack kalmar
    expect:
      - ship == kalmar and talers[P1] == 4
  whoever starts the last stack is marked for the bonus:
    players: 2
    given:
      phase: trading
      market[riga]: []
      supply: [red 1, red 2]
    play: [replenish]
    expect:
      - opened_last == P1
