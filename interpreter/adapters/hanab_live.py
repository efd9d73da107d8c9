"""Games exported from hanab.live, put into the words of games/hanabi.yaml.

This is the one module that knows a game's names. It holds no rule: the spec deals the export's deck, and judges
each of its moves.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from typing import Any

from interpreter.compiler.events import Drew
from interpreter.diagnostics import Source, Span
from interpreter.engine import IllegalAction, Machine, Rules
from interpreter.engine.json_text import RecordError, Value, refusal, values
from interpreter.engine.records import RefusedMove
from interpreter.language.layout import PLACES

SPEC = "hanabi"

_VARIANTS = {
    "No Variant": [],
    "6 Suits": ["sixth_colour"],
    "Black (6 Suits)": ["short_sixth"],
    "Rainbow (6 Suits)": ["rainbow"],
}
_OPTIONS = {"emptyClues": "empty_hints"}
_HARMLESS = {"timed", "timeBase", "timePerTurn", "cardCycle", "numPlayers", "maxPlayers", "tableName"}
_OTHER_RULES = {
    "deckPlays": "lets the last card of the deck be played blind",
    "oneExtraCard": "deals one card more",
    "oneLessCard": "deals one card fewer",
    "startingPlayer": "lets another seat start",
    "allOrNothing": "plays on until the score is perfect",
    "speedrun": "ends the game once the score cannot be perfect",
    "detrimentalCharacters": "gives each player a handicap",
}
_PLAY, _DISCARD, _HINT_COLOUR, _HINT_VALUE, _STOPPED, _VOTED_OFF = range(6)


@dataclass(frozen=True)
class Export:
    """An export that has been read, but whose deck and moves are yet to be checked."""

    root: Value
    players: int
    variants: list[str]
    options: dict[str, bool]
    deck: list[Value]
    actions: list[Value]

    def place(self, key: str) -> Span:
        """Where the export gives a key's value."""
        return self.root.members().get(key, self.root).span


def is_export(data: Any) -> bool:
    """Whether a file that begins with this JSON value is meant as an export."""
    return isinstance(data, dict) and "format" not in data and ("deck" in data or "actions" in data)


def read(source: Source) -> Export:
    """Raises RecordError if the text is not an export, or has options that the spec cannot honour."""
    root, *more = values(source)
    if more:
        raise refusal("there is more after the end of the game", more[0].span, "a file holds one game")
    members = root.members()
    for key in ("players", "deck", "actions"):
        if key not in members:
            raise refusal(f"this export lacks '{key}'", Span(source, root.start, root.start + 1))
        if not isinstance(members[key].data, list):
            raise members[key].wrong(f"'{key}'", "a list")
    if root.data.get("characters"):
        raise _other_rules("detrimentalCharacters", root.key("characters"))
    variants, options = _settings(members["options"]) if root.data.get("options") is not None else ([], {})
    return Export(
        root, len(members["players"].data), variants, options, members["deck"].items(), members["actions"].items()
    )


def _settings(given: Value) -> tuple[list[str], dict[str, bool]]:
    if not isinstance(given.data, dict):
        raise given.wrong("'options'", "an object")
    variants: list[str] = []
    options: dict[str, bool] = {}
    is_named = given.data.get("variant") or given.data.get("variantName")
    for name, value in given.members().items():
        if value.data is None:
            continue
        if name in ("variant", "variantName"):
            if (variant := " ".join(str(value.data).split())) not in _VARIANTS:
                message = f"the variant {value.span.text} is not supported"
                raise refusal(message, value.span, f"these are: {', '.join(_VARIANTS)}", "unsupported-option")
            variants += _VARIANTS[variant]
        elif name in _OPTIONS:
            if not isinstance(value.data, bool):
                raise value.wrong(f"'{name}'", "true or false")
            options |= {_OPTIONS[name]: True} if value.data else {}
        elif value.data and name not in _HARMLESS and not (name == "variantID" and is_named):
            raise _other_rules(name, given.key(name))
    return variants, options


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
        sort = _number(action, "type", range(_VOTED_OFF + 1))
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


class _Table:
    """The site names a card by its place in the deck, so each is followed from the moment that it is drawn."""

    def __init__(self, machine: Machine, export: Export) -> None:
        self.machine, self.export, self.model = machine, export, machine.game.model
        self.colours = _colours(machine.game, export)
        self.deck = [self._kind(card) for card in export.deck]
        self.pieces: list[int] = []
        self._check_deck()

    def _kind(self, card: Value) -> str:
        return f"{self.colours[_number(card, 'suitIndex', range(len(self.colours)))]} {_number(card, 'rank')}"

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
        events = self.machine.events
        assert events is not None
        while self.machine.odds:
            events.clear()
            try:
                self.machine.apply_chance(self.deck[len(self.pieces)])
            except (IllegalAction, IndexError):
                raise refusal("this spec has chance beyond the deck's order", self.export.root.key("deck")) from None
            self.pieces += [event.piece for event in events if isinstance(event, Drew)]

    def move(self, sort: int, action: Value) -> str:
        """An action as it is typed. Raises IllegalAction if it names a card that the player does not hold."""
        target = _number(action, "target")
        if sort in (_PLAY, _DISCARD):
            return f"{'play' if sort == _PLAY else 'discard'} {self._position(target)}"
        if not 0 <= target < self.model.players:
            raise IllegalAction(f"a hint goes to another player, and there is no seat {target}")
        if sort == _HINT_VALUE:
            return f"hint_value P{target + 1} {_number(action, 'value')}"
        colour = _number(action, "value")
        if not 0 <= colour < len(self.colours):
            raise IllegalAction(f"a hint names a colour of the game, and there is no suit {colour}")
        return f"hint_colour P{target + 1} {self.colours[colour]}"

    def _position(self, card: int) -> int:
        data, actor = self.machine.data, self.machine.actor
        if actor is None:
            raise IllegalAction("the game is over")
        if not 0 <= card < len(self.deck):
            raise IllegalAction(f"the deck has no card {card}")
        place = "the deck"
        if card < len(self.pieces):
            slot = data[PLACES][self.pieces[card]]
            place = self.model.slots[slot].name
            if place == f"hand[P{actor + 1}]":
                return data[slot].index(self.pieces[card]) + 1
        raise IllegalAction(f"card {card} ({self.deck[card]}) is not in their hand, but in {place}")


def _colours(game: Rules, export: Export) -> list[str]:
    if "Colour" not in game.model.enums or "hand" not in game.model.zones:
        message = f"a hanab.live export is a game of Hanabi, not of {game.name}"
        raise refusal(message, Span(export.root.source, export.root.start, export.root.start + 1))
    return [str(value) for value in game.model.enums["Colour"].values]


def _number(owner: Value, key: str, allowed: range | None = None) -> int:
    if not isinstance(owner.data, dict):
        raise owner.wrong("this", f"an object with '{key}'")
    if key not in owner.data:
        raise refusal(f"this lacks '{key}'", owner.span)
    number = owner.data[key]
    if type(number) is not int or (allowed is not None and number not in allowed):
        wanted = f"a whole number from 0 to {allowed[-1]}" if allowed else "a whole number"
        raise owner.members()[key].wrong(f"'{key}'", wanted)
    return number
