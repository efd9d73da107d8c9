"""The moves of a decision: listing the legal ones, drawing one at random, and reading one from its id."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from interpreter.compiler.lowering import loops
from interpreter.compiler.lowering.boxes import Append, collect, item_at
from interpreter.compiler.lowering.context import Context
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Label, Load, Register, Return, Value
from interpreter.language.model import piece_type
from interpreter.language.program import Afterwards, Choice, Offer
from interpreter.language.tree import (
    Call,
    Clause,
    Const,
    Contents,
    Each,
    Expr,
    ListOf,
    Local,
    Operation,
    Read,
    item_type,
    most,
)
from interpreter.language.types import TRUTH, Many, Number, Type, values_of
from interpreter.runtime import bundles, chance, lists

_ID = Number(0, 2**40)


def lowest_code(choice: Choice) -> int:
    """What is taken from a value, or from a kind, to give its code."""
    type = item_type(choice.field.type)
    return piece_type(type).kinds.start if choice.field.naming == "kind" else int((values_of(type) or [0])[0])


@dataclass(frozen=True)
class Candidates:
    """A choice's values, with each code once. Of the pieces of one kind, the first stands for all."""

    choice: Choice
    items: Expr
    position: Local  # in `items`, from 0
    code: Expr
    is_first: list[Expr]  # a test that an item must pass to stand for its code

    @staticmethod
    def of(choice: Choice) -> Candidates:
        items, span, naming = choice.domain, choice.span, choice.field.naming
        position = Local("position", Number(0, most(items)))
        at, chosen = Read(position.type, span, position), Read(choice.local.type, span, choice.local)

        def operation(op: str, left: Expr, right: Expr | int, type: Type = _ID) -> Expr:
            return Operation(type, span, op, [left, right if isinstance(right, Expr) else Const(_ID, span, right)])

        if naming == "position":
            return Candidates(choice, items, position, at, [])
        is_first, may_repeat = [], not (isinstance(items.type, Many) and items.type.distinct)
        code = Call(_ID, span, "kind", [chosen]) if naming == "kind" else chosen
        if naming == "kind" and (may_repeat or len((sort := piece_type(chosen.type)).kinds) < len(sort.pieces)):
            if isinstance(items, Contents):  # it is sorted, so copies lie together
                before = Call(
                    chosen.type,
                    span,
                    "item from 0",
                    [items, Call(_ID, span, "max", [operation("-", at, 1), Const(_ID, span, 0)])],
                )
                differs = operation("!=", Call(_ID, span, "kind", [before]), code, TRUTH)
                is_first = [operation("or", operation("==", at, 0, TRUTH), differs, TRUTH)]
            else:
                items = Call(items.type, span, "one of each kind", [items])
        elif may_repeat:
            items = Call(items.type, span, "distinct", [items])
        if naming == "bundle":
            code = Call(_ID, span, "bundle code", [chosen, Const(_ID, span, most(chosen))])
            return Candidates(choice, items, position, code, [])
        if naming == "subset":
            code = Call(_ID, span, "bits", [chosen, Const(_ID, span, lowest_code(choice))])
            return Candidates(choice, items, position, code, [])
        return Candidates(choice, items, position, operation("-", code, lowest_code(choice)), is_first)

    def clauses(self) -> list[Clause]:
        local, span = self.choice.local, self.choice.span
        if self.position not in self.code.free and not self.is_first:
            return [Clause(local, self.items)]
        size = Call(_ID, span, "len", [self.items])
        ends: list[Expr] = [Const(_ID, span, 0), Operation(_ID, span, "-", [size, Const(_ID, span, 1)])]
        positions = Operation(Many(self.position.type, most(self.items)), span, "..", ends)
        item = Call(local.type, span, "item from 0", [self.items, Read(self.position.type, span, self.position)])
        return [Clause(self.position, positions), Clause(local, ListOf(Many(local.type, 1), span, [item]))]


