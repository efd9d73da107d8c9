from collections import Counter
from fractions import Fraction
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from interpreter import IllegalAction, SpecError, load
from interpreter.engine import Machine
from interpreter.knowledge.resampling import dealing, proposals, repair, replay, setup_inference
from tests import small_games
from tests.knowledge.checks import check_knowledge, check_resample, check_twin


def possible(state, seat, key, secret_moves=False):
    """By listing every history that gives the seat the same log: the chance of each value of `key`."""
    log, found = state.log(seat), Counter()

    def explore(other, chance):
        seen = other.log(seat)
        if seen != log[: len(seen)]:
            return
        if len(other._machine.history) == len(state._machine.history):
            found[key(other)] += chance * (seen == log and other.actor == state.actor)
            return
        odds = Counter(other._machine.odds or ())
        options = {~code: Fraction(n, odds.total()) for code, n in odds.items()} or dict.fromkeys(
            other._machine.offer, 1
        )
        known = state._machine.history[len(other._machine.history)]
        for step, share in options.items() if odds or secret_moves else [(known, 1)]:
            onward = other.copy()
            try:
                onward._machine.step(step)
            except IllegalAction:
                continue
            explore(onward, chance * share)

    explore(state.game.start(chance="manual"), 1)
    return {value: chance / found.total() for value, chance in found.items() if chance}


def assert_fits(counts, chances):
    """Pearson's test, at about one false alarm in 10,000 seeds."""
    assert set(counts) == set(chances)
    total, freedom = counts.total(), len(chances) - 1
    chi_squared = sum((counts[value] - total * chance) ** 2 / (total * chance) for value, chance in chances.items())
    assert freedom > 0
    assert chi_squared < freedom + 4 * (2 * freedom) ** 0.5 + 9


TRICKS = (
    "1 clubs, 1 spades, 2 spades, 2 clubs, 3 clubs, 1 diamonds, 2 diamonds, 1 hearts, 2 hearts, 3 diamonds, 3 spades,"
    "3 hearts, play 1 clubs, play 2 clubs, play 2 diamonds"
)


@pytest.mark.parametrize(
    ("rules", "steps", "hidden"),
    [
        (("clues",), "red 1, blue 2, blue 1, blue 3, wait, name_value 3", "hand[P1]"),
        (("clues",), "red 1, blue 2, blue 1, blue 3, wait, name_colour red", "hand[P1]"),
        (
            ("clues",),
            "red 1, blue 2, blue 1, red 3, wait, put_back 2, red 2, put_back 1, red 1, name_colour red",
            "hand[P1]",
        ),
        (("leduc_poker",), "jack spades, king hearts, raise, call, queen spades", "hand[P2]"),
        (("goofspiel", 3), "4, bid 2, bid 3", None),
    ],
    ids=["copies", "two masks", "unknown cards reshuffled", "a board card", "sealed bids"],
)
def test_resamples_reach_every_possible_deal_at_its_frequency(game, play, rules, steps, hidden):
    def key(state):
        return str(state.evaluate(hidden) if hidden else state._machine.history)

    state, rng = play(game(*rules), steps), Random(1)
    assert_fits(Counter(key(state.resample(0, rng)) for _ in range(700)), possible(state, 0, key, not hidden))


@pytest.mark.parametrize("variants", [(), ("spoken",)])
def test_a_void_is_respected_fairly_whether_or_not_the_spec_tells_it(game, play, variants):
    state, rng = play(game("tricks", 4, *variants, ranks=3), TRICKS), Random(1)
    unseen = [card for seat in ("P2", "P3", "P4") for card in state.evaluate(f"hand[{seat}]")]
    deals = [order for order in permutations(unseen) if "3 clubs" not in order[2:4]]  # P3 did not follow suit
    chances = {hand: n / len(deals) for hand, n in Counter(frozenset(order[:2]) for order in deals).items()}
    assert_fits(Counter(frozenset(state.resample(0, rng).evaluate("hand[P2]")) for _ in range(700)), chances)


