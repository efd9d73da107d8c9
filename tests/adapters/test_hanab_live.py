import json

import pytest

from interpreter import load
from interpreter.cli import rules

DECK = [{"suitIndex": suit, "rank": rank} for suit in range(5) for rank in (1, 1, 1, 2, 2, 3, 3, 4, 4, 5)]
# P1 holds red 1, 1, 1, 2, 2 (cards 0 to 4) and P2 red 3, 3, 4, 4, 5; the yellow 1s are drawn next.
ACTIONS = [(0, 1, 0), (2, 0, 0), (0, 4, 0), (1, 7, 0), (3, 1, 3), (0, 6, 0), (0, 10, 0)]


def export(actions=ACTIONS, **changes):
    moves = [dict(zip(("type", "target", "value"), action, strict=False)) for action in actions]
    return {"players": ["Ann", "Bo"], "deck": DECK, "actions": moves} | changes


@pytest.fixture
def replay(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            rules(["replay", *map(str, arguments), "--json"])
        return stop.value.code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.fixture
def result(replay, tmp_path):
    def run(game, *more):
        (tmp_path / "game.json").write_text(json.dumps(game, indent=1))
        status, [line] = replay(tmp_path / "game.json", *more)
        assert status == ("error" in line)
        return line

    return run


def test_every_real_game_gives_its_result_or_is_refused_at_its_illegal_move(replay, shared):
    folder = shared / "hanabi-games"
    expected = json.loads((folder / "expected.json").read_text())
    status, lines = replay(*(folder / name for name in expected))
    assert (status, len(lines)) == (1, 287)
    for (name, wanted), line in zip(expected.items(), lines, strict=True):
        if "illegal_move" in wanted:
            rule = "hints < max_hints" if "discard" in wanted["reason"] else "partner is chosen from `others`"
            assert line["move"] == wanted["illegal_move"] and rule in line["error"], name
        else:
            found = line | line["variables"] | {"score": line["scores"][0]}
            assert all(found[key] == value for key, value in wanted.items() if key != "variant"), name


def test_a_card_is_followed_from_the_deck_through_the_hand(result):
    line = result(export(notes=[[], []], id=7, seed="p2v0s1"))
    assert (line["scores"], line["variables"], line["decisions"]) == ([4, 4], {"hints": 7, "storms": 0}, 7)
    assert (line["over"], line["seed"]) == (False, None)


def test_a_game_that_was_stopped_from_outside_stands_as_it_was(result):
    assert result(export([*ACTIONS, (4, 0, 4)]))["decisions"] == 7
    assert "had been stopped" in result(export([(5, 0, 0), *ACTIONS]))["error"]


def test_empty_clues_is_honoured(result):
    assert "error" in result(export([(2, 1, 3)]))
    assert result(export([(2, 1, 3)], options={"emptyClues": True}))["variables"]["hints"] == 7


def test_options_that_are_off_or_change_nothing_are_accepted(result):
    options = {
        "timed": True,
        "timeBase": 60,
        "timePerTurn": 9,
        "cardCycle": True,
        "speedrun": False,
        "startingPlayer": 0,
    }
    assert result(export(options=options))["scores"] == [4, 4]


@pytest.mark.parametrize("option", ["allOrNothing", "speedrun", "detrimentalCharacters", "newIdea"])
def test_an_option_that_changes_the_rules_is_refused_by_name(result, option):
    assert f"'{option}' is not supported" in result(export(options={option: 1}))["error"]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (export(options={"variant": "Pink (5 Suits)"}), '"Pink (5 Suits)" is not supported'),
        (export(options={"variantName": "6 Suits"}), "lacks 10 of the game's cards: multi 1"),
        (export(options=[]), "'options' must be an object"),
        (export(characters=[{"name": "Fuming"}]), "detrimentalCharacters"),
        (export(players=list("abcdefg")), "players, not 7"),
        (export(options={"variantId": 16}), "the variant 16 is not supported"),
        (export(options={"startingPlayer": 2}), "'startingPlayer' must be a whole number from 0 to 1"),
        (export() | {"actions": [{"type": "pass"}]}, "one of clue, play"),
        (export() | {"actions": [{"type": "clue", "target": 1}]}, "lacks 'clue'"),
        (export() | {"actions": [{"type": "clue", "target": 1, "clue": {"type": []}}]}, '"color" or "rank"'),
        (export(deck=[DECK[9], *DECK[1:]]), "a red 5 too many"),
        (export(deck=[{"suitIndex": -1, "rank": 1}]), "'suitIndex' must be a whole number from 0 to 4"),
        (export(deck=None), "'deck' must be a list"),
        ({"deck": DECK, "players": []}, "lacks 'actions'"),
        (export([(0, 5, 0)]), "move 1: P1: card 5 (red 3) is not in their hand, but in hand[P2]"),
        (export([(0, 30, 0)]), "but in the deck"),
        (export([(0, -1, 0)]), "no card -1"),
        (export([(0, True, 0)]), "'target' must be a whole number"),
        (export([(2, -1, 0)]), "no seat -1"),
        (export([(2, 1, -5)]), "no suit -5"),
        (export([(3, 1, -3)]), "not allowed"),
        (export([(3, 1)]), "lacks 'value'"),
        (export([(9, 1, 1)]), "'type' must be"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_spoilt_export_is_refused_with_the_reason(result, game, message):
    assert message in result(game)["error"]


def test_the_rules_are_the_specs_own(result, tmp_path):
    (tmp_path / "kind.yaml").write_text(
        "extends: hanabi\nactions:\n  discard:\n    when: null\n    do: [{move: card, to: discards}]\n"
    )
    assert "hints < max_hints" in result(export([(1, 0, 0)]))["error"]
    assert result(export([(1, 0, 0)]), "--spec", tmp_path / "kind.yaml")["decisions"] == 1
    assert f"not of {load('pig').name}" in result(export(), "--spec", "pig")["error"]


HINT_SHAPES = [
    lambda sort, seat, value: {"type": "clue", "target": seat, "clue": {"type": sort, "value": value}},
    lambda sort, seat, value: {"type": "clue", "receiverIndex": seat, "clue": {"type": sort, sort: value}},
    lambda sort, seat, value: {"type": f"{sort}Clue", "target": seat, sort.replace("color", "colorIndex"): value},
]


@pytest.mark.parametrize("hint", HINT_SHAPES)
@pytest.mark.parametrize("options", [{"variantId": 0}, {"variantName": "No Variant", "timeBaseSeconds": 60}])
def test_an_export_with_named_actions_replays_as_its_numbered_twin(result, hint, options):
    actions = [
        {"type": ["play", "discard"][sort], "order": target}
        if sort < 2
        else hint(["color", "rank"][sort - 2], target, n)
        for sort, target, n in ACTIONS
    ]
    assert result({"playerNames": ["Ann", "Bo"], "deck": DECK, "actions": actions, "options": options}) == result(
        export()
    )


def test_the_sites_variants_that_are_house_rules_here_are_judged_by_them(result):
    hint, discard = {"type": 3, "target": 1, "value": DECK[5]["rank"]}, {"type": 1, "target": 5}
    again = [{"type": 3, "target": 1, "value": DECK[6]["rank"]}, {"type": 1, "target": 6}]
    game = export() | {"actions": [hint, discard, *again, {"type": 1, "target": 0}]}
    assert "error" in result(game)  # all eight hints are back
    assert "error" not in result(game | {"options": {"variant": "Clue Starved (5 Suits)"}})
    game = export(deck=DECK[::-1]) | {"actions": [{"type": 3, "target": 1, "value": DECK[-6]["rank"]}]}
    assert "error" not in result(game)
    assert "error" in result(game | {"options": {"variantId": 70}})


def test_a_variant_may_be_given_by_its_id(result):
    deck = [*DECK, *({**card, "suitIndex": 5} for card in DECK[:10])]
    assert [result(export(deck=deck, options={"variantId": id}))["variants"] for id in (1, 3)] == [
        ["sixth_colour"],
        ["rainbow"],
    ]


@pytest.mark.parametrize(
    ("players", "options", "hand"),
    [(6, {}, 3), (2, {"oneExtraCard": True}, 6), (4, {"oneLessCard": True}, 3), (6, {"oneExtraCard": True}, 4)],
)
def test_hands_are_of_the_sites_size(result, players, options, hand):
    table = {"players": list("abcdef"[:players]), "options": options}
    assert result(export([(0, 0), (0, hand)], **table))["decisions"] == 2
    assert "but in hand[P2]" in result(export([(0, hand)], **table))["error"]


def test_another_seat_may_start(replay, tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(export([(3, 0, 1), (0, 0)], options={"startingPlayer": 1})))
    (tmp_path / "b.json").write_text(json.dumps(export([(0, 0)])))
    status, lines = replay(tmp_path)
    assert (status, [line["scores"] for line in lines]) == (0, [[1, 1], [1, 1]])


def test_deck_plays_is_refused_only_where_it_is_used(result):
    assert result(export(options={"deckPlays": True}))["scores"] == [4, 4]
    # P1 hints at P2's red 5 and P2 discards, until one card is left in the deck.
    drained = [action for card in (5, *range(10, 48)) for action in ((3, 1, 5), (1, card))]
    assert "'deckPlays' is not supported" in result(export([*drained, (0, 49)], options={"deckPlays": True}))["error"]
    assert "but in the deck" in result(export([*drained, (0, 49)]))["error"]


@pytest.mark.parametrize(
    ("last", "how"),
    [
        ({"type": 4, "target": 1, "value": 4}, "by a player"),
        ({"type": 5, "target": -1, "value": 10}, "by a vote"),
        ({"type": "gameOver", "endCondition": "timeout"}, "when a player ran out of time"),
    ],
)
def test_it_is_said_how_a_game_was_stopped(result, tmp_path, capsys, last, how):
    assert result(export())["stopped"] is None
    assert result(export() | {"actions": [last]})["stopped"] == how
    for copies in (1, 2):
        with pytest.raises(SystemExit):
            rules(["replay", *[str(tmp_path / "game.json")] * copies])
        assert how in " ".join(capsys.readouterr().out.split())


def test_a_game_that_came_to_its_own_end_was_not_stopped(result):
    line = result(export([(0, 3), (0, 5), (0, 4), (4, 0, 2)]))
    assert (line["over"], line["stopped"]) == (True, None)


def test_a_link_is_answered_with_the_way_to_its_json(replay, tmp_path):
    (tmp_path / "link.txt").write_text("https://hanab.live/shared-replay-json/215abc,00aaab,0\n")
    status, lines = replay(tmp_path / "link.txt", "https://hanab.live/replay/123#4")
    assert status == 1 and all("this is a link" in line["error"] for line in lines)
    assert "/copy" in lines[0]["error"] and "hanab.live/export/123 " in lines[1]["error"]
