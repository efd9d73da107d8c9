"""Compiling each shipped game once in a worker, for the many tests that are about something else.

A loaded game never changes, so a second one of the same text and settings can share all its parts with the first.
"""

from interpreter.engine.loading import Loaded
from interpreter.spec import shipped_games

_TEXTS = {path.read_text(encoding="utf-8") for path in shipped_games().values()}
_load, _known = Loaded.__init__, {}


def load_once(game, spec, players=None, variants=(), options=None):
    """In place of `Loaded.__init__`."""
    if variants or options or len(spec.sources) > 1 or spec.sources[0].text not in _TEXTS:
        return _load(game, spec, players, variants, options)
    key = tuple((each.name, each.text) for each in spec.files), spec.reference, repr(players)
    if key not in _known:
        _load(game, spec, players)
        _known[key] = dict(vars(game))
    vars(game).update(_known[key], spec=spec)
