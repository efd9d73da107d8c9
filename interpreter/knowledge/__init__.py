"""What each seat knows.

Takes a game's history; gives a seat's log, view and knowledge, and other histories that it cannot tell from this one.
May import `engine` and the layers below it.

`witness` redacts the engine's events into a seat's `entries`, from which come `narration`, `logs` and `resampling`.
`tracker` feeds the same events to the native tracker, which knows what each piece may be. `journal` caches all of it on
the state, and `views` gives it as JSON. `undo` says how far back it is fair to go.

`showing` is what a person is shown: a view after `forgetting`, with the `figures` and `marks` that `display` asks for.
`legend`, `wording`, `pictures`, `previews`, `explaining` and `rounds` also serve the terminal and the browser.
`twins` is an independent account of what a seat is told, for the leak search of `rules check` and for tests.
"""

from interpreter.engine import Rules
from interpreter.knowledge.journal import tracker_of
from interpreter.knowledge.undo import rewind, undo_point
from interpreter.knowledge.wording import Wording, wording_of
from interpreter.language.sight import ALL, Seat

__all__ = ["ALL", "Seat", "Wording", "rewind", "tracker_of", "undo_point", "wording"]


def wording(game: Rules) -> Wording:
    """The words for a game's names, pieces and places."""
    return wording_of(game.model)
