"""Passes over the IR. Each takes the entry points of a program and gives new ones, and changes nothing in place.

`folding` and `inlining` are optimisations, which can be left out. `coroutines` is required: it removes `Pause`.
"""
