"""The runtime: hand-written routines that compiled games call.

They are written in a `subset` of Python, which `translation` turns into the IR. They know no game: what they need of
one, they read from the `registers`, and constant folding then specialises them.
`sandbox` is the host's side: it runs the passes, and calls compiled code.
Imports `wasm`, `ir`, `language` and `diagnostics`.
"""
