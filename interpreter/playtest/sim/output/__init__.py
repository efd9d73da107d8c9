"""The results of a simulation, for people and for programs.

`account`, `tables` and `numbers` put them into words for `text`, and for `report` with `report_players`, `markup`
and `charts`. `export` writes the JSON.
"""
