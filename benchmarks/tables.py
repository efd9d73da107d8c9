"""Many tables at once on one real server, on the loopback address: is any move lost, and does a thinking bot stall?

Each table has two people, who are played here over HTTP, and a quick bot. The run is made twice: alone, and beside
tables of searching bots. Then the server is killed, and each acknowledged move is looked for in the saved tables.
"""

import argparse
import asyncio
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import httpx

GAME = "hanabi"
SERVE = [sys.executable, "-c", "from interpreter.cli import rules; rules()", "serve", GAME, "--port", "0"]
LONGEST_RUN = 600  # seconds


@dataclass
class Tally:
    acknowledged: dict[str, dict[int, str]] = field(default_factory=dict)  # by table and revision: the move
    waits: list[float] = field(default_factory=list)  # for each acknowledgement, in seconds
    refused: int = 0
    searched: int = 0  # the moves that searching bots made meanwhile


@contextmanager
def server(folder: str) -> Iterator[str]:
    with subprocess.Popen([*SERVE, "--data", folder], stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"http://\S+", process.stdout.readline() if process.stdout else "")
            if address is None:
                raise SystemExit("the server did not start")
            yield address[0]
        finally:
            process.kill()


async def start(client: httpx.AsyncClient, agents: list[str | None]) -> Any:
    form = {"game": GAME, "seats": [{"agent": agent} for agent in agents], "pace": "instant"}
    return (await client.post("api/tables", json=form)).raise_for_status().json()


async def play(client: httpx.AsyncClient, id: str, key: str, decisions: int, think: float, tally: Tally) -> None:
    """One person, who follows the table as the page does, and avoids ending the game early."""
    address, rng, query = f"api/tables/{id}/{key}", Random(key), dict[str, Any]()
    while True:
        table = (await client.get(address, params=query)).raise_for_status().json()
        if table["view"]["over"] or table["decisions"] >= decisions:
            return
        since = table["since"] + len(table["log"])
        query = {"revision": table["revision"], "since": since, "edition": table["rules"]["edition"]}
        if table["moves"]:
            move = rng.choice([each for each in table["moves"] if each["action"] != "play"])["move"]
            await asyncio.sleep(rng.uniform(0, 2 * think))
            began = time.perf_counter()
            answer = await client.post(f"{address}/move", json={"revision": table["revision"], "move": move})
            tally.waits.append(time.perf_counter() - began)
            if answer.is_success:
                tally.acknowledged.setdefault(id, {})[answer.json()["revision"]] = move
            else:
                tally.refused += 1
                query = {}


async def run(address: str, tables: int, searching: int, decisions: int, think: float) -> Tally:
    tally, context = Tally(), httpx.create_ssl_context()

    def browser() -> httpx.AsyncClient:
        return httpx.AsyncClient(base_url=address, timeout=60, trust_env=False, verify=context)

    async def person(id: str, key: str) -> None:
        async with browser() as own:
            await play(own, id, key, decisions, think, tally)

    async with browser() as client, asyncio.timeout(LONGEST_RUN):
        bot = (await client.get("api/form", params={"game": GAME})).json()["agents"][0]["name"]
        started = [await start(client, [None, None, bot]) for _ in range(tables)]
        slow = [await start(client, ["search"] * 3) for _ in range(searching)]
        await asyncio.gather(*(person(table["id"], key) for table in started for key in table["keys"]["seats"] if key))
        for table in slow:
            shown = await client.get(f"api/tables/{table['id']}/{table['keys']['spectator']}")
            tally.searched += shown.json()["decisions"]
    return tally


def lost(folder: str, tally: Tally) -> int:
    missing = 0
    for id, moves in tally.acknowledged.items():
        lines = (Path(folder) / f"{id}.jsonl").read_text("utf-8").splitlines()
        missing += sum(at >= len(lines) or json.loads(lines[at]) != {"move": move} for at, move in moves.items())
    return missing


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--decisions", type=int, default=30, help="at each table")
    parser.add_argument("--think", type=float, default=1.0, help="the mean seconds that a person takes to move")
    parser.add_argument("--searching", type=int, default=4, help="tables of searching bots in the second run")
    given = parser.parse_args()
    print("tables  searching  their moves  people's moves  refused  lost  median ms  95% ms")
    failures = 0
    for searching in (0, given.searching):
        with tempfile.TemporaryDirectory() as folder:
            with server(folder) as address:
                tally = asyncio.run(run(address, given.tables, searching, given.decisions, given.think))
            missing = lost(folder, tally)
        failures += missing + tally.refused
        cuts = [1000 * wait for wait in statistics.quantiles(tally.waits, n=20)]
        print(
            f"{given.tables:6}  {searching:9}  {tally.searched:11}  {len(tally.waits):14}  {tally.refused:7}"
            f"  {missing:4}  {cuts[9]:9.0f}  {cuts[18]:6.0f}"
        )
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
