"""A house rule gives Rails another map, from spreadsheets that were not made for it."""

import json
import shutil
from pathlib import Path
from random import Random

import networkx
import pytest

from interpreter import load

SHEETS = Path(__file__).parents[3] / "shared" / "sheets" / "rails"

HOUSE_RULE = """\
extends: rails
replaces: [components.tables.Town.rows, components.tables.Route.rows, components.tables.Trip.rows]
options:
  track: {default: 45}
components:
  enums:
    Colour: [r, y, g, b, p, k, o, w, engine, x]
  tables:
    Town: {rows_from: towns.csv}
    Route:
      rows_from: routes.csv
      named_by: [City A, City B]
      headings: {start: City A, goal: City B, length: Distance, colour: Color}
    Trip:
      rows_from: tickets.csv
      named_by: [City A, City B]
      headings: {start: City A, goal: City B}
terms:
  any_colour: x
"""


@pytest.mark.skipif(not SHEETS.is_dir(), reason="needs the shared sheets")
def test_a_house_rule_brings_its_own_map(tmp_path):
    for name in ("routes.csv", "tickets.csv"):
        shutil.copy(SHEETS / name, tmp_path)
    towns = json.loads((SHEETS / "city_locations.json").read_text())
    rows = [f"{name},{round(x * 1000)},{round((1 - y) * 650)}" for name, (x, y) in towns.items()]
    (tmp_path / "towns.csv").write_text("\n".join(["Name,Across,Down", *rows]))
    (tmp_path / "continent.yaml").write_text(HOUSE_RULE)
    game = load(tmp_path / "continent.yaml", players=3)
    graph = game.graphs["map"]
    assert (len(graph), graph.number_of_edges()) == (36, 100)

    state, rng = game.start(seed=1), Random(1)
    while not state.over:
        state.apply(rng.choice(state.legal_actions()))
    built = state.evaluate("network(P1)")
    network = graph.edge_subgraph(edge for edge in graph.edges(keys=True) if edge[2] in built)
    assert network.size("length") == 45 - state.evaluate("track_left[P1]") > 20
    regions = state.evaluate("[each for each in regions(map, network(P1)) if len(each) > 1]")
    assert sorted(map(sorted, regions)) == sorted(map(sorted, networkx.connected_components(network)))
