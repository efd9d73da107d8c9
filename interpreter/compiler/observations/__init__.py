"""Observations for learners: what a seat sees and remembers, as a vector of fixed size.

`layout` names the vector's blocks, with the `bounds` of their numbers. `plan` turns a layout into the tables that
`runtime.observations` follows, and `batches` links that routine with a game, so that one call steps many.
"""
