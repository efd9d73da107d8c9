"""Writing the choices of an action: listing the legal ones, drawing one at random, and reading one from an id."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from itertools import product
from math import prod

from interpreter.compiler.context import Context
from interpreter.compiler.expressions import each, value, when
from interpreter.compiler.sharing import Binder, Plan
from interpreter.compiler.writer import Known, Writer, tuple_of
from interpreter.language.model import piece_type, subset_of
from interpreter.language.program import Choice, Offer
from interpreter.language.tree import Const, Contents, Expr, Lookup, item_type, most
from interpreter.language.types import TRUTH, Many, values_of

Found = Callable[[str, str], None]
"""Writes what is to be done with a choice's value and its code."""


def _low(choice: Choice) -> int:
    """What is taken from a value, or from a kind, to give its code."""
    type = item_type(choice.field.type)
    return piece_type(type).kinds.start if choice.field.naming == "kind" else int((values_of(type) or [0])[0])


def _kinds(w: Writer) -> Known:
    return w.table("kind of", lambda: tuple(w.model.kind_of))


def _unique(w: Writer, choice: Choice) -> bool:
    """Whether no two items of the domain can have the same code."""
    if choice.field.naming == "kind" and len((sort := piece_type(choice.field.type)).kinds) < len(sort.pieces):
        return False
    return isinstance(choice.domain.type, Many) and choice.domain.type.distinct


def _without_repeats(w: Writer, choice: Choice) -> str:
    """The domain as a sequence that has each code once. Of pieces of a kind, the first stands for all."""
    items = value(w, choice.domain)
    if choice.field.naming == "position" or _unique(w, choice):
        return items
    if choice.field.naming != "kind":
        return f"tuple(dict.fromkeys({items}))"
    firsts, piece = w.keep("{}"), w.fresh()
    w.line(f"for {piece} in {items}: {firsts}.setdefault({_kinds(w)}[{piece}], {piece})")
    return f"tuple({firsts}.values())"


def candidates(w: Writer, choice: Choice, found: Found, weight: int) -> None:
    """Write `found` for each value of a choice's domain, with the choice bound to it."""

    def visit(item: str, position: str = "") -> None:
        item = w.simple(item)
        match choice.field.naming:
            case "position":
                code = position
            case "kind":
                code = w.plus(f"{_kinds(w)}[{item}]", -_low(choice))
            case "subset":
                code = f"bits({item}, {_low(choice)})"
            case _:
                code = w.plus(item, -_low(choice))
        with w.bound(choice.local, item):
            found(item, code)

    if choice.field.naming == "position":
        position, piece = w.fresh(), w.fresh()
        with w.loop(f"for {position}, {piece} in enumerate({value(w, choice.domain)})"):
            visit(piece, position)
    elif _unique(w, choice):
        each(w, choice.domain, visit, weight=weight)
    else:
        item = w.fresh()
        with w.loop(f"for {item} in {_without_repeats(w, choice)}"):
            visit(item)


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
        level = max(level, latest, *unsure) if test.risky else level
        levels[level].append(test)
        latest = max(latest, level)
    return levels


def sharing(w: Writer, offers: list[Offer], *, searches: bool = True) -> AbstractContextManager[None]:
    """A stretch in which what several moves of a decision have in common is worked out once."""
    plan = Plan(searches)
    for offer in offers:
        binders = tuple(Binder(choice.local, True) for choice in offer.choices)
        for at, tests in enumerate(schedule(offer)):
            for expr in (*tests, *(choice.domain for choice in offer.choices[at : at + 1])):
                plan.add(expr, binders[:at])
    return w.sharing(plan)


def list_legal(w: Writer, offers: list[Offer], *, as_values: bool = False) -> None:
    """Set `legal` to the legal moves: each as its id, or as its form's first id and the values of its choices."""
    w.line("legal = []")
    with sharing(w, offers):
        for offer in offers:
            _list_legal(w, offer, as_values)


def _list_legal(w: Writer, offer: Offer, as_values: bool) -> None:
    levels, form = schedule(offer), offer.form

    def choose(at: int, values: list[str], fixed: int, varying: list[str]) -> None:
        id = " + ".join([*varying, str(fixed)] if fixed or not varying else varying)
        if at == len(offer.choices):
            w.line(f"legal.append({tuple_of([str(form.base), *values]) if as_values else id})")
            return
        choice, stride = offer.choices[at], form.strides[at]
        if at + 1 == len(offer.choices) and choice.field.naming == "position" and not levels[-1] and not as_values:
            w.line(f"legal += range({id}, {id} + len({value(w, choice.domain)}))")
            return

        def found(item: str, code: str) -> None:
            known = code.value * stride if isinstance(code, Known) else 0
            term = [] if isinstance(code, Known) else [code if stride == 1 else f"{code} * {stride}"]
            when(w, levels[at + 1], lambda: choose(at + 1, [*values, item], fixed + known, [*varying, *term]))

        later = [*(test for level in levels[at + 1 :] for test in level), *(c.domain for c in offer.choices[at + 1 :])]
        candidates(w, choice, found, 4 + sum(expr.size for expr in later))

    with w.at(form.span):
        when(w, levels[0], lambda: choose(0, [], form.base, []))


def code_in(offer: Offer, at: int) -> str:
    """The code of one choice within the id `choice`."""
    form = offer.form
    code = f"(choice - {form.base})" if form.base else "choice"
    code = f"{code} // {form.strides[at]}" if form.strides[at] > 1 else code
    return f"{code} % {form.fields[at].size}" if at else code


