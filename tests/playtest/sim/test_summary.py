import csv
import shlex
from statistics import fmean

import pytest
from pytest import approx

from interpreter import load
from interpreter.diagnostics import limits
from interpreter.playtest.sim.plan import Version
from interpreter.playtest.sim.play import usual_games
from interpreter.spec import shipped_games


def rows(name="games.csv"):
    with open(name, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def line_of(path, text):
    return next(at for at, line in enumerate(path.read_text().splitlines(), 1) if text in line)


@pytest.mark.parametrize("name", shipped_games())
def test_every_shipped_game_is_simulated_without_a_fault(name, sim):
    result = sim(name, "--games", 3, "--agents", "random")
    assert result.status == 0
    assert "decisions a game" in result.out and "Rule coverage" in result.out


def test_each_figure_agrees_with_the_rows_of_the_csv_and_has_an_interval(dice, sim):
    summary = sim("dice.yaml", "--games", 200, "--agents", "random", "--csv", "games.csv", "--json").json
    games, figures = rows(), {name: figure["value"] for name, figure in summary["figures"].items()}

    def mean(column):
        return fmean(float(game[column]) for game in games)

    assert (summary["games"], len(games), summary["mean_decisions"]) == (200, 200, 3)
    assert [seat["win_rate"] for seat in summary["seats"]] == approx([mean(f"P{n}.win") for n in (1, 2, 3)])
    assert [seat["mean_score"] for seat in summary["seats"]] == approx([mean(f"P{n}.score") for n in (1, 2, 3)])
    assert sum(seat["win_rate"] for seat in summary["seats"]) == approx(1)
    assert figures["shared_win_rate"] == fmean("1" not in (g["P1.win"], g["P2.win"], g["P3.win"]) for g in games) > 0
    assert (figures["mean_choices"], figures["forced_rate"], figures["ending_rate[played_out]"]) == (2, 0, 1)
    assert figures["mean_uses[throw]"] == approx(mean("uses.throw")) == approx(3 * figures["action_rate[throw]"])
    assert figures["mean_part[pips, P2]"] == approx(mean("P2.part.pips")) == approx(2 * figures["measure[half, P2]"])
    assert figures["measure[six]"] == approx(mean("measure.six"))
    assert figures["measure[scorers]"] == approx(figures["mean_uses[throw]"])
    assert all(each["interval"][0] <= each["value"] <= each["interval"][1] for each in summary["figures"].values())


def test_forced_moves_are_counted_among_the_decisions(dice, sim):
    figures = sim("tic_tac_toe", "--games", 50, "--agents", "random", "--csv", "games.csv", "--json").json["figures"]
    lengths = [int(game["decisions"]) for game in rows()]
    assert figures["forced_rate"]["value"] == approx(lengths.count(9) / sum(lengths))
    assert figures["mean_choices"]["value"] == approx(sum(sum(range(10 - n, 10)) for n in lengths) / sum(lengths))


def test_partners_do_not_split_a_win(dice, sim):
    dice.write_text(f"{dice.read_text()}cooperative: true\n")
    assert [seat["win_rate"] for seat in sim("dice.yaml", "--games", 9, "--json").json["seats"]] == [1, 1, 1]
    assert "The team scores" in sim("dice.yaml", "--games", 100).out


def test_findings_come_first_and_only_with_enough_games(dice, sim):
    unfair = "dice.yaml", "--set", "head_start=2"
    out = sim(*unfair, "--games", 300).out
    assert out.index("The first seat wins") < out.index("against a fair 33.3%") < out.index("Results")
    assert sim(*unfair, "--games", 3, "--json").json["findings"] == []


def test_rotation_tells_a_strong_agent_from_a_good_seat(dice, sim):
    arguments = "dice.yaml", "--games", 90, "--agents", "eager,idle,idle", "--json"
    fixed, rotated = sim(*arguments).json, sim(*arguments, "--rotate", "--csv", "games.csv").json
    assert [(seat["agent"], seat["win_rate"]) for seat in fixed["seats"]] == [("eager", 1), ("idle", 0), ("idle", 0)]
    assert any("add --rotate" in remark for remark in fixed["remarks"])
    assert [seat["win_rate"] for seat in rotated["seats"]] == approx([1 / 3] * 3)
    assert [(each["agent"], each["win_rate"]) for each in rotated["agents"]] == [("eager", 1), ("idle", 0)]
    assert [finding.split(" wins ")[0] for finding in rotated["findings"]] == ["The agent eager"]
    assert [game["P2.agent"] for game in rows()[:4]] == ["idle", "eager", "idle", "idle"]


def test_coverage_gives_the_line_of_each_rule_that_never_occurred(dice, sim):
    dice.write_text(dice.read_text().replace("  pass: {}\n", "  pass: {}\n  forgotten: {}\n"))
    never = sim("dice.yaml", "--games", 30, "--set", "risky=true", "--json").json["coverage"]["never"]
    assert [(gap["line"], gap["message"]) for gap in never] == [
        (line_of(dice, "say: impossible") - 1, "`die > total[me]` was never true"),
        (line_of(dice, "pass: {}"), "the action 'pass' was legal, but never chosen"),
        (line_of(dice, "forgotten:"), "the action 'forgotten' was never legal"),
        (line_of(dice, "cheat:"), "the action 'cheat' was never legal"),
        (line_of(dice, "miracle:"), "the ending 'miracle' was never reached"),
    ]


def test_a_game_that_faults_is_counted_apart_with_a_command_that_reproduces_it(dice, sim, command):
    arguments = "dice.yaml", "--games", 60, "--set", "risky=true", "--agents", "random,idle,eager", "--rotate"
    result = sim(*arguments, "--json", "--csv", "games.csv")
    [fault] = result.json["faults"]
    assert (result.status, fault["code"], fault["line"]) == (1, "out-of-range", line_of(dice, "dropped += die"))
    assert 0 < fault["games"] == result.json["faulted"] == 60 - result.json["games"] < 60
    assert fault["games"] == sum(game["fault"] == "out-of-range" for game in rows())
    assert result.json["mean_decisions"] == 3
    assert f"reproduce: {fault['command']}" in sim(*arguments).out
    again = command("run", *shlex.split(fault["command"])[1:])
    assert again.status == 1 and fault["message"] in again.err


def test_games_that_never_end_leave_a_summary_with_no_figures(dice, sim, monkeypatch):
    monkeypatch.setattr(limits, "DECISIONS", 50)
    dice.write_text(dice.read_text().replace("    turns_each: 1\n", ""))
    arguments = "dice.yaml", "--games", 4, "--compare", "head_start=1", "--expect", "mean_decisions > 0"
    result = sim(*arguments, "--json")
    assert (result.status, result.json["games"], result.json["seats"][0]["win_rate"]) == (1, 0, None)
    assert "4 games did not end" in sim(*arguments).out


def test_a_measure_that_faults_loses_only_its_own_value(dice, sim):
    dice.write_text(dice.read_text().replace("half: total[me] / 2", "odd: 6 / (total[P1] % 2)"))
    result = sim("dice.yaml", "--games", 40, "--json")
    assert (result.status, result.json["games"], result.json["figures"]["measure[odd]"]["value"]) == (1, 40, 6)
    assert [fault["measure"] for fault in result.json["faults"]] == ["odd"]


def test_rules_run_plays_any_game_of_a_simulation_again(dice, sim, command):
    sim(
        "hanabi",
        "--players",
        2,
        "--games",
        3,
        "--seed",
        7,
        "--agents",
        "careful,random",
        "--rotate",
        "--csv",
        "games.csv",
    )
    for game in rows():
        agents = f"{game['P1.agent']},{game['P2.agent']}"
        again = command("run", "hanabi", "--players", 2, "--agents", agents, "--seed", game["seed"], "--json").json
        assert (again["decisions"], again["scores"][0]) == (int(game["decisions"]), int(game["P1.score"]))


def test_neighbouring_seeds_share_no_game(dice, sim):
    for seed in (1, 2):
        sim("dice.yaml", "--games", 20, "--seed", seed, "--csv", f"{seed}.csv")
    assert len({game["seed"] for name in ("1.csv", "2.csv") for game in rows(name)}) == 40


@pytest.mark.parametrize(
    ("name", "agent", "games"), [("hearts", "random", 1000), ("kuhn_poker", "honest", 1000), ("pig", "search", 100)]
)
def test_the_usual_number_of_games_depends_on_who_plays(name, agent, games):
    game = load(name)
    assert usual_games(Version("", game._rules, (agent,) * game.players)) == games


def test_a_comparison_is_paired_by_seed(dice, sim):
    result = sim("dice.yaml", "--games", 150, "--compare", "head_start=3", "--json").json
    [other] = result["comparisons"]
    assert other["changes"]["mean_score[P1]"]["interval"] == [3, 3]
    assert other["changes"]["win_rate[P1]"]["finding"] and not other["changes"]["mean_decisions"]["finding"]
    assert result["findings"][0].startswith("With head_start=3, P1's win rate rises from")
    alone = sim("dice.yaml", "--games", 150, "--set", "head_start=3", "--json").json
    assert other["figures"] == alone["figures"]


def test_a_house_rule_that_never_matters_is_said_to(dice, sim):
    dice.with_name("house.yaml").write_text("extends: dice.yaml\nactions:\n  wish:\n    when: total[me] > 0\n")
    result = sim("dice.yaml", "--games", 50, "--compare", "house.yaml")
    assert "With house, every game went exactly as before" in result.out
    assert "house.yaml:3: the action 'wish' was never legal" in result.out


def test_a_variant_is_compared_at_a_number_of_players_that_both_allow(dice, sim):
    result = sim("dice.yaml", "--games", 5, "--compare", "for_two", "--json").json
    assert (result["players"], result["comparisons"][0]["variants"]) == (2, ["for_two"])


def test_a_sweep_compares_each_value_with_the_game_as_it_stands(dice, sim):
    arguments = "dice.yaml", "--games", 100, "--set", "head_start=2", "--sweep", "head_start=0..4:2"
    result = sim(*arguments, "--json").json
    assert [each["value"] for each in result["sweep"]["values"]] == [0, 2, 4]
    changes = {each["version"]: each["changes"]["mean_score[P1]"]["value"] for each in result["comparisons"]}
    assert changes == {"head_start=0": -2, "head_start=4": 2}
    assert "with head_start=0, and rises to" in sim(*arguments).out


def test_the_number_of_players_can_be_swept(dice, sim):
    out = sim("dice.yaml", "--games", 60, "--sweep", "players=1..4").out
    assert "The length in decisions is 3 with players=3. It falls to 1 with players=1, and rises to 4" in out
    assert "Results, players=4" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--agents eagre", "Did you mean 'eager'"),
        ("--agents eager,idle", "one for each of 3 seats"),
        ("--agents human", "only bots"),
        ("--games 0", "--games"),
        ("--compare for_tow", "Did you mean 'for_two'"),
        ("--compare head_start=9", "from 0 to 6"),
        ("--compare head_start=", "needs a value"),
        ("--compare players=many", "whole number"),
        ("--compare gone.yaml", "no file"),
        ("--compare for_two --players 3", "cannot compare with for_two"),
        ("--compare for_two --variant for_two", "on both sides"),
        ("--compare for_two --sweep unread=0..1", "not both"),
        ("--sweep unread", "OPTION=LOW..HIGH"),
        ("--sweep unread=3..1", "no values"),
        ("--sweep unraed=0..1", "Did you mean 'unread'"),
        ("--sweep unread=0..999", "at most 50 values"),
        ("--csv dice.yaml", "name of a spec"),
        ("--report missing/report.html", "no folder"),
        ("--report same --csv same", "same file"),
        ("--workers 2 --cluster tcp://127.0.0.1:1", "not both"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(arguments, message, dice, sim):
    result = sim("dice.yaml", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_games_that_differ_are_counted_beyond_the_seats_of_a_table(monkeypatch, sim):
    monkeypatch.setattr(Version, "seatings", 70)  # as with 70 trainings
    assert not any("over and over" in each for each in sim("pig", "--games", 1500, "--json").json["remarks"])


def test_one_game_played_over_and_over_proves_nothing(tmp_path, sim):
    (tmp_path / "fixed.yaml").write_text("extends: tic_tac_toe\nstrategies: {first_free: [{do: mark}]}")
    result = sim(tmp_path / "fixed.yaml", "--games", 40, "--agents", "first_free", "--json").json
    assert (result["seats"][0]["win_rate"], result["findings"]) == (1, [])
    assert "the same game over and over" in result["remarks"][0]
    assert sim(tmp_path / "fixed.yaml", "--games", 40, "--agents", "first_free,random", "--json").json["findings"]


def test_many_shared_wins_are_remarked_on(dice, sim):
    assert "The win is shared in" in sim("dice.yaml", "--games", 200, "--agents", "random").out
    assert "The win is shared in" not in sim("tic_tac_toe", "--games", 200).out


CARDS = """\
format: 1
name: Cards
players: {min: 2, max: 2}
components:
  tables:
    Kind:
      columns: {effect: []}
      rows:
        copper: {}
        chapel: {effect: [{ask: me, one_of: {trash: [], done: []}}]}
        mine: {effect: [{ask: me, one_of: {trash: [], done: []}}]}
  variables: {die: {type: 1..6}}
setup: [{roll: die}]
phases:
  playing: {turns: clockwise, turns_each: 1, actions: [play]}
actions:
  play: {choose: {kind: Kind}, do: [{call: kind.effect}]}
strategies:
  money: [{do: play, if: kind == copper}]
  pious: [{do: play, if: kind == chapel}, {do: done}]
"""


def test_a_card_that_was_never_played_gets_one_line_and_drawn_games_are_not_called_wins(dice, sim):
    dice.write_text(CARDS)
    summary = sim(dice, "--games", 20, "--json").json
    assert summary["remarks"] == [
        "No game was won, so the wins cannot show whether it is fair.",
        "The steps of `chapel.effect` never ran.",
        "The steps of `mine.effect` never ran.",
    ]
    assert len(summary["coverage"]["never"]) == 6
    assert len(sim(dice, "--games", 20).out.partition("Rule coverage\n")[2].splitlines()) == 2


def test_a_choice_that_was_never_taken_is_named_with_its_card(dice, sim):
    dice.write_text(CARDS)
    summary = sim(dice, "--games", 20, "--agents", "pious", "--json").json
    assert summary["remarks"][1:] == [
        "The action 'trash' of `chapel.effect` was never taken.",
        "The steps of `mine.effect` never ran.",
    ]
    assert summary["figures"]["action_rate[done]"] == {"value": 0.5, "interval": [0.5, 0.5]}


def test_many_cards_that_were_never_played_share_one_remark(dice, sim):
    more = "".join(f"        card{n}: {{effect: [{{ask: me, one_of: {{trash: [], done: []}}}}]}}\n" for n in range(30))
    dice.write_text(CARDS.replace("  variables:", f"{more}  variables:"))
    assert sim(dice, "--games", 5, "--json").json["remarks"][1:] == [
        "The steps of `chapel.effect`, `mine.effect`, `card0.effect` and 29 more never ran."
    ]


@pytest.mark.parametrize("lowest", [False, True])
def test_the_lead_at_each_stage_is_that_of_the_scores_as_they_stood(dice, sim, lowest):
    dice.write_text(dice.read_text().replace("scoring:\n", "scoring:\n  wins: lowest\n" if lowest else "scoring:\n"))
    figures = sim("dice.yaml", "--games", 80, "--players", 2, "--json", "--csv", "games.csv").json["figures"]
    games = [{name: float(game[name]) for name in ("P1.score", "P2.score", "P1.win", "P2.win")} for game in rows()]
    # At halfway only P1 has thrown, and by nine tenths both have.
    assert figures["leader_win_rate[50]"]["value"] == approx(fmean(g["P2.win" if lowest else "P1.win"] for g in games))
    assert figures["mean_margin[50]"]["value"] == approx(fmean(g["P1.score"] for g in games))
    assert figures["mean_margin[90]"]["value"] == approx(fmean(abs(g["P1.score"] - g["P2.score"]) for g in games))
    assert figures["leader_win_rate[90]"]["value"] == 1


@pytest.mark.parametrize("winners", ["[P1, P3]", "'[P1, next(P2)]'"])
def test_partners_whom_an_ending_lists_each_have_the_whole_win(dice, sim, winners):
    dice.write_text(dice.read_text().replace("when: total[me] > die + 5", f"when: me == P4\n    winners: {winners}"))
    summary = sim("dice.yaml", "--players", 4, "--games", 40, "--json").json
    assert [seat["win_rate"] for seat in summary["seats"]] == [1, 0, 1, 0]
    assert summary["findings"][0].endswith("against a fair 50%.")
    assert not any("shared" in each for each in summary["remarks"])


def test_teams_have_win_rates_and_a_lead_and_only_rival_teams_share_a_win(dice, sim):
    dice.write_text(f"{dice.read_text()}teams: {{odd: [P1, P3], even: [P2, P4]}}\n")
    summary = sim("dice.yaml", "--players", 4, "--games", 300, "--json", "--csv", "games.csv").json
    figures, games = {name: each["value"] for name, each in summary["figures"].items()}, rows()
    assert figures["team_win_rate[odd]"] == figures["win_rate[P3]"] == approx(fmean(float(g["P1.win"]) for g in games))
    assert figures["team_win_rate[odd]"] + figures["team_win_rate[even]"] == approx(1)
    assert 0 < figures["shared_win_rate"] == approx(fmean(g["P1.score"] == g["P2.score"] for g in games))
    assert figures["mean_margin[90]"] == approx(fmean(abs(int(g["P1.score"]) - int(g["P2.score"])) for g in games))
    assert (figures["leader_win_rate[90]"], summary["findings"]) == (1, [])
    assert any(each.startswith("Team odd wins") for each in summary["remarks"])
