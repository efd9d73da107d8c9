"""Naming and refusing moves, deciding chance, and faults at run time."""

import pickle
from collections import Counter

import pytest

from interpreter import IllegalAction, SpecError, load
from tests.small_games import CARDS, PASSING, game, history, legal, play

TRADING = """
setup:
  - {move: "first(deck, 3)", to: "hand[P1]"}
  - {move: "top(deck, 2)", to: row}
phases:
  only: {turns: clockwise, actions: [give_away, take, pick]}
actions:
  give_away:
    about: A gift costs a coin.
    choose:
      card: hand[me]
      rival: others
    when: rival == P2 or coins[me] > 0
  take:
    choose:
      card: card for card in row if card.value == 4
  pick:
    choose:
      some: subsets(Suit)
      sign: -1..0
"""


@pytest.fixture
def state():
    return game(CARDS, TRADING).start()


def test_a_piece_is_named_by_kind_in_an_unordered_zone_and_by_position_in_an_ordered_one(state):
    assert legal(state)[:4] == ["give_away 1 sun P2", "give_away 1 moon P2", "take 1", "take 2"]
    assert len({action.id for action in state.legal_actions()}) == len(legal(state))
    assert max(action.id for action in state.legal_actions()) < state.game.action_count


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  GIVE  away 1 Sun, p2 ", "give_away 1 sun P2"),
        ("giveaway 1sun p2", "give_away 1 sun P2"),
        ("take2", "take 2"),
        ("pick moon sun -1", "pick sun moon -1"),
        ("pick 0", "pick none 0"),
    ],
)
def test_a_typed_move_is_forgiven_its_case_and_spaces(state, typed, meant):
    state.apply(typed)
    assert history(state)[-1] == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (
            "give_away 1 sun P3",
            r"The rule: A gift costs a coin. Here it needs `rival == P2 or coins\[me\] > 0`, "
            r"but coins\[P1\] is 0 \(small.yaml:\d+\)",
        ),
        ("give_away 3 sun P2", "card is chosen from `hand.me.`, not 3 sun; it can be 1 sun, 1 moon"),
        ("give_away 1 sun P1", "rival is chosen from `others`, not P1"),
        ("take", "written `take CARD`, and can be: take 1, take 2"),
        ("taek 1", "Did you mean 'take'"),
        ("\x1b[2J", r"\\x1b"),
        ("", "is not a move"),
        (None, "is not a move"),
    ],
)
def test_a_refusal_says_why_and_leaves_the_state_untouched(state, typed, said):
    def all_of_it():
        return state.record(), state.decisions, legal(state), [state.view(seat) for seat in range(3)]

    before, twin = all_of_it(), state.copy()
    with pytest.raises(IllegalAction, match=said):
        state.apply(typed)
    assert all_of_it() == before
    for each in (state, twin):
        each.apply(each.legal_actions()[-1])
    assert (state.record(), state.view(0)) == (twin.record(), twin.view(0))


def test_a_refusal_gives_the_open_values_that_the_condition_read():
    with pytest.raises(IllegalAction, match="needs `hints < max_hints`, but hints is 8 and max_hints is 8"):
        load("hanabi").start(seed=1).apply("discard 1")


def test_an_action_of_another_load_or_from_a_pickle_is_known_by_its_text(state):
    action = pickle.loads(pickle.dumps(game(CARDS, TRADING).start().legal_actions()[2]))
    assert action in state.legal_actions()
    state.apply(action)
    assert state.decisions == 1


def test_a_finished_game_refuses_every_move():
    play(state := game(PASSING).start(), "pass", "pass", "pass")
    assert (state.actor, state.legal_actions()) == (None, [])
    with pytest.raises(IllegalAction, match="the game is over"):
        state.apply("pass")


DRAWING = """
setup:
  - shuffle: deck
  - {move: top(deck), to: row}
  - let: second = top(deck)
  - {move: second, to: row}
"""


