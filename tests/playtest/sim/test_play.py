"""A game that is played natively, in one call, is the game that is played move by move."""

from collections import Counter
from itertools import product

import pytest

from interpreter import load
from interpreter.engine.queries import plain
from interpreter.playtest.sim import play as playing
from interpreter.playtest.sim.plan import Version
from tests.small_games import game

COUNTING = """
components:
  variables:
    n: {type: 0..9000}
phases:
  only: {turns: clockwise, until: n >= %d, actions: [add]}
actions:
  add:
    choose: {amount: 0..2}
    do:
      - set: n = n + amount
strategies:
  fitful:
    - do: add
      if: n %% 2 == 0 and amount > 0
  dividing:
    - do: add
      best: amount / (4 - n)
"""


def outcomes(version, games):
    offered, covered = set(), set()
    return [playing.play(version, number, offered, covered) for number in range(games)], offered, covered


def both_ways(monkeypatch, rules, agents, games=2):
    version = Version("it", rules._rules, agents, seed=7, rotate=True)
    native = outcomes(version, games)
    monkeypatch.setattr(playing, "_are_native", lambda *_: False)
    assert outcomes(version, games) == native
    return native[0]


@pytest.mark.parametrize(
    ("name", "agents"),
    [
        ("hanabi", ("careful",) * 3),
        ("biberclan", ("builder", "random", "builder")),
        ("goofspiel", ("random", "random")),
    ],
)
def test_the_outcomes_and_the_coverage_are_the_same(monkeypatch, name, agents):
    assert not any(each.fault for each in both_ways(monkeypatch, load(name, players=len(agents)), agents))


def test_a_long_game_in_which_often_no_line_applies_is_the_same(monkeypatch):
    (outcome,) = both_ways(monkeypatch, game(COUNTING % 3000, players=2), ("fitful", "random"), games=1)
    assert outcome.decisions > 2500


def test_a_fault_of_a_strategy_is_reported_with_the_moves_before_it(monkeypatch):
    (outcome,) = both_ways(monkeypatch, game(COUNTING % 9, players=2), ("dividing",) * 2, games=1)
    assert (outcome.fault.code, outcome.decisions) == ("division-by-zero", 2)


def test_strategies_and_random_players_are_not_asked_move_by_move(monkeypatch):
    monkeypatch.delattr(playing, "decide")
    version = Version("it", game(COUNTING % 20, players=2)._rules, ("fitful", "random"))
    assert outcomes(version, 1)[0][0].fault is None


def counted_by_hand(rules, seed, history):
    """The choices, the forced moves, and by pick its offers and each seat's takes, from the engine's own states."""

    def picks_of(action):
        for field, value in zip(rules.actions.form(action.id).fields, state.choices(action), strict=True):
            named = plain(rules.model, field.type, value)
            for each in named if isinstance(named, list) else [named]:
                yield action.name, field.name, str(each)

    state, sizes, offers, takes = rules.start(seed=seed), [], Counter(), Counter()
    for move in (rules.action(entry) for entry in history if entry >= 0):
        sizes.append(len(state.offer))
        offers.update({pick for action in state.legal_actions() for pick in picks_of(action)})
        takes.update((state.actor, pick) for pick in picks_of(move))
        state.apply(move)
    return sum(sizes), sizes.count(1), offers, takes


@pytest.mark.parametrize(("name", "agent"), [("hanabi", "careful"), ("goofspiel", "random"), ("yacht", "random")])
def test_the_offers_and_takes_of_each_value_are_those_of_the_game(name, agent):
    rules = load(name, players=2)._rules
    (outcome,), _, _ = outcomes(Version("it", rules, (agent,) * 2), 1)
    picks = rules.compiled.beliefs.picks.all
    offers = Counter(dict(zip(picks, outcome.offers, strict=True)))
    takes = Counter(dict(zip(product(range(2), picks), outcome.takes, strict=True)))
    assert (outcome.choices, outcome.forced, +offers, +takes) == counted_by_hand(rules, 0, outcome.history)
    assert takes.total() > 20


def test_a_fault_in_a_sentence_is_reported_and_the_rules_after_it_are_not_covered(dice, sim):
    dice.write_text(
        dice.read_text().replace("      - roll: die\n", '      - say: "{6 // total[me]}"\n      - roll: die\n')
    )
    result = sim("dice.yaml", "--games", 20, "--json")
    assert (result.status, result.json["faulted"], result.json["faults"][0]["code"]) == (1, 20, "division-by-zero")
    never = [gap["name"] for gap in result.json["coverage"]["never"]]
    assert "throw" not in never and never.count("die > total[me]") == 1


def test_the_scores_of_a_long_game_are_sampled_near_each_stage():
    rules = game(
        COUNTING % 500 + "scoring: {parts: {so_far: 'decisions + (1000 if me == P2 else 0)'}}", players=2
    )._rules
    (outcome,), _, _ = outcomes(Version("it", rules, ("random",) * 2), 1)
    for stage, (first, second) in outcome.standings.items():
        assert first == second - 1000 == pytest.approx(outcome.decisions * stage / 100, abs=outcome.decisions / 40 + 1)
    assert len(outcome.standings) == 9


@pytest.mark.parametrize(
    ("part", "has_standings"),
    [
        ("6 // (n // 20)", True),
        ("0 if n >= 20 else sum(a * b * c % (n + 2) for a in 1..999 for b in 1..999 for c in 1..999)", False),
    ],
)
def test_a_score_that_faults_only_in_mid_game_is_no_fault_of_the_game(part, has_standings):
    rules = game(COUNTING % 20 + f"scoring: {{parts: {{late: '{part}'}}}}", players=2)._rules
    (outcome,), _, _ = outcomes(Version("it", rules, ("random",) * 2), 1)
    assert (outcome.fault, bool(outcome.standings)) == (None, has_standings)
