from collections import Counter
from random import Random

import numpy as np
import pytest

from interpreter import load
from interpreter.adapters.observations import Observer
from tests.adapters.specs import SECRETIVE, SHIPPED, loaded, moments, name_of, write_spec
from tests.knowledge.twins import twin

every_game = pytest.mark.parametrize("spec", SHIPPED + SECRETIVE, ids=name_of)


def word(value):
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class Reader:
    """Reads an observation by the names and labels of its layout, as a user would."""

    def __init__(self, layout, vector):
        self.layout, self.vector = layout, vector

    def at(self, name, key=()):
        block = self.layout[name]
        found = block.of(self.vector)
        for axis, value in zip(block.axes, key, strict=False):
            found = found[axis.index(word(value))]
        return found if block.axes else found[0]

    def labelled(self, name, key=()):
        pairs = zip(self.layout[name].axes[-1], self.at(name, key), strict=True)
        return {label: number for label, number in pairs if number}


def check_variables(read, view, legend):
    for place, variable in legend["variables"].items():
        name, key = f"variables.{variable['family']}", variable["key"]
        if f"{name}.seen" in read.layout:
            assert read.at(f"{name}.seen", key) == (place in view["variables"])
        value = view["variables"].get(place)
        if value is None:
            assert not read.at(name, key).any()
        elif isinstance(value, str):
            assert read.labelled(name, key) == {value: 1}
        else:
            assert read.at(name, key) == value
        if f"{name}.none" in read.layout:
            assert read.at(f"{name}.none", key) == (value is None and place in view["variables"])


def check_zone(read, view, legend, place):
    zone, pieces = legend["zones"][place], view["zones"][place]
    name, key, kinds = f"zones.{zone['family']}", zone["key"], legend["kinds"][zone["holds"]]
    assert read.at(f"{name}.size", key) == len(pieces)
    remembered = view["memory"]["pieces"].get(place) or [None] * len(pieces)
    seen = Counter(piece["kind"] for piece in pieces if piece["kind"])
    known = seen + Counter(guess["kind"] for guess in remembered if guess)
    known |= Counter(view["memory"]["holds"].get(place, ()))
    assert seen <= Counter(read.labelled(f"{name}.counts", key)) <= known
    if not zone["ordered"]:
        return
    assert not read.at(f"{name}.pieces", key)[len(pieces) :].any()
    for position, (piece, guess) in enumerate(zip(pieces, remembered, strict=True), 1):
        row = set(read.labelled(f"{name}.pieces", [*key, position]))
        if piece["kind"]:
            assert row == {f"{each}={word(value)}" for each, value in kinds[piece["kind"]]["attributes"].items()}
        elif guess:
            assert row >= {f"{each}={word(value)}" for each, values in guess["may_be"].items() for value in values}
        if "face" in piece:
            assert read.at(f"{name}.up", [*key, position]) == (piece["face"] == "up")
        if "pile" in piece:
            assert read.at(f"{name}.pile", [*key, position]) == piece["pile"]


@every_game
def test_an_observation_has_all_that_the_view_shows_and_knows_no_more(spec):
    game = loaded(spec)
    observer, legend = Observer(game._rules), game.legend()
    low, high = observer.bounds()
    for state in moments(spec, seed=1, every=7):
        for seat in (0, game.players - 1):
            read, view = Reader(observer.layout, observer.observe(state._machine, seat)), state.view(seat)
            assert (low <= read.vector).all() and (read.vector <= high).all()
            assert read.labelled("seat") == {f"P{seat + 1}": 1}
            assert read.labelled("actor") == ({} if state.over else {f"P{state.actor + 1}": 1})
            assert read.labelled("phase") == ({view["phase"]: 1} if view["phase"] else {})
            if "sealed" in read.layout:
                assert set(read.labelled("sealed")) == {f"P{each['player'] + 1}" for each in view["memory"]["sealed"]}
            check_variables(read, view, legend)
            for place in view["zones"]:
                check_zone(read, view, legend, place)


@every_game
def test_twins_have_the_same_observation(spec):
    game, rng, pairs = loaded(spec), Random(1), 0
    observer = Observer(game._rules)
    for seed in range(3):
        for state in moments(spec, seed, every=11, most=70):
            seat = rng.randrange(game.players)
            if other := twin(state._machine, seat, rng):
                pairs += 1
                assert observer.observe(other, seat).tobytes() == observer.observe(state._machine, seat).tobytes()
    assert pairs or spec not in ("hanabi", "hearts", "leduc_poker", *SECRETIVE)


@pytest.mark.parametrize("spec", SECRETIVE, ids=name_of)
def test_resamples_have_the_same_observation(spec):
    observer, rng = Observer(loaded(spec)._rules), Random(1)
    for state in moments(spec, seed=3, every=9):
        assert np.array_equal(observer.observe(state.resample(0, rng)._machine, 0), observer.observe(state._machine, 0))


