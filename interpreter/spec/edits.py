"""Building on what a key held: `append`, `prepend` and `remove` edit a list, and `inherited` names the old value.

Inside a variant the old value is not known until the variant is played, so an edit or an `inherited` waits until then.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeGuard

from interpreter.diagnostics import Diagnostic, offer
from interpreter.spec.faults import Fault, Trail, children, words
from interpreter.spec.lookup import items
from interpreter.spec.nodes import EDITS, Inherited, Mapping, Node, Scalar, Sequence, plain
from interpreter.spec.reader import bare_name, has_signatures
from interpreter.spec.structure import list_schema
from interpreter.spec.yaml_errors import is_prose

WORD = re.compile(r"(?<![\w.])inherited(?!\w)")
_BINDS_WORD = re.compile(r"^\s*inherited\s*=(?!=)|(?<!\w)for\s+inherited\s|^\s*inherited\s+in\s")
_CONDITIONS = ("when", "where")  # an absent condition is true, and so is an `inherited` of it


def is_edit(node: Node | None, trail: Trail) -> TypeGuard[Mapping]:
    """Whether a node edits a list. An action may be called `remove` too, so the schema at `trail` decides."""
    return isinstance(node, Mapping) and not node.keys.keys().isdisjoint(EDITS) and list_schema(trail) is not None


def holds_steps(node: Node | None) -> bool:
    return isinstance(node, Sequence) and any(isinstance(item, Mapping) for item in node.items)


def builds_on(node: Node, trail: Trail) -> bool:
    """Whether a value keeps what was there before it."""
    return is_edit(node, trail) or any(
        builds_on(each.inherited.node, trail) if each.inherited else True for each in _mentions(node, trail)
    )


def owns_the_word(node: Node | None, key: str | int = "") -> bool:
    """Whether a spec has something of its own that is called `inherited`. Its meaning then comes first."""
    if isinstance(node, Scalar):
        return node.text == "inherited" if key == "enums" else bool(_BINDS_WORD.search(node.text))
    return node is not None and any(
        (isinstance(step, str) and " " not in bare_name(step) and "inherited" in words(step))
        or owns_the_word(child, key if key == "enums" else step)
        for step, child in children(node)
    )


def edited(old: Node | None, edit: Mapping, trail: Trail, *, waiting: bool = False) -> Node:
    """The list as an edit leaves it. With `waiting`, there may be no list yet, and the result is then an edit."""
    first, last, gone = (items(edit.get(key)) for key in ("prepend", "append", "remove"))
    if waiting and old is None:
        return edit
    if isinstance(old, Mapping):
        lists = {
            "prepend": [*first, *_without(items(old.get("prepend")), gone)],
            "append": [*_without(items(old.get("append")), gone), *last],
            "remove": [*items(old.get("remove")), *gone],
        }
        entries: dict[str, Node] = {key: Sequence(tuple(each), edit.span) for key, each in lists.items() if each}
        return Mapping(entries, {key: edit.keys.get(key) or old.keys[key] for key in entries}, edit.span)
    kept = _without(_as_list(old, trail), gone)
    if _is_a_set(trail):
        present = [_shape(each) for each in kept]
        first, last = ([each for each in added if _shape(each) not in present] for added in (first, last))
    return Sequence((*first, *kept, *last), edit.span)


def _as_list(old: Node | None, trail: Trail) -> list[Node]:
    return items(old) if isinstance(old, Sequence) or (_is_one_item(old, trail) and trail[-1] != "if_stuck") else []


def _is_one_item(old: Node | None, trail: Trail) -> bool:
    return isinstance(old, Scalar) and old.value is not None and trail[-1] in ("when", "per", "if_stuck")


def _is_a_set(trail: Trail) -> bool:
    """An enum's values, a phase's actions or a node's edges, in which an item that is there is not added again."""
    return (list_schema(trail) or {}).get("title") in ("a list of values", "a list of names", "a list of nodes")


def _shape(node: Node) -> Any:
    """What is compared to find an item: its text, however that is spaced or quoted."""
    if isinstance(node, Scalar):
        return "".join(node.text.split()) if isinstance(node.value, str) else str(node.value)
    if isinstance(node, Sequence):
        return [_shape(item) for item in node.items]
    return {key: _shape(value) for key, value in node.entries.items()}


