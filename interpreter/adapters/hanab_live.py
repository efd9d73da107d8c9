"""Games exported from hanab.live, put into the words of games/hanabi.yaml.

This is the one module that knows a game's names. It holds no rule: the spec deals the export's deck, and judges
each of its moves.
"""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import dataclass
from typing import Any

from interpreter.compiler.events import Drew
from interpreter.diagnostics import Source, Span, listing
from interpreter.engine import IllegalAction, Machine, Rules
from interpreter.engine.json_text import RecordError, Value, refusal, values
from interpreter.engine.replaying import RefusedMove
from interpreter.language.settings import player_range
from interpreter.spec import Spec, shipped_folder
from interpreter.spec.files import locate
from interpreter.spec.loader import spec_from
from interpreter.spec.lookup import maps

SPEC = "hanabi"

_VARIANTS: dict[str, tuple[int, str | None, list[str]]] = {  # the site's id, a shipped house rule, and the variants
    "No Variant": (0, None, []),
    "6 Suits": (1, None, ["sixth_colour"]),
    "Black (6 Suits)": (2, None, ["short_sixth"]),
    "Rainbow (6 Suits)": (3, None, ["rainbow"]),
    "Clue Starved (6 Suits)": (51, "clue_starved", ["sixth_colour"]),
    "Clue Starved (5 Suits)": (52, "clue_starved", []),
    "Brown (5 Suits)": (70, "brown", []),
}
_HAND_SIZES = {2: 5, 3: 5, 4: 4, 5: 4, 6: 3}  # by the number of players
_SWITCHES = ("emptyClues", "deckPlays", "oneExtraCard", "oneLessCard")
_NAMING, _NUMBERING = ("variant", "variantName"), ("variantId", "variantID")
_HARMLESS = {"timed", "timeBase", "timePerTurn", "timeBaseSeconds", "timePerTurnSeconds"}
_HARMLESS |= {"cardCycle", "numPlayers", "maxPlayers", "tableName"}
_OTHER_RULES = {
    "deckPlays": "lets the last card of the deck be played blind, as it is here",
    "allOrNothing": "plays on until the score is perfect",
    "speedrun": "ends the game once the score cannot be perfect",
    "detrimentalCharacters": "gives each player a handicap",
}
_PLAY, _DISCARD, _HINT_COLOUR, _HINT_VALUE, _STOPPED, _VOTED_OFF = range(6)
_TYPES = {"play": _PLAY, "discard": _DISCARD, "colorClue": _HINT_COLOUR, "rankClue": _HINT_VALUE, "gameOver": _STOPPED}
_CLUES = {"color": _HINT_COLOUR, "rank": _HINT_VALUE, "0": _HINT_COLOUR, "1": _HINT_VALUE}
_CAUSES = [  # an end condition's number and name, and how the game was then stopped
    (3, "timeout", "when a player ran out of time"),
    (4, "terminatedByPlayer", "by a player"),
    (6, "idleTimeout", "after it lay idle"),
    (10, "terminatedByVote", "by a vote"),
]
_LINK = re.compile(r"(?:https?://)?(?:[\w-]+\.)?hanabi?\.live/(?:(?:shared-)?replay/(\d+)|export/(\d+))?\S*")


@dataclass(frozen=True)
class Export:
    """An export that has been read, but whose deck and moves are yet to be checked."""

    root: Value
    players: int
    house_rule: str | None
    variants: list[str]
    switches: set[str]  # the site's options that are on
    first_seat: int
    deck: list[Value]
    actions: list[Value]

    @property
    def options(self) -> dict[str, bool]:
        return {"empty_hints": True} if "emptyClues" in self.switches else {}

    @property
    def stopped(self) -> str | None:
        """How the site stopped the game, if the export says that it did."""
        for action in self.actions:
            if (sort := _sort(action)) == _VOTED_OFF:
                return "by a vote"
            if sort == _STOPPED:
                condition = action.data.get("endCondition", action.data.get("value"))
                return next((how for *names, how in _CAUSES if condition in names), "before its end")
        return None

    def place(self, key: str) -> Span:
        """Where the export gives a key's value."""
        members = self.root.members()
        return members.get(_players_key(members) if key == "players" else key, self.root).span

    def rules(self, spec: Spec) -> Spec:
        """The spec, with a house rule for whatever of the site's own table it lacks."""
        if self.house_rule and len(spec.sources) == 1:
            found = locate(shipped_folder("games") / "house_rules" / f"{self.house_rule}.yaml")
            spec = spec_from(found.reference, (found.source, *spec.sources))
        document, changes = spec.document(), dict[str, Any]()
        extra = ("oneExtraCard" in self.switches) - ("oneLessCard" in self.switches)
        is_crowded = self.players == max(_HAND_SIZES) == player_range(document).high + 1
        if is_crowded:
            changes["players"] = {"max": self.players}
        if (is_crowded or extra) and self.players in _HAND_SIZES:
            changes["terms"] = {"hand_size": _HAND_SIZES[self.players] + extra}
        if self.first_seat:
            changes["phases"] = {
                name.text: {"first": f"P{self.first_seat + 1}"} for name, _ in maps(document, "phases")[:1]
            }
        if not changes:
            return spec
        bundle = spec.bundle()
        bundle["sources"].insert(0, {"name": "<hanab.live's rules>", "text": json.dumps({"extends": SPEC} | changes)})
        return Spec.from_bundle(bundle)


