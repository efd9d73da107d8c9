"""What a rulebook is made of. In any of its texts, `backticks` hold an expression that the spec has no words for."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from interpreter.spec import Node, Scalar, Sequence
from interpreter.spec.edits import WORD


@dataclass
class Entry:
    term: str  # what it explains, if it has a name
    text: str = ""
    steps: list[Entry] = field(default_factory=list)
    path: tuple[str, ...] = ()  # where in the spec its rule is written
    mark: Literal["", "new", "changed", "removed"] = ""  # by a house rule

    @property
    def has_steps_in_order(self) -> bool:
        return self.text.endswith(":") and len(self.steps) > 1

    def as_json(self) -> dict[str, Any]:
        steps = {"entries": [step.as_json() for step in self.steps], "in_order": self.has_steps_in_order}
        return {"term": self.term, "text": self.text, "mark": self.mark} | steps


@dataclass
class Chapter:
    title: str
    entries: list[Entry]
    is_in_order: bool = False  # whether its entries are steps


@dataclass
class Book:
    title: str
    byline: str
    chapters: list[Chapter]

    def as_json(self) -> dict[str, Any]:
        chapters = [
            {"title": each.title, "in_order": each.is_in_order, "entries": [entry.as_json() for entry in each.entries]}
            for each in self.chapters
        ]
        return {"title": self.title, "byline": self.byline, "chapters": chapters}


def written(node: Node | None) -> str:
    """An expression as the spec has it, on one line."""
    if node is None:
        return ""
    if isinstance(node, Scalar):
        text, old = " ".join(node.text.split()), node.inherited
        if old is None:
            return text
        tests = old.node.items if isinstance(old.node, Sequence) and old.key == "when" else [old.node]
        older = " and ".join(f"({written(each)})" for each in tests)
        # With arguments of its own, the earlier term cannot be written in its place.
        return WORD.sub(lambda at: at[0] if text[at.end() :].lstrip().startswith("(") else older, text)
    if isinstance(node, Sequence):
        return f"[{', '.join(map(written, node.items))}]"
    return ", ".join(f"{key}: {written(value)}" for key, value in node.entries.items())


def code(text: str) -> str:
    return f"`{text.replace('`', chr(39))}`"
