"""The ways in which a spec can be played: each variant, at each number of players."""

import shlex
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from interpreter.api import Game
from interpreter.diagnostics import SpecError
from interpreter.engine import SettingError
from interpreter.language.settings import choose_options, choose_players, player_range
from interpreter.spec import Spec


@dataclass(frozen=True)
class Configuration:
    """Settings for a game. As a request, what is left open stands for every choice."""

    players: int | None = None
    variants: tuple[str, ...] = ()
    options: Mapping[str, object] = field(default_factory=dict)

    def load(self, spec: Spec) -> Game:
        return Game(spec, self.players, self.variants, self.options)

    def __str__(self) -> str:
        """The settings as they are typed on the command line."""
        words = [] if self.players is None else ["--players", str(self.players)]
        for name in self.variants:
            words += ["--variant", name]
        for name, value in self.options.items():
            words += ["--set", f"{name}={str(value).lower()}"]
        return shlex.join(words)


def configurations(spec: Spec, asked: Configuration) -> Iterator[Configuration]:
    """Each configuration that fits the request, the default one first. Raises SettingError if none does."""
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
