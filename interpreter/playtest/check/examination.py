"""Examining one configuration: its names and types, its examples, and its seeded games."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.engine import Rules, SettingError
from interpreter.playtest.check.configurations import Task
from interpreter.playtest.display import provisional_warnings
from interpreter.playtest.examples import Outcome
from interpreter.playtest.provisional import ProvisionalWarnings
from interpreter.spec import Mapping, Spec


@dataclass
class Examination:
    """What one configuration showed, as data that can come back from another process."""

    errors: tuple[Diagnostic, ...] = ()  # why it does not load
    warnings: list[Diagnostic] = field(default_factory=list)
    unused: ProvisionalWarnings = field(default_factory=ProvisionalWarnings)
    display: ProvisionalWarnings = field(default_factory=ProvisionalWarnings)
    examples: list[Outcome] = field(default_factory=list)
    in_play: list[Diagnostic] = field(default_factory=list)
    games: int = 0


def examine(spec: Spec, task: Task, loaded: Rules | None = None) -> Examination:
    """Raises SettingError if the spec does not offer settings that were asked for."""
    try:
        game = loaded or task.settings.load(spec)
        found = Examination(examples=[example.run(game) for example in task.examples])
        if task.compiles:
            _ = game.compiled.game
    except SpecError as error:
        return Examination(error.diagnostics)
    except SettingError as error:
        if task.asked_for:
            raise
        return Examination(examples=[example.refused(error) for example in task.examples])
    if task.asked_for:
        idle = {each.span: each for each in game.program.warnings if each.code.startswith("unused-")}
        found.warnings = [each for each in game.program.warnings if each.span not in idle]
        found.unused = ProvisionalWarnings(idle, set(_declarations(game.document)) - idle.keys())
        found.display = provisional_warnings(game)
    if not task.seeds:
        return found
    from interpreter.playtest.check.playouts import play, try_previews, try_strategies  # slow to import

    for faults in play(game, task.settings, task.seeds):
        found.games += 1
        found.in_play += faults
    if task.leads:
        found.in_play += try_strategies(game, task.settings, task.seeds[0])
        found.in_play += try_previews(game, task.settings, task.seeds[0])
    return found


def _declarations(document: Mapping) -> Iterator[Span]:
    components = document.get("components")
    sections = [document.get(name) for name in ("options", "terms", "actions", "procedures", "events", "end")]
    for section in [*sections, *(components.entries.values() if isinstance(components, Mapping) else ())]:
        if isinstance(section, Mapping):
            yield from (key.span for key in section.keys.values())
