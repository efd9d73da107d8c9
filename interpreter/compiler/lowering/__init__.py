"""Lowering: from the typed program to the IR.

`context` is what all the parts share, and `dispatch` ties them together. `expressions`, `operations`, `loops` and
`builtins` lower expressions; `steps`, `effects`, `informing` and `asks` lower steps; `reports` writes events; `moves`
lists and draws legal moves. `boxes` handles lists and fractions, and `inspection` reads a waiting decision. One feature
each: `boards`, `piece_variables`, `repetitions`, `trials` (`afterwards`) and `watching` (cells derived from others).
All modes share one lowering: what differs is decided by switches in memory.

Throughout, `w` is the `Context` that writes the present function, and `a` is `ir.arithmetic`.
"""
