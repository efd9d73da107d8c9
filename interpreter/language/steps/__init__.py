"""Checking steps, and desugaring them into the few of `program`. Start at `verbs`, which has the table of verbs.

Those are checked in `effects`, `moving`, `asks`, `choices`, `picking`, `trials`, `procedures` and `events`, with the
helpers in `desugaring`. `flow`, `starter` and `endings` make steps of rounds, phases and turns. `foresight` has the
built-ins that ask about moves.
"""
