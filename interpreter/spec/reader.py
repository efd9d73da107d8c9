"""From YAML's events to nodes, with our own rules for scalars: no object is ever constructed."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import yaml

from interpreter.diagnostics import Diagnostic, Source, Span, SpecError, limits, suggest
from interpreter.spec import yaml_errors as slips
from interpreter.spec.faults import Fault, Trail
from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence

_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    **dict.fromkeys(("null", "Null", "NULL", "~", ""), None),
}
_INTEGER = re.compile(r"[-+]?[0-9]+")
_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)+")
_REREADS, _REREAD_SIZE = 20, 300_000


class _Unreadable(SpecError):
    """A value that YAML reads as something that no spec can hold."""


@dataclass(frozen=True)
class Reading:
    """A file's nodes, the mistakes that did not stop the reading, and the entries lost to a repeated key."""

    root: Mapping
    faults: tuple[Fault, ...]
    remarks: tuple[Diagnostic, ...]
    repeated: tuple[tuple[Trail, Node], ...]


@dataclass(frozen=True)
class _Anchored:
    node: Node
    nodes: int
    characters: int
    height: int


@lru_cache(maxsize=32)
def read_yaml(source: Source) -> Reading:
    """Read one file. Raises SpecError if it is not YAML, is not a map, or passes a limit."""
    # YAML allows a tab between words and in JSON, but PyYAML does not.
    text, stumbles = source.text.replace("\t", " "), slips.layout_slips(source)
    for stumble in stumbles:
        if (meant := slips.meant(stumble.span.text)) is None:
            raise SpecError(*stumbles)
        text = text.replace(stumble.span.text, meant)
    skipped: dict[int, Diagnostic] = {}
    while True:
        reader = _Reader(source, text, skipped)
        try:
            root = reader.document()
            remarks = (*stumbles, *reader.remarks, *skipped.values())
            return Reading(root, tuple(reader.faults), remarks, tuple(reader.repeated))
        except yaml.MarkedYAMLError as error:
            stumble = slips.explain(error, source, reader.brackets)
        except _Unreadable as error:
            stumble = error.diagnostics[0]
        except (ValueError, OverflowError):
            at = reader.parser.index
            stumble = Diagnostic("yaml-syntax", "YAML cannot read this number or escape", Span(source, at, at + 1))
        # Where one value is at fault, blank it and read again, so as to find the mistakes below it too.
        value = slips.spoilt_value(stumble, reader.brackets)
        if value is None or value.start in skipped or len(skipped) >= min(_REREADS, _REREAD_SIZE // len(text)):
            follows = any(stumble.span.line - earlier.span.line <= 1 for earlier in skipped.values())
            found = [*stumbles, *reader.errors_above(stumble), *skipped.values(), *([] if follows else [stumble])]
            raise SpecError(*sorted(dict.fromkeys(found), key=lambda each: each.span.start))
        skipped[value.start] = stumble
        text = (
            text[: value.start]
            + re.sub("[^\n]", " ", text[value.start : value.end]).replace(" ", "_", 1)
            + text[value.end :]
        )


def bare_name(key: str) -> str:
    """The name of a term or a procedure, without its parameters."""
    return key.partition("(")[0].strip()


def has_signatures(trail: Trail) -> bool:
    """Whether the keys of the map at `trail` are known by their bare names."""
    inner = trail[2:] if trail[:1] == ("variants",) else trail
    is_columns = inner[:2] == ("components", "tables") and inner[3:] == ("columns",)
    return is_columns or inner in (("terms",), ("procedures",), ("events",))


class _Reader:
    def __init__(self, source: Source, text: str, skipped: dict[int, Diagnostic]) -> None:
        self.source = source
        self.skipped = skipped
        self.parser: Any = yaml.BaseLoader(text)
        self.faults: list[Fault] = []
        self.remarks: list[Diagnostic] = []
        self.repeated: list[tuple[Trail, Node]] = []
        self.brackets: list[int] = []
        self.anchors: dict[str, _Anchored | None] = {}
        self.nodes = self.characters = self.deepest = 0

    def errors_above(self, last: Diagnostic) -> list[Diagnostic]:
        earlier = [*self.remarks, *(fault.diagnostic for fault in self.faults)]
        if last.code == "bad-indentation":  # which is what left the key above it without a value
            earlier = [found for found in earlier if found.code != "empty-value"]
        return [found for found in earlier if found.severity == "error" and found.span.line < last.span.line - 1]

    def document(self) -> Mapping:
        root: Node | None = None
        self.parser.get_event()
        while self.parser.check_event(yaml.DocumentStartEvent):
            marker = self.span(self.parser.get_event())
            node = self.node(())
            self.parser.get_event()
            if _is_empty(node):
                continue
            if root is not None:
                message = "a second YAML document starts here, and a file holds one spec"
                raise SpecError(Diagnostic("not-a-spec", message, marker, "delete this line, or split the file"))
            root = node
        if not isinstance(root, Mapping):
            message = "the file is empty" if root is None else "a spec is a map of sections, such as 'name: ...'"
            span = root.span if root else Span(self.source, 0, 0)
            raise SpecError(Diagnostic("not-a-spec", message, span, "'rules new NAME' writes a spec to start from"))
        return root

    def span(self, event: Any) -> Span:
        return Span(self.source, event.start_mark.index, event.end_mark.index)

    def node(self, trail: Trail, *, is_item: bool = False) -> Node:
        event = self.parser.get_event()
        span = self.span(event)
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), span, len(trail) + is_item)
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(self.source.text, span.start, span.end)):
            span = Span(self.source, properties.end(), span.end)
        if is_item:
            trail = (*trail, span.start)
        if event.tag:
            self.faults.append(Fault(slips.tag_slip(self.source, event.start_mark.index), trail))
        nodes, characters, deepest = self.nodes, self.characters, self.deepest
        self.deepest = 0
        self.count(1, 0, len(trail), span)
        if event.anchor:
            self.anchors[event.anchor] = None
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = self.scalar(event, span, trail)
        else:
            if event.flow_style:
                self.brackets.append(span.end - 1 if span.text[-1:] in ("[", "{") else (self.brackets or [0])[-1])
            read = self.sequence if isinstance(event, yaml.SequenceStartEvent) else self.mapping
            node = read(span, trail)
            if event.flow_style:
                self.brackets.pop()
        if event.anchor:
            size = self.nodes - nodes, self.characters - characters
            self.anchors[event.anchor] = _Anchored(node, *size, self.deepest - len(trail))
        self.deepest = max(self.deepest, deepest)
        return node

    def count(self, nodes: int, characters: int, depth: int, span: Span) -> None:
        self.nodes += nodes
        self.characters += characters
        self.deepest = max(self.deepest, depth)
        if depth > limits.NESTING:
            message = f"lists and maps are nested deeper than the limit of {limits.NESTING}"
            raise SpecError(Diagnostic("limit", message, span))
        if self.nodes > limits.NODES or self.characters > limits.FILE_SIZE:
            limit = f"{limits.NODES:,} keys and values"
            if self.nodes <= limits.NODES:
                limit = f"{limits.FILE_SIZE:,} characters"
            message = f"with its aliases written out, the file passes the limit of {limit}"
            raise SpecError(Diagnostic("limit", message, span))

    def alias(self, name: str, span: Span, depth: int) -> Node:
        if name not in self.anchors:
            near = suggest(name, self.anchors)
            hint = f"did you mean '*{near}'?" if near else 'if it is text, put it in "quotes"'
            raise SpecError(Diagnostic("bad-alias", f"there is no anchor '&{name}' above this alias", span, hint))
        anchored = self.anchors[name]
        if anchored is None:
            raise SpecError(Diagnostic("bad-alias", f"the alias '*{name}' is inside itself", span))
        self.count(anchored.nodes, anchored.characters, depth + anchored.height, span)
        return anchored.node

    def scalar(self, event: Any, span: Span, trail: Trail) -> Scalar:
        text, style = event.value, event.style or ""
        if style == '"':
            # JSON writes a character beyond U+FFFF as a pair of escapes.
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        self.count(0, len(text), 0, span)
        value: str | int | None = text
        if not style and _INTEGER.fullmatch(text):
            if len(text) < 100 and abs(int(text)) <= limits.NUMBER:
                value = int(text)
            else:
                message = f"this number is beyond the limit of {limits.NUMBER:,}"
                self.faults.append(Fault(Diagnostic("limit", message, span), trail))
        elif not style:
            value = _WORDS.get(text, text)
        return Scalar(value, text, span, style)

    def value(self, node: Node, trail: Trail) -> None:
        if not isinstance(node, Scalar):
            return
        if slip := self.skipped.get(node.span.start) or slips.scalar_slip(node, slips.is_prose(trail)):
            self.faults.append(Fault(slip, trail))
        elif not node.style and node.text and (comment := slips.comment_slip(node, trail)):
            self.remarks.append(comment)

    def close(self, start: Span, last: Node | None) -> Span:
        end = self.parser.get_event().end_mark.index
        # A block ends where the next thing begins, which may be many comments later.
        return Span(self.source, start.start, end if self.brackets or last is None else max(last.span.end, start.end))

    def sequence(self, start: Span, trail: Trail) -> Sequence:
        items: list[Node] = []
        before = len(self.faults)
        while not self.parser.check_event(yaml.SequenceEndEvent):
            item = self.node(trail, is_item=True)
            here = (*trail, item.span.start)
            if _is_empty(item):
                dash = Span(self.source, item.span.start - 1, item.span.start)
                self.faults.append(Fault(Diagnostic("empty-value", "this item is empty", dash, "delete it"), here))
            self.value(item, here)
            items.append(item)
        self.remarks += slips.split_numbers([item.span for item in items])
        self.find_split(items, trail, before)
        return Sequence(tuple(items), self.close(start, items[-1] if items else None))

    def mapping(self, start: Span, trail: Trail) -> Mapping:
        entries: dict[str, Node] = {}
        keys: dict[str, Scalar] = {}
        seen: dict[str, Scalar] = {}
        written: list[Node] = []
        before = len(self.faults)
        while not self.parser.check_event(yaml.MappingEndEvent):
            key = self.node((*trail, "?"))
            if not isinstance(key, Scalar):
                message = "YAML reads this as a list or a map, which cannot be a key"
                raise _Unreadable(Diagnostic("needs-quotes", message, key.span, slips.QUOTE_IT))
            name = str(key.value) if type(key.value) is int else key.text
            here = (*trail, name)
            faults = len(self.faults)
            value = self.node(here)
            written += [key, value]
            first = seen.setdefault(bare_name(name) if has_signatures(trail) else name, key)
            if first is not key or name in entries:
                del self.faults[faults:]
                self.remarks.append(_repeated(first, key, trail))
                if name in entries and _is_empty(entries[name]):  # a line typed twice
                    self.faults = [fault for fault in self.faults if fault.trail != here]
                    entries[name] = value
                self.repeated.append((here, value))
                continue
            entries[name], keys[name] = value, key
            if slip := self.entry_slip(key, value, trail):
                # A key with no value inside {...} is a piece of some other value, or of text.
                self.faults.append(Fault(slip, (trail or here) if slip.code == "needs-quotes" else here))
            self.value(value, here)
        self.find_split(written, trail, before)
        return Mapping(entries, keys, self.close(start, written[-1] if written else None))

    def entry_slip(self, key: Scalar, value: Node, trail: Trail) -> Diagnostic | None:
        any_words = trail[-1:] in (("examples",), ("invariants",)) or slips.is_prose(trail)
        if slip := slips.scalar_slip(key, any_words):
            return slip
        if key.text == "<<" and not key.style:
            hint = "write the keys out, or share them through a term, a procedure or 'extends'"
            return Diagnostic("bad-alias", "a spec cannot use YAML's merge key '<<'", key.span, hint)
        if not _is_empty(value):
            return None
        after = self.source.text[key.span.end : key.span.end + 80]
        if self.brackets and not after.lstrip().startswith(":"):
            if ":" in key.text:
                return slips.missing_space(key.span)
            message = f"inside {{...}}, YAML reads '{key.text}' as a key with no value"
            in_a_number = re.match(r"\d,\d{3}\b", self.source.text[key.span.start - 2 : key.span.end])
            hint = "write the number without a comma" if in_a_number else slips.QUOTE_IT
            return Diagnostic("needs-quotes", message, key.span, hint)
        hint = "give it one, or indent the lines that belong to it; {} is an empty map, and null removes a key"
        if re.match(r": +#\S", after):
            hint = "'#' starts a comment: if it is part of the value, put the value in \"quotes\""
        return Diagnostic("empty-value", f"'{key.text}' has no value", key.span, hint)

    def find_split(self, written: list[Node], trail: Trail, before: int) -> None:
        """Inside brackets, YAML ends a value at any comma, even between parentheses."""
        if not self.brackets:
            return
        depth, opener = 0, None
        for node in written:
            if not isinstance(node, Scalar) or node.style:
                continue
            if depth <= 0:
                depth, opener = 0, node
            depth += node.text.count("(") - node.text.count(")")
            if depth <= 0 and opener is not None and opener is not node:
                span = Span(self.source, opener.span.start, node.span.end)
                message = "inside [...] or {...}, YAML splits this value at its comma"
                self.faults[before:] = [Fault(Diagnostic("needs-quotes", message, span, slips.QUOTE_IT), trail)]
                self.remarks = [found for found in self.remarks if found.span.start < written[0].span.start]
                return


def _is_empty(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.text and not node.style


def _repeated(first: Scalar, second: Scalar, trail: Trail) -> Diagnostic:
    message = f"'{second.text}' is written twice, on lines {first.span.line} and {second.span.line}"
    if first.span.line == second.span.line:
        message = f"'{second.text}' is written twice on this line"
    in_a_list = bool(trail) and isinstance(trail[-1], int)
    hint = "if this is another step, start it with '- '" if in_a_list else "rename or delete one, or join the two"
    return Diagnostic("duplicate-key", message, second.span, hint)
