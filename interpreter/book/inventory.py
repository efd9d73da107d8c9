"""The components of a game, and how many there are of each."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import Any

from interpreter.book.parts import Entry
from interpreter.diagnostics import counted, listing
from interpreter.knowledge.wording import capitalised, wording_of
from interpreter.language.model import Family, Graph, Kind, Model, Variable, Zone
from interpreter.language.types import Enum, Named, Number, PieceType, Truth, Type

_MOST_LISTED = 120  # kinds of piece, edges or rows
_SEEN = {
    "nobody": "Nobody sees what is there.",
    "owner": "Only its owner sees it.",
    "others": "Everyone but its owner sees it.",
}


class Inventory:
    def __init__(self, model: Model) -> None:
        self.model, self.words = model, wording_of(model)

    def entries(self) -> Iterator[Entry]:
        model = self.model
        for name, sort in model.piece_types.items():
            title = f"{len(sort.pieces)} {self.words.noun(sort, len(sort.pieces))}"
            entry = self._entry("pieces", name, "")
            yield Entry(title, entry.text, self._kinds(sort), entry.path)
        for name, enum in model.enums.items():
            if enum.grid:
                shape = f"{len(enum.values)} {'hexes' if enum.grid.hexes else 'spaces'}"
                yield self._entry("grids", name, f"A board of {shape}, {enum.grid.columns} by {enum.grid.rows}.")
        for name, graph in model.graphs.items():
            entry = self._entry("graphs", name, "")
            entry.steps = [] if graph.edges else self._edges(graph)
            yield entry if entry.text or entry.steps else self._entry("graphs", name, self._size(graph))
        for family in (*model.zones.values(), *model.variables.values()):
            sort_of = "zones" if isinstance(family, Zone) else "variables"
            look = (model.display.get("places") or {}).get(family.name) or {}
            if look.get("as") != "hidden" or model.abouts.get(f"components.{sort_of}.{family.name}"):
                about = model.abouts.get(f"components.{sort_of}.{family.name}")
                yield self._entry(sort_of, family.name, "" if about else self._facts(family))
        for variable in model.piece_variables:
            noun = self.words.noun(variable.sort) if variable.sort else "piece"
            yield self._entry("variables", variable.name, f"Each {noun} has its own.")

    def rows(self, table: Enum) -> Iterator[Entry]:
        """A table's rows, each with its words, or with its fixed columns if those differ."""
        plain = {name: column for name, column in table.columns.items() if len(set(column[1])) > 1}
        for drawn in (self.model.display.get("boards") or {}).get(table.name, {}).get("positions_by") or ():
            plain.pop(drawn, None)
        about = self.model.abouts.get(f"components.tables.{table.name}")
        yield from [Entry("", about)] if about else []
        for at, row in enumerate(table.values if table.about or len(table.values) <= _MOST_LISTED else ()):
            facts = [
                f"{self.words.label(name)}: {self.words.value(type, values[at])}"
                for name, (type, values) in plain.items()
                if values[at] not in (None, ())
                and not (isinstance(type, Number | Truth) and not values[at])
                and name not in ("ends", "twins")
            ]
            words, listed = table.about.get(row, ""), "; ".join(facts)
            if text := f"{words} ({listed})" if words and listed else words or listed:
                path = ("components", "tables", table.name, "rows", row)
                yield Entry(capitalised(self.words.label(row)), text, [], path)

    def _entry(self, sort: str, name: str, facts: str) -> Entry:
        text = " ".join(filter(None, [self.model.abouts.get(f"components.{sort}.{name}"), facts]))
        return Entry(capitalised(self.words.label(name)), text, [], ("components", sort, name))

    def _kinds(self, sort: PieceType) -> list[Entry]:
        by_copies: dict[int, list[Kind]] = {}
        for kind in (self.model.kinds[at] for at in sort.kinds):
            by_copies.setdefault(len(kind.pieces), []).append(kind)
        groups = sorted(by_copies.items(), reverse=True)
        return [
            Entry("", f"{self._group(sort, kinds)}: {copies} {_copies(copies, len(kinds))}") for copies, kinds in groups
        ]

    def _group(self, sort: PieceType, kinds: list[Kind]) -> str:
        values = {name: list(dict.fromkeys(kind.values[name] for kind in kinds)) for name in sort.attributes}
        if len(kinds) > 4 and len(values) > 1 and prod(map(len, values.values())) == len(kinds):
            fewest = sorted(values.items(), key=lambda each: len(each[1]))
            facts = [f"{self.words.label(name)} {self._any(sort.attributes[name], each)}" for name, each in fewest]
            return capitalised(", with ".join(facts))
        names = [self.words.kind(kind.index) for kind in kinds[:_MOST_LISTED]]
        return listing(names + [f"{len(kinds) - _MOST_LISTED} more"] * (len(kinds) > _MOST_LISTED))

    def _any(self, type: Type, values: list[Any]) -> str:
        names = [self.words.value(type, value) for value in values]
        if isinstance(type, Number) and len(values) > 2 and None not in values and values == sorted(values):
            names = [f"{names[0]} to {names[-1]}"] if values[-1] - values[0] == len(values) - 1 else names
        return listing(names, "or")

    def _size(self, graph: Graph) -> str:
        return f"{counted(len(graph.network), 'place')}, joined by {counted(len(graph.ends), 'line')}."

    def _edges(self, graph: Graph) -> list[Entry]:
        arrow = "→" if graph.network.is_directed() else "–"
        lines = [
            f"{self.words.label(node)} {arrow} {', '.join(map(self.words.label, ends))}"
            for node, ends in graph.network.adj.items()
            if ends
        ]
        return [Entry("", "; ".join(lines))] if lines and len(graph.ends) <= _MOST_LISTED // 4 else []

    def _facts(self, family: Family) -> str:
        facts = [f"A place for {self.words.noun(family.holds, 2)}."] if isinstance(family, Zone) else []
        keys = [
            self.words.label(type.enum.name).lower() if isinstance(type, Named) else self._range(type)
            for type in family.per
        ]
        facts += [f"There is one for each {listing(keys)}."] * bool(keys)
        if (
            isinstance(family, Variable)
            and family.start not in (None, 0)
            and not isinstance(family.start, tuple | list)
        ):
            facts.append(f"It starts at {self.words.value(family.type, family.start)}.")
        if isinstance(family, Zone) and family.shows_top:
            return " ".join([*facts, "Its top is face up."])
        is_told = isinstance(family, Zone) or not facts
        return " ".join([*facts, _SEEN.get(family.seen_by, "Everyone sees it." * is_told)]).strip()

    def _range(self, type: Type) -> str:
        return f"of {type.low} to {type.high}" if isinstance(type, Number) else "of yes and no"


def _copies(copies: int, kinds: int) -> str:
    return "of each" if kinds > 1 else "copy" if copies == 1 else "copies"
