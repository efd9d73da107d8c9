"""What is found by looking at the whole program: which zones can stay undecided, which variables are dice, and how
much work it can do."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from interpreter.diagnostics import Span, limits
from interpreter.language.checker import Checker, TooLarge
from interpreter.language.model import Variable, Zone
from interpreter.language.program import (
    Ask,
    Assign,
    Block,
    Deal,
    Exit,
    For,
    If,
    Loop,
    Move,
    Offer,
    Roll,
    Shuffle,
    Step,
    Store,
    Tell,
    taken_from_top,
    walk,
)
from interpreter.language.tree import Call, Const, Contents, Each, Expr, most

_WORK_PER_REPEAT = limits.WORK // limits.REPEATS
_LESS_WORK = "give the zones that it goes through a `capacity`, or go through fewer lists at once"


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
        case Deal():
            named = [step.source, step.target]
        case Move():
            named = [step.target]
        case Shuffle():
            named = [step.zone]
        case Assign() if top := taken_from_top(step.value):
            return {zone for expr in (top[0].address, top[1]) if expr for zone in zones_read(expr)}
    exprs = [part for expr in step.expressions for part in (expr.parts if expr in named else [expr])]
    return {zone for expr in exprs for zone in zones_read(expr)}


def _in_order(steps: list[Step]) -> Iterator[Step]:
    """Steps that each run at most once a round, in the order in which they do."""
    for step in steps:
        if type(step) is Block:
            yield from _in_order(step.body)
        else:
            yield step


def find_lazy_zones(checker: Checker, round: list[Step], others: Iterable[Expr]) -> None:
    """A hidden zone stays undecided after a shuffle, unless the rules may then read it in place."""
    read = {zone for expr in others for zone in zones_read(expr)}
    shuffled = {zone for zone in checker.model.zones.values() if zone.lasts}
    for outer in _in_order(round):
        inside = list(walk([outer]))
        shuffled |= {step.zone.zone for step in inside if isinstance(step, Shuffle)}
        read |= {zone for step in inside for zone in _zones_read_by(step)} & shuffled
    for zone in checker.model.zones.values():
        zone.lazy = zone.shuffled and zone.seen_by == "nobody" and zone not in read


def find_dice(steps: list[Step]) -> None:
    """Of a variable that is never set, and always rolled from one list, everyone knows the odds."""
    lists: dict[Variable, set[tuple[int, ...] | None]] = {}
    for step in walk(steps):
        if isinstance(step, Store):
            lists.setdefault(step.target.variable, set()).add(None)
        elif isinstance(step, Roll):
            sides = tuple(sorted(step.values.value)) if isinstance(step.values, Const) else None
            lists.setdefault(step.store.target.variable, set()).add(sides)
    for variable, (sides, *others) in lists.items():
        variable.die = None if others else sides


def _always_asks(steps: list[Step]) -> bool:
    """Whether no way through these steps gets round a decision. Leaving the loop around them is no way through."""
    for step in steps:
        match step:
            case Ask(if_stuck=None, stage="now" | "seal"):
                return True
            case If() if _always_asks(step.then) and _always_asks(step.otherwise):
                return True
            case Block() if _always_asks(step.body) and not _left_early(step):
                return True
    return False


def _left_early(block: Block) -> bool:
    """Whether the block can be left before its first decision."""
    for step in block.body:
        if isinstance(step, Ask) and _always_asks([step]):
            return False
        if any(isinstance(inner, Exit) and inner.block is block for inner in walk([step])):
            return True
    return False


def bound_work(checker: Checker, steps: list[Step], depth: int = 0) -> int:
    """A bound on the work of some steps between two decisions. Loops that cannot be bounded are given a toll."""
    total = 0
    for step in steps:
        looping = isinstance(step, For | Loop)
        inner = sum(bound_work(checker, block, depth + looping) for block in step.blocks)
        own = 1 + sum(expr.work for expr in step.expressions)
        match step:
            case Ask():
                own = 1 + sum(map(_offer_work, step.offers))
            case Tell():
                own += step.claim.work * len(checker.model.kinds)
            case Move() | Deal() | Shuffle():
                own += 3 * max(map(most, step.expressions))
            case For() | Loop() if _always_asks(step.body):
                pass
            case For() if not any(isinstance(each, Ask) for each in walk(step.body)):
                inner *= most(step.items)
            case For() | Loop():
                step.toll = 1 + inner // _WORK_PER_REPEAT
        for expr in step.expressions:
            check_loops(checker, expr, depth)
        if depth + looping > limits.LOOP_DEPTH:
            _too_nested(checker, step.span)
        total += own + inner
        if total > limits.WORK:
            too_much_work(checker, step.span)
            total = 0
    return total


def _offer_work(offer: Offer) -> int:
    work, times = 0, 1
    for choice in offer.choices:
        work += times * choice.domain.work
        times *= max(1, most(choice.domain))
        work += times * sum(guard.work for guard in choice.guards)
    return (
        work
        + times * (1 + sum(test.work for test in offer.conditions))
        + sum(part.work for part in offer.says or () if isinstance(part, Expr))
    )


def check_loops(checker: Checker, expr: Expr, depth: int = 0) -> None:
    pending = [(expr, depth)]
    while pending:
        node, depth = pending.pop()
        if depth + node.size // 2 <= limits.LOOP_DEPTH:  # too small to hold that many loops
            continue
        depth += sum(1 for clause in node.clauses if clause.local) if isinstance(node, Each) else 0
        if depth > limits.LOOP_DEPTH:
            return _too_nested(checker, node.span)
        pending.extend((part, depth) for part in node.parts)
    return None


def _too_nested(checker: Checker, span: Span) -> None:
    message = f"loops, counting rounds and turns, nest deeper than the limit of {limits.LOOP_DEPTH}"
    checker.report("limit", message, span)
    raise TooLarge


def too_much_work(checker: Checker, span: Span) -> None:
    message = f"this may take more than the limit of {limits.WORK:,} operations between two decisions"
    checker.report("limit", message, span, _LESS_WORK)


def check_alone(checker: Checker, expr: Expr) -> None:
    """Hold an expression that is no part of any step to the same limits."""
    check_loops(checker, expr)
    if expr.work > limits.WORK:
        too_much_work(checker, expr.span)
