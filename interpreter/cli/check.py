"""`rules check`: validate specs."""

from __future__ import annotations

import enum
import gc
import os
from typing import TYPE_CHECKING, Annotated

import typer

from interpreter.cli.failures import AT_FAULT, WRONG_CALL
from interpreter.cli.options import Players, Seed, Settings, Variants, parse_settings, split_names
from interpreter.cli.terminal import complain, print_message
from interpreter.diagnostics import Diagnostic, counted
from interpreter.engine import SettingError
from interpreter.progress import showing_progress
from interpreter.spec import SpecNotFound

if TYPE_CHECKING:
    from interpreter.playtest.check import Report

PLAYOUTS = 5
BRIEF = 1.0  # seconds: a shorter check shows no progress bar


class Format(enum.StrEnum):
    text = "text"
    json = "json"
    github = "github"
    sarif = "sarif"


def check(
    paths: Annotated[
        list[str],
        typer.Argument(metavar="PATH...", help="Specs, folders of them, or shipped games.", show_default=False),
    ],
    format: Annotated[Format, typer.Option("--format", help="How to write the findings.")] = Format.text,
    playouts: Annotated[
        int, typer.Option("--playouts", metavar="N", min=0, help="Games for each variant and player count; 0 for none.")
    ] = PLAYOUTS,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    specs_only: Annotated[
        bool, typer.Option("--specs-only", help="Pass over files that are not specs, as is done in a folder.")
    ] = False,
    players: Players = None,
    variants: Variants = None,
    settings: Settings = None,
    seed: Seed = None,
) -> None:
    """Find the mistakes in specs.

    Checks every variant at every number of players, runs the examples, and plays seeded games. With --players or
    --variant, only that is checked and played.
    """
    gc.set_threshold(400_000)  # a check is nearly all loading, whose objects last
    from interpreter.playtest import check as checking
    from interpreter.playtest.check import formats
    from interpreter.playtest.check.anchoring import anchored
    from interpreter.playtest.check.folders import is_spec
    from interpreter.playtest.executors import cores

    asked = checking.Configuration(players, tuple(split_names(variants)), parse_settings(settings))
    specs, wrong_call = _specs([path for path in paths if not specs_only or not os.path.isfile(path) or is_spec(path)])
    found: dict[tuple[object, ...], Diagnostic] = {}
    for spec in specs:
        try:
            with showing_progress(f"Checking {spec}", after=BRIEF) as tick:
                first = 1 if seed is None else seed
                report = checking.check(spec, asked, playouts=playouts, seed=first, workers=cores(), tick=tick)
        except SpecNotFound as error:
            report, wrong_call = checking.Report(list(error.diagnostics)), True
        except SettingError as error:
            complain(f"error: {spec}: {error}")
            wrong_call = True
            continue
        for each in report.diagnostics:
            # A game's mistake is found again in each house rule that extends it.
            shown = anchored(each, spec) if format in (Format.github, Format.sarif) else each
            same = os.path.abspath(shown.span.file), os.path.abspath(each.span.file), each.code, each.span.start
            if found.setdefault(same, shown) is shown and format is Format.text:
                print_message(f"{each}\n")
        if format is Format.text:
            print_message(f"{spec}: {_verdict(report)}")
    diagnostics = list(found.values())
    writers = {Format.json: formats.as_json, Format.github: formats.as_github, Format.sarif: formats.as_sarif}
    if format in writers and (written := writers[format](diagnostics)):
        print(written)
    if wrong_call:
        raise typer.Exit(WRONG_CALL)
    if any(strict or each.severity == "error" for each in diagnostics):
        raise typer.Exit(AT_FAULT)


def _specs(paths: list[str]) -> tuple[list[str], bool]:
    """The specs that the arguments stand for, and whether any argument stood for none."""
    from interpreter.playtest.check.folders import specs_for

    specs, in_vain = [], False
    for path in paths:
        if not (inside := specs_for(path)):
            complain(f"error: there is no spec in the folder '{path}'")
            in_vain = True
        specs += inside
    return list(dict.fromkeys(specs)), in_vain


def _verdict(report: Report) -> str:
    errors = sum(each.severity == "error" for each in report.diagnostics)
    faults = _counts(error=errors, warning=len(report.diagnostics) - errors)
    tried = _counts(configuration=report.configurations, example=report.examples, game=report.games)
    return (faults or "ok") + (f" ({tried})" if tried else "")


def _counts(**counts: int) -> str:
    return ", ".join(counted(count, noun) for noun, count in counts.items() if count)
