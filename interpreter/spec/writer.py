"""Printing a merged document as one spec that stands alone, with the file and line from which each part came."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from interpreter.diagnostics import Span
from interpreter.spec.edits import WORD, holds_steps
from interpreter.spec.faults import words
from interpreter.spec.lookup import entries, items
from interpreter.spec.nodes import Inherited, Mapping, Node, Scalar, Sequence
from interpreter.spec.reader import bare_name

_MARGIN = 72  # the column of the comments, where a line leaves room
_PLAIN = re.compile(r"""(?!.*(?:: | #|:$| $))(?:[\w(]|-[\w(])[^\n\t]*""")


def as_yaml(document: Mapping) -> str:
    """A comment gives the place of each section, of each of its entries, and wherever the file changes within one."""
    lines, last = list[str](), None
    for depth, text, span in _lines(_Flattening().document(document), 0):
        if depth == 0 and lines and text.endswith(":"):
            lines.append("")
        text = "  " * depth + text
        is_marked = depth <= 1 or span.source != last
        lines.append(f"{text:{_MARGIN}}  # {_file(span)}:{span.line}" if is_marked else text)
        last = span.source
    return "\n".join(lines) + "\n"


def _file(span: Span) -> str:
    return " ".join(PurePath(span.file).name.split())


class _Flattening:
    """Writes out each `inherited`. An earlier term or procedure has its own parameters, so it gets a name."""

    def __init__(self) -> None:
        self.earlier: dict[str, tuple[Scalar, Node]] = {}

    def document(self, document: Mapping) -> Mapping:
        sections = {}
        for key, node in entries(document):
            sections[key.text] = flat = self.flat(node)
            if isinstance(flat, Mapping):
                flat.entries.update({name: value for name, (_, value) in self.earlier.items()})
                flat.keys.update({name: head for name, (head, _) in self.earlier.items()})
            self.earlier = {}
        return Mapping(sections, document.keys, document.span)

    def flat(self, node: Node) -> Node:
        if isinstance(node, Mapping):
            return Mapping({key: self.flat(each) for key, each in node.entries.items()}, dict(node.keys), node.span)
        if isinstance(node, Sequence):
            return Sequence(tuple(each for item in node.items for each in self._spliced(item)), node.span)
        if (old := node.inherited) is None:
            return node
        if old.params is None:
            before = _expression(self.flat(old.node), " and " if old.key == "when" else None)
            before = before if re.fullmatch(r"\w+", before) else f"({before})"
            text = WORD.sub(lambda _: before, node.text)
        else:
            name, params = self._kept(old), old.params[: len(words(old.key)) - 1]
            call = f"{name}({', '.join(params)})" if params else name
            text = WORD.sub(lambda at: name if node.text[at.end() :].lstrip()[:1] == "(" else call, node.text)
        return Scalar(text, text, node.span)

    def _spliced(self, item: Node) -> list[Node]:
        call = item.get("call") if isinstance(item, Mapping) else None
        if not (isinstance(item, Mapping) and isinstance(call, Scalar) and (old := call.inherited)):
            return [self.flat(item)]
        if old.params is not None:
            return [self.flat(item)]
        steps = self.flat(old.node)
        if len(item.entries) == 1 and not any(isinstance(each, Mapping) and each.get("let") for each in items(steps)):
            return items(steps)
        block = {"if": Scalar(True, "true", call.span), **item.entries, "then": steps}  # its names end with it
        del block["call"]
        return [Mapping(block, dict.fromkeys(block, call), item.span)]

    def _kept(self, old: Inherited) -> str:
        body, name = self.flat(old.node), f"inherited_{bare_name(old.key)}"
        while any(bare_name(key) == name for key in self.earlier):
            name = f"later_{name}"
        head = name + old.key.removeprefix(bare_name(old.key))
        self.earlier[head] = Scalar(head, head, old.node.span), body
        return name


def _expression(node: Node, joiner: str | None = None) -> str:
    if isinstance(node, Scalar):
        return node.text
    parts = [_expression(item) for item in items(node)]
    return joiner.join(f"({each})" for each in parts) if joiner else f"[{', '.join(parts)}]"


def _lines(node: Mapping | Sequence, depth: int) -> Iterator[tuple[int, str, Span]]:
    if isinstance(node, Mapping):
        for name, value in node.entries.items():
            key = node.keys[name]
            head = _scalar(replace(key, value=key.value if key.text == name else name, text=name))
            if (short := _short(value)) is not None:
                yield depth, f"{head}: {short}", value.span if isinstance(value, Scalar) else key.span
            elif not isinstance(value, Scalar):
                yield depth, f"{head}:", key.span
                yield from _lines(value, depth + 1)
        return
    for item in node.items:
        if (short := _short(item)) is not None:
            yield depth, f"- {short}", item.span
        elif not isinstance(item, Scalar):
            (_, text, span), *rest = _lines(item, depth + 1)
            yield depth, f"- {text}", span
            yield from rest


def _short(node: Node) -> str | None:
    """A value that fits on its key's line: a scalar, or a list of words that all come from one file."""
    if isinstance(node, Scalar):
        return _scalar(node)
    if isinstance(node, Mapping):
        return None if node.entries else "{}"
    parts = [_short(item) for item in node.items]
    is_flat = not holds_steps(node) and all(each and re.fullmatch(r"-?\w+|\[.*\]", each) for each in parts)
    is_whole = all(item.span.source == node.span.source for item in node.items)
    return f"[{', '.join(map(str, parts))}]" if is_flat and is_whole else None


def _scalar(node: Scalar) -> str:
    if not isinstance(node.value, str):
        return node.text or "null"
    is_plain = _PLAIN.fullmatch(node.text) and not re.fullmatch(r"-?\d+|true|false|null", node.text, re.IGNORECASE)
    return node.text if is_plain else json.dumps(node.text, ensure_ascii=False)
