"""Finding the line of a house rule that brought about a fault in the text that it inherits.

The rules do not record why they fail, so this is a heuristic: the likeliest kinds of change are tried first.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePath

from interpreter.diagnostics import Diagnostic, Span, listing
from interpreter.spec import edits
from interpreter.spec.faults import Trail, children, outside_variant, words
from interpreter.spec.lookup import entries, items, section
from interpreter.spec.merge import identity, is_null
from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence, plain
from interpreter.spec.reader import bare_name
from interpreter.spec.yaml_errors import is_prose

_NO_RULES = ("format", "extends", "replaces", "examples", "display")
_IN_PLAY = ("stuck-player", "endless-game", "endless-loop", "none-value", "out-of-range", "zone-full")


@dataclass(frozen=True)
class Change:
    """One key that a house rule writes. `old` is None if the key is new."""

    trail: Trail
    variant: str | None
    key: Scalar
    old: Node | None
    new: Node

    @property
    def path(self) -> str:
        return ".".join(bare_name(str(step)) for step in self.trail)

    @property
    def name(self) -> str:
        """What expressions call the thing that is changed."""
        at = 2 if self.trail[0] == "components" else 1
        return bare_name(str(self.trail[min(at, len(self.trail) - 1)]))

    @property
    def lost(self) -> list[Node]:
        """The items of a list that it drops."""
        if edits.is_edit(self.new, self.trail):
            return items(self.new.get("remove"))
        if not isinstance(self.old, Sequence) or edits.builds_on(self.new, self.trail):
            return []
        kept = [edits.headline(each) for each in items(self.new)]
        return [each for each in self.old.items if edits.headline(each) not in kept]


def changes_in(file: Mapping, base: Mapping | None, trail: Trail = ()) -> Iterator[Change]:
    before = {identity(name, trail): value for name, value in base.entries.items()} if base else {}
    for key, new in entries(file):
        here, old = (*trail, key.text), before.get(identity(key.text, trail))
        inner = outside_variant(here)
        if inner[0] in _NO_RULES or (is_prose(here) and not isinstance(new, Mapping)):
            continue
        is_section = len(inner) < (3 if inner[0] == "components" else 2) or inner[0] == "variants"
        if isinstance(new, Mapping) and not edits.is_edit(new, here) and (is_section or isinstance(old, Mapping)):
            yield from changes_in(new, old if isinstance(old, Mapping) else None, here)
        elif inner[0] != "variants":
            yield Change(inner, str(here[1]) if inner != here else None, key, old, new)


def overwritten(changes: list[Change], variants: dict[str, Mapping]) -> Iterator[tuple[Change, Diagnostic]]:
    """Each change to a list that is lost because one of these inherited variants replaces the list."""
    aware = set()  # the files that were written with this change in view: its own, and those that extend it
    for change in changes:
        aware.add(change.key.span.source)
        if change.variant or not (isinstance(change.new, Sequence) or edits.is_edit(change.new, change.trail)):
            continue
        for name, variant in variants.items():
            written = entries(variant, *map(str, change.trail[:-1]))
            for key, theirs in written:
                if (
                    bare_name(key.text) == bare_name(change.key.text)
                    and isinstance(theirs, Sequence)
                    and not edits.builds_on(theirs, change.trail)
                    and key.span.source not in aware
                    and plain(theirs) != plain(change.new)
                ):
                    place = f"{PurePath(key.span.file).name}:{key.span.line}"
                    message = f"the variant '{name}' writes '{change.path}' anew, at {place}, so this is lost in it"
                    hint = f"write this under `variants: {name}:` too, or drop the variant with `{name}: null`"
                    yield change, Diagnostic("overwritten-change", message, change.key.span, hint, "warning")


def with_blame(found: Diagnostic, changes: list[Change], variants: dict[str, Mapping], document: Mapping) -> Diagnostic:
    """The finding, with a note on the change that is likeliest to have caused it, if there is one."""
    blamed = _culprit(found, changes, variants, document)
    if blamed is None or (note := f"{blamed[0]} {blamed[1]}") in found.notes:
        return found
    return replace(found, notes=(*found.notes, note))


def _culprit(
    found: Diagnostic, changes: list[Change], variants: dict[str, Mapping], document: Mapping
) -> tuple[Span, str] | None:
    """The place of the change, and the rest of a sentence about it. `variants` are those in play."""
    named = {*words(found.span.text), *re.findall(r"'(\w+)'", found.message)}
    for change, warning in overwritten(changes, variants):
        if found.code == "unknown-name" and not named.isdisjoint(_words_in(change.new) - _words_in(change.old)):
            return change.key.span, f"declares this, but {warning.message}: {warning.hint}"
    sources = [*dict.fromkeys(each.key.span.source for each in changes)]
    later = sources[: sources.index(found.span.source)] if found.span.source in sources else sources
    changes = [each for each in changes if each.key.span.source in later]
    if not changes:
        return None
    if direct := next(_by_name(found, named, changes), None):
        return direct
    if found.code == "broken-invariant":
        change, name = _nearest(named, changes, document), found.message.split("'")[1]
        cure = f"if it no longer holds, write it anew under `invariants`, or remove it with `{name}: null`"
        return change.key.span, f"changes '{change.path}', and inherits this invariant: {cure}"
    if found.code in _IN_PLAY and (
        shortened := [each for each in changes if edits.holds_steps(each.old) and each.lost]
    ):
        change = min(shortened, key=lambda each: each.trail != ("setup",))
        lost = listing([f"`{edits.headline(each)}`" for each in change.lost[:3]])
        if isinstance(change.new, Sequence):
            cure = "to keep them, put the new ones under `append` or `prepend`, or add `- call: inherited`"
            return change.key.span, f"replaces all the steps of '{change.path}', so {lost} no longer runs: {cure}"
        return change.key.span, f"removes {lost} from '{change.path}': check that nothing still needs it"
    change = _nearest(named, changes, document)
    return (
        change.key.span,
        f"changes '{change.path}', and inherits this line: if it no longer fits, change it there too",
    )


def _by_name(found: Diagnostic, named: set[str], changes: list[Change]) -> Iterator[tuple[Span, str]]:
    """The changes that take away a name which the faulty text uses, or give it another meaning."""
    for change in changes:
        if is_null(change.new) and (name := bare_name(change.key.text)) in named:
            yield (
                change.key.span,
                f"removes '{name}', which this line still uses: keep it, or change this line there too",
            )
        elif not edits.holds_steps(change.old):
            for name in sorted(named & {edits.headline(each) for each in change.lost}):
                cure = "keep it (`append` adds to a list), or change this line there too"
                yield change.key.span, f"leaves '{name}' out of '{change.path}', and this line still uses it: {cure}"
    for change in changes if found.code not in (*_IN_PLAY, "broken-invariant") else ():
        is_declaration = change.old is None and change.trail[0] in ("options", "terms", "components")
        values = _words_in(change.new) - _words_in(change.old) if change.trail[:2] == ("components", "enums") else set()
        for name in sorted(named & (values | ({change.name} if is_declaration else set()))):
            yield change.key.span, f"declares '{name}', which hides the '{name}' that this line means: rename it"


def _nearest(named: set[str], changes: list[Change], document: Mapping) -> Change:
    """The change that has most to do with some names: it alters one of them, or else uses most of them."""
    terms = {bare_name(key.text): _words_in(value) for key, value in entries(section(document, "terms"))}
    while more := {word for name in named & terms.keys() for word in terms[name]} - named:
        named = named | more
    named = named - {"and", "or", "not", "in", "if", "else", "for", "me", "len", "all", "any"}

    def closeness(change: Change) -> int:
        uses = len(named & (_words_in(change.new) | _words_in(change.old)))
        return uses + 2 * (change.name in named) + (change.old is not None)

    return max(changes, key=closeness)


def _words_in(node: Node | None) -> set[str]:
    if isinstance(node, Scalar):
        return set(words(node.text))
    return {word for _, child in children(node) for word in _words_in(child)} if node else set()
