"""Each spec agrees with a plain Python model of its rulebook, in random games and in games steered to rare rules."""

import pytest

from interpreter import load
from tests.games.lockstep import Steering, play_in_lockstep
from tests.games.models.abluxxen import Abluxxen
from tests.games.models.biberclan import BiberClan
from tests.games.models.hansa import Hansa

RANDOM = Steering()


def rare_rules_reached(spec, model, players, variant, options, steerings, games):
    game = load(spec, players=players, variants=[variant] if variant else [], options=options)
    settings = options | ({variant: True} if variant else {})
    seen = set()
    for steering in steerings:
        for seed in range(games):
            seen |= play_in_lockstep(game, model(players, **settings), steering, seed)
    return seen


def sets_of(size):
    """Players who all lay out sets of one size snatch often, and giving those up drains the deck."""
    return Steering(
        verbs={"take_back": 0.01},
        move=lambda seat, move: 1000 if move[0] == "play" and move[2] + move[3] == size else 1,
    )


# Once the low cards are dealt, the high ones reach the shadow hand all together.
THIRTEENS_FOR_THE_SHADOW = Steering(card=lambda card: 1 if card >= 13 else 1000 if card <= 4 else 0.01)


@pytest.mark.parametrize(
    ("players", "variant", "rounds"),
    [(2, None, 1), (3, None, 4), (4, None, 1), (5, None, 1), (2, "duel", 1), (2, "duel", 3)],
)
def test_abluxxen_agrees_with_its_model(players, variant, rounds):
    steerings = [RANDOM, sets_of(1), sets_of(2)] + ([THIRTEENS_FOR_THE_SHADOW] if variant else [])
    seen = rare_rules_reached("abluxxen", Abluxxen, players, variant, {"rounds": rounds}, steerings, 12 // rounds)
    assert seen >= {"a hand is played out", "a joker is snatched"}
    if players > 2:
        assert seen >= {"two victims in a turn", "the cards run out"}
    if players == 5:
        assert seen >= {"jokers beat 13s", "the cards run out in the middle of a draw"}
    if variant:
        assert seen >= {"a pair is drawn", "a shadow card leaves the game", "the shadow hand stays short"}


BUILDERS = Steering(verbs={"buy": 20, "build": 20, "sail": 5, "sell": 0.1})
HOARDERS = Steering(verbs={"buy": 50, "sell": 3, "sail": 10, "build": 0.02, "replenish": 0.001})


@pytest.mark.parametrize(
    ("players", "variant", "options"),
    [(players, variant, {}) for players in (2, 3, 4) for variant in (None, "board_game")]
    + [(3, None, {"selling_costs_booth": True})],
)
def test_hansa_agrees_with_its_model(players, variant, options):
    seen = rare_rules_reached(
        "hansa", Hansa, players, variant, options, [RANDOM, BUILDERS, HOARDERS], 4 if players > 2 else 8
    )
    assert seen >= {
        "replenishing is forced",
        "a marker is given up",
        "a penniless majority holder buys",
        "the last booth is built short",
        "no booth is left to build",
        "a rival loses the cheaper marker",
        "several colours are sold",
    }
    if players == 2:
        assert "the supply runs out" in seen
    if variant:
        assert "one colour is kept back" in seen


DAWDLERS = Steering(verbs={"replace": 1000})
COLLECTORS = Steering(
    move=lambda seat, move: 1000 if move[:2] == ("place", "P1") else 1,
    card=lambda card: 100 if card == 0 else 1,
)


@pytest.mark.parametrize("variant", [None, "biberbande"])
@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
def test_biberclan_agrees_with_its_model(players, variant):
    seen = rare_rules_reached("biberclan", BiberClan, players, variant, {}, [RANDOM, COLLECTORS], 8)
    seen |= rare_rules_reached("biberclan", BiberClan, players, variant, {"rounds": 2}, [DAWDLERS], 1)
    specials = ["clear", "turn_over"] + (["exchange", "peek"] if variant else [])
    assert seen >= {f"{special} {fate}" for special in specials for fate in ("is carried out", "lapses")}
    assert seen >= {"3 alike", "4 alike", "5 alike", "a second castle is completed"}
    assert seen >= {"the discards are reshuffled", "the last reshuffle is used up"}


def twins(players):
    """Each player builds their own castle, and draws only the number of their seat."""
    wanted = [0]

    def move(seat, move):
        wanted[0] = (seat + 1) % players
        return 1e9 if move[:2] == ("place", f"P{seat + 1}") else 1

    return Steering(move=move, card=lambda card: 1e9 if card == wanted[0] else 1)


def test_biberclan_agrees_with_its_model_on_rival_castles_of_five_alike():
    assert "two castles of five alike" in rare_rules_reached("biberclan", BiberClan, 3, None, {}, [twins(3)], 2)


def test_a_spec_that_differs_from_its_model_is_caught():
    game = load("hansa", players=2, options={"selling_costs_booth": False})
    with pytest.raises(AssertionError):
        play_in_lockstep(game, Hansa(2, selling_costs_booth=True), HOARDERS, seed=1)