def test_a_hand_with_two_copies_of_the_card_that_was_played_is_no_likelier_for_that():
    state = small_games.game(
        """
        components:
          pieces: {Card: {attributes: {value: 1..3}, box: {all: {copies: 2}}, starts_in: deck}}
          zones:
            deck: {holds: Card, seen_by: nobody}
            hand: {holds: Card, seen_by: nobody, ordered: false}
            table: {holds: Card}
        setup: [shuffle: deck, {move: "top(deck, 3)", to: hand}]
        phases: {only: {turns: clockwise, actions: [play]}}
        actions:
          play: {choose: {value: 1..3}, do: [{move: first(card for card in hand if card.value == value), to: table}]}
        """,
        players=2,
    ).start(chance="manual")
    for outcome in "123":
        state.apply_chance(outcome)
    state.apply("play 1")

    def key(state):
        return str(state.evaluate("hand"))

    rng = Random(1)
    assert_fits(Counter(key(state.resample(0, rng)) for _ in range(700)), possible(state, 0, key))


@pytest.mark.parametrize("small", [0, proposals.SMALL], ids=["by linking", "by rejection"])
def test_a_hand_drawn_across_a_reshuffle_is_dealt_fairly(game, play, monkeypatch, small):
    def key(state):
        return str(state.evaluate("hand[P1]"))

    monkeypatch.setattr(proposals, "SMALL", small)
    steps = "4, 2, 3, 1, 2, 3, play 4, buy 1, 1, 2, 3, play 1, pass, 4, 1, 2, play 1"  # P1 must have held that 1
    state, rng = play(game("recycling", 2, hand_size=3, values=4), steps), Random(1)
    assert_fits(Counter(key(state.resample(1, rng)) for _ in range(300)), possible(state, 1, key))


@pytest.mark.parametrize(
    ("variants", "steps"),
    [
        ((), "3, 4, 1, 2, vote 0, vote 1, vote 1, vote 0, act help, act spoil, act help, spoil, help, help"),
        (("tallied",), "1, 2, 3, 4, vote 0, vote 1, vote 1, vote 0"),
        (("waking",), "4, 1, 2, 3"),
        (("ranked",), "1, 3, 2, 4"),
    ],
    ids=["a spoiled mission", "a tally", "roles woken", "roles in order"],
)
def test_roles_and_unseen_choices_come_up_at_their_frequencies(game, play, variants, steps):
    def key(state):
        history = state._machine.history
        return tuple(history[:4]), tuple(entry for entry in history if entry >= 0)

    state, rng = play(game("plotting", 4, *variants), steps), Random(1)
    assert_fits(Counter(key(state.resample(0, rng)) for _ in range(400)), possible(state, 0, key, secret_moves=True))


@pytest.mark.parametrize(
    ("variant", "listed"), [("waking", 5), ("waking", 0), ("ranked", 5), ("ranked", 0), ("spaced", 5)], ids=str
)
def test_what_is_inferred_from_a_set_up_excludes_no_deal_that_fits(game, play, monkeypatch, variant, listed):
    monkeypatch.setattr(setup_inference, "MOST_LISTED", listed)
    roles, rng = (1, 2, 3, 5, 4), Random(1)

    def dealt(order):
        return play(game("plotting", 5, variant), ",".join(map(str, order)))

    state = dealt(roles)
    fitting = [other for other in map(dealt, permutations(roles)) if other.log(None) == state.log(None)]
    chances = {tuple(other._machine.history): 1 / len(fitting) for other in fitting}
    assert_fits(Counter(tuple(state.resample(None, rng)._machine.history) for _ in range(300)), chances)


