import copy
import gc
import os
import pickle
import subprocess
import sys
from random import Random
from types import FunctionType, ModuleType

import pytest

from interpreter import State, load
from interpreter.agents import AgentError, Seat, decide, make_agent
from interpreter.agents.names import agent_names, default_agent
from interpreter.engine import Machine

HANABI = load("hanabi", players=3)


class Doing:
    def __init__(self, choose):
        self.choose = choose


def test_a_seat_offers_what_that_seat_has():
    state = HANABI.start(seed=1)
    seat = Seat(state._machine, 0)
    assert (seat.number, seat.game) == (0, HANABI)
    assert (seat.view(), seat.log(), seat.log(since=3)) == (state.view(0), state.log(0), state.log(0)[3:])
    assert (seat.legal_actions(), seat.moves()) == (state.legal_actions(), state.moves(0))
    other = seat.resample(Random(1))
    assert isinstance(other, State) and other.view(0) == state.view(0) and other.view(1) != state.view(1)


def test_a_seat_that_is_waiting_is_not_shown_the_moves_of_another():
    assert Seat(HANABI.start(seed=1)._machine, 1).legal_actions() == []


def test_nothing_that_a_seat_holds_leads_to_a_state():
    state = HANABI.start(seed=1)
    seat = Seat(state._machine, 0)
    seat.view(), seat.log(), seat.resample(Random(1))
    pending, seen = [getattr(seat, name) for name in dir(seat)], set()
    while pending:
        thing = pending.pop()
        assert not isinstance(thing, Machine) and thing is not state._machine.block
        if id(thing) not in seen and not isinstance(thing, type | ModuleType):
            seen.add(id(thing))
            pending += (thing.__closure__ or ()) if isinstance(thing, FunctionType) else gc.get_referents(thing)
    assert id(HANABI._rules.model) in seen
    for duplicate in (pickle.dumps, copy.deepcopy):
        with pytest.raises(TypeError, match="cannot be copied"):
            duplicate(seat)


def test_random_chooses_every_move_about_equally_often():
    game = load("tic_tac_toe")
    agent, state = make_agent("random", game), game.start(seed=1)
    for moves in (
        [decide(agent, state, seed) for seed in range(1800)],
        [agent.choose(Seat(state._machine, 0), Random(seed)) for seed in range(1800)],
    ):
        assert all(150 < moves.count(action) < 250 for action in state.legal_actions())


def test_an_agent_has_its_own_chance_which_is_new_at_each_decision():
    drawn = []
    greedy = Doing(lambda seat, rng: (drawn.append(rng.random()), seat.legal_actions()[-1])[1])
    state, plain = HANABI.start(seed=1), HANABI.start(seed=1)
    for _ in range(12):
        state.apply(decide(greedy, state, 1))
        plain.apply(plain.legal_actions()[-1])
    assert state.record() == plain.record()
    assert len(set(drawn)) == 12


@pytest.mark.parametrize("name", ["random", "collector", "search:20:random"])
def test_a_state_that_was_pickled_or_replayed_gets_the_same_move(name):
    game = load("abluxxen", players=3)
    agent, state = make_agent(name, game), game.start(seed=2)
    for _ in range(8):
        action = decide(agent, state, 2)
        assert decide(make_agent(name, game), pickle.loads(pickle.dumps(state)), 2) == action
        assert decide(make_agent(name, game), game.replay(state.record()), 2) == action
        state.apply(action)


def test_the_moves_do_not_depend_on_the_hash_seed():
    script = """
from interpreter import load
from interpreter.agents import decide, make_agent
from interpreter.agents.names import agent_names, default_agent
game = load("biberclan", players=3)
agents, state = [make_agent(name, game) for name in ("search:30", "builder", "random")], game.start(seed=1)
for _ in range(15):
    state.apply(decide(agents[state.actor], state, 1))
print(state.record())
"""
    runs = [
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}) for n in "12"
    ]
    assert runs[0] == runs[1] != b""


