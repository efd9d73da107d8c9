"""How a house rule or a variant changes a document: maps merge, anything else replaces, and null removes.

`edits` has the two ways to build on an old value in place of replacing it.
"""

from collections.abc import Iterable, Iterator

from interpreter.diagnostics import Diagnostic, suggest
from interpreter.spec import edits
from interpreter.spec.faults import Fault, Trail, children
from interpreter.spec.nodes import Mapping, Node, Scalar, Sequence
from interpreter.spec.reader import bare_name, has_signatures


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and node.value is None


def without(mapping: Mapping, *names: str) -> Mapping:
    entries = {name: value for name, value in mapping.entries.items() if name not in names}
    return Mapping(entries, {name: mapping.keys[name] for name in entries}, mapping.span)


def identity(name: str, trail: Trail) -> str:
    """What makes two keys of the map at `trail` the same key."""
    return bare_name(name) if has_signatures(trail) else name


def merge(base: Mapping | None, change: Mapping, trail: Trail = (), *, links: bool = False) -> Mapping:
    """`base` as `change` leaves it. A key that stays keeps its place in the order, and new keys go last.

    `links` says whether `inherited` is a word of the language.
    """
    merged = {}
    if base is not None:
        merged = {identity(name, trail): (name, base.keys[name], value) for name, value in base.entries.items()}
    # A null that finds nothing in a variant is kept, to remove its key when the variant is played.
    in_variant = trail[:1] == ("variants",) and len(trail) > 1
    for name, value in change.entries.items():
        same = identity(name, trail)
        here = (*trail, name)
        old_name, key, old = merged.get(same, (name, change.keys[name], None))
        if is_null(value) and (not in_variant or (old is not None and not is_null(old))):
            merged.pop(same, None)
        elif edits.is_edit(value, here):
            merged[same] = name, change.keys[name], edits.edited(old, value, here, waiting=in_variant)
        elif isinstance(value, Mapping):
            if not isinstance(old, Mapping):
                key, old = change.keys[name], None
            merged[same] = name, key, merge(old, value, here, links=links)
        else:
            value = edits.linked(value, old, old_name, here, waiting=in_variant) if links else value
            merged[same] = name, change.keys[name], value
    entries = {name: value for name, _, value in merged.values()}
    return Mapping(entries, {name: key for name, key, _ in merged.values()}, (base or change).span)


def overlay(base: Mapping | None, change: Mapping) -> tuple[Mapping, list[Diagnostic]]:
    """A house rule or a variant laid over `base`, with its `replaces` obeyed and its phases put in place."""
    problems = []
    for path in replaced(change):
        steps = path.text.split(".")
        if not isinstance(_at(change, steps), Mapping):
            problems.append(_no_such_map(path, change, "written here"))
        elif base is None or not isinstance(_at(base, steps), Mapping):
            problems.append(_no_such_map(path, base, "to replace"))
        else:
            base = _emptied(base, steps)
    links = base is not None and not edits.owns_the_word(base) and not edits.owns_the_word(change)
    document, misplaced = put_in_order(merge(base, without(change, "extends", "includes", "replaces"), links=links))
    return document, problems + misplaced


def replaced(change: Mapping) -> list[Scalar]:
    """The paths under `replaces`."""
    paths = change.get("replaces")
    return [path for path in paths.items if isinstance(path, Scalar)] if isinstance(paths, Sequence) else []


def put(root: Mapping | None, path: tuple[str, ...], value: Node, at: Scalar) -> Mapping:
    """A map with a value at a path. The keys that it lacks are made, as if written `at`."""
    root, (name, *rest) = root or Mapping({}, {}, at.span), path
    below = root.get(name)
    inner = put(below if isinstance(below, Mapping) else None, tuple(rest), value, at) if rest else value
    return Mapping({**root.entries, name: inner}, {name: Scalar(name, name, at.span), **root.keys}, root.span)


def _at(node: Node | None, steps: list[str]) -> Node | None:
    for step in steps:
        node = node.get(step) if isinstance(node, Mapping) else None
    return node


