"""Which card is too strong?"""

from pathlib import Path

import pytest

from interpreter import load
from interpreter.playtest.executors import local
from interpreter.playtest.sim import statistics
from interpreter.playtest.sim.output.account import Account
from interpreter.playtest.sim.plan import Plan, Version
from interpreter.playtest.sim.runner import simulate

# Whoever rolls high takes more cards, so the takers of every card win more than their share.
MARKET = """\
format: 1
name: Market
players: {min: 1, max: 3, default: 3}
options:
  bonus: {default: 0, min: -9, max: 9}
components:
  enums:
    Beast: [ant, bear, crow, dragon, eel, fox, goat, hare]
  pieces:
    Card: {attributes: {beast: Beast}, box: {all: {copies: 3}}, starts_in: deck}
  zones:
    deck: {holds: Card, seen_by: nobody}
    row: {holds: Card}
    kept: {holds: Card, per: Player}
  variables:
    die: {type: 1..6}
setup:
  - shuffle: deck
  - move: top(deck, 3)
    to: row
phases:
  playing: {turns: clockwise, turns_each: 4, turn: [{roll: die}, {ask: me, actions: [buy, wait]}]}
actions:
  buy:
    when: die > 2
    choose: {card: row}
    do:
      - move: card
        to: kept[me]
      - move: top(deck)
        to: row
  wait: {when: die <= 2}
scoring:
  parts:
    cards: sum(2 + (bonus if card.beast == dragon else 0) for card in kept[me])
"""


@pytest.fixture
def market(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("market.yaml").write_text(MARKET)
    return "market.yaml"


def found(summary):
    return [each["value"] for choice in summary["choices"] for each in choice["values"] if each["finding"]]


@pytest.mark.parametrize("players", [1, 3])
def test_a_planted_card_is_ranked_first_and_is_the_only_one_named(market, sim, players):
    arguments = market, "--set", "bonus=3", "--players", players, "--games", 600
    summary = sim(*arguments, "--json").json
    [choice] = summary["choices"]
    assert (choice["action"], choice["choice"], choice["values"][0]["value"]) == ("buy", "card", "dragon")
    assert found(summary) == ["dragon"]
    assert sum(each["taken"] for each in choice["values"]) == round(600 * summary["figures"]["mean_uses[buy]"]["value"])
    assert all(2 < each["offered"] / each["taken"] < 4 for each in choice["values"])
    out = sim(*arguments).out
    assert "those who take 'dragon' do better" in out and "not what causes it" in out


def test_a_card_that_is_too_weak_does_not_make_the_others_look_strong(market, sim):
    summary = sim(market, "--set", "bonus=-9", "--games", 600, "--json").json
    assert found(summary) == ["dragon"]
    assert "those who take 'dragon' do worse" in summary["findings"][0]


def test_among_equal_cards_none_is_named_more_often_than_chance_allows(market):
    game, runs = load(market)._rules, 20
    plans = [Plan((Version("it", game, ("random",) * 3, seed),), 100) for seed in range(runs)]
    accounts = [Account.of(simulate(plan, local(1))) for plan in plans]
    assert sum(bool(each.findings.choices) for each in accounts) <= 0.05 * runs
    entries = [entry for each in accounts for entry in each.base.rankings[0].entries]
    assert all(entry.p_value is not None for entry in entries)
    # Held against a fair share, most would have been named.
    assert sum(entry.result.value > 1 / 3 for entry in entries) > 0.9 * len(entries)


def test_a_comparison_names_a_new_card_that_is_too_strong(market, sim):
    Path("more.yaml").write_text(
        "extends: market.yaml\n"
        "components: {enums: {Beast: [ant, bear, crow, dragon, eel, fox, goat, hare, ibis]}}\n"
        "scoring: {parts: {ibis: '5 * count(card.beast == ibis for card in kept[me])'}}\n"
    )
    summary = sim(market, "--compare", "more.yaml", "--games", 300, "--json").json
    assert (found(summary), found(summary["comparisons"][0])) == ([], ["ibis"])
    assert summary["findings"][-1].startswith("With more, in 'buy: card', those who take 'ibis' do better")


def test_many_values_that_stand_out_share_one_sentence(sim):
    findings = sim("connect_four", "--agents", "random", "--games", 3000, "--json").json["findings"]
    [sentence] = [each for each in findings if each.startswith("In ")]
    assert "do better" in sentence and "do worse" in sentence


def test_a_test_of_little_weight_must_be_surer_and_costs_the_others_little():
    assert statistics.holm([0.04, 0.04], [9, 1]) == [True, True]
    assert statistics.holm([0.5, 0.01], [9, 1]) == [False, False]
    assert statistics.holm([0.04, 0.04]) == [False, False]


PER = """\
extends: market.yaml
measures:
  held: {per: beast in Beast, value: "count(card.beast == beast for card in kept[me])"}
  worth: {per: beast in Beast, value: "bonus + count(card.beast == beast for card in deck)"}
  winners_dragons: {when: me in winners and die > 3, value: "count(card.beast == dragon for card in kept[me])"}
"""


def test_a_measure_with_per_has_a_figure_a_column_and_a_row_for_each_value(market, sim):
    Path("per.yaml").write_text(PER)
    expectation = "all(0 < measure[held, beast] < 1 for beast in Beast) and measure[held, dragon, P2] > 0"
    arguments = "per.yaml", "--games", 60, "--set", "bonus=9", "--expect", expectation
    result = sim(*arguments, "--json", "--csv", "games.csv")
    figures = {name: each["value"] for name, each in result.json["figures"].items()}
    held = [value for name, value in figures.items() if name.startswith("measure[held, ") and name.count(",") == 1]
    assert (result.status, len(held), 3 * sum(held)) == (0, 8, pytest.approx(figures["mean_uses[buy]"]))
    assert figures["measure[winners_dragons]"] > figures["measure[held, dragon]"]
    assert "P2.measure.held.dragon," in Path("games.csv").read_text()
    lines = sim(*arguments).out.splitlines()
    assert any(line.startswith("Measure: held, a player") for line in lines)
    assert 15 < int(next(line for line in lines if "winners dragons" in line).split()[-1]) < 45


def test_a_change_in_many_values_of_a_measure_is_one_finding(market, sim):
    Path("per.yaml").write_text(PER)
    findings = sim("per.yaml", "--games", 60, "--compare", "bonus=1", "--json").json["findings"]
    [sentence] = [each for each in findings if "worth" in each]
    assert sentence.startswith("With bonus=1, the measure 'worth' for 8 values changes: 'ant' from")
    assert sentence.endswith("and 5 more.")


def test_a_card_is_not_named_for_the_luck_of_the_seat_that_takes_it(market, sim):
    Path("seats.yaml").write_text(
        "extends: market.yaml\n"
        "scoring: {parts: {head_start: '3 if me == P1 else 0'}}\n"
        "strategies: {fond: [{do: buy, if: '(card.beast == dragon) == (me == P1)'}]}\n"
    )
    summary = sim("seats.yaml", "--games", 400, "--json").json
    best, second, *_ = summary["choices"][0]["values"]
    assert best["value"] == "dragon" and best["result"]["interval"][0] > second["result"]["interval"][1]
    assert found(summary) == []
