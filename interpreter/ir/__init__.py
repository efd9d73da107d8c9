"""The intermediate representation (IR): small, structured, and ignorant of games.

Every value is a 64-bit word, and memory is an array of words. Rules use only integers; floats serve the learner.
`nodes` defines the IR, `arithmetic` makes its expressions, and `builder` its statements. `passes` rewrites it,
`printer` and `verifier` serve people and tests, and `evaluator` runs it in Python, to fold constants.
`locking` keeps threads apart while they compile. Imports no other layer.
"""
