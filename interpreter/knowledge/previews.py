"""What each legal move would come to, in the spec's words. It is evaluated on the chooser's knowledge alone."""

from collections.abc import Iterator
from typing import Any

from interpreter.diagnostics import SpecError
from interpreter.engine import Action, Machine
from interpreter.engine.beliefs import guess_previews
from interpreter.knowledge.journal import tracker_of
from interpreter.knowledge.wording import wording_of
from interpreter.language.model import Model
from interpreter.language.program import Sentence
from interpreter.language.types import WORDS


def previews(state: Machine, ids: list[int] | None = None) -> Iterator[tuple[Action, str | SpecError]]:
    """Each legal move that has a preview, with its words or with the fault that evaluating them met."""
    game, written = state.game, state.game.program.previews
    ids = state.offer if ids is None else ids
    actions = [game.action(id) for id in ids if game.actions.form(id) in written] if written else []
    if actions:
        found = guess_previews(state, tracker_of(state, state.actor), [action.id for action in actions])
        for action, values in zip(actions, found, strict=True):
            says = written[game.actions.form(action.id)].says
            yield action, values if isinstance(values, SpecError) else "".join(_filled(game.model, says, iter(values)))


def _filled(model: Model, says: Sentence, values: Iterator[Any]) -> Iterator[str]:
    def kind_of(piece: int) -> int | None:
        return model.kind_of[piece] if piece < len(model.kind_of) else None

    for part in says:
        if isinstance(part, str):
            yield part
        else:
            yield next(values) if part.type == WORDS else wording_of(model).anything(part.type, next(values), kind_of)
