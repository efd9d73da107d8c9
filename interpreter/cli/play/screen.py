"""Where a game is shown: its narration, with seats and colours in colour."""

from __future__ import annotations

import re
from typing import TextIO

from rich.text import Text

from interpreter.cli.page import Page
from interpreter.engine import Machine, Rules
from interpreter.knowledge import Seat, wording_of
from interpreter.knowledge.display.legend import legend
from interpreter.knowledge.display.showing import Showing

_SEATS = ("bold cyan", "bold magenta", "bold dark_orange3", "bold medium_purple", "bold dark_cyan", "bold hot_pink3")
_COLOURS = {
    "red": "red",
    "yellow": "yellow",
    "green": "green",
    "blue": "dodger_blue1",
    "white": "bold",
    "orange": "dark_orange",
    "purple": "medium_purple",
    "pink": "hot_pink",
    "brown": "orange4",
    "grey": "grey58",
    "teal": "dark_cyan",
    "sand": "tan",
    "water": "steel_blue1",
    "rainbow": "italic hot_pink",
}
_HEADINGS = ("round", "phase", "end")


class Screen(Page):
    def __init__(
        self, game: Rules, stream: TextIO | None = None, memory_aid: bool = True, by_lot: bool = False
    ) -> None:
        super().__init__(stream)
        self.memory_aid, self.by_lot = memory_aid, by_lot
        self.words = wording_of(game.model)
        self.legend = legend(game.model)
        self._piece_types = game.model.piece_types
        values = (value for type in self.legend["types"].values() for value in type["values"])
        seats = {f"P{seat + 1}": _SEATS[seat % len(_SEATS)] for seat in range(game.players)}
        chosen = self.legend["display"].get("colours") or {}
        styles = {name: _style(chosen.get(name) or name) or seats.get(name) for name in map(str, values)}
        # A number in a sentence is seldom the value that has the colour.
        self._styles = {
            self.words.label(name).lower(): style for name, style in styles.items() if style and not name.isdigit()
        }
        self._coloured = re.compile(rf"\b({'|'.join(map(re.escape, self._styles))})\b( \d+\b)?", re.IGNORECASE)
        self._seats = {self.seat(seat).lower() for seat in range(game.players)}
        self.narrated: dict[Seat, int] = {}
        """For each onlooker, how many events of its log it has been told."""

    def seat(self, seat: int) -> str:
        return self.words.label(f"P{seat + 1}")

    def noun(self, piece_type: str, count: int) -> str:
        return self.words.noun(self._piece_types[piece_type], count)

    def paint(self, text: Text) -> None:
        for found in self._coloured.finditer(text.plain):
            word = found[1].lower()
            text.stylize(self._styles.get(word, ""), *found.span(1 if word in self._seats else 0))

    def showing(self, state: Machine, seat: Seat) -> Showing:
        return Showing(state, seat, self.memory_aid)

    def narrate(self, state: Machine, seat: Seat) -> None:
        """Tell what a seat has witnessed since it was last told."""
        start = self.narrated.get(seat, 0)
        events = self.showing(state, seat).log(start)
        self.narrated[seat] = start + len(events)
        for event in events:
            if event["text"]:
                self.say(event["text"], "bold" if event["event"] in _HEADINGS else "", wraps=True)

    def clear(self) -> None:
        """Hide all that has been shown, from scrolling back too."""
        if self.console.is_terminal and not self.console.is_dumb_terminal:
            self.console.clear()
            self.console.file.write("\x1b[3J")
        else:
            self.console.line(self.console.height * 2)


def _style(colour: str) -> str | None:
    """A colour of `display.colours` as a style. Black has none, since a terminal may be black."""
    if colour.startswith("#"):
        return colour if len(colour) == 7 else "#" + "".join(digit * 2 for digit in colour[1:])
    return _COLOURS.get(colour)
