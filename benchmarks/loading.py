"""Does loading grow linearly? Loads BiberClan, and specs made of several renamed copies of it.

Run: python benchmarks/loading.py
"""

import gc
import re
import time
from typing import Any

import yaml

from interpreter.engine import Rules
from interpreter.spec import parse_spec, shipped_games

SIZES = (1, 2, 5, 10)
RUNS = 3
TYPES = ("enums", "graphs")
SHARED = ("format", "name", "players", "options", "rounds")


def enlarged(copies: int) -> str:
    """One game with its own components, terms, phases and actions for each copy of the original."""
    original = yaml.safe_load(shipped_games()["biberclan"].read_text(encoding="utf-8"))
    rules = {key: original[key] for key in ("components", "terms", "setup", "phases", "actions", "procedures")}
    rules |= {key: original[key] for key in ("end", "scoring")}
    rules["components"] = {sort: part for sort, part in rules["components"].items() if sort not in TYPES}
    sections = [*rules["components"].values(), rules["scoring"]["parts"]]
    sections += [rules[key] for key in ("terms", "phases", "actions", "procedures", "end")]
    sections += [table["rows"] for table in rules["components"]["tables"].values()]
    names = {key.partition("(")[0] for section in sections for key in section}
    pattern = re.compile(rf"(?<![.\w])({'|'.join(names)})\b")

    def renamed(data: Any, copy: int, *, is_step: bool = False) -> Any:
        if isinstance(data, dict):
            # A step's keys are the language's, and so are an action's.
            own = any(name.partition("(")[0] in names for name in data) and not is_step
            return {renamed(k, copy) if own else k: renamed(v, copy) for k, v in data.items()}
        if isinstance(data, list):
            return [renamed(item, copy, is_step=True) for item in data]
        return pattern.sub(rf"\1_{copy}", data) if isinstance(data, str) else data

    game = {key: original[key] for key in SHARED}
    game["components"] = {"enums": original["components"]["enums"], "graphs": original["components"]["graphs"]}
    for copy in range(copies):
        game = joined(game, renamed(rules, copy))
    return yaml.safe_dump(game, sort_keys=False, allow_unicode=True, width=1000)


def joined(one: Any, other: Any) -> Any:
    if isinstance(one, dict):
        return {**one, **{key: joined(one[key], value) if key in one else value for key, value in other.items()}}
    return one + other if isinstance(one, list) else other


def seconds(text: str, run: int) -> float:
    """The CPU time from the text to the first decision. The name is new, so that nothing comes from a cache."""
    gc.collect()
    start = time.process_time()
    Rules(parse_spec(text, f"run {run}")).start(seed=1)
    return time.process_time() - start


def main() -> None:
    seconds(enlarged(1), -1)  # imports, the grammar and the schema are paid for once
    print("copies  lines  seconds  per copy, against one")
    single = 0.0
    for copies in SIZES:
        text = enlarged(copies)
        best = min(seconds(text, run) for run in range(RUNS))
        single = single or best
        print(f"{copies:6}  {len(text.splitlines()):5}  {best:7.2f}  {best / copies / single:.2f}")


if __name__ == "__main__":
    main()
