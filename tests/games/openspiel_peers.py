"""Plays a spec and OpenSpiel's own version of the game side by side, and fails where they differ."""

import random
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyspiel
import pytest

from interpreter import load


@dataclass(frozen=True)
class Peer:
    """One game on both sides, with the translation of OpenSpiel's numbers into our words."""

    spec: str
    theirs: str
    move: Callable  # (their state, seat, action) -> our move, or None if only they allow it
    returns: Callable  # our finished state -> their returns
    outcome: Callable | None = None  # (their state, action) -> our chance outcome
    settings: dict = field(default_factory=dict)
    any_order: str | None = None  # a phase of secret choices, which the two sides collect in different orders
    seat: Callable = lambda theirs: theirs  # their player -> our seat
    games: int = 30


def scores(state):
    return state.scores


def win_or_loss(state):
    seats = range(len(state.scores))
    if len(state.winners) in (0, len(seats)):
        return [0] * len(seats)
    return [
        1 / len(state.winners) if seat in state.winners else -1 / (len(seats) - len(state.winners)) for seat in seats
    ]


RANKS = ["jack", "queen", "king"]
COLOURS = ["red", "yellow", "green", "white", "blue"]


def kuhn_move(state, seat, action):
    facing_a_bet = 1 in state.history()[2:]
    return (["fold", "call"] if facing_a_bet else ["check", "bet"])[action]


def leduc_move(state, seat, action):
    facing_a_bet = 0 in state.legal_actions()
    return ["fold", "call" if facing_a_bet else "check", "raise"][action]


def hearts_card(action):
    rank, suit = divmod(action, 4)
    return f"{[*range(2, 11), *RANKS, 'ace'][rank]} {['clubs', 'diamonds', 'hearts', 'spades'][suit]}"


def hearts_move(state, seat, action):
    passing = state.history()[0] != 0 and state.move_number() < 1 + 52 + 12
    return f"{'pass' if passing else 'play'} {hearts_card(action)}"


def spades_move(state, seat, action):
    return f"bid {action - 52}" if action >= 52 else f"play {spades_card(state, action)}"


def spades_card(state, action):
    suit, rank = divmod(action, 13)
    return f"{[*range(2, 11), *RANKS, 'ace'][rank]} {['clubs', 'diamonds', 'hearts', 'spades'][suit]}"


GIN_RANKS = dict(zip("A23456789TJQK", ["ace", *map(str, range(2, 11)), *RANKS], strict=True))
GIN_SUITS = {"s": "spades", "c": "clubs", "d": "diamonds", "h": "hearts"}


def gin_card(state, action):
    return f"{[*GIN_RANKS.values()][action % 13]} {[*GIN_SUITS.values()][action // 13]}"


def gin_move(state, seat, action):
    is_laying = "Phase: Layoff" in (text := str(state))
    if action < 52:
        return f"{'lay_off' if is_laying else 'discard'} {gin_card(state, action)}"
    if action < 56:
        return ["take_upcard", "draw", "done" if is_laying or "Phase: Knock" in text else "pass", "knock"][action - 52]
    meld = state.action_to_string(seat, action).split()[-1]
    ranks, suits = [GIN_RANKS[each] for each in meld[::2]], [GIN_SUITS[each] for each in meld[1::2]]
    if ranks[0] == ranks[1]:
        return f"lay_set {ranks[0]} {' '.join(suit for suit in GIN_SUITS.values() if suit in suits)}"
    return f"lay_run {ranks[0]} {suits[0]} {len(ranks)}"


def margins(state):
    return [state.scores[0] - state.scores[1], state.scores[1] - state.scores[0]]


def hanabi_move(state, seat, action):
    players = state.num_players()
    hand = 5 if players <= 3 else 4
    if action < 2 * hand:
        return f"{'discard' if action < hand else 'play'} {action % hand + 1}"
    about_value, rest = divmod(action - 2 * hand, 5 * (players - 1))
    partner = f"P{(seat + rest // 5 + 1) % players + 1}"
    return f"hint_value {partner} {rest % 5 + 1}" if about_value else f"hint_colour {partner} {COLOURS[rest % 5]}"


def counted_from_one(state, action):
    return str(action + 1)


def connect_four(theirs, **settings):
    return Peer("connect_four", theirs, lambda _, seat, action: f"drop {action + 1}", win_or_loss, None, settings)


def pig(theirs, **settings):
    return Peer(
        "pig", theirs, lambda _, seat, action: ["roll", "stop"][action], win_or_loss, counted_from_one, settings
    )


def goofspiel(theirs, returns, **settings):
    return Peer("goofspiel", theirs, lambda _, seat, action: f"bid {action + 1}", returns, counted_from_one, settings)


def hanabi(players):
    def card(state, action):
        return f"{COLOURS[action // 5]} {action % 5 + 1}"

    theirs = f"hanabi(players={players},hand_size={5 if players <= 3 else 4})"
    return Peer("hanabi", theirs, hanabi_move, scores, card, {"players": players})


SMALL_GO = {"options": {"size": 3, "komi": 0}}  # where positions often come again


def placing(state, seat, action):
    point = state.action_to_string(action).split()[-1].lower()
    return "pass" if point == "pass" else f"place {point}"


