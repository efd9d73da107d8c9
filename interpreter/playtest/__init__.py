"""Playtesting: takes many games, and gives findings and statistics. Imports `agents` and below.

`examples` runs a spec's own examples, whose tables `positions` arranges. `check` finds a spec's faults, with `display`
for the names in its display that mean nothing and `provisional` for what only all configurations together can show.
`sim` measures a spec. `executors` are where the work of both is done: this process, a pool or a cluster.
`curve` measures a network while `rules learn` trains it.
"""
