"""The stages of a check, and how their findings become one list without repeats or cascades."""

import os
import re
from collections.abc import Iterable, Iterator
from collections.abc import Mapping as Values
from contextlib import suppress
from dataclasses import dataclass, field, replace

from interpreter.api import Game
from interpreter.diagnostics import Diagnostic, Span, SpecError
from interpreter.language.settings import choose_players
from interpreter.playtest.check.configurations import Configuration, configurations
from interpreter.playtest.check.playouts import play, try_strategies
from interpreter.playtest.check.silencing import is_silenced
from interpreter.playtest.display import display_warnings
from interpreter.playtest.examples import run_examples
from interpreter.spec import Damage, Mapping, Spec, salvage_spec
from interpreter.spec.faults import words


@dataclass
class Report:
    """What was found, in the order of the files' lines, and how much was tried."""

    diagnostics: list[Diagnostic] = field(default_factory=list)
    configurations: int = 0
    examples: int = 0
    games: int = 0


def check(
    path: str | os.PathLike[str], asked: Configuration | None = None, *, playouts: int = 0, seed: int = 1
) -> Report:
    """Check a spec in each configuration that fits `asked`, with `playouts` games in each.

    Raises SpecNotFound, and SettingError if the spec does not offer what is asked.
    """
    spec, damage = salvage_spec(path)
    report, found = Report(), list(damage.diagnostics)
    if spec is not None:
        run = _Run(spec, damage)
        if not damage.errors:
            run.examples()
        run.rules(asked or Configuration(), range(seed, seed + (0 if damage.errors else playouts)))
        report, found = run.report, [*found, *run.found.values()]
    files = [source.name for source in spec.sources] if spec else []
    order = {name: at for at, name in enumerate(dict.fromkeys([*files, *(each.span.file for each in found)]))}
    found.sort(key=lambda each: (order[each.span.file], each.span.start))
    return replace(report, diagnostics=[each for each in found if not is_silenced(each)])


class _Run:
    def __init__(self, spec: Spec, damage: Damage) -> None:
        self.spec = spec
        self.games: dict[str, Game] = {}  # those that the examples loaded, since loading is what takes the time
        self.damage = damage
        self.report = Report()
        self.later: list[tuple[Diagnostic, str]] = []
        self.found: dict[tuple[str, Span], Diagnostic] = {}

    def add(self, diagnostics: Iterable[Diagnostic], note: str | None = None) -> None:
        for each in diagnostics:
            if not self.is_cascade(each):
                self.found.setdefault(
                    (each.code, each.span), replace(each, notes=(*each.notes, note)) if note else each
                )

    def is_cascade(self, found: Diagnostic) -> bool:
        """Whether this may only follow from what had to be left out of the spec."""
        if not self.damage.pruned:
            return False
        if found.severity == "warning" or found.code in ("missing-key", "phase-order", "nothing-to-replace"):
            return True
        named = words(" ".join([found.span.text, *re.findall(r"'(\w+)'", found.message)]))
        return not self.damage.doubtful.isdisjoint(named)

    def examples(self) -> None:
        # Rules that do not load are reported `later`, if no simpler configuration shows the same mistake.
        with suppress(SpecError):
            for outcome in run_examples(self.spec, self.example_game):
                self.report.examples += 1
                self.add(outcome.problems)

    def example_game(
        self, spec: Spec, players: int | None, variants: Iterable[str], options: Values[str, object] | None
    ) -> Game:
        settings = Configuration(players, tuple(variants), options or {})
        if players is None:
            with suppress(SpecError):
                settings = replace(settings, players=choose_players(spec.document(settings.variants), None))
        if str(settings) not in self.games:
            try:
                self.games[str(settings)] = settings.load(spec)
            except SpecError as error:
                self.later += [(each, f"with {settings}") for each in error.diagnostics]
                raise
        return self.games[str(settings)]

    def rules(self, asked: Configuration, seeds: range) -> None:
        unused: dict[Span, Diagnostic] = {}
        used: set[Span] = set()
        # What one configuration leaves unused another may use, so that can only be judged having seen them all.
        seen_all = asked.players is None and not asked.variants
        variants = None
        for settings in configurations(self.spec, asked):
            note = f"with {settings}" if self.report.configurations and str(settings) else None
            is_default, variants = settings.variants != variants, settings.variants
            self.report.configurations += 1
            try:
                played = self.games.pop(str(settings), None)
                game = played or settings.load(self.spec)
                if is_default and not played:
                    _ = game.compiled.seeded  # only compiling shows whether the steps nest too deeply
            except SpecError as error:
                self.add(error.diagnostics, note)
                seen_all = False
                continue
            idle = {each.span: each for each in game.program.warnings if each.code.startswith("unused-")}
            self.add((each for each in game.program.warnings if each.span not in idle), note)
            if self.report.configurations == 1:
                self.add(display_warnings(game))
            unused |= idle
            used |= set(_declarations(game.document)) - idle.keys()
            if seeds:
                self.playouts(game, settings, seeds, with_strategies=is_default)
        for found, note in self.later:
            self.add([found], note)
        if seen_all:
            # What a house rule leaves unused in the game that it extends is not its author's to delete.
            own = self.spec.sources[0]
            self.add(each for span, each in unused.items() if span not in used and span.source == own)

    def playouts(self, game: Game, settings: Configuration, seeds: range, *, with_strategies: bool) -> None:
        if any(code == "endless-game" for code, _ in self.found):
            return  # the other configurations would most likely be played to the limit too
        for found in play(game, settings, seeds):
            self.report.games += 1
            self.add(found)
        if with_strategies:
            self.add(try_strategies(game, settings, seeds[0]))


def _declarations(document: Mapping) -> Iterator[Span]:
    components = document.get("components")
    sections = [document.get(name) for name in ("options", "terms", "actions", "procedures", "end")]
    for section in [*sections, *(components.entries.values() if isinstance(components, Mapping) else ())]:
        if isinstance(section, Mapping):
            yield from (key.span for key in section.keys.values())