def _emptied(node: Node, steps: list[str]) -> Mapping:
    assert isinstance(node, Mapping)
    if not steps:
        return Mapping({}, {}, node.span)
    return Mapping({**node.entries, steps[0]: _emptied(node.entries[steps[0]], steps[1:])}, node.keys, node.span)


def _no_such_map(path: Scalar, node: Node | None, where: str) -> Diagnostic:
    hint = None
    for step in path.text.split("."):
        if isinstance(node, Mapping) and step not in node.entries and (near := suggest(step, node.entries)):
            hint = f"did you mean '{near}' for '{step}'?"
        node = _at(node, [step])
    return Diagnostic("nothing-to-replace", f"there is no map '{path.text}' {where}", path.span, hint)


def idle_changes(change: Node, bases: Iterable[Node | None], trail: Trail = ()) -> Iterator[Fault]:
    """Each null or edit that finds nothing to work on in any of `bases`: most likely it is misspelt."""
    known: dict[str | int, list[Node]] = {}
    for base in bases:
        if isinstance(base, Mapping):
            for name, value in base.entries.items():
                known.setdefault(identity(name, trail), []).append(value)
    for step, value in children(change):
        same = identity(step, trail) if isinstance(step, str) else step
        if isinstance(change, Mapping) and is_null(value) and same not in known:
            near = suggest(str(same), map(str, known))
            hint = f"did you mean '{near}'?" if near else "leave the key out; for no value, write none"
            message = f"null removes a key, but there is no '{step}' to remove"
            yield Fault(Diagnostic("nothing-to-remove", message, change.keys[str(step)].span, hint), (*trail, step))
        elif edits.is_edit(value, (*trail, step)):
            yield from edits.edit_faults(value, known.get(same, []), (*trail, step))
        elif not isinstance(value, Scalar) and (trail != ("variants",) or not isinstance(value, Mapping)):
            yield from idle_changes(value, known.get(same, ()), (*trail, step))


def put_in_order(document: Mapping) -> tuple[Mapping, list[Diagnostic]]:
    document, phases = _placed(document, "phases", "phase")
    document, endings = _placed(document, "end", "ending")
    return document, phases + endings


def _placed(document: Mapping, section: str, noun: str) -> tuple[Mapping, list[Diagnostic]]:
    """Move each phase or ending to where its `goes_before` says, and drop that key."""
    group = document.get(section)
    if not isinstance(group, Mapping):
        return document, []
    bodies = {name: body for name, body in group.entries.items() if isinstance(body, Mapping)}
    problems: list[Diagnostic] = []
    before: dict[str, list[str]] = {}
    targets: dict[str, Scalar] = {}
    for name, body in bodies.items():
        if not isinstance(target := body.get("goes_before"), Scalar):
            continue
        if target.text in bodies:
            targets[name] = target
            before.setdefault(target.text, []).append(name)
        else:
            others = [other for other in bodies if other != name]
            near = suggest(target.text, others)
            hint = (f"did you mean '{near}'? " if near else "") + f"The other {noun}s are: {', '.join(others)}"
            problems.append(Diagnostic("phase-order", f"there is no {noun} '{target.text}'", target.span, hint))
    if not targets and not problems:
        return document, []
    backwards, waiting = [], [name for name in bodies if name not in targets]
    while waiting:
        backwards.append(waiting.pop())
        waiting += before.get(backwards[-1], ())
    order: dict[str, Node] = {name: without(bodies[name], "goes_before") for name in reversed(backwards)}
    if circle := [name for name in bodies if name not in order]:
        message = f"'{circle[0]}' has no place: the {noun}s that it goes before lead round in a circle"
        problems.append(Diagnostic("phase-order", message, targets[circle[0]].span))
        order |= {name: without(bodies[name], "goes_before") for name in circle}
    placed = Mapping(order, {name: group.keys[name] for name in order}, group.span)
    return Mapping({**document.entries, section: placed}, document.keys, document.span), problems
