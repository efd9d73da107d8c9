"""What a person is shown: the display's figures, and nothing of what they must remember."""

import json
from random import Random

import pytest

from interpreter.agents.deciding import AgentError, decide
from interpreter.agents.hints import hinter
from interpreter.agents.names import default_agent, make_agent
from interpreter.engine import Rules
from interpreter.knowledge import ALL, views
from interpreter.knowledge.display.showing import Showing
from interpreter.knowledge.journal import journal_of
from interpreter.playtest.display import display_warnings
from interpreter.spec import parse_spec, read_spec

CLAN = Rules(read_spec("biberclan"), 2, ["biberbande"])
HANSA = Rules(read_spec("hansa"), 2)
NO_NOTES = Rules(parse_spec("extends: hanabi\ndisplay: {places: {hand: {recalled: false}}}"), 2)
FOUNDING = "found riga, found riga, found reval, found reval, found danzig, found kalmar"


def scripted(game, script):
    state = game.start(chance="manual")
    for text in script.split(", "):
        (state.apply_chance if state.chance_outcomes() else state.apply)(text)
    return state


def shown(state, seat, aid=False):
    showing = Showing(state, seat, aid)
    everything = [showing.view(), showing.log(), showing.moves(), showing.extras()]
    if seat == state.actor:
        everything.append(str(decide(make_agent(hinter(showing), state.game), showing.state, 0)))
    return json.dumps(everything)


def story(state, seat):
    return [event["text"] for event in Showing(state, seat, False).log() if event["text"]]


@pytest.mark.parametrize("seat", [0, 1, None])
def test_games_that_differ_only_in_a_forgotten_card_look_the_same(seat):
    rest = "number 4, place P2 left down, number 5, place P1 middle down, number 6, place P2 middle up, number 3"
    script = f"place P2 right up, turn_over, turn_over P2 right, {rest}"
    low, high = (scripted(CLAN, f"number {value}, {script}") for value in (0, 9))
    assert shown(low, seat) == shown(high, seat)
    assert shown(low, seat, aid=True) != shown(high, seat, aid=True)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_games_that_differ_only_in_what_was_sold_look_the_same(seat):
    def after_selling(first, second):
        deal = ["green 1"] * 4 + ["green 2"] * 5 + [first, second] + ["green 3"] * 3
        buying = f"sail danzig, buy {first}, sail reval, sail riga, sail danzig, end_turn"
        later = f"decline, end_turn, decline, buy {second}, end_turn, decline, end_turn, decline, sell, end_turn"
        return scripted(HANSA, ", ".join([*deal, FOUNDING, buying, later, "decline, end_turn, decline"]))

    cheap, dear = after_selling("red 1", "red 2"), after_selling("yellow 3", "yellow 2")
    assert shown(cheap, seat) == shown(dear, seat)
    assert Showing(cheap, seat, False).view()["scores"][0]["parts"]["sold"] is None
    assert Showing(cheap, seat, True).view()["scores"][0]["parts"]["sold"] == 5


def test_a_peek_is_on_the_table_and_in_the_log_until_the_next_move():
    state = scripted(CLAN, "number 7, place P1 left down, peek, peek P1 left, number 1")
    assert Showing(state, 1, False).view()["memory"]["pieces"]["castle[P1, left]"][0]["kind"] == "number 7"
    assert "P2 peeks at a 7 on P1's left space" in story(state, 1)
    state.apply("place P2 left down")
    state.apply_chance("number 2")
    assert not [name for name in Showing(state, 1, False).view()["memory"]["pieces"] if name.startswith("castle")]
    assert "P2 peeks at a card on P1's left space" in story(state, 1)


def test_a_bystander_is_not_told_which_forgotten_card_is_stolen():
    state = scripted(CLAN, "number 7, place P1 left down, number 1, steal P1 left down")
    assert "P2 steals a card from P1's left space, and puts a card there face down" in story(state, 0)
    assert Showing(state, 0, False).view()["memory"]["pieces"]["hand[P2]"][0]["kind"] is None
    assert views.view(state, 0)["memory"]["pieces"]["hand[P2]"][0]["kind"] == "number 7"


