"""Bundles, which are multisets: sorted lists of values from 0, with repeats.

A bundle's code is its rank in the combinatorial number system, after padding it in front to the largest size.
`language.model.Field` reads and writes the same codes.
"""

from interpreter.runtime.fuel import burn
from interpreter.runtime.lists import copy_of, grown
from interpreter.runtime.registers import allocate, zeros
from interpreter.runtime.subset import Words, array, native, word


@native
def _weight(value: int, place: int) -> int:
    """What a value adds to the code at a place from 1: `value + place` choose `place`."""
    ways = 1
    for step in range(1, min(value, place) + 1):
        ways = ways * (max(value, place) + step) // step
    return ways


@native
def code_of(bundle: Words, largest: int) -> int:
    code = 0
    for at in range(len(bundle)):
        code += _weight(bundle[at], largest - len(bundle) + at + 1)
    return code


@native
def with_code(code: int, largest: int) -> Words:
    bundle = allocate(largest)
    place = largest
    while code:
        value = 0
        while _weight(value + 1, place) <= code:
            value += 1
        code -= _weight(value, place)
        place -= 1
        bundle[place] = value
    return bundle[place:]


@native
def _fill(bundle: Words, at: int, lowest: int, left: Words) -> bool:
    """Complete a bundle from a position on with the lowest goods that are left, if there are enough."""
    good = lowest
    for place in range(at, len(bundle)):
        while good < len(left) and not left[good]:
            good += 1
        if good == len(left):
            for taken in bundle[at:place]:
                left[taken] += 1
            return False
        bundle[place] = good
        left[good] -= 1
    return True


@native
def _advance(bundle: Words, left: Words) -> bool:
    """To the next bundle of its size in the order of a dictionary. After the last, all goods have been put back."""
    at = len(bundle)
    while at:
        at -= 1
        left[bundle[at]] += 1
        if _fill(bundle, at, bundle[at] + 1, left):
            return True
    return False


@native
def bundles(goods: Words, sizes: Words, kinds: int, largest: int, fault: int) -> Words:
    """Every bundle of one of these sizes that can be made from the goods, the smaller ones first."""
    left = zeros(kinds)
    for good in goods:
        left[good] += 1
    wanted = zeros(largest + 1)
    for size in sizes:
        if size >= 0 and size <= largest:
            wanted[size] = 1
    found = allocate(16)
    count = 0
    for size in range(largest + 1):
        bundle = allocate(size * wanted[size])
        more = wanted[size] == 1 and _fill(bundle, 0, 0, left)
        while more:
            burn(size + kinds, fault)
            if count == len(found):
                found = array(grown(found), 2 * count)
            found[count] = word(copy_of(bundle))
            count += 1
            more = _advance(bundle, left)
    return found[:count]
