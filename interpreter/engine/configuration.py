"""The settings with which a spec is loaded, and how they are typed on the command line."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from interpreter import shell
from interpreter.engine.machine import Rules
from interpreter.language.settings import declared_options
from interpreter.spec import Spec


@dataclass(frozen=True)
class Configuration:
    """A number of players, some variants, and the options that are set."""

    players: int | None = None
    variants: tuple[str, ...] = ()
    options: Mapping[str, object] = field(default_factory=dict)

    @staticmethod
    def of(game: Rules) -> Configuration:
        """The fewest settings that load this same game again."""
        declared = declared_options(game.document)
        changed = {name: value for name, value in game.options.items() if value != declared[name].default}
        return Configuration(game.players, game.variants, changed)

    def load(self, spec: Spec) -> Rules:
        return Rules(spec, self.players, self.variants, self.options)

    @property
    def arguments(self) -> list[str]:
        words = [] if self.players is None else ["--players", str(self.players)]
        for name in self.variants:
            words += ["--variant", name]
        for name, value in self.options.items():
            words += ["--set", f"{name}={str(value).lower()}"]
        return words

    def __str__(self) -> str:
        return shell.join(self.arguments)
