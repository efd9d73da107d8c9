"""How soon `rules lsp` answers an edit of the largest shipped game, against loading that game.

Run as `python -m benchmarks.editing`. Times are wall-clock medians. Each edit and each load is of a text that is new.
"""

import shutil
import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median
from time import perf_counter

from interpreter import load
from interpreter.spec import shipped_games

EDITS = 7


def main() -> None:
    largest = max(shipped_games().values(), key=lambda path: path.stat().st_size)
    text, times = largest.read_text(encoding="utf-8"), dict[str, list[float]]()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(largest, folder))
        editor = import_module("tests.editor.client").Client(Path(folder))
        for number in range(EDITS + 1):  # the first warms both sides up
            path.write_text(f"{text}\n# load {number}\n", encoding="utf-8")
            began = perf_counter()
            load(path)
            loaded = perf_counter()
            version = editor.type(path.name, text.replace("terms:", f"terms:\n  edited: {number}", 1))
            editor.diagnostics(path.name, version)
            first = perf_counter()
            editor.diagnostics(path.name, version)
            found = {"loading": loaded - began, "first diagnostics": first - loaded, "all": perf_counter() - loaded}
            for name, seconds in found.items() if number else ():
                times.setdefault(name, []).append(seconds)
        editor.stop()
    print(largest.stem)
    for name, each in times.items():
        print(f"{name}: {median(each):.2f} s, or {median(each) / median(times['loading']):.1f} loads")


if __name__ == "__main__":
    main()
