"""The back end: from the IR to machine code.

`text` writes the IR as a WebAssembly module, and `host` compiles and runs that under wasmtime. A module imports
nothing, so it can reach nothing but its own memory. Imports `ir`.
"""
