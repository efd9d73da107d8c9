"""The language's arithmetic, where the machine's is not enough: flooring division, wide products and fractions.

A fraction is a record on the heap, in lowest terms. It is exact while both its parts are below 2^62, and is rounded
to fit beyond that.
"""

from typing import Final

from interpreter.runtime.lists import copy_of
from interpreter.runtime.registers import NONE, allocate, fail
from interpreter.runtime.subset import Record, Words, leading_zeros, native, start, trailing_zeros, word

WIDEST: Final = 62  # bits


class Ratio(Record):
    above: int
    under: int


@native
def floor_quotient(a: int, b: int) -> int:
    return a // b - ((a % b != 0) & (a ^ b < 0))


@native
def floor_remainder(a: int, b: int) -> int:
    return a - b * floor_quotient(a, b)


@native
def product_fits(a: int, b: int) -> bool:
    return 128 - leading_zeros(abs(a)) - leading_zeros(abs(b)) <= WIDEST


@native
def gcd(a: int, b: int) -> int:
    """Stein's algorithm, for `b` above 0."""
    if a == 0 or b == 1:
        return b
    a = abs(a)
    shift = trailing_zeros(a | b)
    a >>= trailing_zeros(a)
    while b:
        b >>= trailing_zeros(b)
        a, b = min(a, b), abs(a - b)
    return a << shift


@native
def ratio(above: int, under: int) -> Ratio:
    made, common = Ratio.at(start(allocate(Ratio.SIZE))), gcd(above, under)
    made.above, made.under = above // common, under // common
    return made


@native
def as_ratio(number: int) -> int:
    return NONE if number == NONE else word(ratio(number, 1))


@native
def rounded(x: Ratio, fault: int) -> Ratio:
    """Nearly the same fraction, with both parts halved. A whole number cannot shrink, so that is the fault."""
    if x.under == 1:
        fail(fault, 0, 0)
    return ratio(x.above // 2, x.under // 2)


@native
def ratio_sum(x: Ratio, y: Ratio, sign: int, fault: int) -> Ratio:
    while True:
        common = gcd(x.under, y.under)
        left, right = y.under // common, x.under // common
        if product_fits(x.above, left) and product_fits(y.above, right) and product_fits(x.under, left):
            return ratio(x.above * left + sign * y.above * right, x.under * left)
        if x.under > y.under:
            x = rounded(x, fault)
        else:
            y = rounded(y, fault)


@native
def ratio_product(x: Ratio, y: Ratio, fault: int) -> Ratio:
    x, y = ratio(x.above, y.under), ratio(y.above, x.under)
    while not product_fits(x.above, y.above) or not product_fits(x.under, y.under):
        if x.under > y.under:
            x = rounded(x, fault)
        else:
            y = rounded(y, fault)
    return ratio(x.above * y.above, x.under * y.under)


@native
def reciprocal(x: Ratio) -> Ratio:
    return ratio(-x.under if x.above < 0 else x.under, abs(x.above))


@native
def ratio_order(x: Ratio, y: Ratio) -> int:
    """Below 0, 0 or above 0, as `x` is less, equal or more. Large ones are compared as continued fractions."""
    a, b, c, d = x.above, x.under, y.above, y.under
    while not product_fits(a, d) or not product_fits(c, b):
        p, q = floor_quotient(a, b), floor_quotient(c, d)
        if p != q:
            return 1 if p > q else -1
        a, c = a - p * b, c - q * d
        if a == 0 or c == 0:
            return a - c
        a, b, c, d = d, c, b, a
    return a * d - c * b


@native
def ratios_equal(x: Ratio, y: Ratio) -> bool:
    if word(x) == NONE or word(y) == NONE:
        return word(x) == word(y)
    return x.above == y.above and x.under == y.under


@native
def sorted_ratios(items: Words) -> Words:
    """Insertion sort, of a copy."""
    copied = copy_of(items)
    for end in range(1, len(copied)):
        at = end
        while at > 0 and ratio_order(Ratio.at(copied[at - 1]), Ratio.at(copied[at])) > 0:
            copied[at - 1], copied[at] = copied[at], copied[at - 1]
            at -= 1
    return copied