def test_a_shuffled_deck_is_decided_only_as_its_pieces_leave_and_kinds_are_weighted_by_their_copies():
    state = game(CARDS, DRAWING, PASSING).start(chance="manual")
    assert (state.actor, state.chance_outcomes()[:2]) == (None, [("1 sun", 2), ("1 moon", 2)])
    state.apply_chance("1 sun")
    assert state.chance_outcomes()[:2] == [("1 sun", 1), ("1 moon", 2)]
    with pytest.raises(IllegalAction, match="not a possible outcome"):
        state.apply_chance("5 sun")
    state.apply_chance(state.chance_outcomes()[0])
    assert (state.actor, state.chance_outcomes(), state.evaluate("row")) == (0, [], ["1 sun", "1 sun"])


def test_a_deck_that_the_rules_read_in_place_is_decided_whole():
    state = game(CARDS, DRAWING + "  - set: n = first(deck).value\n", PASSING).start(seed=1)
    assert len(history(state)) == 16
    assert state.evaluate("n") == int(state.evaluate("first(deck)")[0])


def test_every_pair_of_cards_is_drawn_as_often_as_it_should_be():
    drawing = game(CARDS, DRAWING, PASSING)
    pairs = Counter(tuple(drawing.start(seed=seed).evaluate("row")) for seed in range(12_000))
    expected = {pair: 12_000 * (2 if pair[0] == pair[1] else 4) / 240 for pair in pairs}
    assert len(pairs) == 64
    assert sum((pairs[pair] - count) ** 2 / count for pair, count in expected.items()) < 110


def test_looking_at_an_undecided_deck_shows_what_will_be_drawn_and_decides_nothing():
    rules = (
        "phases:\n  only: {turns: clockwise, actions: [draw]}\nactions:\n  draw: {do: [{move: top(deck), to: row}]}\n"
    )
    state = game(CARDS, DRAWING, rules).start(seed=5)
    coming = state.evaluate("top(deck, 3)")
    assert len(history(state)) == 2
    play(state, "draw", "draw", "draw")
    assert state.evaluate("row")[2:] == coming


def test_each_move_lays_a_pile_and_swapped_pieces_keep_their_faces():
    state = game(
        CARDS,
        PASSING,
        """
        setup:
          - {move: "first(deck, 2)", to: heap}
          - {move: "first(deck, 3)", to: heap, face: down}
          - {move: top(deck), to: row}
          - {swap: top(row), with: top(heap)}
    """,
    ).start()
    assert state.evaluate("top_pile(heap)") == ["1 moon", "1 moon", "4 moon"]
    assert state.evaluate("[face(top(heap)), face(top(row))]") == ["up", "down"]


@pytest.mark.parametrize(
    ("step", "code", "place", "message"),
    [
        ("set: coins[me] -= 1", "out-of-range", "coins[me] -= 1", "'coins' must be from 0 to 9, not -1"),
        (
            "set: n = 1 + top(row).value",
            "none-value",
            "top(row).value",
            "`top(row)` is none here, so it has no 'value'",
        ),
        ("set: coins[who] = 1", "out-of-range", "who", "must be a Player, not none"),
        ("set: n = 2 + 5 // n", "division-by-zero", "5 // n", "divides by zero"),
        ("{while: n == 0, do: [{set: kept = 1}]}", "endless-loop", "n == 0", "repeats without a decision"),
        ("{ask: next(me), one_of: {never: {when: n > 0}}}", "stuck-player", "next(me)", "P2 has to act here"),
    ],
)
def test_a_fault_names_its_place_in_every_mode_and_leaves_the_state_dead(step, code, place, message):
    faulty = game(
        CARDS, f"phases:\n  only:\n    turns: clockwise\n    actions: [go]\nactions:\n  go:\n    do:\n      - {step}\n"
    )
    state = faulty.start()
    for run in (state.apply, state.apply, faulty.start(chance="manual").apply, lambda _: faulty.playouts(1)):
        with pytest.raises(SpecError) as raised:
            run("go")
        (problem,) = raised.value.diagnostics
        assert (problem.code, problem.span.text) == (code, place)
        assert message in problem.message


