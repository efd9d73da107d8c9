"""The features of a cell's surroundings, for a move that changes a variable of a grid or of a graph."""

from __future__ import annotations

from collections.abc import Callable

from interpreter.compiler.layout import first_word
from interpreter.compiler.learning.sensing import Sensing
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Load, Value
from interpreter.language.geometry import Grid
from interpreter.language.model import Variable
from interpreter.language.types import Named
from interpreter.runtime.learning import features

_DIRECTIONS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))
_MOST_NODES = 1000


def emit_surroundings(
    w: Sensing, block: Callable[[str, int], int], variable: Variable, cell: Value, new: Value
) -> None:
    """The neighbours are compared with the new value, or with the old one if the cell is being cleared."""
    match variable.per:
        case [Named(enum) as type] if len(enum.values) <= _MOST_NODES:
            graphs = [graph for graph in w.model.graphs.values() if graph.nodes == type]
        case _:
            return
    usual, pool = first_word(variable), w.unit.pool
    clears, node = w.keep(a.eq(new, usual)), w.keep(a.sub(cell, variable.base))
    own = w.keep(a.select(clears, Load(a.add(cell, w.layout.cells)), new))

    def emit(routine: Callable[..., None], name: str, size: int, neighbours: list[list[int]]) -> None:
        first = a.add(a.mul(clears, size), block(f"{variable.name} {name}", 2 * size))
        w.run(routine, first, variable.base, w.entry(pool.list_of([*map(pool.list_of, neighbours)]), node), usual, own)

    if grid := enum.grid:
        emit(features.emit_around, "around", features.AROUND_SIZE, [_rays(grid, at) for at in range(len(enum.values))])
    for graph in graphs:
        neighbours = [[enum.positions[other] for other in graph.network.adj.get(name, ())] for name in enum.values]
        emit(features.emit_beside, f"along {graph.name}", features.BESIDE_SIZE, neighbours)


def _rays(grid: Grid, cell: int) -> list[int]:
    column, row = grid.places[cell]
    steps = ((column + across * far, row + up * far) for across, up in _DIRECTIONS for far in (1, 2, 3))
    return [grid.cells.get(place, -1) for place in steps]
