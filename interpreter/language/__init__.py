"""The language: grammar, names, types and built-ins.

Takes a merged document, a number of players and the options' values. Gives a typed `Program`: a `Model` of the
components, in which every name has become a number, and a few kinds of steps and expressions in which terms,
phases and rounds are inlined, and procedures are called. Imports `spec` and `diagnostics`.

Start at `build`, which runs the stages in order. Checking also desugars, in the same pass. Nothing in a program
depends on Python's own meaning of an operation.

- The result: `types`, `model` (components), `tree` (expressions), `program` (steps), `ledger` (fixed addresses) and
  `sight` (who sees what).
- Shared: `checker` (symbol tables, scope and errors) and `settings` (players, variants and options).
- Expressions: `syntax` parses, and `expressions` checks, with `names`, `operators`, `composing`, `fitting` and
  `constants`. Built-ins are in `builtins`, `board_builtins`, `connection`, `bundles` and `foresight`.
- Components: `components`, with `tables`, `pieces`, `grids`, `geometry`, `graphs` and `graph_tables`.
- Steps: `steps` has the table of verbs. The rest are in `effects`, `moving`, `asks`, `choices`, `picking`, `trials`,
  `procedures` and `events`, with `sentences` and the helpers in `desugaring`. `flow`, `starter` and `endings` make
  steps of rounds, phases and turns.
- Other parts of a spec: `declarations`, `teams`, `measures`, `strategies`, `previews` and `abouts`.
- Passes over the whole program: `unused`, `shown_tops`, `leaks`, `analysis` and `peeking`.
"""