def go_move(state, seat, action):
    """OpenSpiel's columns leave out the letter i. It lets a position be repeated, and calls the game a draw."""
    move = placing(state, seat, action).replace("place j", "place i")
    return None if move != "pass" and state.child(action).is_terminal() else move


def chess_move(state, seat, action):
    move = pyspiel.chess.action_to_move(action, state.board()).to_lan()
    becomes = {"q": "queen", "r": "rook", "b": "bishop", "n": "knight"}.get(move[4:])
    return f"promote {move[:2]} {move[2:4]} {becomes}" if becomes else f"move {move[:2]} {move[2:4]}"


PEERS = [
    Peer(
        "tic_tac_toe",
        "tic_tac_toe",
        lambda _, seat, action: f"mark {'abc'[action % 3]}{3 - action // 3}",
        win_or_loss,
    ),
    connect_four("connect_four"),
    connect_four("connect_four(columns=5,rows=4)", options={"width": 5, "height": 4}),
    Peer("kuhn_poker", "kuhn_poker", kuhn_move, scores, lambda _, action: RANKS[action]),
    Peer(
        "leduc_poker",
        "leduc_poker",
        leduc_move,
        scores,
        lambda _, action: f"{RANKS[action // 2]} {['spades', 'hearts'][action % 2]}",
    ),
    Peer(
        "leduc_poker",
        "leduc_poker(suit_isomorphism=True)",
        leduc_move,
        scores,
        lambda _, action: RANKS[action],
        {"variants": ["no_suits"]},
    ),
    pig("pig"),
    pig("pig(players=3,winscore=20,horizon=30)", players=3, options={"target": 20, "patience": 30}),
    goofspiel("goofspiel", win_or_loss),
    goofspiel("goofspiel(players=4,num_cards=6,returns_type=total_points)", scores, players=4, options={"size": 6}),
    Peer(
        "hearts",
        "hearts",
        hearts_move,
        lambda state: [26 - score for score in state.scores],
        lambda state, action: hearts_card(action) if state.history() else ["hold", "left", "across", "right"][action],
        {"variants": ["one_hand"]},
        any_order="passing",
    ),
    Peer(
        str(Path(__file__).with_name("spades_never_broken.yaml")),
        "spades",
        spades_move,
        scores,
        spades_card,
        {"variants": ["one_hand"]},
    ),
    Peer("gin_rummy", "gin_rummy", gin_move, margins, gin_card),
    Peer("reversi", "othello", placing, win_or_loss),
    Peer("hex", "hex", placing, win_or_loss, games=10),
    Peer("go", "go(board_size=9,komi=7.5,max_game_length=1000)", go_move, win_or_loss, games=10),
    Peer("go", "go(board_size=3,komi=0.5,max_game_length=1000)", go_move, win_or_loss, settings=SMALL_GO, games=100),
    Peer("chess", "chess", chess_move, lambda state: win_or_loss(state)[::-1], seat=lambda white: 1 - white, games=15),
    *(hanabi(players) for players in (2, 3, 4, 5)),
]


def at_random(ours, moves, rng):
    return rng.choice(moves)


def play_in_lockstep(peer, seeds, choose=at_random):
    """Play a game for each seed, and return our finished states."""
    game, their_game = load(peer.spec, **peer.settings), pyspiel.load_game(peer.theirs)
    return [
        play_one(peer, game.start(chance="manual"), their_game.new_initial_state(), choose, random.Random(seed))
        for seed in seeds
    ]


def play_one(peer, ours, theirs, choose, rng):
    ahead = defaultdict(deque)  # by seat: the legal moves and the move of decisions that only they have made yet
    while not ours.over:
        if ours.actor is None:
            force_chance(peer, ours, theirs, rng)
            continue
        while not ahead[ours.actor]:
            assert not theirs.is_terminal() and not theirs.is_chance_node()
            joint = theirs.is_simultaneous_node()
            assert joint or peer.seat(theirs.current_player()) == ours.actor or ours._machine.phase == peer.any_order
            actions = []
            for seat in range(theirs.num_players()) if joint else [theirs.current_player()]:
                legal = {peer.move(theirs, seat, action): action for action in theirs.legal_actions(seat)}
                legal.pop(None, None)
                move = choose(ours, list(legal), rng)
                ahead[peer.seat(seat)].append((sorted(legal), move))
                actions.append(legal[move])
            theirs.apply_actions(actions) if joint else theirs.apply_action(actions[0])
        legal, move = ahead[ours.actor].popleft()
        assert sorted(map(str, ours.legal_actions())) == legal
        ours.apply(move)
    assert theirs.is_terminal() and not any(ahead.values())
    assert peer.returns(ours) == pytest.approx(theirs.returns())
    return ours


def force_chance(peer, ours, theirs, rng):
    weights = dict(ours.chance_outcomes())
    if theirs.is_terminal():
        # OpenSpiel stops short of a last draw or roll that cannot change the result.
        ours.apply_chance(rng.choice(list(weights)))
        return
    assert theirs.is_chance_node()
    odds = Counter()
    for action, probability in theirs.chance_outcomes():
        odds[peer.outcome(theirs, action)] += probability
    assert {text: weight / sum(weights.values()) for text, weight in weights.items()} == pytest.approx(odds)
    [action] = rng.choices(*zip(*theirs.chance_outcomes(), strict=True))
    ours.apply_chance(peer.outcome(theirs, action))
    theirs.apply_action(action)
