"""The table as one seat sees it, laid out from what it is shown and the legend alone."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from interpreter.cli.page import WIDEST_HEADING, Row, aligned, with_commas
from interpreter.cli.play import grids
from interpreter.cli.play.diagram import diagram
from interpreter.cli.play.screen import Screen
from interpreter.diagnostics import counted
from interpreter.engine.json_text import Json
from interpreter.knowledge.display.showing import Showing
from interpreter.knowledge.wording import capitalised

Cells = dict[tuple[Any, ...], str]
"""What lies in each place of a family, by the values in its brackets."""

_NOTHING = "-"
_SHORT = 8  # pieces: a longer zone that is out of sight is counted, not listed
_FEW_EDGES = 60
_SIGNS = "*+^#~!"
_FEW_COLUMNS = 7  # of a grid: with more, its words are abbreviated


def show_table(screen: Screen, showing: Showing, moves: list[Json]) -> None:
    """Print a seat's view. Zones from which `moves` choose by position get their positions."""
    screen.rows(_Table(screen, showing, moves).rows())


def has_board(screen: Screen) -> bool:
    """Whether the game is played on a grid or a drawn graph, which narration alone does not convey."""
    types = screen.legend["types"]
    return any("columns" in type or _drawing(screen.legend, name) for name, type in types.items())


def _drawing(legend: Json, type: str, texts: dict[str, str] | None = None) -> list[str] | None:
    """The undirected graph on a type's values, with a text at each, if `display` lays it out in straight lines."""
    board = (legend["display"].get("boards") or {}).get(type) or {}
    graph = next((each for each in legend["graphs"].values() if each["nodes"] == type and not each["directed"]), None)
    if graph is None or not board.get("positions"):
        return None
    texts = texts or {str(value): str(value) for value in legend["types"][type]["values"]}
    return diagram(board["positions"], [[str(node) for node in edge] for edge in graph["edges"]], texts)