@pytest.mark.parametrize(
    ("rules", "options", "decisions"),
    [
        (("plotting", 7), {}, 40),
        (("plotting", 7, "tallied"), {}, 40),
        (("plotting", 8, "waking"), {}, 40),
        (("plotting", 6), {"most_votes": 50}, 36),
        (("plotting", 6, "sealed"), {"most_votes": 50}, 20),
        (("recycling", 3), {}, 80),
        (("recycling", 3, "face_down"), {}, 80),
    ],
    ids=str,
)
def test_hidden_roles_and_deck_builders_take_few_replays_and_leak_nothing(game, monkeypatch, rules, options, decisions):
    state, rng = game(*rules, **options).start(seed=1), Random(1)
    while state.decisions < decisions:
        state.apply(rng.choice(state.legal_actions()))
    steps, step = [], Machine.step
    state.log(0)
    with monkeypatch.context() as patched:
        patched.setattr(Machine, "step", lambda machine, entry: steps.append(entry) or step(machine, entry))
        others = [state.resample(0, rng) for _ in range(10)]
    assert len(steps) <= 10 * len(others) * len(state._machine.history)
    assert len({other.record() for other in others}) > 1
    check_resample(state, 0, rng)
    # The twin has nothing cached, so this also shows that a resample does not depend on those before it.
    assert any(check_twin(state, 0, rng) for _ in range(5))


def test_secret_dice_are_rolled_again(game, play):
    state, rng = play(game("secret_dice", 2, dice=2, sides=3), "1, 2, 3, 3, bid 1 2"), Random(1)

    def key(state):
        return str(state.evaluate("cup(P2)"))

    assert_fits(Counter(key(state.resample(0, rng)) for _ in range(400)), possible(state, 0, key))


@pytest.mark.parametrize("tries", [0, dealing.TRIES], ids=["by counting", "by trial"])
def test_deals_that_only_a_rotation_connects_are_equally_likely(monkeypatch, tries):
    monkeypatch.setattr(dealing, "TRIES", tries)
    kinds, masks, rng = [0, 0, 1, 2, 3], [0b0011, 0b0110, 0b0101, 0b1111, 0b1111], Random(1)
    deals = Counter(deal for deal in permutations(kinds) if all(m >> k & 1 for m, k in zip(masks, deal, strict=True)))
    chances = {deal: n / deals.total() for deal, n in deals.items()}
    assert_fits(Counter(tuple(dealing.deal(kinds, masks, rng)) for _ in range(2000)), chances)
    assert dealing.deal([0, 1, 2], [0b011] * 3, rng) is None


def test_future_chance_is_fresh_even_when_nothing_is_hidden(game):
    state, rng, futures = game("pig").start(seed=1), Random(1), set()
    for _ in range(40):
        other = state.resample(0, rng)
        other.apply("roll")
        futures.add(other._machine.history[-1])
    assert len(futures) == 6


def test_a_game_with_manual_chance_resamples_to_one_with_manual_chance(game, play):
    other = play(game("clues"), "red 1, blue 2, blue 1").resample(0, Random(1))
    assert other.seed is None
    assert other.chance_outcomes()


@pytest.mark.parametrize(
    ("rules", "games", "every"),
    [
        (("smuggling", 2), 6, 6),
        (("smuggling", 3), 3, 10),
        (("secret_dice", 3), 2, 3),
        (("tricks", 4), 2, 5),
        (("matching", 3), 4, 5),
        (("fishing", 3), 1, 10),
        (("fishing", 4, "spoken"), 2, 5),
    ],
    ids=str,
)
def test_rules_that_give_things_away_untold_are_still_resampled_and_leak_nothing(game, rules, games, every):
    rules, twins = game(*rules), 0
    for seed in range(games):
        state, rng = rules.start(seed=seed), Random(seed)
        while not state.over:
            state.apply(rng.choice(state.legal_actions()))
            for seat in (*range(rules.players), None):
                check_knowledge(state, seat)
            if state.decisions % every == 0:
                check_resample(state, seat := rng.randrange(rules.players), rng)
                twins += state.decisions % (3 * every) == every and check_twin(state, seat, rng)
    assert twins


