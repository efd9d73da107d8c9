"""Bounds on the score and on the number of rounds, read off the spec."""

from interpreter.diagnostics import limits
from interpreter.language.program import Exit, If, Program
from interpreter.language.tree import Const, Operation, Stored
from interpreter.language.types import Number


def score_bounds(program: Program) -> tuple[int, int]:
    """Each part is within its type in each round. A game that ends early, or is lost, may score nothing."""
    rounds = most_rounds(program)
    types = [part.expr.type for part in program.parts.values()]
    numbers = [type if isinstance(type, Number) else Number(-limits.NUMBER, limits.NUMBER) for type in types]
    low, high = sum(number.low for number in numbers), sum(number.high for number in numbers)
    return max(min(0, low * rounds), -limits.NUMBER), min(max(0, high * rounds), limits.NUMBER)


def most_rounds(program: Program) -> int:
    if not program.model.has_rounds:
        return 1
    for step in program.steps[0].blocks[0]:
        match step:
            case If(condition=Operation(op=">=", operands=[Stored() as cell, Const(value=count)]), then=[Exit()]):
                if cell.variable is program.model.ledger["round"]:
                    return max(1, int(count))
    return limits.NUMBER
