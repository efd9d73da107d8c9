"""Compiling what is evaluated on one onlooker's knowledge: strategies, previews and guessed scores.

`unit` makes room for the tracker and for the onlooker's picture of the table, and `lowering` lowers expressions against
that picture, helped by `piece_lists`. `strategies` lowers the choice of a move, and `matches` a whole game, in which
`picks` counts the values of choices and `standings` the scores. `modules` links them.
"""