def _matches(present: list[Node], wanted: Node) -> list[Node]:
    """The items that are the same as `wanted`; if there are none, the steps or lines that have all its keys."""
    shape = _shape(wanted)
    same = [each for each in present if _shape(each) == shape]
    if same or not isinstance(wanted, Mapping):
        return same
    return [each for each in present if isinstance(each, Mapping) and shape.items() <= _shape(each).items()]


def _without(present: list[Node], gone: list[Node]) -> list[Node]:
    found = [match for wanted in gone for match in _matches(present, wanted)]
    return [each for each in present if each not in found]


def changes_nothing(edit: Mapping, written: Node, trail: Trail) -> bool:
    return bool(plain(edited(written, edit, trail)) == plain(written))


def edit_faults(edit: Mapping, olds: list[Node], trail: Trail) -> Iterator[Fault]:
    """What an edit cannot do to any of the values that it may meet."""
    lists = [each.get(key) for each in olds if isinstance(each, Mapping) for key in ("append", "prepend")]
    present = [item for each in (*olds, *lists) if not isinstance(each, Mapping) for item in _as_list(each, trail)]
    if any(isinstance(each, Scalar) and each.value is not None and not _is_one_item(each, trail) for each in olds):
        message = f"'{trail[-1]}' is an expression, and only a written list can be edited"
        hint = "build on it with `inherited`, as in `inherited + [x]` or `inherited - [x]`"
        yield Fault(Diagnostic("nothing-to-edit", message, next(iter(edit.keys.values())).span, hint), trail)
        return
    for wanted in items(edit.get("remove")):
        if not _matches(present, wanted):
            message = f"'{trail[-1]}' has no `{headline(wanted)}` to remove"
            hint = offer(headline(wanted), map(headline, present), "It has") or "there is no such list yet"
            yield Fault(Diagnostic("nothing-to-remove", message, wanted.span, hint), trail)


def headline(item: Node) -> str:
    """An item of a list in a few words: a step by its verb."""
    if isinstance(item, Mapping) and item.entries:
        key, value = next(iter(item.entries.items()))
        return f"{key}: {headline(value)}"
    return " ".join((item.text if isinstance(item, Scalar) else item.span.text).split())


def linked(new: Node, old: Node | None, old_key: str, trail: Trail, *, waiting: bool) -> Node:
    """A value in which each `inherited` is linked to `old`. If there is no old value, it stays an ordinary name."""
    if (old is None and waiting) or not (mentions := list(_mentions(new, trail))):
        return new
    params = tuple(words(str(trail[-1]))[1:]) if has_signatures(trail[:-1]) and trail[-2] != "columns" else None

    def link(scalar: Scalar) -> Scalar:
        if link := scalar.inherited:  # to an earlier value of the same variant, which may itself be waiting
            if is_edit(link.node, trail):
                return replace(scalar, inherited=replace(link, node=edited(old, link.node, trail, waiting=waiting)))
            earlier = linked(link.node, old, old_key, (*trail[:-1], link.key), waiting=waiting)
            return replace(scalar, inherited=replace(link, node=earlier))
        before = old
        if holds_steps(new) and not isinstance(old, Sequence | Mapping):
            before = Sequence((), scalar.span)
        elif old is None and trail[-1] in _CONDITIONS and params is None:
            before = Scalar(True, "true", scalar.span)
        return scalar if before is None else replace(scalar, inherited=Inherited(before, old_key, params))

    return _rewritten(new, lambda scalar: link(scalar) if scalar in mentions else scalar)


def _mentions(node: Node, trail: Trail) -> Iterator[Scalar]:
    """The expressions that have the word. Among steps, only a `call` counts."""
    if isinstance(node, Scalar):
        if WORD.search(node.text) and not is_prose(trail) and trail[-1] != "preview":
            yield node
    elif isinstance(node, Sequence) and not holds_steps(node):
        yield from (each for item in node.items for each in _mentions(item, trail))
    else:
        yield from _calls(node)


def _calls(node: Node) -> Iterator[Scalar]:
    for step, child in children(node):
        if step == "call" and isinstance(child, Scalar) and bare_name(child.text) == "inherited":
            yield child
        yield from _calls(child)


def _rewritten(node: Node, change: Callable[[Scalar], Scalar]) -> Node:
    if isinstance(node, Scalar):
        return change(node)
    if isinstance(node, Sequence):
        return Sequence(tuple(_rewritten(item, change) for item in node.items), node.span)
    return Mapping({key: _rewritten(value, change) for key, value in node.entries.items()}, node.keys, node.span)
