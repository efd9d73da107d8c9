"""Grids of squares and hexes, what touches what, and connection as networkx works it out."""

import random
from itertools import combinations

import networkx
import pytest

from interpreter import SpecError
from tests.small_games import game

WAITING = """
phases:
  only: {turns: clockwise, turns_each: 1, actions: [wait]}
actions:
  wait: {}
"""
HEXES = "{columns: 5, rows: 5, hexes: hexagon, corners: Corner, sides: Side}"
SQUARES = "{columns: 4, rows: 3, corners: Corner, sides: Side}"
RING = "{columns: 3, rows: 3, without: [b2], corners: Corner, sides: Side}"


def on(grid):
    return game(f"components:\n  grids:\n    Cell: {grid}\n", WAITING).start(seed=0)


@pytest.mark.parametrize(
    ("grid", "counts"),
    [
        (HEXES, [19, 54, 72]),
        ("{columns: 2, rows: 2, hexes: rhombus, corners: Corner, sides: Side}", [4, 16, 19]),
        (SQUARES, [12, 20, 31]),
        (RING, [8, 16, 24]),
        ("{columns: 3, rows: 3, without: column == row, corners: Corner, sides: Side}", [6, 14, 20]),
    ],
)
def test_cells_corners_and_sides_are_each_there_once_and_agree_on_what_touches(grid, counts):
    state = on(grid)
    assert state.evaluate("[len(Cell), len(Corner), len(Side)]") == counts
    for claim in (
        "all((cell in corner.cells) == (corner in cell.corners) for cell in Cell for corner in Corner)",
        "all((cell in side.cells) == (side in cell.sides) for cell in Cell for side in Side)",
        "all((corner in side.corners) == (side in corner.sides) for corner in Corner for side in Side)",
        "all(len(corner.sides) == len(neighbours(Corner, corner)) for corner in Corner)",
        "all(count(len(side.cells) == 2 for side in cell.sides) == len(neighbours(Cell, cell)) for cell in Cell)",
        "all(corner in cell.corners for cell in Cell for side in cell.sides for corner in side.corners)",
    ):
        assert state.evaluate(claim), claim


@pytest.mark.parametrize(
    ("grid", "expression", "cells"),
    [
        (SQUARES, "ray(a1, north_east)", "b2 c3"),
        (SQUARES, "ray(a1, west)", ""),
        (SQUARES, "ray(a1, east, [b1, d1])", "b1 c1"),
        (SQUARES, "ray(a1, east, [])", "b1"),
        (SQUARES, "ray(a1, east, Cell)", "b1 c1 d1"),
        (SQUARES, "[each for each in ray(d1, west, [cell for cell in Cell if cell.column > 2])]", "c1 b1"),
        (SQUARES, "between(d1, a1)", "c1 b1"),
        (SQUARES, "between(a1, c2)", ""),
        (SQUARES, "between(a1, a1)", ""),
        (RING, "ray(b1, north)", ""),
        (RING, "neighbours(Cell, b1)", "a1 c1"),
        (HEXES, "neighbours(Cell, c3)", "c2 d2 b3 d3 b4 c4"),
        (HEXES, "ray(c3, north_west)", "b4 a5"),
        (HEXES, "ray(c3, north)", ""),
        (HEXES, "between(c1, c5)", "c2 c3 c4"),
    ],
)
def test_rays_run_straight_to_the_edge_or_a_hole(grid, expression, cells):
    assert on(grid).evaluate(expression) == cells.split()


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ("{columns: 3, rows: 3, without: [d4]}", "d4"),
        ("{columns: 3, rows: 3, without: column > 0}", "no cell"),
        ("{columns: 3, rows: 3, corners: Cell}", "Cell"),
        ("{columns: 3, rows: 3, hexes: round}", "rhombus"),
    ],
)
def test_a_wrong_grid_is_reported_at_its_line(grid, words):
    with pytest.raises(SpecError, match=words) as caught:
        on(grid)
    assert "small.yaml:6:" in str(caught.value)


TOWNS = [f"t{number}" for number in range(9)]


def random_map(seed):
    """A game whose towns are open and whose roads are held by chance."""
    rng = random.Random(seed)
    ends = [(town, rng.choice(TOWNS[:at])) for at, town in enumerate(TOWNS) if at]
    ends += [rng.sample(TOWNS, 2) for _ in range(8)]
    rows = "".join(
        f"        r{at}: {{start: {start}, goal: {goal}, length: {rng.randint(1, 4)}}}\n"
        for at, (start, goal) in enumerate(ends)
    )
    return game(
        f"""\
components:
  enums:
    Town: [{", ".join(TOWNS)}]
  tables:
    Road:
      columns: {{start: t0, goal: t0, length: 1}}
      rows:
{rows}
  graphs:
    map: {{nodes: Town, edges_from: Road, ends: [start, goal]}}
  variables:
    is_open: {{type: Boolean, per: Town}}
    is_held: {{type: Boolean, per: Road}}
terms:
  open: town for town in Town if is_open[town]
  held: road for road in Road if is_held[road]
  lengths: road.length for road in held
setup:
  - {{for: town in Town, do: [{{roll: "is_open[town]", from: [true, true, true, false]}}]}}
  - {{for: road in Road, do: [roll: "is_held[road]"]}}
""",
        WAITING,
    )


