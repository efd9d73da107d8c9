"""The tracker: what one onlooker knows of the pieces and the secret variables, kept up to date from the game's events.

Each piece has a token, whose mask holds the kinds that it may be. A token that the onlooker has not identified belongs
to a pool, which knows how many of each kind there are among its tokens. The tokens of an unordered zone describe its
contents as a whole: some pairing of pieces with tokens fits every mask. A deduction may be missed, but the truth is
never excluded.

`records` declares the data, and `blocks` lays it out for a game. `updating` redacts each event and applies it, by way
of `tokens`, `pools` and `masks`. `counting` deduces what else follows, and `forgetting` serves people who must
remember for themselves. `entries` are what Python calls, and `sharing` tracks all the seats of a game in a batch.
"""
