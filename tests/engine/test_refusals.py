"""A refusal says what is lacking, and never shows where the interpreter keeps a zone or a variable."""

import pytest

from interpreter import IllegalAction
from tests.small_games import CARDS, game


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("any(card.value == k for card in hand[p])", ", but hand[P2] holds no Card with value 3"),
        ("any(card.value > k for card in hand[p])", ", but hand[P2] holds no such Card"),
        ("k in [card.value for card in hand[p]]", ""),
        ("has(hand[next(p)], k)", ""),
        ("secret[p] > k", ""),
        ("coins[p] > k", ", but coins[P2] is 0"),
    ],
)
def test_a_refusal_gives_only_what_a_player_can_make_sense_of(rule, reason):
    state = game(
        CARDS + "    secret: {type: 0..9, per: Player, seen_by: nobody}\n",
        f"""
        terms:
          has(zone, k): k in [card.value for card in zone]
        phases: {{only: {{turns: clockwise, actions: [pass, point]}}}}
        actions:
          pass: {{}}
          point: {{choose: {{p: others, k: 1..4}}, when: "{rule}"}}
        """,
    ).start()
    with pytest.raises(IllegalAction) as refusal:
        state.apply("point P2 3")
    assert str(refusal.value).partition("it needs ")[2].partition(" (small.yaml")[0] == f"`{rule}`{reason}"