def test_a_loop_of_rolls_is_stopped_even_when_each_roll_is_a_pause():
    state = game(CARDS, PASSING, "setup:\n  - while: true\n    do: [{roll: who}]\n").start(chance="manual")
    with pytest.raises(SpecError, match="repeats without a decision"):
        for _ in range(200_000):
            state.apply_chance("P1")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"players": 6}, "Hanabi is for 2 to 5 players, not 6"),
        ({"variants": ["rainbwo"]}, "Did you mean 'rainbow'"),
        ({"options": {"max_hint": 3}}, "Did you mean 'max_hints'"),
        ({"options": {"max_hints": 99}}, "must be from 1 to 16, not 99"),
        ({"options": {"empty_hints": 1}}, "is true or false"),
    ],
)
def test_settings_that_a_spec_does_not_offer_are_refused(settings, said):
    with pytest.raises(ValueError, match=said):
        load("hanabi", **settings)


def test_a_sentence_picks_a_word_by_the_number_or_list_before_it():
    said = 'setup:\n  - for: k in 0..2\n    do:\n      - say: "{k} {die|dice}; {first(Suit, k)} {is|are} left"\n'
    texts = [entry["text"] for entry in game(CARDS, PASSING, said, "display: {labels: {dice: cup}}").start().log(0)]
    assert "1 die; sun is left" in texts and "2 dice; sun and moon are left" in texts


def test_a_sentence_picks_words_by_a_condition():
    said = 'setup:\n  - for: k in 0..1\n    do:\n      - say: "{k} is {if k == 0|nought|one}{if k > 0|, at last|}"\n'
    texts = [entry["text"] for entry in game(CARDS, PASSING, said).start().log(0)]
    assert "0 is nought" in texts and "1 is one, at last" in texts


def test_a_seed_may_be_a_numpy_integer():
    pig = load("pig")
    seed = pig.batch(1).reset(1).seeds[0]
    assert pig.start(seed).record() == pig.start(int(seed)).record()
    assert pig.playouts(3, seed) == pig.playouts(3, int(seed))


def test_a_graph_is_a_networkx_graph_of_the_loaded_game():
    import networkx

    sea = load("hansa").graphs["sea"]
    assert isinstance(sea, networkx.DiGraph)
    assert networkx.shortest_path(sea, "lubeck", "danzig") == ["lubeck", "aalborg", "copenhagen", "danzig"]


@pytest.mark.parametrize(
    ("purse", "said"),
    [
        ("n + sum(card.value for card in row)", ", but 2 * price is 18 and purse is 4 ("),
        ("n + len(hand[next(me)])", ", but 2 * price is 18 and purse is 0 ("),
        ("n + sum(card.value for card in hand[next(me)])", ", but 2 * price is 18 and n is 0 ("),
    ],
)
def test_a_refusal_gives_the_sides_of_its_condition_unless_they_are_secret(purse, said):
    rules = f"""
    terms:
      purse: {purse}
    setup:
      - move: top(deck)
        to: row
    phases:
      only: {{turns: clockwise, turns_each: 1, actions: [buy]}}
    actions:
      buy: {{choose: {{price: 0..9}}, when: 2 * price <= purse}}
    """
    with pytest.raises(IllegalAction) as refusal:
        game(CARDS, rules).start(seed=1).apply("buy 9")
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("hint_colour P2 pink", "`hint_colour PARTNER COLOUR`, and 'pink' is no COLOUR. That can be: "),
        ("hint_value P2", "and VALUE is missing. That can be: "),
        ("hint_value bob 1", "and 'bob' is no PARTNER. That can be: P2"),
    ],
)
def test_of_several_choices_the_one_that_is_misspelt_or_missing_is_named(move, said):
    with pytest.raises(IllegalAction) as refusal:
        load("hanabi", players=2).start(seed=1).apply(move)
    assert said in str(refusal.value)
