"""Simulation: takes a plan of seeded games, and gives figures, findings and reports. Imports `agents` and below.

`plan` says what is to be played. `runner` hands batches of it to an Executor, where `play` plays each game, `coverage`
notes the rules that it came to, and `tally` sums its `figures`. The sums are whole numbers, so they come out the same
however the games are shared out. `summary` turns them into estimates by `statistics`; `findings` and `expect` judge
those. `account`, `tables` and `numbers` put them into words for `text` and for `report` (with `charts`); `export`
writes the JSON and `rows` the CSV.
"""
