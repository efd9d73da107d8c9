"""A language server for specs. It takes an editor's unsaved text, and gives diagnostics, names and their places.

`symbols` indexes the names in the YAML, and `analysis` adds their types from the checker. `answers` (hover, definition
and references), `completion` and `fixes` use those. `carrying` keeps findings in place during an edit. Only `server`
and `places` know the Language Server Protocol.
"""