def longest_by_euler(graph):
    """A trail is a set of edges that has an Eulerian path."""
    edges = list(graph.edges(keys=True))
    sets = (graph.edge_subgraph(some) for size in range(1, len(edges) + 1) for some in combinations(edges, size))
    return max((each.size("length") for each in sets if networkx.has_eulerian_path(each)), default=0)


@pytest.mark.parametrize("seed", range(3))
def test_regions_distances_and_trails_on_a_map_agree_with_networkx(seed):
    built = random_map(seed)
    whole = built.graphs["map"]
    for position in range(8):
        state = built.start(seed=position)
        held = whole.copy()
        held.remove_edges_from([edge for edge in whole.edges(keys=True) if edge[2] not in state.evaluate("held")])
        usable = held.subgraph(state.evaluate("open"))
        found = state.evaluate("regions(map, open, held)")
        assert sorted(map(sorted, found)) == sorted(map(sorted, networkx.connected_components(usable)))
        for weight, edges in ((None, "held"), ("length", "lengths")):
            lengths = dict(networkx.shortest_path_length(usable, weight=weight))
            assert state.evaluate(f"[distance(map, a, b, open, {edges}) for a in open for b in open]") == [
                lengths[start].get(goal) for start in sorted(usable) for goal in sorted(usable)
            ]
        if held.number_of_edges() <= 9:
            assert state.evaluate("longest_trail(map, lengths)") == longest_by_euler(held)


def test_a_rows_twins_and_ends_are_those_of_the_networkx_graph():
    built = random_map(1)
    graph, state = built.graphs["map"], built.start(seed=0)
    assert any(graph.number_of_edges(*ends) > 1 for ends in graph.edges())
    for start, goal, road, length in graph.edges(keys=True, data="length"):
        assert sorted(state.evaluate(f"{road}.ends")) == sorted([start, goal])
        assert sorted([road, *state.evaluate(f"{road}.twins")]) == sorted(graph[start][goal])
        assert state.evaluate(f"{road}.length") == length
    shortest = networkx.shortest_path_length(graph, "t0", "t8", "length")
    assert state.evaluate("distance(map, t0, t8, [road.length for road in Road])") == shortest


@pytest.mark.parametrize("hexes", ["", ", hexes: rhombus"])
def test_regions_on_a_grid_agree_with_networkx(hexes):
    built = game(
        f"""
        components:
          grids:
            Cell: {{columns: 9, rows: 9{hexes}}}
          variables:
            is_land: {{type: Boolean, per: Cell}}
        terms:
          land: cell for cell in Cell if is_land[cell]
        setup:
          - {{for: cell in Cell, do: [roll: "is_land[cell]"]}}
        """,
        WAITING,
    )
    grid = networkx.grid_2d_graph(9, 9)
    if hexes:
        grid.add_edges_from(((column, row + 1), (column + 1, row)) for column in range(8) for row in range(8))
    grid = networkx.relabel_nodes(grid, lambda place: f"{'abcdefghi'[place[0]]}{place[1] + 1}")
    for seed in range(10):
        state = built.start(seed=seed)
        land = grid.subgraph(cells := state.evaluate("land"))
        found = state.evaluate("regions(Cell, land)")
        assert sorted(map(sorted, found)) == sorted(map(sorted, networkx.connected_components(land)))
        for cell, region in zip(cells, state.evaluate("[region(Cell, each, land) for each in land]"), strict=True):
            steps = networkx.shortest_path_length(land, cell)
            assert [steps[each] for each in region] == sorted(steps.values())
        # A region that is left early, and one that is searched within the loop over another.
        parts = {cell: part for part in networkx.connected_components(land) for cell in part}
        reach = "[any(each.row == 9 for each in region(Cell, cell, land)) for cell in land]"
        assert state.evaluate(reach) == [any(each.endswith("9") for each in parts[cell]) for cell in cells]
        pairs = "count(true for one in region(Cell, first(land), land) for other in region(Cell, one, land))"
        assert state.evaluate(pairs) == len(parts[cells[0]]) ** 2
        for count in (0, 1, 3):
            assert state.evaluate(f"[each for each in first(land, {count})]") == cells[:count]
        row = [f"{column}1" for column in "bcdefghi"]
        stop = next((at for at, cell in enumerate(row, 1) if cell not in cells), len(row))
        assert state.evaluate("ray(a1, east, land)") == row[:stop]


def test_a_trail_may_end_at_a_closed_node_but_not_pass_it():
    state = on("{columns: 5, rows: 1}")
    assert state.evaluate("[longest_trail(Cell), longest_trail(Cell, Cell - [d1])]") == [4, 3]
