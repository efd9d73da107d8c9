"""Driving a game's native search (`runtime.search`) through one decision.

`arena` is its memory and its calls. `deals` fills it with determinizations, and `playouts` grows the tree and reads
what was found. Which histories are fair to deal from is for the caller to know.
"""
