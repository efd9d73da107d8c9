"""Mistakes in a document's structure, and how to set them aside so that the rest can still be checked."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from interpreter.diagnostics import Diagnostic
from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence

# The way to a node. An item of a list is known by its offset in the file, which pruning does not change.
Trail: TypeAlias = tuple[str | int, ...]

_DECLARING = ("options", "terms", "procedures", "events", "teams")


@dataclass(frozen=True)
class Fault:
    """A mistake, and the node that it spoils. `rename` is the key that was probably meant."""

    diagnostic: Diagnostic
    trail: Trail
    rename: str | None = None


@dataclass
class Damage:
    """What was found wrong so far, and what was pruned because of it."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    doubtful: set[str] = field(default_factory=set)  # names whose meaning may have been lost
    pruned: set[Trail] = field(default_factory=set)
    gapped: set[Trail] = field(default_factory=set)  # maps and lists that lost something

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    def mend(self, root: Mapping, faults: Iterable[Fault]) -> Mapping:
        """The document with each misspelt key put right, and each other faulty node left out."""
        cures = {fault.trail: fault.rename for fault in faults if fault.trail}
        above = {trail[:length] for trail in cures for length in range(len(trail))}

        def rebuild(node: Node, trail: Trail) -> Node:
            if trail not in above or isinstance(node, Scalar):
                return node
            kept = []
            for step, child in children(node):
                here = (*trail, step)
                if here in cures and cures[here] is None:
                    self.lose(here, child)
                else:
                    kept.append((step, cures.get(here) or step, rebuild(child, here)))
            if isinstance(node, Sequence):
                return Sequence(tuple(child for _, _, child in kept), node.span)
            keys = {str(new): node.keys[str(old)] for old, new, _ in kept}
            return Mapping({str(new): child for _, new, child in kept}, keys, node.span)

        mended = rebuild(root, ())
        assert isinstance(mended, Mapping)
        return mended

    def lose(self, trail: Trail, node: Node) -> None:
        """Note that a node is left out, and so which names can no longer be trusted."""
        inner = outside_variant(trail)
        self.pruned |= {trail, inner}
        self.gapped |= {trail[:-1], inner[:-1]}
        owners = inner[1:]
        if inner[:1] == ("components",):
            owners = inner[2:]
        elif inner and inner[0] not in _DECLARING and len(inner) > 2:
            # A lost step or condition leaves the action or phase that held it as good as before.
            owners = inner[-1:] if "choose" in inner else ()
        for owner in owners:
            self.doubtful.update(words(str(owner))[:1])
        has_values = inner[:1] == ("components",) and (len(inner) < 3 or inner[1] in ("enums", "tables"))
        self.doubtful.update(_declared(node, has_values, inner[-1]))


def outside_variant(trail: Trail) -> Trail:
    """Where a node of a variant lands once it is merged."""
    return trail[2:] if trail[:1] == ("variants",) and len(trail) > 2 else trail


def children(node: Node) -> Iterator[tuple[str | int, Node]]:
    if isinstance(node, Mapping):
        yield from node.entries.items()
    elif isinstance(node, Sequence):
        yield from ((item.span.start, item) for item in node.items)


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]\w*", text)


def _declared(node: Node, everything: bool, key: str | int = "") -> Iterator[str]:
    """The names that a node may have given a meaning to."""
    if isinstance(node, Scalar):
        if everything or key == "choose":
            yield from words(node.text)
        elif key != "set" and (assigned := re.match(r"\s*(\w+)\s*=(?!=)", node.text)):
            yield assigned[1]
    for step, child in children(node):
        if isinstance(step, str):
            yield from words(step)[:1]
        yield from _declared(child, everything or step == "enums", step)
