"""A run's sums as estimates: for each version its figures, coverage and faults, and its differences from the first."""

from __future__ import annotations

from dataclasses import dataclass, replace

from interpreter.playtest.sim import spread, statistics
from interpreter.playtest.sim.coverage import Coverage, coverage
from interpreter.playtest.sim.figures import Figure, Key, figures
from interpreter.playtest.sim.picks import PickSums
from interpreter.playtest.sim.plan import Version
from interpreter.playtest.sim.rankings import Ranking, rankings
from interpreter.playtest.sim.runner import Run
from interpreter.playtest.sim.statistics import Estimate, Sums
from interpreter.playtest.sim.tally import Tally

_ENOUGH_TO_TELL = 10


@dataclass(frozen=True, eq=False)
class Results:
    """What one version gave. A figure to which no game gave a value has no estimate."""

    version: Version
    tally: Tally
    played: int
    figures: dict[Key, Figure]
    estimates: dict[Key, Estimate]
    changes: dict[Key, Estimate]  # from the first version
    p_values: dict[Key, float]  # of those
    coverage: Coverage
    rankings: list[Ranking]

    @property
    def faulted(self) -> int:
        return self.played - self.tally.finished

    @property
    def repeats(self) -> bool:
        """Whether the same game was played over and over, or one for each seating: that is no sample of anything."""
        seatings = self.version.seatings
        return self.tally.finished >= _ENOUGH_TO_TELL * seatings and len(self.tally.histories) <= seatings

    def named(self, figure: str) -> list[Key]:
        """The keys of one figure for the whole table: one for each part, ending, action or measure."""
        return [key for key in self.figures if key.figure == figure and key.who is None]


def summarise(run: Run) -> list[Results]:
    """By version."""
    pairs = zip(run.plan.versions, run.tallies, strict=True)
    return [_results(version, tally, run.tallies[0], run.played) for version, tally in pairs]


def _results(version: Version, tally: Tally, base: Tally, played: int) -> Results:
    known, changes, p_values = figures(version), {}, {}
    trained = version.trainings > 1
    estimates = {
        key: _estimate(known[key], sums, tally.groups(key) if trained else None)
        for key, sums in tally.sums.items()
        if sums.w
    }
    for key, products in tally.products.items():
        if key in estimates and base.sums[key].w:
            is_rate = known[key].kind == "rate"
            found = statistics.difference(base.sums[key], tally.sums[key], products, is_rate)
            if trained:
                found = spread.difference(*found, base.groups(key), tally.groups(key), is_rate)
            changes[key], p_values[key] = found
    covered = coverage(version.game, tally.covered, tally.offered)
    ranked = rankings(version.game, [tally.picks.get(each, PickSums()) for each in range(version.trainings)])
    return Results(version, tally, played, known, estimates, changes, p_values, covered, ranked)


def _estimate(figure: Figure, sums: Sums, groups: list[Sums] | None) -> Estimate:
    found = statistics.rate(sums) if figure.kind == "rate" else statistics.mean(sums)
    if groups is not None:
        found = spread.widened(found, groups, figure.kind == "rate")
    return replace(found, low=max(0.0, found.low)) if figure.kind == "count" and found.low is not None else found