@every_game
def test_an_observation_does_not_depend_on_those_made_before(spec):
    game = loaded(spec)
    observer = Observer(game._rules)
    for state in moments(spec, seed=2, most=100):
        latest = observer.observe(state._machine, 0)
    assert np.array_equal(latest, Observer(game._rules).observe(state._machine.untraced(), 0))


def test_a_hint_is_remembered_and_everyone_knows_that_it_is():
    state = load("hanabi", players=2).start(chance="manual")
    for card in ["red 1", "blue 2", "red 3", "green 1", "white 5"] + ["yellow 1"] * 3 + ["yellow 2"] * 2:
        state.apply_chance(card)
    state.apply("hint_value P2 1")
    state.apply("hint_colour P1 red")
    observer = Observer(state.game._rules)
    first, second = (Reader(observer.layout, observer.observe(state._machine, seat)) for seat in (0, 1))
    any_red = {"colour=red", *(f"value={value}" for value in range(1, 6))}
    assert set(first.labelled("zones.hand.pieces", ["P1", 1])) == any_red
    assert "colour=red" not in first.labelled("zones.hand.pieces", ["P1", 2])
    assert set(second.labelled("zones.hand.pieces", ["P1", 1])) == {"colour=red", "value=1"}
    assert set(second.labelled("zones.hand.public", ["P1", 1])) == any_red


def test_cards_passed_on_are_remembered_and_finished_rounds_are_scored():
    game = loaded("hearts")
    state, observer, passed = game.start(seed=1), Observer(game._rules), []
    while state._machine.phase == "passing":
        action = state.legal_actions()[0]
        passed += [str(action).removeprefix("pass ")] * (state.actor == 0)
        state.apply(action)
    read = Reader(observer.layout, observer.observe(state._machine, 0))
    assert read.labelled("zones.hand.counts", ["P2"]) == dict.fromkeys(passed, 1)
    while state._machine.round == 1:
        state.apply(state.legal_actions()[0])
    read = Reader(observer.layout, observer.observe(state._machine, 0))
    assert (read.at("round"), list(read.at("score"))) == (2, state.scores)
    assert read.labelled("zones.hand.counts", ["P2"]) == {}


def test_a_piece_that_leaves_unseen_takes_only_one_from_the_count_of_each_kind(tmp_path):
    text = """
components:
  pieces:
    Chip: {attributes: {value: 1..3}, box: {set: {copies: 3}}, starts_in: "hand[P1]"}
  zones:
    hand: {holds: Chip, per: Player, seen_by: owner, ordered: false}
    pit: {holds: Chip, seen_by: nobody}
actions:
  pick: {do: [{move: "first(hand[P1])", to: pit}]}
"""
    state = load(write_spec(tmp_path, text)).start(seed=1)
    observer = Observer(state.game._rules)
    state.apply("pick 0")
    assert (
        Reader(observer.layout, observer.observe(state._machine, 1)).at("zones.hand.counts", ["P1"]).tolist() == [2] * 3
    )


@pytest.mark.parametrize("number", [1, -3, 2**24 + 1, 2**24 + 3, 2**25 - 1, -(10**12), 10**12 - 1])
def test_a_number_becomes_the_nearest_float(number, tmp_path):
    text = f"components: {{variables: {{far: {{type: -{10**12}..{10**12}, start: {number}}}}}}}"
    state = load(write_spec(tmp_path, text)).start(seed=1)
    observer = Observer(state.game._rules)
    assert Reader(observer.layout, observer.observe(state._machine, 0)).at("variables.far") == np.float32(number)


def test_a_rank_that_a_rival_has_asked_for_is_known_to_be_in_their_hand():
    state = loaded("go_fish").start(seed=1)
    observer, move = Observer(state.game._rules), str(state.legal_actions()[0])
    state.apply(move)
    rank, read = move.split()[-1], Reader(observer.layout, observer.observe(state._machine, 1))
    assert list(read.labelled("zones.hand.counts", ["P1"])) == [rank]


def test_a_block_is_cut_from_each_observation_of_a_batch():
    state = loaded("tic_tac_toe").start(seed=1)
    observer = Observer(state.game._rules)
    before = observer.observe(state._machine, 0)
    state.apply("mark b1")
    boards = observer.layout["variables.marked_by"].of(np.stack([before, observer.observe(state._machine, 0)]))
    assert boards.shape == (2, 9, 2)
    assert np.argwhere(boards).tolist() == [[1, 1, 0]]


def test_an_observation_too_large_to_hold_is_refused_with_the_cure(tmp_path):
    text = """
components:
  pieces:
    Chip: {attributes: {value: 1..2000}, starts_in: "pile[1]"}
  zones:
    pile: {holds: Chip, per: 1..10}
"""
    with pytest.raises(ValueError, match=r"zones\.pile\.pieces: give zones a `capacity`"):
        Observer(load(write_spec(tmp_path, text))._rules)
