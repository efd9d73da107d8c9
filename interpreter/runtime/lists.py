"""Lists of single words. A new list lies on the heap."""

from typing import Final

from interpreter.runtime.registers import NONE, allocate, fail, header, registers, zeros
from interpreter.runtime.subset import Array, Words, array, as_array, copy, leading_zeros, native, ones, start, word

_SHORT: Final = 16  # items, up to which a plain loop beats `copy` or a hash table


@native
def copy_items(target: int, items: Words) -> Words:
    copied: Words = array(target, len(items))
    if len(items) > _SHORT:
        copy(target, start(items), len(items))
    else:
        for at in range(len(items)):
            copied[at] = items[at]
    return copied


@native
def copy_of(items: Words) -> Words:
    return copy_items(start(allocate(len(items))), items)


@native
def grown(items: Words) -> int:
    """Where a full list lies once it has been given room for as many again."""
    return start(copy_items(start(allocate(2 * len(items))), items))


@native
def joined(first: Words, second: Words) -> Words:
    both = allocate(len(first) + len(second))
    copy_items(start(both), first)
    copy_items(start(both) + len(first), second)
    return both


@native
def stacked(items: Words, fault: int) -> Words:
    """A copy on the state's stack, where it outlasts a pause."""
    header.top += len(items)
    if header.top > registers.stack_end:
        header.top -= len(items)
        fail(fault, 0, 0)
    return copy_items(header.top - len(items), items)


@native
def topmost(items: Words, count: int) -> Words:
    """Up to so many of the last items, the very last first."""
    found = allocate(max(0, min(count, len(items))))
    for at in range(len(found)):
        found[at] = items[len(items) - 1 - at]
    return found


@native
def has_none(items: Words) -> bool:
    found = False
    for item in items:
        found |= item == NONE
    return found


@native
def sort(items: Words) -> None:
    """Shellsort, in place, with Knuth's gaps."""
    gap = 1
    while gap < len(items) // 9:
        gap = 3 * gap + 1
    while gap:
        for end in range(gap, len(items)):
            item, at = items[end], end
            while at >= gap and items[at - gap] > item:
                items[at] = items[at - gap]
                at -= gap
            items[at] = item
        gap //= 3


@native
def sorted_copy(items: Words) -> Words:
    copied = copy_of(items)
    sort(copied)
    return copied


@native
def distinct(items: Words, keys: Words) -> Words:
    """The first item with each key. An item is its own key if `keys` is empty."""
    found, count = allocate(len(items)), 0
    mark, bits = registers.heap, 65 - leading_zeros(len(items))
    table = zeros(1 << bits)  # open addressing; it holds a position in `found`, from 1
    for item in items:
        key = keys[item] if len(keys) else item
        at = key * 0x9E3779B97F4A7C15 >> 64 - bits
        while table[at] and (keys[found[table[at] - 1]] if len(keys) else found[table[at] - 1]) != key:
            at = at + 1 & len(table) - 1
        if not table[at]:
            found[count] = item
            count += 1
            table[at] = count
    registers.heap = mark
    return found[:count]


@native
def first_with_key(items: Words, keys: Words, key: int) -> int:
    for item in items:
        if keys[item] == key:
            return item
    return items[0]


@native
def bits_of(values: Words, low: int) -> int:
    """A set of small values as one word."""
    bits = 0
    for value in values:
        bits |= 1 << value - low
    return bits


@native
def members(bits: int, low: int) -> Words:
    values = allocate(ones(bits))
    for at in range(len(values)):
        values[at] = low + ones((bits & -bits) - 1)
        bits &= bits - 1
    return values


@native
def subsets(values: Words, sizes: Words, low: int) -> Array[Words]:
    """Every combination of the values, by size and then in lexicographic order."""
    pool, wanted, total = members(bits_of(values, low), low), 0, 0
    for size in sizes:
        if 0 <= size <= len(pool) and not wanted >> size & 1:
            wanted |= 1 << size
            ways = 1
            for taken in range(size):
                ways = ways * (len(pool) - taken) // (taken + 1)
            total += ways
    found, count = allocate(total), 0
    for size in members(wanted, 0):
        picks, more = first_combination(size), True
        while more:
            found[count] = word(at_positions(pool, picks))
            count += 1
            more = next_combination(picks, len(pool))
    return as_array(word(found))


@native
def order(first: Words, second: Words) -> int:
    """Lexicographic comparison: below 0 if the first list comes first, 0 if they are equal."""
    for at in range(min(len(first), len(second))):
        if first[at] != second[at]:
            return -1 if first[at] < second[at] else 1
    return len(first) - len(second)


@native
def promote(items: Words, item: int, position: int) -> None:
    """Move an item forward to a position. The items between keep their order."""
    carried = item
    for at in range(position, len(items)):
        carried, items[at] = items[at], carried
        if carried == item:
            return


@native
def first_combination(size: int) -> Words:
    positions = allocate(size)
    for at in range(size):
        positions[at] = at
    return positions


@native
def next_combination(positions: Words, total: int) -> bool:
    """Step to the next choice of positions below `total`, in lexicographic order (Knuth, TAOCP 7.2.1.3)."""
    last = len(positions) - 1
    while last >= 0 and positions[last] == total - len(positions) + last:
        last -= 1
    if last < 0:
        return False
    positions[last] += 1
    for at in range(last + 1, len(positions)):
        positions[at] = positions[at - 1] + 1
    return True


@native
def at_positions(items: Words, positions: Words) -> Words:
    found = allocate(len(positions))
    for at in range(len(positions)):
        found[at] = items[positions[at]]
    return found
