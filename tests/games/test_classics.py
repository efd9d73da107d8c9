import re

import pytest

from benchmarks import known_values
from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.spec import shipped_games

pytest.importorskip("pyspiel")

from tests.games.openspiel_peers import PEERS, hanabi, play_in_lockstep  # noqa: E402

OPENSPIEL_LINES = {
    "tic_tac_toe": 406,
    "connect_four": 636,
    "kuhn_poker": 444,
    "leduc_poker": 802,
    "pig": 248,
    "goofspiel": 795,
    "hearts": 913,
}


def peer_of(theirs):
    return next(peer for peer in PEERS if peer.theirs == theirs)


def following(strategy):
    agents = {}

    def choose(ours, moves, rng):
        if ours.game not in agents:
            agents[ours.game] = make_agent(strategy, ours.game)
        return str(decide(agents[ours.game], ours, rng.getrandbits(32)))

    return choose


def lines_of_rules(name):
    sections = re.split(r"^(?=\w+:)", shipped_games()[name].read_text(encoding="utf-8"), flags=re.MULTILINE)
    rules = "".join(section for section in sections if not section.startswith(("examples:", "display:")))
    return sum(bool(line.strip()) and not line.strip().startswith("#") for line in rules.splitlines())


@pytest.mark.parametrize("name", OPENSPIEL_LINES)
def test_a_classic_takes_a_quarter_of_openspiels_lines_at_most(name):
    assert lines_of_rules(name) <= OPENSPIEL_LINES[name] / 4


@pytest.mark.parametrize(("name", "lines"), [("reversi", 60), ("hex", 60), ("go", 60), ("chess", 150)])
def test_the_great_board_games_are_short(name, lines):
    assert lines_of_rules(name) < lines


@pytest.mark.parametrize("peer", PEERS, ids=lambda peer: peer.theirs)
def test_random_games_go_as_they_do_in_openspiel(peer):
    assert all(state.over for state in play_in_lockstep(peer, range(peer.games)))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_careful_hanabi_goes_as_it_does_in_openspiel_to_the_last_round(players):
    games = play_in_lockstep(hanabi(players), range(3), following("careful"))
    assert any(state._machine.phase == "last_round" and state.scores[0] > 10 for state in games)


def test_gin_rummy_is_knocked_laid_off_and_undercut_as_it_is_in_openspiel():
    sensible = following("least_deadwood")

    def mostly_sensible(ours, moves, rng):
        return rng.choice(moves) if rng.random() < 0.2 else sensible(ours, moves, rng)

    games = play_in_lockstep(peer_of("gin_rummy"), range(25), mostly_sensible)
    assert {part for state in games for own in state._machine.parts for part in own if own[part]} >= {
        "deadwood",
        "undercut",
    }
    assert any("lay_off" in state.record() for state in games)


def test_pig_is_won_and_called_off_as_it_is_in_openspiel():
    games = play_in_lockstep(peer_of("pig(players=3,winscore=20,horizon=30)"), range(60))
    assert {state._machine.ending for state in games} == {"target_reached", "called_off"}


def test_the_moon_is_shot_as_it_is_in_openspiel():
    def first_seat_plays_high_and_the_others_low(ours, moves, rng):
        if ours._machine.phase == "passing":
            return rng.choice(moves)
        return moves[-1 if ours.actor == 0 else 0]

    [state] = play_in_lockstep(peer_of("hearts"), [107], first_seat_plays_high_and_the_others_low)
    assert sorted(state.scores) == [0, 26, 26, 26]


def test_a_rule_that_differs_breaks_the_lockstep():
    peer = hanabi(2)
    peer.settings["options"] = {"max_storms": 4}
    with pytest.raises(AssertionError):
        play_in_lockstep(peer, range(3))


def test_hearts_passes_left_right_across_and_not_at_all_until_someone_reaches_the_limit():
    state, directions = load("hearts").start(seed=1), {}
    while not state.over:
        directions[state._machine.round] = state._machine.variables["direction"]
        state.apply(state.legal_actions()[0])
    assert list(directions.values())[:5] == ["left", "right", "across", "hold", "left"]
    assert 100 <= max(state.scores) < 126
    assert [state.scores[seat] for seat in state.winners] == [min(state.scores)]


@pytest.mark.parametrize("count", known_values.COUNTS, ids=lambda count: count.name)
def test_a_game_tree_has_its_known_size(count):
    assert count.measure() == count.known
