"""What each legal move would come to, in the spec's words. It is worked out from the chooser's knowledge alone."""

from collections.abc import Iterator
from typing import Any

from interpreter.diagnostics import SpecError
from interpreter.engine import Action, Machine
from interpreter.knowledge.mind import Mind, Unknowable
from interpreter.knowledge.wording import wording_of
from interpreter.language.types import WORDS, Type


def previews(state: Machine) -> Iterator[tuple[Action, str | SpecError]]:
    """Each legal move that has a preview, with its words or with the fault that working them out met."""
    game, mind = state.game, None
    for action in state.legal_actions() if game.program.previews else ():
        if preview := game.program.previews.get(form := game.actions.form(action.id)):
            mind = mind or Mind(state, state.actor)
            try:
                values = iter(game.previews[form](mind.data, mind.K, mind, state.actor, *mind.choices(action)))
            except (Unknowable, SpecError, TypeError, ZeroDivisionError) as error:
                if (fault := game.fault(error, "unknowable" if isinstance(error, Unknowable) else None)) is None:
                    raise
                yield action, fault
            else:
                parts = (
                    each if isinstance(each, str) else _words(mind, each.type, next(values)) for each in preview.says
                )
                yield action, "".join(parts)


def _words(mind: Mind, type: Type, value: Any) -> str:
    return str(value) if type == WORDS else wording_of(mind.model).anything(type, value, mind.K.get)
