from fractions import Fraction

import pytest

from interpreter import SpecError
from interpreter.compiler.beliefs.modules import Guesses
from interpreter.engine.beliefs import guess
from interpreter.knowledge import tracker_of
from interpreter.language.program import Formula
from interpreter.language.tree import ListOf
from interpreter.language.types import UNKNOWN, Many

DEAL = "red 1, blue 2, blue 1, blue 3"


def judged(state, strategy):
    """What the strategy's first line makes of each legal move that it covers: whether it applies, and its merit."""
    rules, machine = state.game._rules, state._machine
    line = rules.program.strategies[strategy][0]
    pairs = [Formula(it.params, ListOf(Many(UNKNOWN, 2), it.span, [it.applies, it.merit])) for it in line.values()]
    guesses = Guesses(rules.compiled.beliefs.new_unit(), list(zip(pairs, line, strict=True)))
    moves = [action for action in state.legal_actions() if rules.actions.form(action.id) in line]
    questions = [(list(line).index(rules.actions.form(action.id)), action.id) for action in moves]
    found = guess(machine, tracker_of(machine, state.actor), guesses, questions)
    for fault in (each for each in found if isinstance(each, SpecError)):
        raise fault
    return dict(zip(map(str, moves), found, strict=True))


def merits(state, strategy):
    return {move: merit for move, (_, merit) in judged(state, strategy).items()}


def test_a_claim_is_certain_once_it_has_been_told(game, play):
    assert not any(applies for applies, _ in judged(play(game("clues"), DEAL), "sure").values())
    told = judged(play(game("clues"), f"{DEAL}, wait, name_colour red"), "sure")
    assert [move for move, (applies, _) in told.items() if applies] == ["lay 1"]


def test_chances_count_the_copies_that_are_out_of_sight(game, play):
    assert merits(play(game("clues"), DEAL), "likely") == {"lay 1": Fraction(3, 6), "lay 2": Fraction(3, 6)}
    told = play(game("clues"), f"{DEAL}, wait, name_colour red")
    assert merits(told, "likely") == {"lay 1": Fraction(2, 4), "lay 2": Fraction(1, 2)}
    assert merits(told, "average") == {"wait": Fraction(7, 4) + Fraction(3, 2)}


def test_reading_a_hidden_piece_or_variable_is_an_error(game, play):
    state = play(game("clues"), DEAL)
    with pytest.raises(SpecError, match=r"P1 cannot know what this piece in hand\[P1\] is"):
        judged(state, "peeking")
    with pytest.raises(SpecError, match=r"P1 cannot see the variable token\[P2\]"):
        judged(state, "prying")


def test_a_piece_that_has_been_worked_out_may_be_read(game, play):
    state = play(game("clues"), "red 2, blue 2, blue 1, blue 3, wait, name_value 2, wait, name_colour red")
    assert [applies for applies, _ in judged(state, "peeking").values()] == [False, False]


def test_a_partner_knows_only_what_they_were_told(game, play):
    assert merits(play(game("clues"), DEAL), "informed") == {"wait": 0}
    assert merits(play(game("clues"), f"{DEAL}, name_colour red, wait"), "informed") == {"wait": 2}


def test_what_a_partner_would_know_depends_on_the_question(game, play):
    assert merits(play(game("clues"), DEAL), "helpful") == {"name_value 1": 0, "name_value 2": 0, "name_value 3": 1}


def test_what_a_partner_infers_from_this_seats_own_cards_is_not_known_to_it(game, play):
    # In the first deal P2 sees both red 1s, and so knows that their own 1 is blue. P1 cannot tell the deals apart.
    for own in ("red 1, red 1", "red 2, red 3"):
        assert merits(play(game("clues"), f"{own}, blue 1, blue 3, name_value 1, wait"), "informed") == {"wait": 0}


def test_the_list_of_all_pieces_is_common_knowledge(game, play):
    assert merits(play(game("clues"), DEAL), "census") == {"wait": 4}


def test_the_beliefs_of_a_seat_are_the_same_whatever_is_hidden(game, play):
    states = [play(game("clues"), f"{own}, blue 1, blue 3") for own in ("red 1, blue 1", "red 2, red 3")]
    for strategy in ("sure", "likely", "average", "informed", "helpful", "census"):
        assert judged(states[0], strategy) == judged(states[1], strategy)
