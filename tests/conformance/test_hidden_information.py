"""What holds of every game for each seat."""

import json
from random import Random

from interpreter import State
from interpreter.knowledge import rewind
from tests.knowledge.checks import check_knowledge, check_resample, check_twin


def test_knowledge_never_excludes_the_truth(played):
    state, every = played.states[0].copy(), 1 + len(played.actions) // 25
    for action in played.actions[:250]:
        state.apply(action)
        if state.decisions % every == 0:
            check_knowledge(state, played.seat)
    for state, seat in played.moments:
        check_knowledge(state, seat)


def test_a_twin_gives_a_seat_the_same_view_log_moves_errors_and_resamples(played):
    rng, zones = Random(2), played.game._rules.model.zones.values()
    twins = [check_twin(state, seat, rng) for state, seat in played.moments]
    shuffled = {zone.holds for zone in zones if zone.shuffled}
    if not any(twins) and any(zone.seen_by in ("owner", "others") and zone.holds in shuffled for zone in zones):
        assert check_twin(played.states[0].copy(), None, rng), "pieces are dealt in secret, so there must be twins"


def test_a_resample_cannot_be_told_from_the_game_and_can_be_played_on(played):
    rng = Random(3)
    for state, seat in played.moments:
        other = check_resample(state, seat, rng)
    while not other.over:
        other.apply(rng.choice(other.legal_actions()))
    other._machine.check_invariants()


def test_views_and_logs_are_json_and_do_not_depend_on_when_they_were_asked_for(played):
    for state, seat in played.moments:
        seen = [state.view(seat), state.log(seat)]
        assert json.loads(json.dumps(seen)) == seen
        assert [event["n"] for event in seen[1]] == list(range(len(seen[1])))
    afresh = State(rewind(state._machine, len(state._machine.history)))
    assert [afresh.view(seat), afresh.log(seat)] == seen
