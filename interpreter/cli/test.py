"""`rules test`: run the specs' own examples."""

from typing import Annotated

import typer

from interpreter.cli import options
from interpreter.cli.failures import AT_FAULT, WrongCall, report
from interpreter.cli.terminal import print_message
from interpreter.diagnostics import SpecError, counted
from interpreter.playtest.check.folders import specs_for
from interpreter.playtest.examples import run_examples


def test(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Specs, shipped games, or folders of specs.")],
) -> None:
    """Run the examples that specs hold.

    A failure shows the line of the example, and the values that were found.
    """
    specs = list(dict.fromkeys(spec for path in paths for spec in _specs(path)))
    passed = failed = 0
    statuses = []
    for spec in specs:
        try:
            good, bad = _test(spec)
        except SpecError as error:
            statuses.append(report(error))
        else:
            passed, failed = passed + good, failed + bad
    if len(specs) > 1:
        unloaded = f"; {len(statuses)} of the specs did not load" if statuses else ""
        print(f"In all: {_tally(passed, failed)}{unloaded}")
    if failed or statuses:
        raise typer.Exit(max([AT_FAULT, *statuses]))


def _specs(path: str) -> list[str]:
    found = specs_for(path)
    if not found:
        raise WrongCall(f"there is no spec in '{path}'")
    return found


def _test(path: str) -> tuple[int, int]:
    spec = options.open_spec(path, "rules test")
    outcomes = list(run_examples(spec))
    if not outcomes:
        options.load_game(spec)  # a spec that does not load must not pass for want of examples
    for problem in (problem for outcome in outcomes for problem in outcome.problems):
        print_message(f"{problem}\n")
    failed = sum(bool(outcome.problems) for outcome in outcomes)
    print_message(f"{path}: {_tally(len(outcomes) - failed, failed)}")
    return len(outcomes) - failed, failed


def _tally(passed: int, failed: int) -> str:
    if not passed + failed:
        return "no examples"
    return f"{counted(passed, 'example')} passed" + (f", {failed} failed" if failed else "")
