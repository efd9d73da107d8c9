"""Playtesting: takes many games, and gives findings and statistics. Imports `agents` and below.

`examples` runs a spec's own examples, whose tables `positions` arranges. `check` finds a spec's faults, with `display`
for the names in its display that mean nothing, and `sim` measures it.
"""
