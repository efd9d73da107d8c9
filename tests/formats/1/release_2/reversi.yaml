# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Reversi
designer: Lewis Waterman, John W. Mollett
about: Trap lines of your rival's discs between two of your own to turn them over, and end with the most.
players: {min: 2, max: 2}

components:
  grids:
    Cell: {columns: 8, rows: 8}
  variables:
    disc: {type: Player or none, per: Cell}

terms:
  rival: next(me)
  discs_of(player): each for each in Cell if disc[each] == player
  trapped(cell): each for way in Direction for anchor in ray(cell, way, discs_of(rival)) if disc[anchor] == me
    for each in between(cell, anchor)

setup:
  - for: cell in [d4, e4, d5, e5]
    quietly: true
    do:
      - set: disc[cell] = P1 if cell in [e4, d5] else P2

phases:
  playing:
    about: Black begins. Take turns until neither player can place a disc.
    turns: clockwise
    actions: [place, pass]
    until: not can(rival, place) and not can(me, place)

actions:
  place:
    about: Place a disc so that it traps at least one straight line of your rival's discs. All trapped discs turn over.
    choose:
      cell: discs_of(none)
    when: any(true for each in trapped(cell))
    say: "{me} plays {cell} and turns {len(trapped(cell))} over"
    quietly: true
    do:
      - for: each in trapped(cell) + [cell]
        do:
          - set: disc[each] = me
  pass:
    about: You must pass if you cannot place a disc, and only then.
    when: not can(me, place)

scoring:
  parts:
    discs:
      about: 1 point for each disc of your colour.
      is: len(discs_of(me))

display:
  labels: {P1: Black, P2: White}
  colours: {P1: black, P2: white}
  boards:
    Cell: {colour: green}

examples:
  black has four first moves:
    play:
      - refused: place c3
      - refused: pass
      - place d3
    expect:
      - disc[d4] == P1
      - score[P1] == 4
  the shortest game takes nine moves:
    play: [place e6, place f4, place e3, place f6, place g5, place d6, place e7, place f5, place c5]
    expect:
      - winners == [P1]
      - score[P1] == 13
