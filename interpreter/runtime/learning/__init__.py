"""The native parts of the agent `learned`: a small policy network, and its training by self-play.

A decision is described by sparse `features` of the actor's picture of the table, and so of nothing that the actor does
not know. `facets`, `zones` and `hints` give those of pieces, and `rehearsal` tries a move out on the picture.
`network` scores the moves, `policy` chooses one, `selfplay` runs the games, and `training` learns from them.
"""
