"""Reasons to think that a finding is the bots' doing and not the rules', each with a better command to run."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from interpreter.agents.names import doubt_about, is_python, make_agent, parts_of
from interpreter.diagnostics import SpecError
from interpreter.engine import Rules
from interpreter.playtest.sim.plan import LEARNED, Version
from interpreter.playtest.sim.runner import Run
from interpreter.playtest.sim.summary import Results
from interpreter.playtest.sim.words import listed
from interpreter.spec import Mapping, plain
from interpreter.spec.loader import spec_from

ADVICE = "For players that learn these rules themselves, run:"
# The sections that are ignored in judging whether a strategy was written for other rules.
_NO_RULES = {"format", "extends", "replaces", "name", "about", "designer", "players", "options", "variants"}
_NO_RULES |= {"invariants", "measures", "strategies", "display", "examples"}
_TELLING = 10  # expected takes, under uniform choice, from which a value that was never taken is reported


@dataclass(frozen=True)
class Cautions:
    sentences: list[str]
    command: str | None  # with players that learn, unless they have played


def cautions(run: Run, versions: list[Results]) -> Cautions:
    plan, base, found = run.plan, versions[0], []
    if all(set(each.agents) == {"random"} for each in plan.versions):
        found.append("The players moved at random, so the figures may be far from those of players who try to win.")
    said: set[str] = set()
    for results in versions:
        fresh = [each for each in (*_borrowed(results.version, base.version), *_unused(results)) if each not in said]
        said.update(fresh)
        label = results.version.label
        found += [f"T{each[1:]}" if results is base else f"With {label}, {each}" for each in fresh]
        if set(results.version.agents) != set(base.version.agents):
            found.append(
                f"With {label}, the players were {_names(results.version)}, and without it {_names(base.version)}, "
                "since only one version has that bot. A change may come from the bots, and not from the rules."
            )
    if len(versions) > 1 and base.version.trainings == 1 and base.version.training_seeds:
        found.append("Each version had one training, and two trainings differ even in one game: a change may be luck.")
    advice = plan.command("--agents", LEARNED) if found else None
    return Cautions([*found, *_doubts(run)], advice)


def _doubts(run: Run) -> Iterator[str]:
    for at, version in enumerate(run.plan.versions):
        opening = f"With {version.label}, there" if at else "There"
        if doubts := [doubt for seed in version.training_seeds if (doubt := run.doubts.get((at, seed)))]:
            share = f"{len(doubts)} of the {len(version.training_seeds)} trainings"
            which = share if len(version.training_seeds) > 1 else "the training"
            yield f"{opening} is a doubt about {which}: {doubts[0].removesuffix('.')}."
        for name in filter(_is_saved_player, dict.fromkeys(version.agents)):
            if doubt := doubt_about(make_agent(name, version.game)):
                yield f"{opening} is a doubt about {name}: {doubt.removesuffix('.')}."


def _is_saved_player(name: str) -> bool:
    kind, options = parts_of(name)
    return kind == LEARNED and bool(options) and not ":".join(options).isdigit() and not is_python(name)


def _names(version: Version) -> str:
    return listed(list(dict.fromkeys(version.agents)))


def _strategies(version: Version) -> list[str]:
    """Those that play, or that guide a search."""
    words = dict.fromkeys(word for agent in version.agents for word in agent.split(":"))
    return [word for word in words if word in version.game.program.strategies]


def _borrowed(version: Version, base: Version) -> Iterator[str]:
    """The strategies that stand unchanged in a game with other rules."""
    for name in _strategies(version):
        rules, lines = _parts(version.game.document, name)
        for document, origin in _origins(version.game, base.game):
            other_rules, other_lines = _parts(document, name)
            if other_lines == lines and other_rules != rules:
                yield f"the strategy {name} plays rules that it was not written for: it comes unchanged from {origin}."
                break


def _origins(game: Rules, base: Rules) -> Iterator[tuple[Mapping, str]]:
    """The rules from which a game may have been made: those that it extends, and those that it is compared with."""
    sources = game.spec.sources
    for at in range(len(sources) - 1, 0, -1):
        try:
            document = spec_from(sources[at].name, sources[at:]).document()
        except SpecError:  # a base need not be a whole game
            continue
        yield document, str(plain(document.entries["name"]))
    if game.variants:
        yield game.spec.document(), f"the game without {listed(game.variants)}"
    if game.spec is not base.spec:
        yield base.document, base.name


def _parts(document: Mapping, strategy: str) -> tuple[dict[str, Any], Any]:
    strategies = document.get("strategies")
    lines = strategies.get(strategy) if isinstance(strategies, Mapping) else None
    return {key: plain(node) for key, node in document.entries.items() if key not in _NO_RULES}, lines and plain(lines)


def _unused(results: Results) -> Iterator[str]:
    """The moves that were legal, and that no strategy made."""
    version, tally = results.version, results.tally
    if not tally.finished or not _strategies(version):
        return
    taken = {key.name for key in results.named("mean_uses") if tally.sums[key].x}
    moves = [
        f"'{results.figures[key].label}'" for key in results.named("mean_uses") if key.name in tally.offered - taken
    ]
    actions: dict[str, list[str]] = {}
    for ranking in results.rankings:
        share = ranking.takes / sum(each.offers for each in ranking.entries)
        if never := [
            f"'{each.label}'" for each in ranking.entries if not each.takes and each.offers * share >= _TELLING
        ]:
            action, _, choice = ranking.title.rpartition(": ")
            actions.setdefault(f"{listed(never, 3, 'or')} as the {choice}", []).append(f"'{action}'")
    moves += [f"{listed(names, 3, 'or')} with {values}" for values, names in actions.items()]
    if moves:
        who = "the bots" if version.mixed else f"the strategy {version.agents[0]}"
        more = f"; and {len(moves) - 4} more" if len(moves) > 5 else ""
        shown = "; ".join(moves[:4] if more else moves)
        yield f"{who} never made some legal moves, so the figures cannot judge them: {shown}{more}."
