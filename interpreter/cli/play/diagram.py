"""A graph drawn in text, where its nodes have positions and every edge runs straight across or straight down."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

Positions = Mapping[str, Sequence[int]]

_GAP = 2  # characters between two columns
_WIDEST = 100


def diagram(positions: Positions, edges: Sequence[Sequence[str]], texts: Mapping[str, str]) -> list[str] | None:
    """Lines that show each node's text at its place; None if the graph cannot be drawn so."""
    if any(node not in positions for node in texts) or len({tuple(positions[node]) for node in texts}) < len(texts):
        return None
    if any(positions[a][0] != positions[b][0] and positions[a][1] != positions[b][1] for a, b in edges):
        return None
    across, down = (sorted({positions[node][axis] for node in texts}) for axis in (0, 1))
    step = max(map(len, texts.values())) + _GAP
    if step * len(across) > _WIDEST:
        return None
    at = {node: (step * across.index(positions[node][0]), 2 * down.index(positions[node][1])) for node in texts}
    canvas = [[" "] * (step * len(across)) for _ in range(2 * len(down) - 1)]
    for a, b in edges:
        (left, top), (right, bottom) = sorted((at[a], at[b]))
        for row in range(top, bottom + 1):
            canvas[row][left : right + 1] = "-" * (right + 1 - left) if top == bottom else "|"
    for node, (left, row) in at.items():
        canvas[row][left : left + len(texts[node])] = texts[node]
    return ["".join(line).rstrip() for line in canvas]
