"""Which variants a choice of variants brings in, in what order, and whether they agree."""

from collections.abc import Container, Iterable, Iterator
from itertools import combinations

from interpreter.diagnostics import Diagnostic, limits, offer
from interpreter.spec import edits
from interpreter.spec.faults import Fault, Trail
from interpreter.spec.merge import identity, replaced, without
from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence, plain


def variants_of(document: Mapping | None) -> dict[str, Mapping]:
    section = document and document.get("variants")
    entries = section.entries if isinstance(section, Mapping) else {}
    return {name: body for name, body in entries.items() if isinstance(body, Mapping)}


def changes(variant: Mapping) -> Mapping:
    """The sections that a variant merges into the game."""
    return without(variant, "about", "includes")


def include_faults(document: Mapping) -> Iterator[Fault]:
    """Too many variants, and each `includes` that names no variant or leads back to its own."""
    variants = variants_of(document)
    if len(variants) > limits.VARIANTS:
        message = f"there are more variants than the limit of {limits.VARIANTS}"
        yield Fault(Diagnostic("limit", message, document.keys["variants"].span), ("variants",))
        return
    brings = {name: in_order(variants, [name]) for name in variants}
    circling: set[str] = set()
    for name, variant in variants.items():
        for other in _includes(variant):
            if other.text not in variants:
                hint = offer(other.text, variants, "The variants are")
                problem = Diagnostic("bad-include", f"there is no variant '{other.text}'", other.span, hint)
            elif name in brings[other.text] and name not in circling:
                circling.update(brings[name])
                problem = Diagnostic("bad-include", f"this makes '{name}' include itself", other.span)
            else:
                continue
            yield Fault(problem, ("variants", name))


def in_order(variants: dict[str, Mapping], chosen: Iterable[str]) -> list[str]:
    """The chosen variants in written order, each after those that it includes."""
    order: list[str] = []
    seen: set[str] = set()

    def visit(name: str) -> None:
        if name in variants and name not in seen:
            seen.add(name)
            for other in _includes(variants[name]):
                visit(other.text)
            order.append(name)

    wanted = set(chosen)
    for name in variants:
        if name in wanted:
            visit(name)
    return order


def disagreements(variants: dict[str, Mapping], names: list[str]) -> Iterator[Diagnostic]:
    """Where two variants write different things, unless one includes the other or a third settles it."""
    brings = {name: set(in_order(variants, [name])) for name in names}
    for first, second in combinations(names, 2):
        if first in brings[second]:
            continue
        whole = {tuple(path.text.split(".")) for name in (first, second) for path in replaced(variants[name])}
        sections = (without(changes(variants[name]), "replaces") for name in (first, second))
        for trail, one, other in _differences(next(sections), next(sections), (), whole):
            if not any({first, second} <= brings[name] and _writes(variants[name], trail) for name in names):
                message = f"the variants '{first}' and '{second}' disagree about '{'.'.join(map(str, trail))}'"
                hint = "play one of them, or write a variant that includes both and settles it"
                yield Diagnostic("variants-disagree", message, other.span, hint, notes=(f"'{first}' says: {one.span}",))
                return


def _includes(variant: Mapping) -> list[Scalar]:
    names = variant.get("includes")
    return [name for name in names.items if isinstance(name, Scalar)] if isinstance(names, Sequence) else []


def _differences(
    one: Mapping, other: Mapping, trail: Trail, whole: Container[Trail]
) -> Iterator[tuple[Trail, Scalar, Scalar]]:
    names = {identity(name, trail): name for name in one.entries}
    for name, theirs in other.entries.items():
        same = identity(name, trail)
        if same not in names:
            continue
        mine = one.entries[names[same]]
        if _go_together(mine, theirs, (*trail, same)):
            continue
        if isinstance(mine, Mapping) and isinstance(theirs, Mapping) and (*trail, same) not in whole:
            yield from _differences(mine, theirs, (*trail, same), whole)
        elif repr(plain(mine)) != repr(plain(theirs)) or names[same].replace(" ", "") != name.replace(" ", ""):
            yield (*trail, same), one.keys[names[same]], other.keys[name]


def _go_together(one: Node, other: Node, trail: Trail) -> bool:
    """Whether both build on what is there, or one writes a list that already has the other's edit."""
    pair = one, other
    if any(isinstance(each, Mapping) and not edits.is_edit(each, trail) for each in pair):
        return False
    return all(edits.builds_on(each, trail) for each in pair) or any(
        edits.is_edit(edit, trail) and isinstance(written, Sequence) and edits.changes_nothing(edit, written, trail)
        for edit, written in (pair, pair[::-1])
    )


def _writes(variant: Mapping, trail: Trail) -> bool:
    node: Node | None = variant
    for depth, step in enumerate(trail):
        if not isinstance(node, Mapping):
            break
        node = next((value for name, value in node.entries.items() if identity(name, trail[:depth]) == step), None)
    return node is not None