def is_export(data: Any) -> bool:
    """Whether a file that begins with this JSON value is meant as an export."""
    return isinstance(data, dict) and "format" not in data and ("deck" in data or "actions" in data)


def refuse_link(source: Source) -> None:
    """Raises RecordError if the text is a link to the site, which is what people tend to share."""
    if "{" not in source.text[:1000] and (link := _LINK.search(source.text[:1000])):
        number = link[1] or link[2]
        way = f"save https://hanab.live/export/{number}" if number else "open it, type /copy in its chat, and save that"
        hint = f"give the game's JSON instead: {way} as a file"
        raise refusal("this is a link to hanab.live, not a game", Span(source, *link.span()), hint)


def read(source: Source) -> Export:
    """Raises RecordError if the text is not an export, or has options that the spec cannot honour."""
    root, *more = values(source)
    if more:
        raise refusal("there is more after the end of the game", more[0].span, "a file holds one game")
    members = root.members()
    for key in (_players_key(members), "deck", "actions"):
        if key not in members:
            raise refusal(f"this export lacks '{key}'", Span(source, root.start, root.start + 1))
        if not isinstance(members[key].data, list):
            raise members[key].wrong(f"'{key}'", "a list")
    if root.data.get("characters"):
        raise _other_rules("detrimentalCharacters", root.key("characters"))
    players, options = len(members[_players_key(members)].data), _options(root)
    first = (
        _number(members["options"], "startingPlayer", allowed=range(players or 1)) if "startingPlayer" in options else 0
    )
    switches = {name for name in _SWITCHES if name in options and options[name].data}
    return Export(
        root, players, *_variants(options), switches, first, members["deck"].items(), members["actions"].items()
    )


def _players_key(members: dict[str, Value]) -> str:
    return "playerNames" if "playerNames" in members and "players" not in members else "players"


def _options(root: Value) -> dict[str, Value]:
    """The options that are given. Raises RecordError if one that is on cannot be honoured."""
    if root.data.get("options") is None:
        return {}
    given = root.members()["options"]
    if not isinstance(given.data, dict):
        raise given.wrong("'options'", "an object")
    options = {name: value for name, value in given.members().items() if value.data is not None}
    for name, value in options.items():
        if name in _SWITCHES and value.data not in (True, False):
            raise value.wrong(f"'{name}'", "true or false")
        if value.data and name not in (*_SWITCHES, *_HARMLESS, *_NAMING, *_NUMBERING, "startingPlayer"):
            raise _other_rules(name, given.key(name))
    return {name: value for name, value in options.items() if value.data or name in _NAMING}


def _variants(options: dict[str, Value]) -> tuple[str | None, list[str]]:
    """The house rule and the variants. A name counts before an id."""
    named = [options[key] for key in _NAMING if key in options]
    house_rule, found = None, list[str]()
    for value in named or [options[key] for key in _NUMBERING if key in options]:
        known = _VARIANTS if named else {str(each[0]): each for each in _VARIANTS.values()}
        if (entry := known.get(" ".join(str(value.data).split()))) is None:
            listed = ", ".join(name if named else f"{id} ({name})" for name, (id, _, _) in _VARIANTS.items())
            message = f"the variant {value.span.text} is not supported"
            raise refusal(message, value.span, f"these are: {listed}", "unsupported-option")
        house_rule, found = house_rule or entry[1], found + entry[2]
    return house_rule, found


def _other_rules(option: str, span: Span) -> RecordError:
    effect = _OTHER_RULES.get(option, "is not known here, and may change the rules")
    return refusal(f"the option '{option}' is not supported: it {effect}", span, code="unsupported-option")


def play(machine: Machine, export: Export) -> None:
    """Play an export on a new machine from `game.traced()`.

    Raises RecordError, and leaves the machine just before the move at fault.
    """
    table = _Table(machine, export)
    table.deal()
    stopped = False
    for action in export.actions:
        sort = _sort(action)
        if sort in (_STOPPED, _VOTED_OFF):
            stopped = True
            continue
        who = "" if machine.actor is None else f"P{machine.actor + 1}: "
        try:
            if stopped:
                raise IllegalAction("the game had been stopped")
            machine.apply(table.move(sort, action))
        except IllegalAction as error:
            raise RefusedMove(machine.decisions + 1, f"{who}{error}", action.span) from None
        table.deal()


