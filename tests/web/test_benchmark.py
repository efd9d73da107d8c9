"""benchmarks/tables.py, at a small size."""

import asyncio
import runpy
from pathlib import Path

from tests.web.serving import client_for

BENCHMARK = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "tables.py"))


def test_tables_that_play_at_once_lose_no_move_and_a_lost_one_would_be_counted(tmp_path):
    with client_for(BENCHMARK["GAME"], tmp_path) as client:
        tally = asyncio.run(BENCHMARK["run"](str(client.base_url), tables=5, searching=0, decisions=6, think=0))
    assert (len(tally.waits), tally.refused, BENCHMARK["lost"](tmp_path, tally)) == (20, 0, 0)
    file = next(tmp_path.iterdir())
    file.write_text("".join(file.read_text().splitlines(keepends=True)[:5]))
    assert BENCHMARK["lost"](tmp_path, tally) == 1
