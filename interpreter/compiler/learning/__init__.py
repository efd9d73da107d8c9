"""Deriving the learner's features from a spec, and compiling them.

`catalogue` names and numbers the features. `harvest` finds the terms and conditions of the rules that make good ones,
and `tables` describes the variables, zones and pieces to the runtime. `sensing` lowers an expression that may be given
up on. With those, `situation` lowers the features of a state, and `moves` and `rehearsal` those of a move.
`policy` puts a decision together, `selfplay` a training, and `modules` links them.
"""
