"""The language: grammar, names, types and built-ins.

Takes a merged document, a number of players and the options' values. Gives a typed `Program`: a `Model` of the
components, in which every name has become a number, and a few kinds of steps and expressions in which terms,
phases and rounds are written out, and procedures are called.
Nothing in it depends on Python's own meaning of an operation.
Imports `spec` and `diagnostics`.
"""
