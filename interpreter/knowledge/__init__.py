"""What each seat knows.

Takes a game's history; gives a seat's log, view and knowledge, and other histories that it cannot tell from this one.
May import `engine` and the layers below it.

`witness` redacts the engine's events into a seat's `entries`, and is the only module that sees both. From the entries
alone come `memory` and `counting` (what each piece may be), `secrets` (the same for variables), `narration` and `logs`,
and `resampling`. `journal` caches all of it on the state. `views` and `previews` serve people, `mind` serves
strategies, and `twins` serves tests. `showing` is what an interface puts before a person, with the `figures` that the
spec's display asks for, and without what `forgetting` leaves to their own memory.
"""

from interpreter.engine import Rules
from interpreter.knowledge.mind import Mind, Unknowable
from interpreter.knowledge.undo import rewind, undo_point
from interpreter.knowledge.wording import Wording, wording_of
from interpreter.language.sight import ALL, Seat

__all__ = ["ALL", "Mind", "Seat", "Unknowable", "Wording", "rewind", "undo_point", "wording"]


def wording(game: Rules) -> Wording:
    """The words for a game's names, pieces and places."""
    return wording_of(game.model)
