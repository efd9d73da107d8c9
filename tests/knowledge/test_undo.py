from interpreter.engine import records
from interpreter.knowledge import rewind, undo_point

DEAL = "red 1, blue 2, blue 1, blue 3"


def test_a_seat_goes_back_to_its_last_decision_past_the_moves_of_others(game, play):
    state = play(game("clues"), f"{DEAL}, wait, wait")
    assert (undo_point(state._machine, 0), undo_point(state._machine, 1)) == (4, 5)
    assert undo_point(play(game("clues"), DEAL)._machine, 0) is None


def test_chance_a_telling_and_a_piece_that_comes_to_light_are_not_undone(game, play):
    for moves in ("put_back 1, red 3", "name_colour red", "lay 1", "wait, lay 1"):
        assert undo_point(play(game("clues"), f"{DEAL}, {moves}")._machine, 0) is None, moves


def test_a_sealed_choice_can_be_taken_back_until_the_others_are_revealed(game):
    state = game("goofspiel").start(seed=1)
    before = state.record()
    state.apply("bid 3")
    assert records.write(rewind(state._machine, undo_point(state._machine, 0))) == before
    state.apply("bid 4")
    assert undo_point(state._machine, 0) is undo_point(state._machine, 1) is None


def test_the_same_chance_lies_ahead_after_a_rewind(game):
    state = game("pig").start(seed=5)
    state.apply(state.legal_actions()[-1])
    again = rewind(state._machine, 0)
    again.apply(again.legal_actions()[-1])
    for each in (state, again):
        for _ in range(6):
            each.apply("roll")
    assert records.write(again) == state.record()
