# yaml-language-server: $schema=../schema/spec.schema.json
format: 1
name: Tic-tac-toe
about: Take turns to mark a cell, and be the first with three in a line.
players: {min: 2, max: 2}

components:
  grids:
    Cell: {columns: 3, rows: 3}     # a1 is at the bottom left, c3 at the top right
  variables:
    marked_by: {type: Player or none, per: Cell}

terms:
  line_length: 3
  marks(player, line): count(marked_by[cell] == player for cell in line)

phases:
  playing:
    about: Take turns until someone has a line, or the grid is full.
    turns: clockwise
    actions: [mark]

actions:
  mark:
    about: Put your mark in an empty cell.
    choose:
      cell: Cell
    when: marked_by[cell] == none
    say: "{me} marks {cell}"
    quietly: true
    do:
      - set: marked_by[cell] = me

end:                                # tested after each action, in this order
  three_in_a_line:
    about: A row, a column or a diagonal holds three marks of one player.
    when: any(marks(me, line) == line_length for line in lines(Cell, line_length))
    winners: me
  full_grid:
    about: Every cell is marked and nobody has a line, so it is a draw.
    when: all(marked_by[cell] != none for cell in Cell)
    winners: nobody

strategies:
  win_or_block:                     # the first line that has a move is followed
    - do: mark
      if: any(cell in line and marks(me, line) == 2 for line in lines(Cell, line_length))
    - do: mark
      if: any(cell in line and marks(next(me), line) == 2 for line in lines(Cell, line_length))
    - do: mark
      if: cell == b2

display:
  colours: {P1: red, P2: blue}
  symbols: {P1: cross, P2: ring}

examples:
  a diagonal wins:
    play: [mark a1, mark a2, mark b2, mark a3, mark c3]
    expect:
      - ending == three_in_a_line
      - winners == [P1]
  a cell is marked only once:
    play:
      - mark b2
      - refused: mark b2
    expect:
      - actor == P2
  a full grid without a line is a draw:
    play: [mark b2, mark a1, mark a2, mark c2, mark b1, mark b3, mark a3, mark c1, mark c3]
    expect:
      - ending == full_grid
      - len(winners) == 0
  a line made with the last cell still wins:
    play: [mark a1, mark b1, mark c1, mark a2, mark b2, mark c2, mark b3, mark a3, mark c3]
    expect:
      - winners == [P1]
