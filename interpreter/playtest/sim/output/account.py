"""Everything that there is to say of a run, in the words that the terminal and the report share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from interpreter.diagnostics import counted
from interpreter.playtest.sim.cautions import Cautions, cautions
from interpreter.playtest.sim.coverage import Gap
from interpreter.playtest.sim.expect import Expectation, Verdict
from interpreter.playtest.sim.figures import HALFWAY, Key, has_rivals
from interpreter.playtest.sim.findings import Findings, compared, find
from interpreter.playtest.sim.output import numbers
from interpreter.playtest.sim.plan import Version
from interpreter.playtest.sim.rankings import CAVEAT
from interpreter.playtest.sim.runner import Run
from interpreter.playtest.sim.skill import Ladder
from interpreter.playtest.sim.summary import Results, summarise
from interpreter.playtest.sim.words import listed

_ENOUGH_FOR_A_RANGE = 100
_MANY_TIES = 0.1
_MOST_ALIKE = 3  # remarks, beyond which they become one


@dataclass(frozen=True)
class Trouble:
    """Games that share a fault."""

    sentence: str
    place: str
    command: str


@dataclass(frozen=True)
class Account:
    run: Run
    versions: list[Results]
    findings: Findings
    cautions: Cautions
    verdicts: list[Verdict]
    ladders: Sequence[Ladder] = ()

    @staticmethod
    def of(run: Run, expectations: Iterable[Expectation] = ()) -> Account:
        versions = summarise(run)
        verdicts = [verdict for each in expectations for verdict in each.judge(versions)]
        return Account(run, versions, find(run.plan, versions), cautions(run, versions), verdicts)

    @property
    def base(self) -> Results:
        return self.versions[0]

    @property
    def at_fault(self) -> bool:
        return any(each.tally.faults for each in self.versions) or not all(each.holds for each in self.verdicts)

    def title(self) -> str:
        """The game, and what it is compared with."""
        plan, name = self.run.plan, self.base.version.game.name
        if plan.sweep:
            low, high = (str(value).lower() for value, _ in (plan.sweep[0], plan.sweep[-1]))
            return f"{name}, with {plan.swept} from {low} to {high}"
        others = plan.versions[1:]
        if others and all(each.game.name == name for each in others):
            return f"{name} as it stands, and with {listed([each.label for each in others])}"
        names = [each.game.name if each.game.name != name else f"{name} with {each.label}" for each in others]
        return f"{name} against {listed(names)}" if others else name

    def setting(self) -> str:
        """What was played, by whom, and how often."""
        version = self.base.version
        game = version.game
        rules = [counted(game.players, "player"), *game.variants]
        rules += [each for flag, each in zip(version.arguments, version.arguments[1:], strict=False) if flag == "--set"]
        agents = ", and by ".join(
            _players(each.version) + f" with {each.version.label}" * (each is not self.base)
            for each in self.versions
            if each is self.base or set(each.version.agents) != set(version.agents)
        )
        games = counted(self.run.played, "game") + (" of each version" if len(self.versions) > 1 else "")
        return f"{', '.join(rules)}; {games}, played by {agents}; seed {version.seed}"

    def stop(self) -> str | None:
        """Why the run is short, if it is."""
        if self.run.played == self.run.plan.games:
            return None
        why = "Interrupted" if self.run.interrupted else "Stopped"
        return f"{why} after {self.run.played:,} of {counted(self.run.plan.games, 'game')}."

    def remarks(self) -> Iterator[str]:
        """Descriptive statements that need no test, and the tests that found nothing. These follow the findings."""
        version, claims = self.base.version, self.findings.claims
        if self.base.repeats:
            yield (
                "Nothing was left to chance, so the bots played the same game over and over, and its figures prove "
                "nothing. Use --agents search or --agents random, which vary their moves."
            )
            return
        if self.findings.choices:
            yield CAVEAT
        for each in self.versions[1:] if self.run.played else ():
            label, same = each.version.label, each.tally.unchanged
            moves = any(claim.change and claim.results is each for claim in claims)
            if same == each.played:
                yield f"With {label}, every game went exactly as before: {_why_unchanged(self.base, each)}."
                continue
            if not moves and compared(self.base, each):
                yield f"With {label}, no figure moves by more than chance could explain."
            if same and not self.run.plan.sweep:
                yield f"With {label}, {same:,} of the {each.played:,} games went exactly as before, move for move."
        if self.base.tally.finished and has_rivals(version.game):
            yield from self._fairness()
        if self.base.tally.finished >= _ENOUGH_FOR_A_RANGE and len(self.versions) == 1:
            yield from self._ranges()
        if self.run.played:
            yield from self._gaps()

    def _gaps(self) -> Iterator[str]:
        """The rules that never occurred: in any version, in the first, and in each of the others."""
        first, *others = ({(gap.kind, gap.name, gap.cell): gap for gap in each.coverage.gaps} for each in self.versions)
        everywhere = set(first).intersection(*others)
        shared = [gap for gap in self.base.coverage.gaps if (gap.kind, gap.name, gap.cell) in everywhere]
        yield from (f"T{sentence[1:]}." for sentence in _notable(shared))
        own = [gap for key, gap in first.items() if key not in everywhere]
        yield from (f"As the game stands, {sentence}." for sentence in _notable(own))
        for results, gaps in () if self.run.plan.sweep else zip(self.versions[1:], others, strict=True):
            fresh = [gap for key, gap in gaps.items() if key not in first]
            yield from (f"With {results.version.label}, {sentence}." for sentence in _notable(fresh))

    def _fairness(self) -> Iterator[str]:
        version, claims = self.base.version, self.findings.claims
        whos = [claim.key.who for claim in claims if not claim.change and claim.results is self.base]
        lead = "As the game stands, no" if len(self.versions) > 1 else "No"
        if self.base.estimates[Key("draw_rate")].value == 1:
            yield f"{lead} game was won, so the wins cannot show whether it is fair."
            return
        if version.mixed and not any(isinstance(who, str) for who in whos):
            yield f"{lead} agent is shown to be better: chance could explain the gaps between them."
        if version.mixed and not version.rotate:
            yield "Each agent kept its seat, so a strong agent cannot be told from a good seat: add --rotate."
        elif not any(isinstance(who, int) for who in whos):
            wins = [self.base.estimates[Key("win_rate", who=seat)].value for seat in range(version.game.players)]
            spread = f"from {min(wins):.1%} to {max(wins):.1%} of games, which chance could explain"
            yield f"{lead} seat is shown to be better: they win {spread if min(wins) < max(wins) else 'equally often'}."
        shared = self.base.estimates.get(Key("shared_win_rate"))
        if shared and shared.low is not None and shared.low > _MANY_TIES:
            has_scores = self.base.version.game.model.parts
            cure = "a tie-break would part them" if has_scores else "if the winners are partners, declare `teams`"
            yield f"The win is shared in {numbers.with_interval(shared, 'rate')} of games: {cure}."
        if teams := [key for key in self.base.named("team_win_rate") if key in self.base.estimates]:
            rates = [
                f"{self.base.figures[key].label} wins {numbers.with_interval(self.base.estimates[key], 'rate')}"
                for key in teams
            ]
            sentence = f"{listed(rates)} of games."
            yield f"As the game stands, {sentence}" if len(self.versions) > 1 else f"T{sentence[1:]}"

    def _ranges(self) -> Iterator[str]:
        game, tally = self.base.version.game, self.base.tally
        if game.model.parts and not has_rivals(game):
            who = "The team" if game.players > 1 else "The player"
            score = numbers.with_interval(self.base.estimates[Key("mean_score")], "mean")
            yield f"{who} scores {score} on average, and {_middle(tally.scores)} in at least nine games out of ten."
        yield f"At least nine games in ten take {_middle(tally.lengths)} decisions."
        halfway = Key("leader_win_rate", str(HALFWAY))
        if halfway in self.base.estimates and 2 * tally.sums[halfway].n >= _ENOUGH_FOR_A_RANGE:
            share = numbers.with_interval(self.base.estimates[halfway], "rate")
            yield f"Whoever leads at halfway goes on to win {share} of games."

    def by_coverage(self) -> list[list[Results]]:
        """The versions, with those together in which the same rules never occurred."""
        alike: dict[tuple[Gap, ...], list[Results]] = {}
        for results in self.versions:
            alike.setdefault(tuple(results.coverage.gaps), []).append(results)
        return list(alike.values())

    def troubles(self) -> Iterator[Trouble]:
        for results in self.versions:
            where = f" with {results.version.label}" if results is not self.base else ""
            for each in results.tally.faults.values():
                games, fault = counted(each.games, "game") + where, each.fault
                if each.measure:
                    sentence = f"In {games}, the measure '{each.measure}' could not be evaluated: {fault.message}"
                else:
                    what = "did not end" if fault.code.startswith("endless") else "faulted"
                    apart = f"and {'is' if each.games == 1 else 'are'} left out of the figures"
                    sentence = f"{games} {what}, {apart}: {fault.message}"
                yield Trouble(sentence, fault.place, results.version.command(each.first))


def _players(version: Version) -> str:
    agents = ", ".join(version.agents if version.mixed else version.agents[:1])
    agents += " in rotation" if version.rotate and version.mixed else ""
    return agents + f" ({version.trainings} trainings)" * (version.trainings > 1)


def _why_unchanged(base: Results, other: Results) -> str:
    """The games were the same, so any difference in what was on offer is the change's doing."""
    before, after = _offers(base), _offers(other)
    reasons = ["never took up what is new"] * bool(after - before)
    reasons += ["never made the moves that it takes away"] * bool(before - after)
    return f"the bots {', and '.join(reasons)}" if reasons else "the change never mattered"


