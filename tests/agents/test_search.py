import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from random import Random

import pytest

from interpreter import SpecError, load
from interpreter.agents import Seat, decide, make_agent
from interpreter.agents.names import default_agent
from interpreter.agents.search import Search
from interpreter.agents.search import agent as search
from interpreter.compiler import unit
from interpreter.diagnostics import Diagnostic
from interpreter.engine.search import arena
from interpreter.runtime.linking import compile_module
from tests import small_games
from tests.knowledge.checks import twin_of

GAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "games").glob("*.yaml"))
HIDDEN = ["hanabi", "abluxxen", "biberclan", "hearts", "leduc_poker", "goofspiel"]

GUESSING = """
components:
  pieces:
    Card: {attributes: {value: 1..6}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    box: {holds: Card, seen_by: nobody}
  variables:
    die: {type: 1..6}
    guessed: {type: 1..6}
setup: [shuffle: deck, {move: top(deck), to: box}]
phases:
  only: {turns: clockwise, turns_each: 1, actions: [guess]}
actions:
  guess:
    choose: {number: 1..6}
    do:
      - set: guessed = number
      - %s
scoring:
  parts:
    right: 1 if guessed == %s else 0
"""
HINTING = """
components:
  pieces:
    Card: {attributes: {value: 1..6}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    box: {holds: Card, seen_by: nobody}
  variables:
    points: {type: -1..10, start: 0}
setup: [shuffle: deck, {move: top(deck), to: box}]
phases:
  asking: {turns: clockwise, turns_each: 1, actions: [ask, skip]}
  guessing: {turns: clockwise, turns_each: 1, actions: [guess]}
actions:
  ask:
    do: [set: points -= 1, %s]
  skip: {}
  guess:
    choose: {high: 0..1}
    do:
      - set: points += 10 if (top(box).value > 3) == (high == 1) else 0
scoring:
  parts: {points: points}
"""
NIM = """
components:
  variables:
    left: {type: 0..22, start: 22}
phases:
  only: {turns: clockwise, actions: [take]}
actions:
  take:
    choose: {number: 1..3}
    when: number <= left
    do: [set: left -= number]
end:
  last: {when: left == 0, winners: me}
"""
GIFTS = """
components:
  variables:
    coins: {type: 0..9, per: Player}
phases:
  only: {turns: clockwise, turns_each: 1, skip_if: me != P1, actions: [give]}
actions:
  give:
    choose: {player: %s}
    do:
      - set: coins[player] += 1
scoring:
  wins: %s
  parts:
    coins: coins[me]
"""
GENEROUS = "strategies:\n  generous: [{do: give, if: player == P2}]\n"


def move(name, state, seed=1, humans=()):
    return str(decide(make_agent(name, state.game, humans), state, seed))


loaded, small = cache(load), cache(small_games.game)


@pytest.fixture(autouse=True)
def quick_compilation(monkeypatch):
    """Compiling takes far longer here than searching does."""
    monkeypatch.setattr(unit, "compile_module", lambda entries, known, hot: compile_module(entries, known))


@pytest.fixture
def trees(monkeypatch):
    """The moves at the root of each search so far."""
    found, best_move = [], search.best_move
    monkeypatch.setattr(search, "best_move", lambda tree, doubt: found.append(tree.moves()) or best_move(tree, doubt))
    return found


def positions(name, every, count):
    game = loaded(name)
    agent, state = make_agent(default_agent(game._rules), game), game.start(seed=5)
    while not state.over and state.decisions < every * count:
        if state.decisions % every == 1:
            yield state
        state.apply(decide(agent, state, 5))


@pytest.mark.parametrize("name", GAMES)
def test_search_plays_any_shipped_game_and_leaves_the_state_alone(name):
    for state in positions(name, every=20, count=2):
        before = state._machine.block, state.record()
        for agent in ("search:25", "search:4:cheat:tough"):
            assert move(agent, state, humans=[0]) in small_games.legal(state)
        assert (state._machine.block, state.record()) == before


@pytest.mark.parametrize("name", HIDDEN)
def test_search_finds_the_very_same_in_twins(name, trees):
    for state in positions(name, every=6, count=4):
        if other := twin_of(state, state.actor, Random(state.decisions)):
            for agent in (Search(state.game._rules, 30), Search(state.game._rules, work=10_000_000)):
                assert decide(agent, other, 1) == decide(agent, state, 1)
    assert trees and trees[::2] == trees[1::2]


def test_threads_that_search_one_game_do_not_disturb_each_other(monkeypatch):
    monkeypatch.setattr(arena, "SLICE", 20_000)
    states = [state.copy() for state in positions("abluxxen", every=3, count=8)]
    with ThreadPoolExecutor(4) as pool:
        moves = list(pool.map(lambda state: move("search:60", state), states))
    assert moves == [move("search:60", state) for state in states]


