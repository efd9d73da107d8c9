"""What each seat knows.

Takes a game's history; gives a seat's log, view and knowledge, and other histories that it cannot tell from this one.
May import `engine` and the layers below it.

`witness` redacts the engine's events into a seat's `entries`, from which come `narration`, `logs` and `resampling`.
`tracker` feeds the same events to the native tracker, which knows what each piece may be. `journal` caches all of it on
the state, and `views` gives it as JSON. `undo` says how far back it is fair to go.

`wording` names things, `previews` says what a move would bring, and `display` makes of all this what a person is shown.
`disclosures` is an independent account of what a seat is told, for the leak search of `rules check` and for tests.
"""

from interpreter.knowledge.journal import tracker_of
from interpreter.knowledge.undo import rewind, undo_point
from interpreter.knowledge.wording import Wording, wording_of
from interpreter.language.sight import ALL, Seat

__all__ = ["ALL", "Seat", "Wording", "rewind", "tracker_of", "undo_point", "wording_of"]