def _sort(action: Value) -> int:
    """An action's type, which older exports give as a number and newer ones as a word."""
    written = _member(action, "type")
    if written.data == "clue":
        clue = _member(_member(action, "clue"), "type")
        if str(clue.data) not in _CLUES:
            raise clue.wrong("'type'", '"color" or "rank"')
        return _CLUES[str(clue.data)]
    if not isinstance(written.data, str):
        return _number(action, "type", allowed=range(_VOTED_OFF + 1))
    if written.data not in _TYPES:
        raise written.wrong("'type'", f"a whole number, or one of clue, {', '.join(_TYPES)}")
    return _TYPES[written.data]


class _Table:
    """The site names a card by its place in the deck, so each is followed from the moment that it is drawn."""

    def __init__(self, machine: Machine, export: Export) -> None:
        self.machine, self.export, self.model = machine, export, machine.game.model
        self.colours = _colours(machine.game, export)
        self.deck = [self._kind(card) for card in export.deck]
        self.pieces: list[int] = []
        self._check_deck()

    def _kind(self, card: Value) -> str:
        return f"{self.colours[_number(card, 'suitIndex', allowed=range(len(self.colours)))]} {_number(card, 'rank')}"

    def _check_deck(self) -> None:
        box = Counter({kind.text: len(kind.pieces) for kind in self.model.kinds})
        left = box.copy()
        for kind, card in zip(self.deck, self.export.deck, strict=True):
            left[kind] -= 1
            if left[kind] < 0:
                raise refusal(f"the deck has a {kind} too many: the game has {box[kind] or 'none'}", card.span)
        if missing := list(left.elements()):
            listed = ", ".join(missing[:10]) + ", ..." * (len(missing) > 10)
            raise refusal(f"the deck lacks {len(missing)} of the game's cards: {listed}", self.export.root.key("deck"))

    def deal(self) -> None:
        while self.machine.odds:
            self.machine.drain()
            try:
                self.machine.apply_chance(self.deck[len(self.pieces)])
            except (IllegalAction, IndexError):
                raise refusal("this spec has chance beyond the deck's order", self.export.root.key("deck")) from None
            self.pieces += [event.piece for event in self.machine.events if isinstance(event, Drew)]

    def move(self, sort: int, action: Value) -> str:
        """An action as it is typed. Raises IllegalAction if it names a card that the player does not hold."""
        if sort in (_PLAY, _DISCARD):
            card = _number(action, "target", "order")
            if sort == _PLAY and "deckPlays" in self.export.switches and card == len(self.pieces) == len(self.deck) - 1:
                raise _other_rules("deckPlays", action.span)
            return f"{'play' if sort == _PLAY else 'discard'} {self._position(card)}"
        target = _number(action, "target", "receiverIndex")
        clue = _member(action, "clue") if action.data["type"] == "clue" else action
        if not 0 <= target < self.model.players:
            raise IllegalAction(f"a hint goes to another player, and there is no seat {target}")
        if sort == _HINT_VALUE:
            return f"hint_value P{target + 1} {_number(clue, 'value', 'rank')}"
        colour = _number(clue, "value", "color", "colorIndex")
        if not 0 <= colour < len(self.colours):
            raise IllegalAction(f"a hint names a colour of the game, and there is no suit {colour}")
        return f"hint_colour P{target + 1} {self.colours[colour]}"

    def _position(self, card: int) -> int:
        table, actor = self.machine.table(), self.machine.actor
        if actor is None:
            raise IllegalAction("the game is over")
        if not 0 <= card < len(self.deck):
            raise IllegalAction(f"the deck has no card {card}")
        place = "the deck"
        if card < len(self.pieces):
            slot = table.places[self.pieces[card]]
            place = self.model.slots[slot].name
            if place == f"hand[P{actor + 1}]":
                return table.zones[slot].index(self.pieces[card]) + 1
        raise IllegalAction(f"card {card} ({self.deck[card]}) is not in their hand, but in {place}")


def _colours(game: Rules, export: Export) -> list[str]:
    if "Colour" not in game.model.enums or "hand" not in game.model.zones:
        message = f"a hanab.live export is a game of Hanabi, not of {game.name}"
        raise refusal(message, Span(export.root.source, export.root.start, export.root.start + 1))
    return [str(value) for value in game.model.enums["Colour"].values]


def _member(owner: Value, key: str) -> Value:
    _key(owner, (key,))
    return owner.members()[key]


def _key(owner: Value, keys: tuple[str, ...]) -> str:
    """The first of a key's spellings that an object has."""
    wanted = listing([f"'{key}'" for key in keys], "or")
    if not isinstance(owner.data, dict):
        raise owner.wrong("this", f"an object with {wanted}")
    if not (given := [key for key in keys if key in owner.data]):
        raise refusal(f"this lacks {wanted}", owner.span)
    return given[0]


def _number(owner: Value, *keys: str, allowed: range | None = None) -> int:
    key = _key(owner, keys)
    number = owner.data[key]
    if type(number) is not int or (allowed is not None and number not in allowed):
        wanted = f"a whole number from 0 to {allowed[-1]}" if allowed else "a whole number"
        raise owner.members()[key].wrong(f"'{key}'", wanted)
    return number