def test_an_agent_may_answer_with_the_text_of_a_move():
    state = HANABI.start(seed=1)
    assert decide(Doing(lambda seat, rng: "Play 2"), state, 1) is state.legal_actions()[1]


@pytest.mark.parametrize(
    ("choose", "message"),
    [
        (lambda seat, rng: 1 / 0, r"raised ZeroDivisionError: division by zero\n  .*test_deciding.py:\d+"),
        (lambda seat, rng: sys.exit(3), "raised SystemExit: 3"),
        (lambda seat, rng: None, r"returned None, not one of seat.legal_actions\(\)"),
        (lambda seat, rng: "discard 1", "chose an illegal move: .*hints < max_hints"),
        (lambda seat, rng: seat.game._rules.action(5), "chose an illegal move: .*discard 1"),
    ],
)
def test_an_agent_that_fails_is_named_with_its_seat_and_the_cause(choose, message):
    state = HANABI.start(seed=1)
    with pytest.raises(AgentError, match=f"(?s)the agent Doing, as P1 at decision 1, {message}"):
        decide(Doing(choose), state, 1)
    assert state.decisions == 0


def test_the_default_agent_is_the_first_strategy_or_else_random():
    assert agent_names(HANABI._rules) == ["careful", "random", "learned", "search"]
    assert (default_agent(HANABI._rules), default_agent(load("connect_four")._rules)) == ("careful", "random")


def test_the_options_of_search_come_in_any_order():
    for name in ("search:200:cheat:tough:random", "search:random:tough:cheat:200"):
        agent = make_agent(name, HANABI, humans=[1])
        assert (agent.playouts, agent.cheat, agent.foes, agent.guide) == (200, True, (1,), None)
    agent = make_agent("search", HANABI, humans=[1])
    assert (agent.playouts, agent.cheat, agent.foes, agent.guide.name) == (None, False, (), "careful")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("carefull", "Did you mean 'careful'"),
        ("", "The agents are careful, random, learned, search"),
        ("serch:200", "Did you mean 'search:200'"),
        ("serch:cheat", "Did you mean 'search:cheat'"),
        ("search:cheet", "Did you mean 'cheat'"),
        ("search:0", "playouts from 1"),
        ("search:-5", "playouts from 1"),
        ("search:", "has no option"),
        ("search:10:20", "'10' or '20', not both"),
        ("careful:5", "takes no options"),
        ("bots/mine.py:Bot", "write bots.my:MyBot"),
        ("no_such_module:Bot", "there is no module 'no_such_module'"),
    ],
)
def test_a_bad_name_is_refused_with_advice(name, message):
    with pytest.raises(ValueError, match=message):
        make_agent(name, HANABI)


@pytest.fixture
def my_module(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [each for each in sys.path if each])
    yield (tmp_path / "my_module.py").write_text
    sys.modules.pop("my_module", None)


def test_a_class_in_the_current_folder_plays_and_prints_only_to_standard_error(my_module, capsys):
    my_module("class MyBot:\n def choose(self, seat, rng):\n  print('hm')\n  return seat.legal_actions()[2]\n")
    assert str(decide(make_agent("my_module:MyBot", HANABI), HANABI.start(seed=1), 1)) == "play 3"
    assert capsys.readouterr() == ("", "hm\n")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("class MyBott:\n def choose(self, seat, rng): ...", "has no class 'MyBot'. Did you mean 'MyBott'"),
        ("class MyBot: ...", "is not an agent"),
        ("class MyBot:\n def __init__(self, depth): ...\n def choose(self): ...", r"making MyBot\(\) raised TypeError"),
        ("\nimport absent_library", r"(?s)raised ModuleNotFoundError.*absent_library.*my_module.py:2"),
        ("class MyBot(", r"raised SyntaxError.*my_module.py, line 1"),
    ],
)
def test_a_class_that_cannot_be_made_is_explained(my_module, source, message):
    my_module(source)
    with pytest.raises(ValueError, match=message):
        make_agent("my_module:MyBot", HANABI)