@pytest.mark.parametrize("game", [CLAN, HANSA, NO_NOTES], ids=str)
def test_forgetting_never_excludes_the_truth_and_changes_nothing_for_programs(game):
    state, untouched, rng = game.start(3), game.start(3), Random(3)
    bot = make_agent(default_agent(game), game)
    while not state.over and state.decisions < 120:
        seat = rng.choice([state.actor, state.actor, 1 - state.actor, None])
        showing, truth = Showing(state, seat, False), views.view(state, ALL)
        view = showing.view()
        shown(state, seat)
        assert view["zones"] == views.view(state, seat)["zones"]
        tracker = journal_of(showing.state).tracker(seat)
        deduced = tracker.deduce().masks
        kinds = {kind.text: kind.index for kind in game.model.kinds}
        for slot, place in game.model.slots.items():
            if place.family.ordered and place.family.name not in ("deck", "supply"):
                masks = deduced.get(slot) or tracker.masks(slot)
                for mask, piece in zip(masks, truth["zones"][place.name], strict=True):
                    assert mask >> kinds[piece["kind"]] & 1
        for guess, score in zip(view["scores"], state.scores, strict=True):
            assert guess["total"] in (None, score)
        action = decide(bot, state, 0) if rng.random() < 0.7 else rng.choice(state.legal_actions())
        state.apply(action)
        untouched.apply(action)
    assert (views.view(state, 0), views.log(state, 0)) == (views.view(untouched, 0), views.log(untouched, 0))


def test_a_hint_in_hanabi_stays_marked_unless_the_spec_says_otherwise():
    for game, marked in ((Rules(read_spec("hanabi"), 2), True), (NO_NOTES, False)):
        state = game.start(3)
        state.apply("hint_value P2 1")
        assert "hand[P2]" in Showing(state, 1, False).view()["memory"]["pieces"]
        state.apply("discard 5")
        assert ("hand[P2]" in Showing(state, 1, False).view()["memory"]["pieces"]) == marked


def test_all_is_told_again_when_the_game_is_over():
    state, rng = CLAN.start(1), Random(1)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
    assert Showing(state, 0, False).log() == views.log(state, 0)


def test_a_search_gives_no_hint_once_there_is_something_to_remember():
    game = Rules(parse_spec("extends: biberclan\nstrategies: null"), 2)
    state = scripted(game, "number 7, place P1 left down, number 1, place P2 left up, number 2")
    assert hinter(Showing(state, 0, True)) == hinter(Showing(state, 1, False)) == "search"
    assert hinter(Showing(state, 0, False)) == "learned"
    with pytest.raises(AgentError, match="hint learned"):
        hinter(Showing(state, 0, False), asked="search")


@pytest.mark.parametrize(("players", "stacks"), [(2, [8, 8, 8, 7, 7]), (3, [11, 10, 10, 10, 10]), (4, [13] * 4 + [12])])
def test_hansas_stacks_are_used_up_in_turn_and_the_last_begins_the_last_round(players, stacks):
    game = Rules(read_spec("hansa"), players)
    state, bot = game.start(1), make_agent("merchant", game)
    assert Showing(state, None, True).extras()["stacks"] == {"supply": stacks}
    while not state.over:
        state.apply(decide(bot, state, 0))
        extras = Showing(state, ALL, True).extras()
        now = extras["stacks"]["supply"]
        begun = [size for size, full in zip(now, stacks, strict=True) if size != full]
        assert sum(now) == state.evaluate("len(supply)") and now[len(begun) :] == stacks[len(begun) :]
        assert not any(begun[:-1]) and (len(begun) == 5) == state.evaluate("last_round")
        assert extras["readouts"] == {"markers_before_the_last_round": sum(now[:4])}
    assert (extras["slots"]["market[tonsberg]"], extras["slots"]["market[riga]"]) == (2, 1)


@pytest.mark.parametrize(
    ("display", "message"),
    [
        ("readouts:\n    x: top(supply).barrels", "reads 'supply'"),
        ("readouts:\n    x: len(marker for marker in sold[P1] if marker.barrels == 3)", "reads 'sold'"),
        ("readouts:\n    x: score[P1]", "reads 'score'"),
        ("readouts:\n    x: talers[me]", "no `me`"),
        ("readouts:\n    x: ship", "must give a number"),
        ("readouts:\n    x: len(suply)", "suply"),
        ("places:\n    spent: {stacks: '3'}", "a list of numbers"),
        ("places:\n    market: {slots: [1, 2]}", "has 9 places"),
        ("places:\n    talers: {recalled: false}", "is not a zone"),
    ],
)
def test_a_faulty_figure_is_a_warning_and_is_not_shown(display, message):
    game = Rules(parse_spec(f"extends: hansa\ndisplay:\n  {display}\n"), 4)
    [warning] = display_warnings(game)
    assert message in warning.message and (warning.severity, warning.span.line) == ("warning", 4)
    assert "x" not in Showing(game.start(1), 0, False).extras()["readouts"]


def test_the_first_player_is_whoever_had_the_first_turn_of_the_round():
    state, rng, firsts = CLAN.start(2), Random(2), {}
    while state.round < 3:
        firsts.setdefault(state.round, set()).add(Showing(state, None, True).extras()["first"])
        state.apply(rng.choice(state.legal_actions()))
    assert firsts == {1: {0}, 2: {1}}
