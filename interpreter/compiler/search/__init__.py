"""Compiling `runtime.search` for one game and one guide.

`constants` lays out what it must know of the game, `linking` fills in its hooks, and `metering` makes all of the code
count its own work.
"""
