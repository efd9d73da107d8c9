"""Simulation: takes a plan of seeded games, and gives figures, findings and reports. Imports `agents` and below.

`plan` says what is to be played. `runner` has its players trained, and hands batches of it to an Executor, where `play`
plays each game, and `tally` sums its `figures` and its `picks`. The sums are whole numbers, so they come out the same
however the games are shared out. `summary` turns them into estimates by `statistics` and `spread`, into `rankings` of
the values of choices, and into `coverage` of the rules. `findings`, `cautions` and `expect` judge those, and `skill`
sets bots against each other. `words` shortens lists, `rows` writes the CSV, and `output` all the rest.
"""
