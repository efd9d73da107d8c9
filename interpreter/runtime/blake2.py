"""The draws of the agent `random`, as `agents.deciding` defines it: BLAKE2b (RFC 7693) of one block, to 64 bits."""

from math import isqrt
from typing import Final

from interpreter.ir.arithmetic import signed
from interpreter.runtime.registers import allocate, registers, zeros
from interpreter.runtime.subset import Words, native

_IV: Final = [signed(isqrt(prime << 128)) for prime in (2, 3, 5, 7, 11, 13, 17, 19)]
_SIGMA: Final = (
    "0123456789abcdef ea489fd61c02b753 b8c052fdae367194 7931dcbe265a40f8 905724afe1bc683d "
    "2c6a0b834d75fe19 c51fed4a0763928b db7ec13950f4862a 6fe9b308c2d714a5 a2847615fb9e3cd0"
)
_CONSTANTS: Final = [*_IV, *(int(digit, 16) for digit in _SIGMA.replace(" ", ""))]
_SCHEDULE, _TEXT = len(_IV), len(_CONSTANTS)  # where those parts of a key begin


def key_of(seed: int) -> list[int]:
    """For Python: the constants of the hash, and then the beginning of the text. The seed has at most 64 bits."""
    return [*_CONSTANTS, *b"%d " % seed]


@native
def keyed_pick(key: Words, seat: int, decisions: int, count: int) -> int:
    """A number below `count`, from the text `seed seat decisions`."""
    mark, message, length = registers.heap, zeros(16), 0
    for byte in key[_TEXT:]:
        length = write_byte(message, length, byte)
    length = write_number(message, write_byte(message, write_number(message, length, seat), 32), decisions)
    digest, drawn = compress(key, message, length), 0
    for _ in range(8):  # it is read as a big-endian number
        drawn, digest = drawn << 8 | digest & 255, digest >> 8
    registers.heap = mark
    return (drawn >> 32) * count + ((drawn & 0xFFFFFFFF) * count >> 32) >> 32


@native
def write_byte(message: Words, length: int, byte: int) -> int:
    message[length >> 3] |= byte << 8 * length
    return length + 1


@native
def write_number(message: Words, length: int, number: int) -> int:
    return write_byte(message, write_number(message, length, number // 10) if number > 9 else length, 48 + number % 10)


@native
def compress(key: Words, message: Words, length: int) -> int:
    v = allocate(16)
    for at in range(16):
        v[at] = key[at & 7]
    first = key[0] ^ 0x01010008
    v[0], v[12], v[14] = first, v[12] ^ length, ~v[14]
    for step in range(96):
        shift, order = step >> 2 & 1, key[_SCHEDULE + 2 * (step - 80 * (step >= 80)) :]
        i, j, k, m = step & 3, 4 + (step + shift & 3), 8 + (step + 2 * shift & 3), 12 + (step + 3 * shift & 3)
        a = v[i] + v[j] + message[order[0]]
        d = rotated(v[m] ^ a, 32)
        c = v[k] + d
        b = rotated(v[j] ^ c, 24)
        a += b + message[order[1]]
        d = rotated(d ^ a, 16)
        c += d
        v[i], v[j], v[k], v[m] = a, rotated(b ^ c, 63), c, d
    return first ^ v[0] ^ v[8]


@native
def rotated(bits: int, right: int) -> int:
    return bits >> right | bits << 64 - right
