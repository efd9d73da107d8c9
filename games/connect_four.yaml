# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Connect Four
designer: Howard Wexler, Ned Strongin
about: Drop discs into an upright grid, and be the first with four in a line.
players: {min: 2, max: 2}

options:
  width:
    about: The number of columns.
    default: 7
    min: 4
    max: 10
  height:
    about: The number of rows.
    default: 6
    min: 4
    max: 10

components:
  grids:
    Cell: {columns: width, rows: height}    # a cell has a .column and a .row; row 1 is the bottom
  variables:
    disc: {type: Player or none, per: Cell}

terms:
  line_length: 4
  gaps(column): cell for cell in Cell if cell.column == column and disc[cell] == none

phases:
  playing:
    about: Take turns until someone has a line, or the grid is full.
    turns: clockwise
    actions: [drop]

actions:
  drop:
    about: Drop a disc into a column that is not full. It falls to the lowest gap.
    choose:
      column: 1..width
    when: len(gaps(column)) > 0
    say: "{me} drops a disc into column {column}"
    quietly: true
    do:
      - set: disc[first(gaps(column))] = me

end:                                # tested after each action, in this order
  four_in_a_row:
    about: Four discs of one player lie in a line, across, upwards or diagonally.
    when: any(all(disc[cell] == me for cell in line) for line in lines(Cell, line_length))
    winners: me
  full_grid:
    about: The grid is full and nobody has a line, so it is a draw.
    when: all(disc[cell] != none for cell in Cell)
    winners: nobody

invariants:
  no disc hangs over a gap: all(disc[Cell[cell.column, cell.row - 1]] != none
    for cell in Cell if cell.row > 1 and disc[cell] != none)

display:
  colours: {P1: red, P2: yellow}
  symbols: {P1: ring, P2: star}
  boards:
    Cell: {colour: blue, style: holes}

examples:
  a disc lands on the one before:
    play: [drop 4, drop 4]
    expect:
      - disc[d1] == P1
      - disc[d2] == P2
  a full column takes no more:
    play:
      - drop 1
      - drop 1
      - drop 1
      - drop 1
      - drop 1
      - drop 1
      - refused: drop 1
    expect:
      - not over
  a diagonal wins:
    play: [drop 1, drop 2, drop 2, drop 3, drop 3, drop 4, drop 3, drop 4, drop 4, drop 7, drop 4]
    expect:
      - ending == four_in_a_row
      - winners == [P1]
  a full grid without a line is a draw:
    options: {width: 4, height: 4}
    play: [drop 1, drop 2, drop 1, drop 2, drop 3, drop 4, drop 3, drop 4,
      drop 2, drop 1, drop 2, drop 3, drop 4, drop 3, drop 4, drop 1]
    expect:
      - ending == full_grid
      - len(winners) == 0
