"""What holds of every game for each seat."""

import json
import pickle
from random import Random

from tests.knowledge.checks import check_knowledge, check_resample, check_twin


def test_knowledge_never_excludes_the_truth(played):
    rng, state = Random(1), played.states[0].copy()
    seat = rng.randrange(played.game.players)
    for action in played.actions:
        check_knowledge(state, seat)
        state.apply(action)
    for state, seat in played.moments(rng):
        check_knowledge(state, seat)


def test_a_twin_gives_a_seat_the_same_view_log_moves_errors_and_resamples(played):
    rng = Random(2)
    twins = [check_twin(state, seat, rng) for state, seat in played.moments(rng)]
    if any(zone.seen_by in ("owner", "others") and zone.holds.name in shuffled(played) for zone in zones(played)):
        first = played.states[1].copy()
        assert any(twins) or check_twin(first, 0, rng), "cards are dealt in secret, so there must be twins"


def zones(played):
    return played.game.model.zones.values()


def shuffled(played):
    return {zone.holds.name for zone in zones(played) if zone.shuffled}


def test_a_resample_cannot_be_told_from_the_game_and_can_be_played_on(played):
    rng = Random(3)
    for state, seat in played.moments(rng):
        other = check_resample(state, seat, rng)
        other.play_out(rng)
        assert other.over


def test_views_and_logs_are_json_and_do_not_depend_on_when_they_were_asked_for(played):
    for state, seat in played.moments(Random(4)):
        seen = [state.view(seat), state.log(seat)]
        assert json.loads(json.dumps(seen)) == seen
        assert [event["n"] for event in seen[1]] == list(range(len(seen[1])))
    afresh = pickle.loads(pickle.dumps(state))
    assert [afresh.view(seat), afresh.log(seat)] == seen
