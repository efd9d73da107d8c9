"""Training by self-play."""

import pickle

import pytest

from interpreter import SpecError
from interpreter.agents.deciding import decide
from interpreter.agents.learned import Learned, schedule
from interpreter.agents.names import make_agent
from interpreter.engine import Rules
from interpreter.playtest.curve import contest
from interpreter.playtest.sim.play import play_seated
from interpreter.spec import read_spec
from tests.small_games import spec

LITTLE = 150_000_000
PICKING = """
components: {variables: {got: {type: 0..99, per: Player}}}
phases: {only: {turns: clockwise, turns_each: 3, actions: [pick]}}
actions: {pick: {choose: {n: 1..5}, do: [{set: "got[me] += n"}]}}
"""


def result(game, player, others, games=200):
    return contest(game, player.network, others or player.network, games, 10**6).value


def test_a_second_of_training_beats_hanabis_random_play_by_far():
    game = Rules(read_spec("hanabi"), 2)
    player = schedule.learn(game, 0, 1_500_000_000)
    assert (result(game, player, None) > 8, player.doubt) == (True, None)


@pytest.mark.parametrize(
    ("players", "rules", "others", "least"),
    [
        (3, "scoring: {parts: {got: 'got[me]'}}", "random", 0.95),
        (2, "scoring: {parts: {got: 'got[me]'}, wins: lowest}", "random", 0.95),
        (1, "scoring: {parts: {got: 'got[me]'}}", None, 14.9),
        (2, "cooperative: true\nend: {bust: {when: 'got[me] > 8', lost: true}}", None, 0.95),
        (2, "end: {exact: {when: 'got[me] == 10', winners: me}}", "random", 0.9),
    ],
    ids=["competitive", "lowest wins", "solo", "cooperative without scores", "competitive without scores"],
)
def test_it_learns_every_kind_of_game(players, rules, others, least):
    game = Rules(spec(PICKING, rules, players=players))
    assert result(game, schedule.learn(game, 0, LITTLE), others) > least


HAGGLING = """
components: {variables: {prize: {type: 0..1, per: Player}}}
phases:
  only:
    turns: clockwise
    turns_each: 200
    turn: [{ask: me, actions: [haggle], repeat_until: stop}]
    after: [{roll: "prize[P1]"}, {roll: "prize[P2]"}]
actions: {haggle: {choose: {n: 1..30}}}
scoring: {parts: {prize: "prize[me]"}}
"""


def test_it_learns_not_to_make_moves_that_change_nothing():
    game = Rules(spec(HAGGLING, players=2))
    player = schedule.learn(game, 0, 4 * LITTLE)
    assert play_seated(game, [player.network] * 2, 0).state.decisions < 3000  # random players take 12,000


def test_it_stops_sooner_where_it_has_stopped_improving():
    game = Rules(spec(PICKING, "scoring: {parts: {got: 'got[me]'}}", players=1))
    training = schedule.Training(game, 0, 4 * LITTLE)
    while not training.is_done:
        training.advance()
    assert training.stopped_early and training.spent < 3 * LITTLE


def test_a_seed_gives_the_same_player_however_the_stints_are_shared_out(monkeypatch):
    monkeypatch.setattr(schedule, "DEFAULT_WORK", LITTLE // 3)
    game = Rules(read_spec("kuhn_poker"))

    def backwards_and_elsewhere(jobs):
        return [pickle.loads(pickle.dumps(job))() for job in reversed(jobs)][::-1]

    training = schedule.Training(game, 1, LITTLE)
    training.workers = backwards_and_elsewhere
    assert training.replicas == 3
    while not training.is_done:
        training.advance()
    assert training.player() == schedule.learn(game, 1, LITTLE) != schedule.learn(game, 2, LITTLE)


@pytest.mark.parametrize(
    ("rules", "doubt"),
    [
        (PICKING + "scoring: {parts: {all: 'sum(got[each] for each in Player)'}}", "better than at random"),
        ("phases: {only: {turns: clockwise, actions: [a, b]}}\nactions: {a: {}, b: {}}", "never end"),
        (PICKING.replace("+= n", "+= 6 // (n + got[me] - 3) % 9"), "a fault of the rules"),
    ],
    ids=["no skill", "endless", "faulty"],
)
def test_it_says_when_it_has_not_learnt_a_game(rules, doubt):
    assert doubt in schedule.learn(Rules(spec(rules, players=2)), 0, LITTLE // 3).doubt


def test_a_fault_that_every_game_meets_is_raised_with_its_place():
    with pytest.raises(SpecError, match=r"(?s)division-by-zero.*small.yaml:7"):
        schedule.learn(Rules(spec(PICKING.replace("+= n", "+= n // got[me]"))), 0, LITTLE)


def test_a_native_game_is_the_one_that_is_played_move_by_move():
    game = Rules(read_spec("hansa"), 3)
    player = schedule.learn(game, 0, LITTLE)
    agents = [Learned(game, player), make_agent("merchant", game), Learned(game, player)]
    for seed in range(3):
        state = game.start(seed)
        while not state.over:
            state.apply(decide(agents[state.actor], state, seed))
        assert play_seated(game, [player.network, "merchant", player.network], seed).state.history == state.history


def test_it_chooses_among_hundreds_of_moves():
    rules = """
        components: {variables: {got: {type: 0..99, per: Player}}}
        phases: {only: {turns: clockwise, turns_each: 1, actions: [take]}}
        actions: {take: {choose: {some: "subsets(1..9)"}, do: [{set: "got[me] = len(some)"}]}}
        scoring: {parts: {got: "got[me]"}}
    """
    game = Rules(spec(rules, players=2))
    player = schedule.learn(game, 0, 4 * LITTLE)
    assert result(game, player, "random", 200) > 0.62
    state = game.start(1)
    assert decide(Learned(game, player), state, 0).id in state.offer