def schedule(offer: Offer) -> list[list[Expr]]:
    """The tests to make before the first choice, and after each: every one as soon as its choices are made.

    One that can fault waits for those written before it, which may be its guards, and for any domain that may be empty.
    """
    depth = {choice.local: at for at, choice in enumerate(offer.choices, 1)}
    unsure = [depth[c.local] for c in offer.choices if c.guards or not (isinstance(c.domain, Const) and c.domain.value)]
    levels: list[list[Expr]] = [[], *(list(choice.guards) for choice in offer.choices)]
    latest = 0
    for test in offer.conditions:
        level = max([0, *(depth.get(local, 0) for local in test.free)])
        level = max(level, latest, *unsure) if test.may_fault else level
        level = len(offer.choices) if isinstance(test, Afterwards) else level
        levels[level].append(test)
        latest = max(latest, level)
    return levels


class Moves:
    """The moves of one offer."""

    def __init__(self, offer: Offer) -> None:
        self.offer, self.levels = offer, schedule(offer)
        self.candidates = [Candidates.of(choice) for choice in offer.choices]
        span = offer.form.span
        self.id: Expr = Const(_ID, span, offer.form.base)
        clauses, count = [Clause(None, test) for test in self.levels[0]], 1
        for each, stride, tests in zip(self.candidates, offer.form.strides, self.levels[1:], strict=True):
            self.id = Operation(
                _ID, span, "+", [Operation(_ID, span, "*", [each.code, Const(_ID, span, stride)]), self.id]
            )
            clauses += [*each.clauses(), *(Clause(None, test) for test in (*each.is_first, *tests))]
            count *= most(each.items)
        always = [Clause(None, Const(TRUTH, span, True))]
        self.legal = Each(Many(_ID, count), span, clauses or always, self.id)
        """The ids of the legal ones, in order."""
        self.trial = next((test for test in offer.conditions if isinstance(test, Afterwards)), None)
        self.pseudo_legal = Each(self.legal.type, span, clauses[:-1] or always, self.id) if self.trial else self.legal
        """Those that pass every test but the trial, which is the last and the dearest."""


def _list(w: Context, offers: list[Moves], tried: bool = True) -> Value:
    def produce(append: Append) -> None:
        for moves in offers:
            ids = moves.legal if tried else moves.pseudo_legal
            with w.at(moves.offer.form.span), w.metering(ids):
                loops.append_all(w, w.optimised(ids), append)

    return collect(w, Many(_ID, sum(most(moves.legal) for moves in offers)), produce)


def list_legal(w: Context, offers: list[Moves]) -> None:
    """The body of a function that gives the legal ids."""
    w.emit(Return(_list(w, offers)))


Attempt = Callable[[Value, Label], None]
"""Given the number of a candidate, it returns that move's id, or leaves the block if the move is not legal."""


def draw_legal(w: Context, offers: list[Moves], listed: Callable[[], Value]) -> None:
    """The body of a function that gives a legal id, each as likely, or -1.

    It is rejection sampling among the combinations of choices, which falls back on the `listed` moves.
    """
    if any(moves.trial for moves in offers):
        _draw_tried(w, offers)
        return
    total: Value = 0
    plans: list[tuple[Value, Value, Attempt]] = []
    with w.aside() as measuring:
        sampled = {moves: _combinations(w, moves) for moves in offers}
    if any(sampled.values()):
        w.body += measuring
        ids = _list(w, [moves for moves in offers if not sampled[moves]])
        rest: tuple[Value, Attempt] = a.length_of(ids), lambda at, _: w.emit(Return(item_at(ids, at)))
        for size, attempt in (*filter(None, sampled.values()), rest):
            plans.append((total, total := w.keep(a.add(total, size)), attempt))
        with (
            w.repeated(0, a.least(total, w.keep(a.add(a.shift_right(total, 1), 8)))),
            w.temporaries(),
            w.block() as illegal,
        ):
            drawn = w.run(chance.below, total)
            for start, end, attempt in plans:
                with w.when(a.lt(drawn, end)):
                    attempt(w.keep(a.sub(drawn, start)), illegal)
    legal = listed()
    with w.when(a.length_of(legal)):
        w.emit(Return(item_at(legal, w.run(chance.below, a.length_of(legal)))))
    w.emit(Return(-1))