@pytest.fixture
def replays(monkeypatch):
    """The proposals that have been played."""
    played, play = [], replay.Target.play
    monkeypatch.setattr(replay.Target, "play", lambda *args, **more: played.append(args[2]) or play(*args, **more))
    return played


@pytest.mark.parametrize("rules", [("liars_dice", 4), ("secret_dice", 4)], ids=["sorted", "as rolled"])
def test_dice_that_were_read_out_are_found_again_in_a_few_replays(game, replays, rules):
    state, rng = game(*rules).start(seed=1), Random(1)
    while state._machine.round < 3:
        state.apply(rng.choice(state.legal_actions()))
    other = state.resample(0, rng)
    assert other.log(0) == state.log(0)
    assert len(replays) <= 8


def test_a_repair_changes_the_pieces_that_a_failure_exposed_without_probing(game, monkeypatch):
    exposed, have_fewer = [], repair.Repair._have_fewer
    monkeypatch.setattr("interpreter.knowledge.resampling.sampler.FAIR_TRIES", (0, 0))
    monkeypatch.setattr(repair.Repair, "_have_fewer", lambda *arguments: exposed.append(have_fewer(*arguments)))
    monkeypatch.setattr(repair, "probe", lambda *_: pytest.fail("probed"))
    state, rng = game("go_fish", 2).start(seed=1), Random(1)
    while state.decisions < 25:
        state.apply(rng.choice(state.legal_actions()))
    for seed in range(12):
        assert state.resample(None, Random(seed)).log(None) == state.log(None)
    assert exposed  # some deals gave a player a book too soon


def test_a_secret_that_cannot_be_found_again_ends_in_an_error_at_the_rule(tmp_path, monkeypatch):
    monkeypatch.setattr(repair, "PATIENCE", 5)
    text = (Path(__file__).parent / "games" / "secret_dice.yaml").read_text()
    text = text.replace('"{player} has {cup(player)}"', '"{sum(die[player, n] * n * n * n * n for n in 1..dice)}"')
    (tmp_path / "cipher.yaml").write_text(text)
    state = load(tmp_path / "cipher.yaml", 4, options={"dice": 5}).start(seed=1)
    state.apply("bid 1 1")
    state.apply("doubt")
    with pytest.raises(SpecError, match=r"(?s)cannot-resample.*move 2 \('doubt'\).*cipher.yaml:\d+.*`tell`"):
        state.resample(0, Random(1))


def test_a_card_dealt_before_a_reshuffle_can_be_brought_to_the_hand_that_played_it(game):
    state, rng = game("matching").start(seed=120), Random(120)
    while state.decisions < 39:
        state.apply(rng.choice(state.legal_actions()))
    for seed in range(5):
        check_resample(state, 2, Random(seed))


def test_a_hidden_card_may_decide_which_question_is_put():
    state = small_games.game(
        """
        components:
          pieces: {Card: {attributes: {value: 1..40}, starts_in: deck}}
          zones:
            deck: {holds: Card, seen_by: nobody}
            hand: {holds: Card, per: Player, seen_by: owner}
        setup: [shuffle: deck]
        phases:
          only:
            turns: clockwise
            turn:
              - {move: top(deck), to: "hand[me]"}
              - if: top(hand[me]).value > 20
                then: [{ask: me, one_of: {high: []}}]
                else: [{ask: me, one_of: {low: []}}]
        """,
        players=2,
    ).start(seed=1)
    for _ in range(24):
        state.apply(state.legal_actions()[0])
    other = state.resample(0, Random(1))
    question = "[card.value > 20 for card in hand[P2]]"
    assert other.log(0) == state.log(0) and other.evaluate(question) == state.evaluate(question)
    assert other.evaluate("hand[P2]") != state.evaluate("hand[P2]")
