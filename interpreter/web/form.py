"""The list of games, the new-game form, and the checking of what comes back from it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import Any

from interpreter.diagnostics import printable
from interpreter.engine import Configuration, Rules
from interpreter.engine.json_text import Json
from interpreter.language.settings import SettingError, choose_options, declared_options, player_range
from interpreter.spec import Mapping as Document
from interpreter.spec import Spec, plain
from interpreter.spec.lookup import entries, flag, maps, word
from interpreter.web.library import Entry, load
from interpreter.web.refusal import Refusal

LONGEST_NAME = 24
PACES = {"relaxed": 1.4, "brisk": 0.7, "instant": 0.0}  # the seconds that a bot's move takes at least

_THINKERS = {
    "learned": "strong: self-taught",
    "search": "strong: thinks ahead",
    "search:learned": "strongest: learns and thinks",
    "search:tough": "unfair: gangs up on people",
    "search:cheat": "unfair: cheats",
    "search:tough:cheat": "unfair: gangs up and cheats",
}


@dataclass(frozen=True)
class Player:
    name: str
    agent: str | None  # None for a person


@dataclass(frozen=True)
class Setup:
    """All that is chosen on the form."""

    settings: Configuration
    players: tuple[Player, ...]  # by seat
    pace: str
    memory_aid: bool = False
    lot: int | None = None  # if lots are drawn: the row of the form, from 0, whose player has the first seat


def summary(entry: Entry) -> Json:
    """A game in the list on the first page."""
    found: Json = {"id": entry.id, "name": entry.id, "broken": entry.spec is None, "messages": entry.messages}
    if entry.spec:
        document = entry.spec.document()
        found |= {key: word(document, key) for key in ("name", "about", "designer")}
        found |= {"players": str(player_range(document)), "cooperative": flag(document, "cooperative")}
        data = plain(document)
        found |= {"display": data.get("display") or {}, "components": list(data.get("components") or {})}
    return found


def describe(spec: Spec, variants: Sequence[str]) -> Json:
    """The form as it is once these variants are ticked. Raises SpecError if they do not go together."""
    document = spec.document(name for name in variants if name in spec.variants)
    allowed = player_range(document)
    return {
        "players": {"min": allowed.low, "max": allowed.high, "default": allowed.default},
        "variants": [{"name": name, "about": word(variant, "about")} for name, variant in spec.variants.items()],
        "options": [
            {"name": name, "about": option.about, "default": option.default, "min": option.low, "max": option.high}
            for name, option in declared_options(document).items()
        ],
        "agents": [{"name": name, "label": label} for name, label in agents(document).items()],
        "usual_agent": usual_agent(document),
        "paces": list(PACES),
        "has_memory_aid": any(not flag(style, "recalled", True) for _, style in maps(document, "display", "places")),
    }


def agents(document: Document) -> dict[str, str]:
    """The only bots that a browser may name, weakest first, with their words.

    None runs a user's code, or thinks without a bound.
    """
    names = [name.text for name, _ in entries(document, "strategies")]
    strategies = {name: f"casual: {name.replace('_', ' ')}" for name in names}
    is_cooperative = flag(document, "cooperative")
    thinkers = {name: words for name, words in _THINKERS.items() if not (is_cooperative and "tough" in name)}
    return (
        {"random": "beginner: plays at random"}
        | strategies
        | {name: thinkers[name] for name in thinkers if name not in strategies}
    )


def usual_agent(document: Document) -> str:
    return next((name.text for name, _ in entries(document, "strategies")), "search")


def read(spec: Spec, body: Mapping[str, Any]) -> tuple[Rules, Setup]:
    """The game and the setup that a filled form asks for. Raises Refusal, SettingError or SpecError."""
    seats, variants, options = body.get("seats"), body.get("variants", []), body.get("options", {})
    pace = body.get("pace", "brisk")
    if not (isinstance(seats, list) and all(isinstance(seat, dict) for seat in seats)):
        raise Refusal(400, "'seats' is a list, with a name and an agent for each seat.")
    if not (isinstance(variants, list) and all(isinstance(name, str) for name in variants)):
        raise Refusal(400, "'variants' is a list of names.")
    if not isinstance(options, dict):
        raise Refusal(400, "'options' gives values by name.")
    if not isinstance(pace, str) or pace not in PACES:
        raise Refusal(400, f"The pace is one of: {', '.join(PACES)}.")
    memory_aid, by_lot = body.get("memory_aid", False), body.get("first_by_lot", False)
    if not (isinstance(memory_aid, bool) and isinstance(by_lot, bool)):
        raise Refusal(400, "'memory_aid' and 'first_by_lot' are true or false.")
    game = load(spec, Configuration(len(seats), tuple(variants), options))
    players = _told_apart([_player(game, number, seat) for number, seat in enumerate(seats, 1)])
    return game, Setup(Configuration.of(game), players, pace, memory_aid, 0 if by_lot else None)


def carry_over(spec: Spec, setup: Setup) -> tuple[Rules, Setup, list[str]]:
    """The nearest setup under rules that may have been edited, and a sentence for each thing that had to change."""
    variants = [name for name in setup.settings.variants if name in spec.variants]
    notes = [f"The variant '{name}' is gone." for name in setup.settings.variants if name not in variants]
    document = spec.document(variants)
    offered, declared, allowed = agents(document), declared_options(document), player_range(document)
    seats = [
        {"name": player.name, "agent": player.agent and (player.agent if player.agent in offered else "random")}
        for player in setup.players
    ]
    while len(seats) > allowed.high:  # bots leave first
        gone = next((seat for seat in reversed(seats) if seat["agent"]), seats[-1])
        notes.append(f"There is no seat for {gone['name']}.")
        seats.remove(gone)
    notes += ["A bot takes each seat that is missing."] * (len(seats) < allowed.low)
    seats += [{"name": "", "agent": "random"}] * (allowed.low - len(seats))
    options = {}
    for name, value in setup.settings.options.items():
        with suppress(SettingError):
            options[name] = choose_options(document, {name: value})[name]
        if name in declared and name not in options:
            notes.append(f"The option '{name}' cannot be {str(value).lower()}, so it has its default.")
    game, new = read(spec, {"seats": seats, "variants": variants, "options": options, "pace": setup.pace})
    lot = None if setup.lot is None else setup.lot % len(seats)
    return game, replace(new, memory_aid=setup.memory_aid, lot=lot), notes


def _told_apart(players: list[Player]) -> tuple[Player, ...]:
    """A name that is taken gets a number."""
    taken: set[str] = set()
    for at, player in enumerate(players):
        names = chain([player.name], (f"{player.name[: LONGEST_NAME - 3]} {number}" for number in count(2)))
        players[at] = replace(player, name=next(name for name in names if name.casefold() not in taken))
        taken.add(players[at].name.casefold())
    return tuple(players)


def _player(game: Rules, number: int, seat: Mapping[str, Any]) -> Player:
    name, agent = seat.get("name", ""), seat.get("agent")
    offered = agents(game.document)
    if agent is not None and not (isinstance(agent, str) and agent in offered):
        raise Refusal(400, f"Seat {number} is for a person, or for one of these bots: {', '.join(offered)}.")
    if not isinstance(name, str) or len(name) > LONGEST_NAME:
        raise Refusal(400, f"A name is text of at most {LONGEST_NAME} characters.")
    name = " ".join(name.split())
    if printable(name) != name:
        raise Refusal(400, "A name cannot hold control characters.")
    return Player(name or f"{'Bot' if agent else 'Player'} {number}", agent)
