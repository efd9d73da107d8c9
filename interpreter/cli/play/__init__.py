"""A game at a terminal, for any spec.

Takes a state, and gives text; takes text, and gives a move. All that a seat is shown comes from its view, its log and
its moves. `session` runs the game. `people` take their turns at the `keyboard`, and `reading` makes a move of what
they type. The `screen` shows the `table` (boards by `grids` and `diagram`), the `menu` of moves and the `result`.
`saving` keeps a record up to date, and `opening` finds the game of an old one.
"""
