"""Teammates pool their points and win together."""

import pytest

from interpreter import SpecError, load
from interpreter.adapters.returns import returns
from interpreter.cli.play.result import one_line

GAME = """\
format: 1
name: Sides
players: {min: 4, max: 5}
components:
  variables:
    coins: {type: 0..9, per: Player}
    is_mole: {type: Boolean, per: Player, seen_by: owner}
phases:
  only: {turns: clockwise, turns_each: 1, actions: [take, defect, claim]}
actions:
  take: {choose: {n: 0..9}, do: [set: "coins[me] = n"]}
  defect: {do: [set: "is_mole[me] = true"]}
  claim: {do: [end: claimed]}
end:
  claimed: {winners: me}
teams:
  moles: player for player in Player if is_mole[player]
  odd: player for player in [P1, P3] if player not in moles
  even: [P2, P4]
scoring:
  parts: {coins: "coins[me]"}
  team_parts: {bonus: "10 if all(coins[each] == 1 for each in team(me)) else 0"}
  tie_breaks: {spread: "coins[me] * coins[me]"}
"""


@pytest.fixture
def play(tmp_path):
    def moves(text, players=4, game=GAME):
        (tmp_path / "game.yaml").write_text(game)
        state = load(tmp_path / "game.yaml", players=players).start(seed=1)
        for move in text.split(", "):
            state.apply(move)
        return state

    return moves


def test_parts_are_pooled_and_team_parts_count_once(play):
    state = play("take 1, take 9, take 1, take 2")
    assert (state.scores, state.winners, returns(state._machine)) == ([12, 11, 12, 11], [0, 2], [12, 11, 12, 11])
    assert one_line(state._machine).endswith("team odd (P1 and P3) wins")


def test_a_term_with_a_built_ins_name_does_not_change_the_pooling(play):
    terms = 'terms: {"sum(all)": 0, "min(a, b)": a, "any(a, b)": a}\n'
    assert play("take 1, take 9, take 1, take 2", game=GAME + terms).scores == [12, 11, 12, 11]
    assert play("claim", game=GAME + terms).winners == [0, 2]


def test_tie_breaks_are_pooled(play):
    assert play("take 3, take 6, take 3, take 0").winners == [1, 3]


def test_an_ending_names_the_whole_team_as_it_is_then(play):
    assert play("take 0, claim").winners == [1, 3]
    state = play("defect, take 0, claim")
    assert (state.winners, state.view(1)["result"]["teams"]) == ([2], ["odd"])


def test_a_player_in_no_team_stands_alone(play):
    state = play("take 2, take 2, take 2, take 2, take 5", players=5)
    assert (state.scores, state.view(0)["result"]["teams"]) == ([4, 4, 4, 4, 5], [])


def test_a_secret_team_does_not_show_in_the_scores(play):
    assert play("take 4, take 1").view(1)["scores"][2]["total"] is None


@pytest.mark.parametrize(
    ("wrong", "code"), [("3", "wrong-type"), ("[P2, P9]", "unknown-name"), ("others", "no-player")]
)
def test_a_faulty_team_is_reported_once(play, wrong, code):
    with pytest.raises(SpecError) as raised:
        play("claim", game=GAME.replace("[P2, P4]", wrong))
    assert [(each.code, each.span.line) for each in raised.value.diagnostics] == [(code, 19)]
