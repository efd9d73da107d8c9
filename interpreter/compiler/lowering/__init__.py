"""Lowering: from the typed program to the IR.

`context` is what all the parts share, and `dispatch` ties them together. `expressions`, `operations`, `loops` and
`builtins` lower expressions; `steps`, `effects`, `reports` and `asks` lower steps; `moves` lists and draws legal moves.
There is one lowering for every mode: what differs is decided by switches in memory.
"""
