# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Hex
designer: Piet Hein, John Nash
about: Join your two sides of the board with a chain of stones. There are no draws.
players: {min: 2, max: 2}

options:
  size:
    about: The number of hexes along each side.
    default: 11
    min: 2
    max: 19
  swap_rule:
    about: The second player may take over the first stone, so that it pays to open with a fair move.
    default: false

components:
  grids:
    Cell: {hexes: rhombus, columns: size, rows: size}
  variables:
    stone: {type: Player or none, per: Cell}

terms:
  chain(cell): region(Cell, cell, [each for each in Cell if stone[each] == me])
  headway(cell): cell.row if me == P1 else cell.column
  spans(cells): any(headway(each) == 1 for each in cells) and any(headway(each) == size for each in cells)

phases:
  playing:
    about: Black begins, and joins the bottom to the top. White joins the left to the right.
    turns: clockwise
    actions: [place, swap]

actions:
  place:
    about: Place a stone on an empty hex.
    choose:
      cell: each for each in Cell if stone[each] == none
    say: "{me} plays {cell}"
    quietly: true
    do:
      - set: stone[cell] = me
      - if: spans(chain(cell))
        then:
          - end: joined
  swap:
    about: With the swap rule, White's first move may be to replace the black stone with a white one, mirrored.
    when: swap_rule and decisions == 1
    do:
      - for: cell in [each for each in Cell if stone[each] != none]
        do:
          - set: stone[cell] = none
          - set: stone[Cell[cell.row, cell.column]] = me

end:
  joined:
    about: A chain of one player's stones joins that player's two sides.
    winners: me

invariants:
  no chain joins the sides unnoticed: over or not any(any(cell.row == 1 for cell in group) and
    any(cell.row == size for cell in group) for group in regions(Cell, [each for each in Cell if stone[each] == P1]))

display:
  labels: {P1: Black, P2: White}
  colours: {P1: black, P2: white}
  boards:
    Cell: {colour: "#d3ab63", borders: {north: P1, south: P1, east: P2, west: P2}}

examples:
  a chain may lean to the north-west:
    options: {size: 3}
    play: [place c1, place a1, place b2, place a2, place a3]
    expect:
      - winners == [P1]
  hexes that meet in no side are not joined:
    options: {size: 3}
    play: [place a1, place c1, place b2, place a3, place c3]
    expect:
      - not over
  the swap mirrors the stone:
    options: {swap_rule: true}
    play: [place c5, swap]
    expect:
      - stone[c5] == none
      - stone[e3] == P2
