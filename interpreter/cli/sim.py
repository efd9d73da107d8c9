"""`rules sim`: playtest a spec."""

from __future__ import annotations

from contextlib import ExitStack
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
from interpreter.playtest.sim.plan import MOST_GAMES, MOST_TRAININGS, USUAL_TRAININGS, Plan

if TYPE_CHECKING:
    from interpreter.playtest.executors import WorkerFactory
    from interpreter.playtest.sim.output.account import Account
    from interpreter.playtest.sim.runner import Run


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
Trainings = Annotated[
    int | None,
    _option(
        "--trainings", "N", f"Of learned, for each version. Default: {USUAL_TRAININGS}.", min=1, max=MOST_TRAININGS
    ),
]
Rotate = Annotated[bool, typer.Option("--rotate", help="Move the agents one seat on after each game.")]
Compare = Annotated[
    list[str] | None,
    _option("--compare", "X", "Also play a variant, a house rule's file or OPTION=VALUE. May be repeated."),
]
Sweep = Annotated[str | None, _option("--sweep", "OPTION=LOW..HIGH", "Play each value of an option, or of players.")]
Skill = Annotated[
    bool, typer.Option("--skill", help="Also set random, learned and search players against each other. Takes minutes.")
]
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
    trainings: Trainings = None,
    rotate: Rotate = False,
    seed: Seed = None,
    compare: Compare = None,
    sweep: Sweep = None,
    skill: Skill = False,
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
    from interpreter.cli.sim_progress import watched
    from interpreter.playtest import executors
    from interpreter.playtest.sim import rows
    from interpreter.playtest.sim.expect import Expectation
    from interpreter.playtest.sim.output.account import Account

    if cluster is not None and workers is not None:
        raise WrongCall("give --workers or --cluster, not both: a cluster has its own workers")
    if cluster is not None and not cluster.strip():
        raise WrongCall("--cluster needs the address of a scheduler, such as tcp://127.0.0.1:8786")
    setup = Setup(open_spec(spec, "rules sim"), players, tuple(split_names(variant)), parse_settings(settings))
    plan = make_plan(setup, split_names(agents), games, seed or 0, rotate, compare or (), sweep, trainings)
    try:
        expectations = [Expectation(text, plan) for text in expect or ()]
    except SpecError as error:
        complain(str(error))
        raise typer.Exit(WrongCall.status) from None
    check_outputs([path for path in (report, csv) if path])
    if report:
        from interpreter.playtest.sim.output.report import page
    jobs = max(plan.games, len(plan.trainings))
    hire = executors.cluster(cluster) if cluster else executors.local(min(workers or executors.cores(), jobs))
    with ExitStack() as stack:
        table = stack.enter_context(Output(csv, rows.header(plan))) if csv else None
        html = stack.enter_context(Output(report)) if report else None
        try:
            run = watched("Playing", replace(plan, rows=bool(csv)), hire, table.write if table else lambda _: None)
        except executors.NoCluster as error:
            raise WrongCall(str(error)) from None
        if table:
            table.finish()
        account = Account.of(run, expectations)
        contests: list[Run] = []
        try:
            account = _with_skill(account, hire, contests, whole=True) if skill else account
            _print(account, as_json)
        finally:
            if html and run.played:
                html.write(page(account if skill else _with_skill(account, hire, contests, whole=False)))
                html.finish()
    failures = [output.failure for output in (table, html) if output and output.failure]
    for failure in failures:
        complain(f"error: {failure}\nMake room or name another file, and run it again: the games are the same.")
    if lost := next((each.failure for each in (run, *contests) if each.failure), None):
        raise Failure(lost)
    interrupted = any(each.interrupted for each in (run, *contests))
    if interrupted or account.at_fault or failures:
        raise typer.Exit(INTERRUPTED if interrupted else WrongCall.status if failures else AT_FAULT)


def _with_skill(account: Account, hire: WorkerFactory, runs: list[Run], *, whole: bool) -> Account:
    """Play the contests of each version, or in a sweep those of the first, and add their runs to `runs`."""
    from interpreter.cli.sim_progress import watched
    from interpreter.playtest.executors import NoCluster
    from interpreter.playtest.sim.runner import Run
    from interpreter.playtest.sim.skill import ladder
    from interpreter.playtest.sim.tally import Tally

    def play(plan: Plan) -> Run:
        try:
            runs.append(watched("Playing for skill", plan, hire))
        except NoCluster as error:
            runs.append(Run(plan, [Tally() for _ in plan.versions], failure=str(error)))
        return runs[-1]

    ladders = []
    for results in account.versions[: 1 if account.run.plan.sweep else None]:
        if results.tally.finished and all(each.played == each.plan.games for each in (account.run, *runs)):
            ladders.append(ladder(results, play, whole=whole))
    return replace(account, ladders=ladders)


def _print(account: Account, as_json: bool) -> None:
    from interpreter.playtest.sim.output import export, text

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
