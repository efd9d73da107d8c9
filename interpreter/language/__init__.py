"""The language: grammar, names, types and built-ins.

Takes a merged document, a number of players and the options' values. Gives a typed `Program`: a `Model` of the
components, in which every name has become a number, and a few kinds of steps and expressions in which terms,
phases and rounds are inlined, and procedures are called. Imports `spec` and `diagnostics`.

Start at `build`, which runs the stages in order. Checking also desugars, in the same pass. Nothing in a program
depends on Python's own meaning of an operation.

- The result: `types`, `model` (components), `tree` (expressions), `program` (steps), `ledger` (fixed addresses) and
  `sight` (who sees what).
- Shared: `syntax` (the parser), `checker` (symbol tables, scope and errors), `settings` (players, variants and
  options) and `geometry` (the shapes of grids).
- The stages, each of which imports only those before it: `expressions`, `components`, `steps`, `sections` and `passes`.
"""
