"""The ways in which a spec can be played, each variant at each number of players, and what to try in each."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from interpreter.diagnostics import SpecError
from interpreter.engine import Configuration, SettingError
from interpreter.language.settings import choose_options, choose_players, player_range
from interpreter.playtest.examples import Example
from interpreter.spec import Spec


@dataclass(frozen=True)
class Task:
    """All that is to be tried in one configuration, so that it is loaded only once."""

    settings: Configuration
    examples: tuple[Example, ...] = ()
    asked_for: bool = False  # if not, it is loaded only for its examples
    leads: bool = False  # whether it is the first task with these variants
    seeds: range = range(0)
    compiles: bool = False  # true of one task for each variant, preferably one whose examples compile it anyway


def tasks(spec: Spec, asked: Configuration, examples: list[Example], seeds: range) -> list[Task]:
    """The configurations that fit a request, and then any others that the examples need. Raises SettingError."""
    found: dict[str, Task] = {}
    variants = None
    for settings in _fitting(spec, asked):
        found[str(settings)] = Task(settings, (), True, settings.variants != variants, seeds)
        variants = settings.variants
    for example in examples:
        settings = example.settings
        if settings.players is None:
            with suppress(SpecError):
                settings = replace(settings, players=choose_players(spec.document(settings.variants), None))
        task = found.get(str(settings), Task(settings))
        found[str(settings)] = replace(task, examples=(*task.examples, example))
    asked_for = sorted((task for task in found.values() if task.asked_for), key=lambda task: not task.examples)
    compiling = {task.settings.variants: task for task in reversed(asked_for)}
    return [replace(task, compiles=compiling.get(task.settings.variants) is task) for task in found.values()]


def _fitting(spec: Spec, asked: Configuration) -> Iterator[Configuration]:
    """The default one first. What the request leaves open stands for every choice."""
    choices = [asked.variants] if asked.variants else [(), *((name,) for name in spec.variants)]
    refusals = []
    for variants in choices:
        try:
            document = spec.document(variants)
            allowed, first = player_range(document), choose_players(document, asked.players)
            choose_options(document, asked.options)
        except SpecError:
            yield replace(asked, variants=variants)  # loading it raises the same error
        except SettingError as error:
            refusals.append(error)
        else:
            others = range(allowed.low, allowed.high + 1) if asked.players is None else ()
            for players in dict.fromkeys([first, *others]):
                yield replace(asked, players=players, variants=variants)
    if len(refusals) == len(choices):
        raise refusals[0]
