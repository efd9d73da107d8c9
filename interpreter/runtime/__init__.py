"""The runtime: hand-written routines that compiled games call.

They are written in a `subset` of Python, which `translation` turns into the IR. They know no game: what they need of
one, they read from the `registers`, and constant folding then specialises them.
On the host's side, `linking` runs the passes, `image` lays out constants, and `sandbox` calls compiled code.
Imports `wasm`, `ir`, `language` and `diagnostics`.
"""
