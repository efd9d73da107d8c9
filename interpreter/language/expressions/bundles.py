"""`bundles`: several goods as one value, such as a payment or an offer."""

from __future__ import annotations

from math import comb

from interpreter.diagnostics import limits
from interpreter.language.expressions.builtins import Site, builtin
from interpreter.language.expressions.fitting import as_list, mismatch, need_list, need_number, number, propagate_errors
from interpreter.language.tree import Call, Clause, Each, Expr, Local, Operation, Read, item_type
from interpreter.language.types import Many, Named, Number, values_of


@builtin("bundles(goods, sizes)", "every way to take so many of them, where goods of one name are alike")
def _bundles(site: Site) -> Expr:
    checker = site.checker
    goods, sizes = site.arg(0, folded=False), site.arg(1)
    propagate_errors(goods, sizes)
    size = item_type(sizes.type)
    if not isinstance(size, Number):
        raise mismatch(checker, sizes, "a number or a range")
    largest = max(0, min(size.high, limits.CHOICES))
    if isinstance(goods, Each) and isinstance(goods.element.type, Number):
        goods = _spelt_out(site, goods, largest)
    stock = need_list(checker, goods)
    if not isinstance(stock.item, Named) or stock.item.optional:
        hint = "as in `card.colour for card in hand[me]`, or `[stock[me, good] for good in Good]`"
        raise mismatch(checker, goods, "a list of named values, or how many there are of each", hint)
    kinds, largest = len(values_of(stock.item)), min(largest, stock.most)
    if min(kinds, largest) > 20 or (count := comb(kinds + largest, largest)) > limits.CHOICES:
        message = f"up to {largest:,} goods of {kinds} sorts make more than the limit of {limits.CHOICES:,} bundles"
        checker.fail("limit", message, site.span, "bound the size, as in `min(size, 6)`")
    type = Many(Many(stock.item, largest, is_bundle=True), count, distinct=True)
    return site.call(type, goods, as_list(checker, sizes), number(kinds, site.span), number(largest, site.span))


def _spelt_out(site: Site, counts: Each, largest: int) -> Expr:
    """`stock[good] for good in Good` as a list that has each good so many times."""
    over = [clause for clause in counts.clauses if clause.local]
    if len(over) != 1 or not over[0].local:
        return counts
    span, good = counts.span, over[0].local
    most = max(0, min(largest, need_number(site.checker, counts.element).high))
    times = Call(Number(0, most), span, "min", [counts.element, number(most, span)])
    copies = Operation(Many(Number(1, max(1, most)), most), span, "..", [number(1, span), times])
    clauses = [*counts.clauses, Clause(Local("copy", Number(1, max(1, most))), copies)]
    type = Many(good.type, most * need_list(site.checker, over[0].expr).most)
    return Each(type, span, clauses, Read(good.type, span, good))