def _draw_tried(w: Context, offers: list[Moves]) -> None:
    """Sampling without replacement among the pseudo-legal moves, so that only those which are drawn need a trial."""
    ids = _list(w, offers, tried=False)
    with w.repeated(0, a.length_of(ids)) as refused, w.temporaries(), w.block() as illegal:
        left = w.keep(a.sub(a.length_of(ids), refused))
        address = w.keep(a.add(a.start_of(ids), w.run(chance.below, left)))
        id = w.variable(Load(address), "id")
        w.store(address, item_at(ids, a.sub(left, 1)))
        for moves in offers:
            if moves.trial:
                with w.when(is_move_of(moves.offer, id)):
                    for number, choice in enumerate(moves.offer.choices):
                        w.names[choice.local] = w.keep(decoded(w, moves.offer, number, id))
                    loops.require(w, moves.trial, illegal)
        w.emit(Return(id))
    w.emit(Return(-1))


def _combinations(w: Context, moves: Moves) -> tuple[Value, Attempt] | None:
    """How many candidates an offer has, and how to try one; None if it is better listed.

    It must be listed if a test can fault, since the fault would be met only by chance.
    """
    chosen = {choice.local for choice in moves.offer.choices}
    if not chosen or any(each.items.free & chosen for each in moves.candidates):
        return None
    tests = [
        test
        for each, level in zip(moves.candidates, moves.levels[1:], strict=True)
        for test in (*each.is_first, *level)
    ]
    outer = list(w.names.values())
    risks, size, domains = w.risks, w.variable(0, "size"), list[Value]()
    with w.aside() as measuring, w.block() as ruled_out:
        for test in moves.levels[0]:
            loops.require(w, w.optimised(test), ruled_out)
        domains += (w.whole(each.items) for each in moves.candidates)
        w.set(size, 1)
        for domain in domains:
            w.set(size, a.mul(size, a.length_of(domain)))

    def attempt(number: Value, illegal: Label) -> None:
        for each, domain in reversed(list(zip(moves.candidates, domains, strict=True))):
            is_first = each is moves.candidates[0]
            w.names[each.position] = position = number if is_first else w.keep(a.rem(number, a.length_of(domain)))
            w.names[each.choice.local] = w.keep(item_at(domain, position))
            number = number if is_first else w.keep(a.div(number, a.length_of(domain)))
        for test in tests:
            loops.require(w, w.optimised(test), illegal)
        w.emit(Return(w.value(moves.id)))

    with w.aside():  # only to see whether it can fault
        attempt(size, Label())
    if w.risks > risks:
        return None
    for domain in domains:  # if the offer is ruled out, they are not evaluated
        if isinstance(domain, Register) and domain not in outer:
            w.set(domain, 0)
    w.body += measuring
    return size, attempt


def code_in(offer: Offer, at: int, id: Value) -> Value:
    """The code of one choice within an id."""
    form = offer.form
    code = a.div(a.sub(id, form.base), form.strides[at])
    return a.rem(code, form.fields[at].size) if at else code


def is_move_of(offer: Offer, id: Value) -> Value:
    ids = offer.form.ids
    return a.eq(id, ids.start) if len(ids) == 1 else a.below(a.sub(id, ids.start), len(ids))


def decoded(w: Context, offer: Offer, at: int, id: Value) -> Value:
    """The value of one choice of a legal move, once those before it are bound. A list lies on the heap."""
    choice, code = offer.choices[at], w.keep(code_in(offer, at, id))
    if choice.field.naming == "value":
        return a.add(code, lowest_code(choice))
    if choice.field.naming == "subset":
        return w.make(lists.members, code, lowest_code(choice))
    if isinstance(choice.field.type, Many):
        return w.make(bundles.with_code, code, choice.field.type.most)
    piece = w.variable(0, choice.local.name)
    with w.temporaries():
        items = w.whole(choice.domain)
        if choice.field.naming == "position":
            w.set(piece, item_at(items, code))
        else:
            w.set(piece, w.run(lists.first_with_key, items, w.unit.kind_of, a.add(code, lowest_code(choice))))
    return piece