def test_a_long_search_returns_to_python_often_and_that_changes_nothing(monkeypatch, trees):
    state, calls, call = loaded("connect_four").start(seed=1), [], arena.Arena.call
    move("search:300", state)
    monkeypatch.setattr(arena, "SLICE", 100_000)
    monkeypatch.setattr(
        arena.Arena, "call", lambda self, *args, **more: calls.append(self.work) or call(self, *args, **more)
    )
    move("search:300", state)
    assert len(calls) > 20 and max(after - before for before, after in zip(calls, calls[1:], strict=False)) < 200_000
    assert trees[0] == trees[1]


def test_a_tree_that_has_filled_its_room_stops_growing(monkeypatch, trees):
    monkeypatch.setattr(arena, "ROOM", 150_000)
    state = load("connect_four").start(seed=1)
    assert move("search:20000", state) == str(state.legal_actions()[3])
    assert sum(each.visits for each in trees[0]) == 20_000


@pytest.mark.parametrize(
    ("step", "wanted"),
    [
        ("{tell: card.value > 3, about: card in box}", "ask"),
        ("{say: '{top(box).value > 3}'}", "ask"),
        ("{show: box}", "ask"),
        ("{say: Nothing}", "skip"),
    ],
)
def test_search_pays_for_a_hint_only_if_it_tells_something(step, wanted):
    state = small(HINTING % step, players=1).start(seed=1)
    assert {move("search:1500", state, seed) for seed in range(3)} == {wanted}


def test_teammates_are_no_rivals():
    ahead = (GIFTS % ("others", "highest")).replace("coins: coins[me]", "coins: coins[me] + (5 if me == P1 else 0)")
    state = small(ahead, "teams: {pair: [P1, P2]}\n").start(seed=1)
    assert {move("search:10", state, seed) for seed in range(6)} == {"give P2"}


def test_a_search_that_begins_again_with_more_memory_finds_the_same(monkeypatch, trees):
    state, call, failures = loaded("connect_four").start(seed=1), arena.Arena.call, [arena.HeapGrewError()]

    def failing_once(self, entry, *args, **more):
        if failures and self.work > 100_000:
            raise failures.pop()
        return call(self, entry, *args, **more)

    move("search:300", state)
    monkeypatch.setattr(arena, "SLICE", 100_000)
    monkeypatch.setattr(arena.Arena, "call", failing_once)
    move("search:300", state)
    assert not failures and trees[0] == trees[1]


def test_a_tie_is_broken_as_the_rules_say():
    tied = GIFTS.replace("coins: coins[me]", "coins: 0\n  tie_breaks:\n    poverty: -coins[me]")
    assert move("search:20", small(tied % ("Player", "highest"), players=2).start(seed=1)) == "give P2"


@pytest.mark.parametrize(
    ("step", "answer", "cheat_sees"),
    [
        ("show: box", "top(box).value", True),
        ("{move: top(deck), to: box}", "top(box).value", True),
        ("roll: die", "die", False),
    ],
)
def test_only_a_cheat_sees_a_hidden_piece_and_the_deck_and_nobody_foresees_a_roll(step, answer, cheat_sees):
    game = small(GUESSING % (step, answer), players=1)

    def right(name):
        states = [game.start(seed=seed) for seed in range(18)]
        for seed, state in enumerate(states):
            state.apply(move(name, state, seed))
        return sum(state.scores[0] for state in states)

    assert right("search:24") <= 8
    assert right("search:24:cheat") == 18 if cheat_sees else right("search:24:cheat") <= 8


def test_a_sealed_choice_is_seen_only_by_a_cheat():
    game = small(
        """
        components:
          variables:
            named: {type: 1..4, per: Player}
        phases:
          only: {turns: together, turns_each: 1, actions: [name]}
        actions:
          name:
            choose: {number: 1..4}
            do:
              - set: named[me] = number
        scoring:
          parts:
            matched: 1 if (named[P1] == named[P2]) == (me == P2) else 0
        """,
        players=2,
    )
    fair = set()
    for sealed in small_games.legal(game.start(seed=1)):
        state = game.start(seed=1)
        state.apply(sealed)
        assert move("search:20:cheat", state) == sealed
        fair.add(move("search:20", state))
    assert len(fair) == 1


def test_tough_makes_another_bot_the_winner_and_never_the_human():
    state = small(GIFTS % ("others", "highest")).start(seed=1)
    assert {move("search:20", state, seed, humans=[1]) for seed in range(10)} == {"give P2", "give P3"}
    assert {move("search:20:tough", state, seed, humans=[1]) for seed in range(10)} == {"give P3"}
    assert {move("search:20:tough", state, seed, humans=[2]) for seed in range(10)} == {"give P2"}


@pytest.mark.parametrize(("wins", "wanted"), [("highest", "give P1"), ("lowest", "give P2")])
def test_search_knows_which_score_wins(wins, wanted):
    assert move("search:20", small(GIFTS % ("Player", wins), players=2).start(seed=1)) == wanted