def _offers(results: Results) -> Counter[object]:
    """How many moves were legal: in all, of each action, and with each value."""
    found = Counter[object](results.tally.offered)
    found[None] = results.tally.sums[Key("mean_choices")].x
    picks = results.version.game.compiled.beliefs.picks.all
    for sums in results.tally.picks.values():
        found.update({picks[pick]: offers for pick, offers in sums.offers.items()})
    return found


def _notable(gaps: list[Gap]) -> list[str]:
    """The sentences on actions, endings and phases. Those of a card that was never played are the card's own."""
    named = [gap for gap in gaps if gap.kind in ("action", "ending", "phase")]
    cells = {gap.cell for gap in named if gap.is_implied}
    told = [gap for gap in gaps if not gap.is_implied and (gap in named or (gap.kind == "then" and gap.name in cells))]
    alike: dict[str, dict[str, Gap]] = {}
    for gap in told:
        alike.setdefault(gap.plural or gap.sentence, {})[gap.sentence] = gap
    sentences: list[str] = []
    for plural, group in alike.items():
        names = [f"`{gap.name}`" if gap.kind == "then" else f"'{gap.name}'" for gap in group.values()]
        sentences += (
            [plural.format(listed([*dict.fromkeys(names)], _MOST_ALIKE))] if len(group) > _MOST_ALIKE else group
        )
    return sentences


def _middle(counts: Counter[int]) -> str:
    """The range from the 5th to the 95th percentile."""
    values, total = sorted(counts), counts.total()
    running = list(zip(values, accumulate(counts[value] for value in values), strict=True))
    low = next(value for value, so_far in running if 20 * so_far > total)
    high = next(value for value, so_far in running if 20 * so_far >= 19 * total)
    return f"{low:,}" if low == high else f"from {low:,} to {high:,}"
