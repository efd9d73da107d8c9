"""Beliefs: what strategies, previews and guessed scores are evaluated on.

`picture` lays out the table as one onlooker knows it, from the tracker. `cases` enumerates what its unknown pieces and
secret variables may be, and `means` averages a number over those cases. `advice` serves the lines of a strategy,
and `matches` a game that strategies play from start to end, with `picks` to count the values of its choices
and `course` to sample its scores.
"""