def test_partners_avoid_a_loss_even_when_its_score_of_0_would_be_the_lowest():
    game = small(
        """
        cooperative: true
        components:
          variables:
            cost: {type: 0..9}
        phases:
          only: {turns: clockwise, turns_each: 1, actions: [pay]}
        actions:
          pay:
            choose: {amount: 1..3}
            do: [set: cost += amount]
        end:
          ruin: {when: cost == 1, lost: true}
        scoring: {wins: lowest, parts: {cost: cost}}
        """,
        players=2,
    )
    assert move("search:100", game.start(seed=1)) == "pay 2"


def test_a_small_open_game_is_played_perfectly():
    state = small(NIM, players=2).start(seed=1)
    for reply in (1, 3, 2, 1, 3):
        state.apply(move("search:3000", state))
        assert state.evaluate("left") % 4 == 0
        state.apply(f"take {reply}")
    state.apply(move("search:3000", state))
    assert state.winners == [0]


@pytest.mark.parametrize(("name", "seat"), [("search:3000", 0), ("search:3000:random", 0), ("search:3000:random", 1)])
def test_no_line_of_play_beats_search_at_tic_tac_toe(name, seat):
    game = loaded("tic_tac_toe")
    agent, pending, ends = make_agent(name, game), [game.start(seed=1)], 0
    while pending:
        state = pending.pop()
        assert state.winners in ([], [seat])
        ends += state.over
        for action in [decide(agent, state, 1)] if state.actor == seat else state.legal_actions():
            pending.append(after := state.copy())
            after.apply(action)
    assert ends > 50


def test_a_game_that_outlasts_a_playout_is_judged_by_its_scores():
    long = GIFTS.replace("turns_each: 1,", "turns_each: 5000,").replace("0..9", "0..")
    state = small(long % ("Player", "highest"), GENEROUS, players=2).start(seed=1)
    assert move("search:30", state) == "give P1"


def test_a_game_of_rounds_is_searched_to_the_end_of_the_present_one():
    never_ending = "rounds: {until: round < 0}\n"
    state = small(GIFTS % ("Player", "highest"), never_ending, players=2).start(seed=1)
    assert {move("search:10", state, seed) for seed in range(5)} == {"give P1"}


def test_a_forced_move_is_made_without_thinking(monkeypatch):
    monkeypatch.delattr(Seat, "resample")
    assert move("search", small(GIFTS % ("others", "highest"), players=2).start(seed=1)) == "give P2"


@pytest.mark.parametrize(
    ("successes", "strategy", "wanted"),
    [(1, "", {"give P1"}), (0, GENEROUS, {"give P2"}), (0, "", {"give P1", "give P2"})],
)
def test_when_resampling_fails_search_uses_the_deals_it_has_or_the_strategy_or_chance(
    successes, strategy, wanted, monkeypatch
):
    secret_gifts = (GIFTS % ("Player", "highest")).replace("per: Player}", "per: Player, seen_by: owner}")
    state = small(secret_gifts, strategy, players=2).start(seed=1)
    resample, calls = Seat.resample, []

    def failing(seat, rng):
        calls.append(seat)
        if calls.count(seat) > successes:
            raise SpecError(Diagnostic("cannot-resample", "no other deal was found", seat.game._rules.model.span))
        return resample(seat, rng)

    monkeypatch.setattr(Seat, "resample", failing)
    assert {move("search:60:random", state, seed) for seed in range(8)} == wanted
    assert len(calls) == 8 * (successes + 1)


def test_a_number_of_playouts_is_kept_to(trees):
    move("search:37", loaded("connect_four").start(seed=1))
    assert sum(each.visits for each in trees[0]) == 37


def test_a_fault_in_an_imagined_game_says_so():
    state = small((GIFTS % ("Player", "highest")).replace("+= 1", "+= 10 + coins[me]")).start(seed=1)
    with pytest.raises(SpecError, match=r"(?s)out-of-range.*search met this in a game that it imagined"):
        move("search:10", state)


def test_a_few_playouts_beat_the_strategy_that_plays_them():
    game = load("hansa", players=2)
    agents, state = [make_agent("merchant", game), make_agent("search:60", game)], game.start(seed=0)
    while not state.over:
        state.apply(decide(agents[state.actor], state, 0))
    assert state.winners == [1]


def test_a_game_that_was_searched_is_freed_with_its_last_user():
    marking = "components: {variables: {wear: {type: 0..9, per: Card}}, zones: {open: {holds: Card}}}\n"
    marking += "phases: {only: {turns: clockwise, turns_each: 1, actions: [mark, wait]}}\n"
    marking += "actions: {wait: {}, mark: {do: [{move: top(deck), to: open}, {set: 'wear[top(open)] = 1'}]}}\n"
    pieces = "pieces: {Card: {attributes: {value: 1..3}, starts_in: deck}}, zones: {deck: {holds: Card}, "
    game = small_games.game(marking.replace("zones: {", pieces))
    decide(make_agent("search:5", game), game.start(seed=1), seed=1)
    compiled = weakref.ref(game._rules.compiled)
    del game
    gc.collect()
    assert compiled() is None
