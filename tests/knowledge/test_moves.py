"""Describing all the moves of a large decision."""

from interpreter.engine import Machine
from tests.small_games import CARDS, game


def offered(choose):
    rules = f"""
        setup: [{{move: "top(deck, 3)", to: row}}]
        phases: {{only: {{turns: clockwise, actions: [go]}}}}
        actions: {{go: {{choose: {choose}}}}}
    """
    return game(CARDS, rules).start()


def test_the_domain_of_a_choice_is_not_searched_once_for_every_move(monkeypatch):
    searches, search = [], Machine.choices
    monkeypatch.setattr(Machine, "choices", lambda state, action: searches.append(action) or search(state, action))
    moves = offered("{dice: subsets(1..6), card: row}").moves(0)
    assert (len(moves), len(searches)) == (64 * 3, 3)
    assert [choice.get("values") or choice["piece"]["position"] for choice in moves[-1]["choices"]] == [[*"123456"], 3]


def test_a_piece_that_depends_on_an_earlier_choice_is_found_for_each_of_them():
    moves = offered('{first: row, second: "card for card in row if card != first"}').moves(0)
    positions = [[choice["piece"]["position"] for choice in move["choices"]] for move in moves]
    assert positions == [[1, 2], [1, 3], [2, 1], [2, 3], [3, 1], [3, 2]]
