"""Play specs in lockstep with release 1, taken from git, and report the first difference in each.

Both sides read the same text: a shipped game's name, here or after `extends`, means its edition of release 1.
Each spec is played as it is, with each variant, with the fewest and the most players, and with its options changed.
A spec that only today's interpreter accepts is no difference. Nor is a change of narration or subjects, unless
`--only` names them, nor an observation that knows more of hidden pieces.
"""

import argparse
import sys
import textwrap
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from tests.compatibility.comparison import WORDING, compare
from tests.compatibility.generator import generate
from tests.compatibility.releases import RELEASE_1, ROOT, NoSuchCommit, Side, default_cache, unpack
from tests.compatibility.staging import FIRST_EDITIONS, files_of, flags, stage
from tests.compatibility.transcript import ASPECTS

REWORDINGS_SHOWN = 3
GENERATED = "the generated spec"


def aspects(text):
    if unknown := [name for name in text.split(",") if name not in ASPECTS]:
        raise argparse.ArgumentTypeError(f"there is no aspect '{unknown[0]}'. They are: {', '.join(ASPECTS)}")
    return text.split(",")


def specs(text):
    path = Path(text)
    found = sorted(path.rglob("*.yaml")) if path.is_dir() else [path if path.exists() else FIRST_EDITIONS.get(text)]
    if not found or not found[0]:
        raise argparse.ArgumentTypeError(f"'{text}' is no spec, folder of specs or game of release 1")
    return found


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be 1 or more")
    return int(text)


def parser():
    listing = "".join(f"\n  {name:14}{about}" for name, about in ASPECTS.items())
    parser = argparse.ArgumentParser(
        prog="python -m tests.compatibility.lockstep",
        description=__doc__,
        epilog=f"Loading, the moves of `random` and faults are always compared. The aspects are:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("specs", nargs="*", type=specs, metavar="SPEC", help="a file, a folder, or the name of a game of release 1")
    add("--generated", type=int, default=0, metavar="N", help="also play so many random specs, each as it is")
    add("--first", type=int, default=0, metavar="SEED", help="the seed of the first of those (0)")
    add("--only", type=aspects, metavar="A,B", help="compare only these aspects")
    add("--skip", type=aspects, default=[], metavar="A,B", help="leave out these aspects")
    add("--games", type=positive, default=1, metavar="N", help="seeds for each agent and setting (1)")
    add("--decisions", type=positive, default=300, metavar="N", help="leave a game after so many decisions (300)")
    add("--default-settings", action="store_true", help="play each spec only as it is")
    add("--against", default=RELEASE_1, metavar="COMMIT", help="compare with this commit in place of release 1")
    add("--jobs", type=positive, default=1, metavar="N", help="specs to play at once (1)")
    add("--timeout", type=positive, default=300, metavar="SECONDS", help="for one side of one setting (300)")
    add("--cache", type=Path, default=default_cache(), metavar="FOLDER", help="for the older side (%(default)s)")
    return parser


def outcomes(sources, tree, asked):
    """For each spec in order, its name and the jobs played with their outcomes, up to the first that differs."""
    chosen = [name for name in asked.only or ASPECTS if name not in asked.skip]
    limits = {"aspects": chosen, "seeds": list(range(1, asked.games + 1)), "decisions": asked.decisions}
    local = threading.local()

    def run(source):
        if not hasattr(local, "sides"):
            local.sides = Side(tree, asked.cache, asked.timeout), Side(ROOT, None, asked.timeout)
            for side in local.sides:
                stack.enter_context(side)
        name, read = source
        played, as_it_is = [], asked.default_settings or name.startswith(GENERATED)
        for job in stage(read(), asked.cache / "specs", **limits)[: 1 if as_it_is else None]:
            played.append((job, outcome := compare(job, *local.sides)))
            if outcome.rewording and outcome.verdict == "same" and WORDING.intersection(asked.only or ()):
                outcome.verdict, outcome.report, outcome.rewording = "different", outcome.rewording, ""
            if outcome.verdict == "different" or played[0][1].verdict != "same":
                break
        return name, played

    with ExitStack() as stack:
        pool = ThreadPoolExecutor(asked.jobs)
        stack.callback(pool.shutdown, wait=False, cancel_futures=True)
        yield from pool.map(run, sources)


def show(name, verdict, job, report):
    print(f"{name}: {verdict}\n  {job.folder}/{job.spec} {flags(job)}\n{textwrap.indent(report, '  ')}", flush=True)


def main(arguments=None):
    asked = parser().parse_args(arguments)
    asked.cache = asked.cache.resolve()
    sources = [(str(path), lambda path=path: files_of(path)) for paths in asked.specs for path in paths]
    for seed in range(asked.first, asked.first + asked.generated):
        sources.append((f"{GENERATED} {seed}", lambda seed=seed: {f"generated_{seed}.yaml": generate(seed).encode()}))
    if not sources:
        parser().error("name a spec, or give --generated")
    try:
        tree = unpack(asked.against, asked.cache)
    except NoSuchCommit as error:
        parser().error(str(error))
    verdicts, failures, moves, reworded = Counter(), Counter(), 0, 0
    for name, played in outcomes(sources, tree, asked):
        job, outcome = next((pair for pair in played if pair[1].report), played[0])
        verdicts[outcome.verdict] += 1
        failures.update({code for _, each in played for code in each.failures})
        moves += (made := sum(each.decisions for _, each in played))
        if verdicts.total() % 100 == 0:
            print(f"{verdicts.total():,} of {len(sources):,} specs played", file=sys.stderr)
        if outcome.report:
            show(name, outcome.verdict.upper(), job, outcome.report)
        elif not name.startswith(GENERATED):
            print(f"{name}: {outcome.verdict}" + f", in {made:,} moves" * bool(made), flush=True)
        for job, each in [pair for pair in played if pair[1].rewording][:1]:
            if (reworded := reworded + 1) <= REWORDINGS_SHOWN:
                show(name, "reworded", job, each.rewording)
    print(f"\n{', '.join(f'{count:,} {verdict}' for verdict, count in verdicts.most_common())}; {moves:,} moves")
    if reworded:
        print(f"Specs that are worded differently: {reworded:,}. `--only narration,subjects` shows each.")
    if failures:
        print("Specs by the older side's faults:", ", ".join(f"{code} {n:,}" for code, n in failures.most_common()))
    return 1 if verdicts["different"] or verdicts["no reference"] else 0


if __name__ == "__main__":
    sys.exit(main())
