"""Makes docs/diagnostics.md from the files in bad/. Run this file to rewrite the page.

A bad file is named for its code. Its first line is the entry's text, and `# error: CODE` marks the line at fault.
"""

import contextlib
import io
import re
import tempfile
from functools import cache
from pathlib import Path
from random import Random

from interpreter import SpecError, load
from interpreter.cli import rules

BAD = Path(__file__).parent / "bad"
PAGE = Path(__file__).parents[3] / "docs" / "diagnostics.md"
FILES = sorted(BAD.glob("*/*"))
RESAMPLE = 'load("game.yaml").start(seed=1).resample(0, Random(1))'
COMMANDS = {
    ".yaml": "check game.yaml",
    ".jsonl": "replay game.jsonl",
    ".json": "run base.yaml --agents learned:game.json",
}
MARK = re.compile(rb"  # (error|warning): ([\w-]+)$", re.MULTILINE)

INTRODUCTION = """\
# Diagnostics

Every code that [`rules check`](checking.md) and the other commands can give, each with a spec that has the mistake and
the real output. `tests/playtest/check/catalogue.py` writes this page.

Each spec below is a house rule, `game.yaml`, of this small game, `base.yaml`:
"""

MISSING = """\
### no-such-spec

The argument is neither a file nor a shipped game. The exit status is 2.
"""


def parts(path):
    """The entry's text, the spec as the page shows it, and the severity, code and line that are expected."""
    about, _, body = path.read_bytes().partition(b"\n")
    mark = MARK.search(body)
    expected = mark[1].decode(), mark[2].decode(), body[: mark.start()].count(b"\n") + 1
    return about.decode().removeprefix("# "), MARK.sub(b"", body).replace(b"../", b""), expected


def lay_out(path, folder):
    for name in ("base.yaml", "cards.csv"):
        (folder / name).write_bytes((BAD / name).read_bytes())
    (folder / f"game{path.suffix}").write_bytes(parts(path)[1])


def command(path):
    return COMMANDS[path.suffix]


def run(arguments):
    """The diagnostics that `rules` prints, without the rest of its output."""
    out = io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(out), contextlib.suppress(SystemExit):
        rules(arguments.split())
    found = re.findall(r"^(?:error|warning)\[.*(?:\n *(?:\d* \||-->|= ).*)*", out.getvalue(), re.MULTILINE)
    return re.sub(r"(games are: \w+, \w+).*", r"\1, ...", "\n\n".join(found))


@cache
def output(path):
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        lay_out(path, Path(folder))
        if path.stem != "cannot-resample":
            return run(command(path))
        try:
            return repr(eval(RESAMPLE, {"load": load, "Random": Random}))
        except SpecError as error:
            return str(error)


def page():
    blocks = [INTRODUCTION, f"```yaml\n{(BAD / 'base.yaml').read_text()}```\n"]
    for folder in sorted({path.parent for path in FILES}):
        blocks.append(f"## {folder.name[2:].replace('_', ' ').capitalize()}\n")
        for path in sorted(folder.iterdir()):
            about, text, _ = parts(path)
            shown = text.decode("cp1252" if path.stem == "bad-encoding" else "utf-8")
            typed = "" if command(path).startswith("check") else f"$ rules {command(path)}\n"
            typed = f">>> {RESAMPLE}\n" if path.stem == "cannot-resample" else typed
            blocks.append(f"### {path.stem}\n\n{about}\n\n```{path.suffix[1:]}\n{shown}```\n")
            blocks.append(f"```text\n{typed}{output(path)}\n```\n")
    missing = "check hanbi"
    return "\n".join([*blocks, MISSING, f"```text\n$ rules {missing}\n{run(missing)}\n```\n"])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
