"""What must hold of hidden information at any moment of any game."""

import json
from collections import Counter
from random import Random

from interpreter import IllegalAction, State
from interpreter.knowledge import tracker_of
from interpreter.language import ledger
from tests.knowledge.twins import twin


def channels(state, seat):
    """All that reaches a seat, as bytes: its view, its log, its moves, and why some other moves are refused."""
    sent = [state.view(seat), state.log(seat), state.moves(seat)]
    if seat is not None and seat == state.actor:
        legal = [action.id for action in state.legal_actions()]
        sent.append(legal)
        count = state.game.action_count
        for id in sorted(set(Random(1).sample(range(count), min(count, 8))) - set(legal)):
            try:
                state.copy().apply(str(state.game._rules.action(id)))
            except IllegalAction as refusal:
                sent.append(str(refusal))
    return json.dumps(sent)


def twin_of(state, seat, rng):
    other = twin(state._machine, seat, rng)
    return other and State(other)


def check_twin(state, seat, rng):
    """Gives whether there was a twin to check."""
    other = twin_of(state, seat, rng)
    if other is not None:
        assert other._machine.history != state._machine.history
        assert channels(other, seat) == channels(state, seat)
        assert other.resample(seat, Random(7)).record() == state.resample(seat, Random(7)).record()
    return other is not None


def check_resample(state, seat, rng):
    before = state.record()
    other = state.resample(seat, rng)
    assert state.record() == before
    assert channels(other, seat) == channels(state, seat)
    assert other.seed != state.seed
    zones = other._machine.table().zones[ledger.FIRST_ZONE :]
    assert sorted(piece for zone in zones for piece in zone) == list(range(len(state.game._rules.model.kind_of)))
    other._machine.check_invariants()
    return other


def check_knowledge(state, seat):
    """Whatever the seat believes of each zone, and of each score, is true of it."""
    tracker, model = tracker_of(state._machine, seat), state.game._rules.model
    deduced = tracker.deduce()
    for slot in model.slots:
        masks = deduced.masks.get(slot) or tracker.masks(slot)
        zone, name = model.zones[model.slots[slot].family.name], model.slots[slot].name
        kinds = [model.kind_of[piece] for piece in state._machine.table().zones[slot]]
        assert len(masks) == len(kinds), name
        assert Counter(deduced.contents.get(slot)) <= Counter(kinds), name
        undecided = state._machine.table().undecided[slot] if zone.ordered else len(kinds)
        assert all(mask >> kind & 1 for mask, kind in zip(masks[undecided:], kinds[undecided:], strict=True)), name
        assert can_pair(masks[:undecided], kinds[:undecided]), name
    for known, true in zip(state.view(seat)["scores"], state._machine.parts, strict=True):
        assert all(points in (None, true[name]) for name, points in known["parts"].items())
    for slot, masks in tracker.owners_masks().items():
        assert all(
            mask >> model.kind_of[piece] & 1
            for mask, piece in zip(masks, state._machine.table().zones[slot], strict=True)
        )


def can_pair(masks, kinds):
    if len(set(masks)) <= 1:
        return all(masks[0] >> kind & 1 for kind in kinds)
    holders = {}

    def place(piece, tried):
        for at, mask in enumerate(masks):
            if mask >> kinds[piece] & 1 and at not in tried:
                tried.add(at)
                if at not in holders or place(holders[at], tried):
                    holders[at] = piece
                    return True
        return False

    return all(place(piece, set()) for piece in range(len(kinds)))
