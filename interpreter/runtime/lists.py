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
    found, count, picks = allocate(total), 0, allocate(len(pool))
    for size in members(wanted, 0):
        for at in range(size):
            picks[at] = at
        while True:
            subset = allocate(size)
            for at in range(size):
                subset[at] = pool[picks[at]]
            found[count] = word(subset)
            count += 1
            last = size - 1
            while last >= 0 and picks[last] == len(pool) - size + last:
                last -= 1
            if last < 0:
                break
            picks[last] += 1
            for at in range(last + 1, size):
                picks[at] = picks[at - 1] + 1
    return as_array(word(found))