def decode(w: Context, offer: Offer, names: list[str]) -> None:
    """Set the choices' variables from `choice`, the id of a legal move."""
    for at, (choice, name) in enumerate(zip(offer.choices, names, strict=True)):
        code, low, field = code_in(offer, at), _low(choice), choice.field
        if field.naming == "position":
            w.line(f"{name} = {value(w, choice.domain)}[{code}]")
        elif field.naming == "subset":
            w.line(f"{name} = {w.known(subset_of)}({w.known(values_of(item_type(field.type)))}, {code})")
        elif field.naming == "value":
            w.line(f"{name} = {code}" + (" == 1" if field.type == TRUTH else f" + {low}" if low else ""))
        elif isinstance(choice.domain, Contents):
            zone, first = w.simple(value(w, choice.domain)), w.known(w.components.first_of_kind)
            w.line(f"{name} = {zone}[bisect_left({zone}, {first}[{code} + {low}])]")
        else:
            items = value(w, choice.domain)
            with w.loop(f"for {name} in {items}"):
                w.line(f"if {_kinds(w)}[{name}] == {code} + {low}: break")
        w.names[choice.local] = name


def can_guess(offers: list[Offer]) -> bool:
    """Whether every domain can be worked out ahead, so that a move can be drawn first and tested after."""
    for offer in offers:
        chosen = {choice.local for choice in offer.choices}
        if any(choice.domain.free & chosen for choice in offer.choices):
            return False
        if any(choice.domain.risky for choice in offer.choices[1:]):
            return False
    return any(offer.choices for offer in offers)


def guess(w: Context, offers: list[Offer], names: dict[Offer, list[str]]) -> None:
    """Draw among all combinations of choices until one is legal, which is uniform over the legal ones.

    Writes a `for` loop that is left by `break` on success, with `choice` and the choices' variables set.
    """
    plans, total = [], "0"  # each offer's combinations are numbered on from those before it
    for offer in offers:
        levels = schedule(offer)
        # A cheap test that needs no choice saves wasted draws; a dear one waits until its action is drawn.
        early = levels[0] if any(c.domain.risky for c in offer.choices) or sum(t.work for t in levels[0]) < 12 else []
        start, (total, domains) = total, _widen(w, offer, total, early)
        plans.append((offer, start, total, domains, [t for level in levels[bool(early) :] for t in level]))
    tries = min(1000, sum(prod(most(choice.domain) for choice in offer.choices) for offer in offers))
    # Listing the moves prunes as it goes, so with several choices it soon beats more guessing.
    tries = max(8, tries // max(len(offer.choices) for offer in offers) ** 2)
    with w.loop(f"for _ in {w.known((None,) * tries)}"):
        drawn = w.keep(f"floor(rnd() * {total})")
        for at, (offer, start, end, domains, tests) in enumerate(plans):
            with w.at(offer.form.span), w.under(f"{'elif' if at else 'if'} {drawn} < {end}"):
                if domains and start != "0":
                    w.line(f"{drawn} -= {start}")
                _pick(w, domains, drawn, names[offer])
                for choice, name in zip(offer.choices, names[offer], strict=True):
                    w.bind(choice.local, name)
                when(w, tests, partial(w.line, f"choice = {offer.form.base}; break"))


def _pick(w: Context, domains: list[tuple[str, str]], drawn: str, names: list[str]) -> None:
    """Set the choices' variables to the combination whose number is `drawn`."""
    domains, names = domains.copy(), names.copy()
    fixed: list[tuple[object, ...]] = []
    while domains and isinstance(last := domains[-1][0], Known) and prod(map(len, fixed)) * len(last.value) <= 1000:
        fixed.insert(0, last.value)
        domains.pop()
    if len(fixed) > 1:  # one table serves all the last choices whose values are fixed
        domains.append((w.known(tuple(product(*fixed))), str(prod(map(len, fixed)))))
        names[-len(fixed) :] = [tuple_of(names[-len(fixed) :])]
    elif fixed:
        domains.append((w.known(fixed[0]), str(len(fixed[0]))))
    for at, ((items, size), name) in reversed(list(enumerate(zip(domains, names, strict=True)))):
        w.line(f"{name} = {items}[{drawn} % {size}]; {drawn} //= {size}" if at else f"{name} = {items}[{drawn}]")


def _fixed_size(choice: Choice) -> int | None:
    match choice.domain:
        case Const(value=values):
            return len(values)
        case Lookup(table=table) if len({*map(len, table)}) == 1:
            return len(table[0])
    return None


def _widen(w: Context, offer: Offer, start: str, early: list[Expr]) -> tuple[str, list[tuple[str, str]]]:
    """Work out an offer's domains and their sizes, and where its combinations end if they begin at `start`."""
    end = w.keep(start) if early else w.fresh()
    domains: list[tuple[str, str]] = []

    def measure() -> None:
        for choice in offer.choices:
            items = w.simple(_without_repeats(w, choice))
            size = _fixed_size(choice) if _unique(w, choice) else None
            domains.append((items, str(size) if size is not None else w.keep(f"len({items})")))
        width = " * ".join(size for _, size in domains) or "1"
        w.line(f"{end} = {width}" if start == "0" else f"{end} = {start} + {width}")

    with w.at(offer.form.span):
        when(w, early, measure, reuse=False)
    # If the options rule the action out, nothing was measured, and its branch is never taken.
    return end, domains or [("()", "1")] * len(offer.choices)
