"""`rules sim`: playtest a spec."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from interpreter.cli.failures import AT_FAULT, INTERRUPTED, Failure, WrongCall
from interpreter.cli.options import (
    AsJson,
    Players,
    Seed,
    Settings,
    SpecArgument,
    Variants,
    open_spec,
    parse_settings,
    split_names,
)
from interpreter.cli.terminal import complain, console, print_json
from interpreter.diagnostics import SpecError
from interpreter.playtest.sim.plan import MOST_GAMES, Plan

if TYPE_CHECKING:
    from interpreter.playtest.sim.account import Account


def _option(flag: str, metavar: str, help: str, **limits: Any) -> Any:
    return typer.Option(flag, metavar=metavar, help=help, show_default=False, **limits)


Games = Annotated[
    int | None,
    _option("--games", "N", "Games of each version. Default: 1000, or fewer if they are slow.", min=1, max=MOST_GAMES),
]
Agents = Annotated[
    list[str] | None,
    _option("--agents", "A,B,...", "One for all seats, or one a seat. Default: the spec's first strategy, or random."),
]
Rotate = Annotated[bool, typer.Option("--rotate", help="Move the agents one seat on after each game.")]
Compare = Annotated[
    list[str] | None,
    _option("--compare", "X", "Also play a variant, a house rule's file or OPTION=VALUE. May be repeated."),
]
Sweep = Annotated[str | None, _option("--sweep", "OPTION=LOW..HIGH", "Play each value of an option, or of players.")]
Expect = Annotated[
    list[str] | None,
    _option("--expect", "EXPR", "Exit with 1 unless this holds, as in 'win_rate[P1] < 0.55'. May be repeated."),
]
Report = Annotated[Path | None, _option("--report", "FILE.html", "Write a page with charts.")]
Rows = Annotated[Path | None, _option("--csv", "FILE.csv", "Write a row for each game.")]
WorkerCount = Annotated[int | None, _option("--workers", "N", "Processes. Default: one a core.", min=1, max=1024)]
Cluster = Annotated[str | None, _option("--cluster", "ADDRESS", "Play on the Dask cluster with this scheduler.")]


def sim(
    spec: SpecArgument,
    players: Players = None,
    variant: Variants = None,
    settings: Settings = None,
    games: Games = None,
    agents: Agents = None,
    rotate: Rotate = False,
    seed: Seed = None,
    compare: Compare = None,
    sweep: Sweep = None,
    expect: Expect = None,
    report: Report = None,
    csv: Rows = None,
    as_json: AsJson = False,
    workers: WorkerCount = None,
    cluster: Cluster = None,
) -> None:
    """Playtest a game with bots: is it fair, how long is it, and what does a change of rule do?

    The seed is 0 unless given, so the same command gives the same results, on any number of workers.
    """
    from interpreter.cli.outputs import Output, check_outputs
    from interpreter.cli.sim_plan import Setup, make_plan
    from interpreter.playtest import executors
    from interpreter.playtest.sim import rows
    from interpreter.playtest.sim.account import Account
    from interpreter.playtest.sim.expect import Expectation
    from interpreter.playtest.sim.runner import simulate

    if cluster is not None and workers is not None:
        raise WrongCall("give --workers or --cluster, not both: a cluster has its own workers")
    if cluster is not None and not cluster.strip():
        raise WrongCall("--cluster needs the address of a scheduler, such as tcp://127.0.0.1:8786")
    setup = Setup(open_spec(spec, "rules sim"), players, tuple(split_names(variant)), parse_settings(settings))
    plan = make_plan(setup, split_names(agents), games, seed or 0, rotate, compare or (), sweep)
    try:
        expectations = [Expectation(text, plan) for text in expect or ()]
    except SpecError as error:
        complain(str(error))
        raise typer.Exit(WrongCall.status) from None
    check_outputs([path for path in (report, csv) if path])
    if report:
        from interpreter.playtest.sim.report import page
    hire = executors.cluster(cluster) if cluster else executors.local(min(workers or executors.cores(), plan.games))
    with ExitStack() as stack:
        table = stack.enter_context(Output(csv, rows.header(plan))) if csv else None
        html = stack.enter_context(Output(report)) if report else None
        try:
            with _progress(plan) as watch:
                run = simulate(replace(plan, rows=bool(csv)), hire, watch, table.write if table else lambda _: None)
        except executors.NoCluster as error:
            raise WrongCall(str(error)) from None
        if table:
            table.finish()
        account = Account.of(run, expectations)
        try:
            _print(account, as_json)
        finally:
            if html and run.played:
                html.write(page(account))
                html.finish()
    failures = [output.failure for output in (table, html) if output and output.failure]
    for failure in failures:
        complain(f"error: {failure}\nMake room or name another file, and run it again: the games are the same.")
    if run.failure:
        raise Failure(run.failure)
    if run.interrupted or account.at_fault or failures:
        raise typer.Exit(INTERRUPTED if run.interrupted else WrongCall.status if failures else AT_FAULT)


@contextmanager
def _progress(plan: Plan) -> Iterator[Callable[[int, int], None]]:
    """A bar on standard error, if that is a terminal."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    screen, versions = console(sys.stderr), len(plan.versions)
    columns = TextColumn("Playing"), BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # No thread of its own to draw it, so that the workers can be forked.
    bar = Progress(
        *columns, console=screen, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
    )
    task, waiting = bar.add_task("", total=plan.games * versions), False

    def watch(played: int, workers: int) -> None:
        nonlocal waiting
        if not workers and not waiting:
            screen.print("The cluster has no workers. Waiting for some; Ctrl-C stops.")
        waiting = not workers
        bar.update(task, completed=played * versions, refresh=screen.is_terminal)

    with bar if screen.is_terminal else ExitStack():
        yield watch


def _print(account: Account, as_json: bool) -> None:
    from interpreter.playtest.sim import export, text

    if as_json:
        print_json(export.as_json(account))
        for trouble in account.troubles():
            complain(f"error: {text.one_line(trouble.sentence)}\n  reproduce: {text.one_line(trouble.command)}")
        for verdict in account.verdicts:
            if not verdict.holds:
                complain(f"error: expected {text.one_line(text.failure(verdict, len(account.versions) > 1))}")
    else:
        screen = console()
        for at, (heading, *lines) in enumerate(text.summary(account)):
            screen.print(f"\n{heading}" if at else heading, style="bold")
            screen.print("\n".join(lines))