class _Table:
    def __init__(self, screen: Screen, showing: Showing, moves: list[Json]) -> None:
        view, self.showing, self.extras = showing.view(), showing, showing.extras()
        self.screen, self.view, self.memory, self.legend = screen, view, view["memory"], screen.legend
        self.label = screen.words.label
        pieces = (choice["piece"] for move in moves for choice in move["choices"] if "piece" in choice)
        chosen_from = (self.legend["zones"][piece["zone"]] for piece in pieces)
        self.chosen_types = {choice["type"] for move in moves for choice in move["choices"]}
        self.looks = screen.legend["display"].get("places") or {}
        self.drawn: set[str] = set()  # the types whose graphs have been drawn with what lies on them
        self.layers: dict[str, dict[str, Cells]] = {}  # by type and family: variables that share a grid's drawing
        self.signs: dict[str, str] = {}  # of the marks that are on some piece
        self.numbered = {zone["family"] for zone in chosen_from if zone["ordered"]}

    def rows(self) -> Iterator[Row]:
        places = list(self._places())
        yield from self._graphs()
        yield from self._grids()
        yield from places
        if self.signs:
            yield "Marks", with_commas([f"{sign} {self.label(name)}" for name, sign in self.signs.items()])
        for name, number in self.extras["readouts"].items():
            yield self._title(name), [self._value(number)]
        first = self.extras["first"]
        if first is not None and (first or self.screen.by_lot):
            yield "First player", [self.screen.seat(first)]
        yield from self._scores()
        if sealed := self.memory["sealed"]:
            yield "Chosen so far", [f"{self.screen.seat(each['player'])}: {each['move'] or '?'}" for each in sealed]

    def _places(self) -> Iterator[Row]:
        for sort, draw in (("zones", self._zones), ("variables", self._variables)):
            for family, places in groupby(self.legend[sort].items(), key=lambda pair: pair[1]["family"]):
                is_hidden = self._look(family, "as") == "hidden" or family in self.extras.get("absent", ())
                if family in self.numbered or not is_hidden:
                    yield from draw(family, dict(places))

    def _look(self, family: str, key: str) -> Any:
        return (self.looks.get(family) or {}).get(key)

    def _graphs(self) -> Iterator[Row]:
        for name, graph in self.legend["graphs"].items():
            is_drawn = graph["nodes"] in self.drawn
            if "edge_type" in graph:
                yield from () if self.view["over"] else [(self._title(name), self._routes(graph))]
            elif len(graph["edges"]) <= _FEW_EDGES and not self.view["over"] and not is_drawn:
                links = groupby(graph["edges"], key=lambda edge: edge[0])
                arrow = "->" if graph["directed"] else "--"
                ways = [
                    f"{self.label(node)} {arrow} {', '.join(self.label(end) for _, end in edges)};"
                    for node, edges in links
                ]
                yield self._title(name), [*ways[:-1], *(way.removesuffix(";") for way in ways[-1:])]

    def _routes(self, graph: Json) -> list[str]:
        """Each edge by the name that moves use, with what its row has besides its ends."""
        type = self.legend["types"][graph["edge_type"]]
        rows = zip(type["values"], graph["edges"], *type["table"].values(), strict=True)
        facts = {name: [self._value(each) for each in rest if each not in (*ends, None)] for name, ends, *rest in rows}
        return with_commas([f"{name} ({' '.join(words)})" if words else name for name, words in facts.items()])

    def _grids(self) -> Iterator[Row]:
        """One drawing for each grid, with all the variables that are per cell, corner or side."""
        types = self.legend["types"]
        for name in dict.fromkeys(types[each].get("grid", each) for each in self.layers):
            layers = {type: each for type, each in self.layers.items() if types[type].get("grid", type) == name}
            is_outlined = layers.keys() != {name}
            texts: dict[str, dict[str, list[str]]] = {}
            key: dict[str, str] = {}
            for type, families in layers.items():
                texts[type] = {value: [] for value in types[type]["values"]}
                is_tight = type != name if is_outlined else types[name]["columns"] > _FEW_COLUMNS
                words = [word for family in families for word in self._words_of(family)]
                short = grids.abbreviations(words) if is_tight else {}
                for cells in families.values():
                    for (value,), text in cells.items():
                        texts[type][value] += [short.get(text, text)] if text else []
                    key |= {word: each for word, each in short.items() if word in cells.values()}
            if is_outlined:
                lines = grids.outlined(types[name], types, texts, name)
            else:
                lines = grids.plain(types[name], texts[name], self._is_chosen_by_number(name))
            first, *others = (family for families in layers.values() for family in families)
            yield from self._block("Board" if others else self._title(first), lines)
            if key:
                yield "", with_commas([f"{short} = {word}" for word, short in key.items()])

    def _words_of(self, family: str) -> list[str]:
        type = next(place["type"] for place in self.legend["variables"].values() if place["family"] == family)
        return [self._value(value) for value in self.legend["types"].get(type, {}).get("values", ())]

    def _is_chosen_by_number(self, grid: str) -> bool:
        return grid not in self.chosen_types and bool(self.chosen_types)

    def _zones(self, family: str, places: dict[str, Json]) -> Iterator[Row]:
        sample = next(iter(places.values()))
        if self._look(family, "omit_empty") and len(sample["per"]) == 1 and not self._grid(sample["per"]):
            places = {name: place for name, place in places.items() if self.view["zones"][name]} or places
        contents = {name: self._contents(name, place) for name, place in places.items()}
        for name in places.keys() & self.extras["stacks"].keys():
            contents[name] += [f"(stacks of {', '.join(map(str, self.extras['stacks'][name]))})"] * bool(contents[name])
        for name in places.keys() & self.extras["slots"].keys():
            if (empty := self.extras["slots"][name] - len(self.view["zones"][name])) > 0:
                contents[name] += [f"({counted(empty, 'empty slot')})"]
        cells = {tuple(places[name]["key"]): " ".join(items) for name, items in contents.items()}
        is_compact = max(map(len, cells.values())) <= 24 and not any(name in self.memory["theirs"] for name in places)
        if all(self._is_supply(name, place) for name, place in places.items()) and any(cells.values()):
            sizes = {tuple(place["key"]): str(len(self.view["zones"][name])) for name, place in places.items()}
            yield self._title(family), self._keyed(sizes)
        elif is_compact and (rows := self._on_graph(family, sample["per"], cells)):
            yield from rows
        elif is_compact and (self._grid(sample["per"]) or len(sample["per"]) == 2):
            yield from self._laid_out(family, sample["per"], cells)
        elif is_compact and len(sample["per"]) == 1 and (sample["capacity"] == 1 or not any(cells.values())):
            yield self._title(family), self._keyed(cells)
        else:
            for name, place in places.items():
                if contents[name] or len(places) <= 12:
                    yield place["label"], contents[name] or [_NOTHING]
                    yield from self._what_the_owner_knows(name, place)

    def _is_supply(self, name: str, place: Json) -> bool:
        """Whether a place is named after the one kind of piece that it holds, so that a count says it all."""
        is_plain = len(place["key"]) == 1 and place["family"] not in self.numbered
        return is_plain and all(piece["kind"] == place["key"][0] for piece in self.view["zones"][name])

    def _variables(self, family: str, places: dict[str, Json]) -> Iterator[Row]:
        seen, per = self.view["variables"], next(iter(places.values()))["per"]
        if not any(name in seen for name in places):
            return
        # On a board, an empty place reads better than a row of noughts.
        is_layer = len(per) == 1 and self.legend["types"].get(per[0], {}).keys() & {"columns", "grid"}
        blank = (None, 0) if len(per) > 1 or is_layer else (None,)
        cells = {
            tuple(place["key"]): "?" if name not in seen else "" if seen[name] in blank else self._value(seen[name])
            for name, place in places.items()
        }
        if count := self._look(family, "count"):
            yield from self._rows_in_use(family, count, cells)
        elif rows := self._on_graph(family, per, cells):
            yield from rows
        elif is_layer:
            self.layers.setdefault(per[0], {})[family] = cells
        elif self._grid(per) or len(per) == 2:
            yield from self._laid_out(family, per, cells)
        elif len(per) > 2 and any(cells.values()):
            yield from self._long_table(family, cells)
        else:
            yield self._title(family), self._keyed(cells)

    def _long_table(self, family: str, cells: Cells) -> list[Row]:
        """A column for each value of the last key, and a row for the others wherever it holds anything."""
        rows = [(key, [text for _, text in row]) for key, row in groupby(cells.items(), key=lambda cell: cell[0][:-1])]
        head = ["", *map(self._value, dict.fromkeys(key[-1] for key in cells))]
        body = [[" ".join(map(self._value, key)), *(each or _NOTHING for each in row)] for key, row in rows if any(row)]
        return self._block(self._title(family), aligned([head, *body]))

    def _rows_in_use(self, family: str, count: str, cells: Cells) -> Iterator[Row]:
        """Each row of places, as far as the variable `count` of the same owner says that it is in use."""
        counts = {
            tuple(place["key"]): self.view["variables"].get(name)
            for name, place in self.legend["variables"].items()
            if place["family"] == count
        }
        for at, (owner, row) in enumerate(groupby(cells.items(), key=lambda cell: cell[0][:-1])):
            texts = [text or _NOTHING for _, text in row]
            used = texts[: counts[owner]] if isinstance(counts.get(owner), int) else texts
            whose = [f"{' '.join(map(self._value, owner))}:"] if owner else []
            yield "" if at else self._title(family), [" ".join([*whose, *(used or [_NOTHING])])]

    def _on_graph(self, family: str, per: list[str], cells: Cells) -> list[Row]:
        texts = {str(key[0]): f"{key[0]}:{text}" if text else str(key[0]) for key, text in cells.items() if key}
        lines = _drawing(self.legend, per[0], texts) if len(per) == 1 and per[0] in self.legend["types"] else None
        self.drawn.update(per if lines else ())
        return self._block(self._title(family), lines) if lines else []

    def _scores(self) -> Iterator[Row]:
        totals = [self._total(seat, score) for seat, score in enumerate(self.view["scores"])]
        if not self.view["over"] and self.view["scores"][0]["parts"] and set(totals) != {"?"}:
            if self.legend["cooperative"] and len(set(totals)) == 1:
                yield "Score", totals[:1]
            else:
                yield "Score", [f"{self.screen.seat(seat)}: {total}" for seat, total in enumerate(totals)]

    def _total(self, seat: int, score: Json) -> str:
        """A score as text. Of a part that is hidden from the viewer, the points of finished rounds are still known."""
        if score["total"] is not None:
            return str(score["total"])
        rounds = [each["parts"] for each in self.showing.log() if each["event"] == "score" and each["player"] == seat]
        known = sum(sum(each[name] for each in rounds) if n is None else n for name, n in score["parts"].items())
        return f"{known} + ?" if known else "?"

    def _keyed(self, cells: Cells) -> list[str]:
        filled = {key: text for key, text in cells.items() if text or len(cells) <= 12}
        if not any(filled.values()):
            return [_NOTHING]
        return [
            f"{' '.join(map(self._value, key))}: {text or _NOTHING}" if key else text for key, text in filled.items()
        ]

    def _grid(self, per: list[str]) -> Json | None:
        types = self.legend["types"]
        return next((types[name] for name in per if "columns" in types.get(name, ())), None)

    def _laid_out(self, family: str, per: list[str], cells: Cells) -> Iterator[Row]:
        """A grid for each value of the other keys; or else a table, with the longer of its two keys down the side."""
        if grid := self._grid(per):
            at = [self.legend["types"].get(name) for name in per].index(grid)
            boards: dict[tuple[Any, ...], dict[str, list[str]]] = {}
            for key, text in cells.items():
                boards.setdefault(key[:at] + key[at + 1 :], {})[key[at]] = [text]
            for rest, board in boards.items():
                title = self._title(family) + (f" ({', '.join(map(self._value, rest))})" if rest else "")
                yield from self._block(title, grids.plain(grid, board, self._is_chosen_by_number(per[at])))
            return
        downs, acrosses = (list(dict.fromkeys(key[at] for key in cells)) for at in (0, 1))
        if len(acrosses) > max(len(downs), 6):
            downs, acrosses, cells = acrosses, downs, {key[::-1]: text for key, text in cells.items()}
        body = [[self._value(down), *(cells[down, across] or _NOTHING for across in acrosses)] for down in downs]
        yield from self._block(self._title(family), aligned([["", *map(self._value, acrosses)], *body]))

    def _block(self, title: str, lines: list[str]) -> list[Row]:
        """Lines that must not wrap: beside their title if there is room, and else below it."""
        if max(map(len, lines)) + WIDEST_HEADING + 4 <= self.screen.console.width:
            return [("" if at else title, [line]) for at, line in enumerate(lines)]
        return [(title, []), *((f"  {line}", []) for line in lines)]

    def _contents(self, name: str, place: Json) -> list[str]:
        pieces, remembered = self.view["zones"][name], self.memory["pieces"].get(name)
        numbered = place["family"] in self.numbered and place["capacity"] > 1
        is_laid_out = remembered and len(pieces) <= _SHORT and place["per"]
        if pieces and not (numbered or is_laid_out) and all(piece["kind"] is None for piece in pieces):
            return self._counted(name, place)
        texts = [self._piece(place, piece, remembered and remembered[at]) for at, piece in enumerate(pieces)]
        for position, names in self.extras["marks"].get(name, {}).items():
            texts[position - 1] += "".join(self.signs.setdefault(each, self._next_sign()) for each in names)
        if numbered:
            return [f"[{position}] {text}" for position, text in enumerate(texts, 1)]
        if place["piles"]:
            piles = groupby(zip(pieces, texts, strict=True), key=lambda pair: pair[0]["pile"])
            stacks = ([text for _, text in pile] for _, pile in piles)
            return [f"({' '.join(_listed(each) if len(each) > 5 else with_commas(each))})" for each in stacks]
        may_be_sorted = not place["ordered"] or self._look(place["family"], "sorted")
        if pieces and may_be_sorted and all(piece["kind"] for piece in pieces):
            kinds = self.legend["kinds"][place["holds"]]
            ranks = (kinds[piece["kind"]]["order"] for piece in pieces)
            texts = [text for _, text in sorted(zip(ranks, texts, strict=True))]
        return _listed(texts)

    def _next_sign(self) -> str:
        return _SIGNS[len(self.signs) % len(_SIGNS)]

    def _counted(self, name: str, place: Json) -> list[str]:
        count = len(self.view["zones"][name])
        amount = f"{count} {self.screen.noun(place['holds'], count)}"
        known = _listed([self._name(place, kind) for kind in self.memory["holds"].get(name, ())])
        top = (self.memory["pieces"].get(name) or [{"kind": None}])[-1]["kind"]
        on_top = [f"(on top: {self._name(place, top)})"] if top and count > 1 else []
        # The contents of a long shared pile follow by elimination, so they are not worth listing.
        if not known or (not place["per"] and count > 2 * _SHORT):
            return [amount, *on_top]
        is_whole = len(self.memory["holds"][name]) == count
        return [f"{amount}:" if is_whole else f"{amount}, among them:", *known, *on_top]

    def _piece(self, place: Json, piece: Json, guess: Json | None) -> str:
        if piece["kind"] is None:
            known = self._guess(place, guess) if guess else ""
            return f"? ({known})" if known else "?"
        is_shown = piece.get("face") == "up" and place["seen_by"] in ("owner", "others")
        notes = ["face up"] * is_shown + [
            self.label(name) + f" {self._value(value)}" * (value is not True)
            for name, value in piece.get("variables", {}).items()
        ]
        return self._name(place, piece["kind"]) + f" ({', '.join(notes)})" * bool(notes)

    def _what_the_owner_knows(self, name: str, place: Json) -> Iterator[Row]:
        guesses = [self._guess(place, guess) for guess in self.memory["theirs"].get(name, ())]
        if any(guesses):
            yield "  they know", [f"[{position}] {guess}" for position, guess in enumerate(guesses, 1) if guess]

    def _guess(self, place: Json, guess: Json) -> str:
        """What is known of a piece out of sight: `red, not 5`."""
        if guess["kind"]:
            return self._name(place, guess["kind"])
        kinds, clauses = self.legend["kinds"][place["holds"]].values(), []
        for attribute, possible in guess["may_be"].items():
            every = dict.fromkeys(kind["attributes"][attribute] for kind in kinds)
            excluded = [value for value in every if value not in possible and value is not None]
            if excluded or (len(possible) == 1 < len(every) and possible != [None]):
                fewer = possible if len(possible) <= max(1, len(excluded)) else excluded
                named = f"{self.label(attribute)} " * isinstance(fewer[0], bool) + alternatives(fewer, self._value)
                clauses.append(named if fewer is possible else f"not {named}")
        return ", ".join(sorted(clauses, key=lambda clause: clause.startswith("not ")))

    def _name(self, place: Json, kind: str) -> str:
        return str(self.legend["kinds"][place["holds"]][kind]["name"])

    def _title(self, name: str) -> str:
        return capitalised(self.label(name))

    def _value(self, value: Any) -> str:
        return ("yes" if value else "no") if isinstance(value, bool) else self.label("none" if value is None else value)


def alternatives(values: list[Any], word: Callable[[Any], str] = str) -> str:
    """`red/blue`, or `1..5` for a run of numbers."""
    texts = [word(value) for value in values]
    if len(texts) > 3 and texts[0].isdecimal() and texts == [str(int(texts[0]) + n) for n in range(len(texts))]:
        return f"{texts[0]}..{texts[-1]}"
    return (" / " if any(" " in text for text in texts) else "/").join(texts)


def _listed(texts: list[str]) -> list[str]:
    """Items with commas between them, and a run of three or more alike counted."""
    items = []
    for text, run in groupby(texts):
        count = len(list(run))
        items += [text] * count if count < 3 else [f"{text} (x{count})"]
    return with_commas(items)
