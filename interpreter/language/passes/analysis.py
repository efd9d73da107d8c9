"""What is found by looking at the whole program: which zones can stay undecided, and which variables are dice."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from interpreter.language.checker import Checker
from interpreter.language.model import Variable, Zone
from interpreter.language.program import (
    Assign,
    Block,
    Deal,
    If,
    Invoke,
    Move,
    Procedure,
    Roll,
    Shuffle,
    Step,
    Store,
    taken_from_top,
    walk,
)
from interpreter.language.tree import Call, Const, Contents, Expr


def zones_read(expr: Expr) -> Iterator[Zone]:
    """The zones whose pieces an expression looks at. Counting them is not looking."""
    pending = [expr]
    while pending:
        node = pending.pop()
        if isinstance(node, Call) and node.name == "len" and isinstance(node.args[0], Contents):
            node = node.args[0]
        elif isinstance(node, Contents):
            yield node.zone
        pending.extend(node.parts)


def _zones_read_by(step: Step) -> set[Zone]:
    named: list[Expr] = []
    match step:
        case Deal(under=True):  # nothing can go beneath undecided pieces, so the target counts as read
            named = [step.source]
        case Deal():
            named = [step.source, step.target]
        case Move(under=False):
            named = [step.target]
        case Shuffle():
            named = [step.zone]
        case Assign() if top := taken_from_top(step.value):
            return {zone for expr in (top[0].address, top[1]) if expr for zone in zones_read(expr)}
    exprs = [part for expr in step.expressions for part in (expr.parts if expr in named else [expr])]
    return {zone for expr in exprs for zone in zones_read(expr)}


def _in_order(steps: list[Step], entered: set[Procedure], *, of_table: bool = False) -> Iterator[Step]:
    """Steps that each run at most once a round, in the order in which they do. A table's rows count as such steps."""
    for step in steps:
        if of_table:
            inner = [each for block in step.blocks for each in block]
            yield from _in_order(inner, entered, of_table=True) if isinstance(step, If) else [step]
        elif isinstance(step, Invoke) and step.procedure not in entered:
            entered.add(step.procedure)
            yield from _in_order(step.procedure.body, entered, of_table=step.procedure.picks_row)
        elif type(step) is Block:
            yield from _in_order(step.body, entered)
        else:
            yield step


def find_lazy_zones(checker: Checker, round: list[Step], others: Iterable[Expr]) -> None:
    """A hidden zone stays undecided after a shuffle, unless the rules may then read it in place."""
    read = {zone for expr in others for zone in zones_read(expr)}
    shuffled = {zone for zone in checker.model.zones.values() if zone.lasts}
    for outer in _in_order(round, set()):
        inside = list(walk([outer]))
        shuffled |= {step.zone.zone for step in inside if isinstance(step, Shuffle)}
        read |= {zone for step in inside for zone in _zones_read_by(step)} & shuffled
    for zone in checker.model.zones.values():
        zone.lazy = zone.shuffled and zone.seen_by == "nobody" and zone not in read


def find_dice(steps: list[Step]) -> None:
    """Set `die` on each variable that is never set and is always rolled from one list, so that its odds are public."""
    lists: dict[Variable, set[tuple[int, ...] | None]] = {}
    for step in walk(steps):
        if isinstance(step, Store):
            lists.setdefault(step.target.variable, set()).add(None)
        elif isinstance(step, Roll):
            sides = tuple(sorted(step.values.value)) if isinstance(step.values, Const) else None
            lists.setdefault(step.store.target.variable, set()).add(sides)
    for variable, (sides, *others) in lists.items():
        variable.die = None if others else sides
