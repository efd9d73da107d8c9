"""The stages of a check, and how their findings become one list without repeats or cascades."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.engine import Configuration, SettingError
from interpreter.playtest.check.configurations import Task, tasks
from interpreter.playtest.check.examination import Examination, examine
from interpreter.playtest.check.silencing import is_silenced
from interpreter.playtest.examples import examples_of
from interpreter.playtest.executors import side_by_side
from interpreter.playtest.provisional import ProvisionalWarnings
from interpreter.spec import Damage, Spec, salvage_spec
from interpreter.spec.faults import words
from interpreter.wasm.host import brief_runs

_FEW_GAMES = 50


@dataclass
class Report:
    """What was found, in the order of the files' lines, and how much was tried."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    configurations: int = 0
    examples: int = 0
    games: int = 0


def check(
    path: str | os.PathLike[str],
    asked: Configuration | None = None,
    *,
    playouts: int = 0,
    seed: int = 1,
    workers: int = 1,
    tick: Callable[[int, int], object] = lambda done, total: None,
) -> Report:
    """Check a spec in each configuration that fits `asked`, with `playouts` games in each.

    `tick` is told how many tasks are done, and of how many. The report is the same for any number of workers.
    Raises SpecNotFound, and SettingError if the spec does not offer what is asked.
    """
    spec, damage = salvage_spec(path)
    report, found = Report(), list(damage.diagnostics)
    if spec is not None:
        asked = asked or Configuration()
        examples, seeds = ([], range(0)) if damage.errors else (examples_of(spec), range(seed, seed + playouts))
        waiting = [part for task in tasks(spec, asked, examples, seeds) for part in _split(task)]
        results: list[tuple[Task, Examination]] = []
        tick(0, len(waiting))
        with brief_runs():
            for result in _examined(spec, waiting, workers):
                results.append(result)
                tick(len(results), len(waiting))
        report = Report(
            configurations=sum(task.asked_for for task, _ in results),
            examples=sum(len(each.examples) for _, each in results),
            games=sum(each.games for _, each in results),
        )
        found += _once_each(_gathered(spec, results, seen_all=asked.players is None and not asked.variants), damage)
    files = [source.name for source in spec.files] if spec else []
    order = {name: at for at, name in enumerate(dict.fromkeys([*files, *(each.span.file for each in found)]))}
    found.sort(key=lambda each: (order[each.span.file], each.span.start))
    return replace(report, diagnostics=[each for each in found if not is_silenced(each)])


def first_look(path: str, line: int = 0) -> list[Diagnostic]:
    """What loading the spec finds, with the variant that this line is part of, if any. `check` finds all this too."""
    spec, damage = salvage_spec(path)
    found: list[Diagnostic] = []
    try:
        with suppress(SettingError):
            warnings = Configuration(None, _variant_at(spec, line)).load(spec).program.warnings if spec else []
            found += (each for each in warnings if not each.code.startswith("unused-"))
    except SpecError as error:
        found += error.diagnostics
    return [each for each in (*damage.diagnostics, *_once_each(found, damage)) if not is_silenced(each)]


def _variant_at(spec: Spec, line: int) -> tuple[str, ...]:
    for name, variant in spec.variants.items():
        span = variant.span
        if span.source == spec.sources[0] and span.line <= line <= span.line + span.text.rstrip().count("\n"):
            return (name,)
    return ()


def _split(task: Task) -> Iterator[Task]:
    """Many games are played in several tasks, which can run side by side and show progress."""
    size = max(_FEW_GAMES, len(task.seeds) // 20)
    yield replace(task, seeds=task.seeds[:size])
    for start in range(size, len(task.seeds), size):
        yield replace(task, seeds=task.seeds[start : start + size], examples=(), asked_for=False, leads=False)


def _examined(spec: Spec, waiting: list[Task], workers: int) -> Iterator[tuple[Task, Examination]]:
    # One task that plays is compiled before any worker starts, so that all inherit wasmtime and the runtime's IR.
    early = next((task for task in waiting if task.asked_for and (task.examples or task.seeds)), waiting[0])
    loaded = None
    with suppress(SpecError):
        loaded = early.settings.load(spec)
        if early.examples or early.seeds:
            _ = loaded.compiled.stepping
    jobs = [partial(examine, spec, task, loaded if task is early else None) for task in waiting]
    with closing(side_by_side(jobs, workers)) as results:
        for done, (task, findings) in enumerate(zip(waiting, results, strict=True), 1):
            yield task, findings
            if any(each.code == "endless-game" for each in findings.in_play):
                # The other configurations would most likely be played to the limit too.
                rest = [replace(each, seeds=range(0)) for each in waiting[done:]]
                break
        else:
            return
    yield from ((task, examine(spec, task)) for task in rest)


def _gathered(spec: Spec, results: list[tuple[Task, Examination]], *, seen_all: bool) -> Iterator[Diagnostic]:
    """Every finding, each in the simplest setting that shows it first."""
    yield from (problem for _, found in results for outcome in found.examples for problem in outcome.problems)
    unused, display = ProvisionalWarnings(), ProvisionalWarnings()
    for at, (task, found) in enumerate(results):
        note = (f"with {task.settings}",) if at and str(task.settings) else ()
        yield from (replace(each, notes=(*each.notes, *note)) for each in (*found.errors, *found.warnings))
        yield from found.in_play
        unused, display = unused | found.unused, display | found.display
    # What one configuration leaves unused another may use, so that can only be judged having seen them all.
    if seen_all:
        yield from display.standing
    if seen_all and not any(found.errors for task, found in results if task.asked_for):
        # What a house rule leaves unused in the game that it extends is not its author's to delete.
        yield from (each for each in unused.standing if each.span.source == spec.sources[0])


def _once_each(diagnostics: Iterable[Diagnostic], damage: Damage) -> list[Diagnostic]:
    found: dict[tuple[str, Span], Diagnostic] = {}
    for each in diagnostics:
        if not _is_cascade(each, damage):
            found.setdefault((each.code, each.span), each)
    return list(found.values())


def _is_cascade(found: Diagnostic, damage: Damage) -> bool:
    """Whether this may only follow from what had to be left out of the spec."""
    if not damage.pruned:
        return False
    if found.severity == "warning" or found.code in ("missing-key", "phase-order", "nothing-to-replace"):
        return True
    named = words(" ".join([found.span.text, *re.findall(r"'(\w+)'", found.message)]))
    return not damage.doubtful.isdisjoint(named)
