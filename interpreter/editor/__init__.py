"""A language server for specs. It takes an editor's unsaved text, and gives diagnostics, names and their places.

Only `server` and `places` know the Language Server Protocol.
"""
