"""Playtesting: takes many games, and gives findings and statistics. Imports `agents` and below.

`examples` runs a spec's own examples, `check` finds its faults, and `sim` measures it.
"""
