"""The mean of a number over `cases`: exact if they can be enumerated, and otherwise a Monte Carlo estimate."""

from typing import Final

from interpreter.runtime.beliefs.cases import Cases, Point, advance, first_point, last_point, stride, weight_of
from interpreter.runtime.beliefs.picture import picture
from interpreter.runtime.numbers import Ratio, ratio, ratio_product, ratio_sum
from interpreter.runtime.registers import registers, zeros
from interpreter.runtime.subset import native, word
from interpreter.runtime.tracker.records import tables

SAMPLES: Final = 200
_SMALL: Final = 2**40  # the weighted sum of whole numbers below this fits in a word


@native
def add_case(cases: Cases, above: int, under: int, overflow: int) -> bool:
    """Take in the number's value in the present case, and go on to the next. False once the mean is found."""
    if cases.too_many or cases.sample:
        return add_sample(cases, above, under, overflow)
    while cases.top is not first_point(cases):
        point = last_point(cases)
        add(point, above, under, weight_of(point), overflow)
        if advance(point):
            return True
        divide(point, overflow)
        above, under, cases.top = point.above, point.under, point
    cases.top.above, cases.top.under = above, under
    return False


@native
def add_sample(cases: Cases, above: int, under: int, overflow: int) -> bool:
    """Sampling uses only the first choice point, so the second holds the sum."""
    total = Point.at(word(first_point(cases)) + stride())
    if cases.too_many:
        cases.too_many, cases.top, cases.luck = False, first_point(cases), 0
        cases.drawn = zeros(2 * (len(tables.cell_seers) + len(picture.kinds)))
        total.above, total.under, total.weight = 0, 1, 0
    else:
        add(total, above, under, 1, overflow)
    cases.sample += 1
    if cases.sample <= SAMPLES:
        return True
    divide(total, overflow)
    cases.top = total
    return False


@native
def divide(total: Point, overflow: int) -> None:
    """Turn a weighted sum into a mean."""
    mark = registers.heap
    mean = ratio_product(Ratio.at(word(total)), ratio(1, total.weight), overflow)
    total.above, total.under, registers.heap = mean.above, mean.under, mark


@native
def add(total: Point, above: int, under: int, weight: int, overflow: int) -> None:
    total.weight += weight
    if (under | total.under == 1) & (abs(above) < _SMALL):
        total.above += above * weight
        return
    mark = registers.heap
    weighted = ratio_product(ratio(above, under), ratio(weight, 1), overflow)
    exact = ratio_sum(Ratio.at(word(total)), weighted, 1, overflow)
    total.above, total.under, registers.heap = exact.above, exact.under, mark


@native
def end_mean(cases: Cases) -> Ratio:
    """The mean, in the room of its cases."""
    registers.heap = word(cases) + Ratio.SIZE
    mean, found = Ratio.at(word(cases)), cases.top
    mean.above, mean.under = found.above, found.under
    return mean
