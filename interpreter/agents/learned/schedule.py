"""The training schedule: a race between two sets of hyperparameters, a long run of the winner, and annealing.

Work is counted and never timed, and it is cut into stints whose results depend on their seeds alone. So a seed gives
the same player on any machine, and on any number of workers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import blake2b
from math import hypot, sqrt
from typing import Any, NamedTuple

from interpreter.engine import Rules
from interpreter.engine.networks import Network
from interpreter.engine.training import Checkpoint, Results, Settings, averaged, finished, measure, train, untrained

METHOD = 2
"""Raise it whenever a seed comes to give another player, so that cached ones are trained again."""

DEFAULT_WORK = 18_000_000_000
_STINTS = 48  # how many a replica runs, within the next two bounds
_LEAST_STINT, _LONGEST_STINT = 10**8, 10**9  # replicas that drift apart for longer average badly
_MOST_RIVALS = 100
_SETTLED = 10_000  # games of training, before which it is never taken to have stopped improving
_MOST_GAMES = 20_000  # of one measurement
_FEW_GAMES = 50
_NO_GAIN, _WIDE_MARGIN, _ROUT = 0.04, 1.0, 1.4  # in reward, of which a sure win brings at least 1
_HEATS = (0.12, 0.24)  # the shares of the work after which the contenders meet; the last decides
_CHECKS = (0.06, 0.12, 0.22, 0.42, 0.65)  # those after which a player meets its earlier self
_CHALLENGE = 0.8  # the share of its work that the second contender spends against the leader
_COOLING = 0.25  # of the work so far, once it has stopped improving


class Contender(NamedTuple):
    """A set of hyperparameters."""

    rate: float  # the learning rate
    trace: float  # GAE's lambda
    first_entropy: float
    last_entropy: float
    rivalry: float  # the share of its work that goes to games against earlier players, as in fictitious play


_EXPLORER = Contender(0.002, 0.85, 0.55, 0.15, 0.15)  # it tries many moves, and trusts its own values
_INVESTOR = Contender(0.003, 1.0, 0.0, 0.0, 0.4)  # it goes by final results alone, which suits a deck-builder

Workers = Callable[[Sequence[Callable[[], Any]]], Iterable[Any]]
"""Gives the result of each job, in order. The jobs and their results can be pickled."""

Watcher = Callable[[float], None]
"""Is told what share of the work is done."""


@dataclass(frozen=True)
class Player:
    network: Network
    seed: int
    games: int  # of its training
    doubt: str | None  # why it seems not to have learnt the game


def learn(game: Rules, seed: int, work: int, watch: Watcher = lambda share: None) -> Player:
    """Raises SpecError if every game meets a fault."""
    training = Training(game, seed, work)
    while not training.is_done:
        training.advance()
        watch(training.share)
    return training.player()


class Training:
    def __init__(self, game: Rules, seed: int, work: int) -> None:
        self.game, self.seed, self.work = game, seed, work
        self.workers: Workers = lambda jobs: (job() for job in jobs)
        effort = max(1.0, work / DEFAULT_WORK)
        self.replicas = round(min(effort, 2 * sqrt(effort)))
        """How many stints each contender runs side by side."""
        self.stint = min(max(_LEAST_STINT, work // _STINTS // self.replicas), _LONGEST_STINT, work // 16)
        self.spent = self.games = self.faults = self._seeds = 0
        self.field = dict.fromkeys((_EXPLORER, _INVESTOR), untrained(game, self._next_seed()))
        """The contenders that are left, the leader first."""
        self._heats, self._checks = list(_HEATS), list(_CHECKS)
        self._is_shared = game.model.cooperative or game.players == 1  # whether all seats have one result
        self._rivals: list[Network] = []
        self._losses = 1.0  # the share of the leader's latest games that were lost for all
        self._earlier: Network | None = None
        self._end, self._cooled_from = work, (0, 0.0)  # the work and the progress at which the cooling-off began

    @property
    def width(self) -> int:
        """How many workers it can keep busy."""
        return self.replicas * len(self.field)

    @property
    def share(self) -> float:
        return min(1.0, self.spent / self.work)

    @property
    def is_done(self) -> bool:
        return self.spent >= self._end

    @property
    def stopped_early(self) -> bool:
        return self._end < self.work

    @property
    def network(self) -> Network:
        """The leader's, as it stands."""
        return finished(next(iter(self.field.values())))

    def _next_seed(self) -> int:
        self._seeds += 1
        return int.from_bytes(blake2b(b"%d %d" % (self.seed, self._seeds), digest_size=8).digest())

    def _settings(self, contender: Contender) -> Settings:
        spent, progress = self._cooled_from
        progress += (1 - progress) * (self.spent - spent) / (self._end - spent)
        return Settings(
            rate=contender.rate * min(1.0, 2 - 2 * progress) * min(1.5, sqrt(self.replicas)),
            target=contender.first_entropy + (contender.last_entropy - contender.first_entropy) * progress,
            trace=contender.trace,
            # If all points went while most games are lost, it would learn to risk nothing.
            mercy=max(0.0, 1 - 2.5 * progress, min(0.8 * self._losses, 2 - 2 * progress)),
        )

    def _job(self, contender: Contender) -> Callable[[], tuple[Checkpoint, Results]]:
        seed, start = self._next_seed(), self.field[contender]
        # Earlier players are drawn more often, as they play the least like the present one.
        rival = self._rivals[int((seed / 2**64) ** 3 * len(self._rivals))] if self._rivals else None
        rivalry = contender.rivalry * (self.share >= _HEATS[0])
        if rival and len(self.field) > 1 and contender is not next(iter(self.field)):
            rival, rivalry = self.network, _CHALLENGE * (self.share >= _HEATS[0])
        return partial(train, self.game, start, self._settings(contender), rival, rivalry, seed, self.stint)

    def advance(self) -> None:
        """One round of stints."""
        jobs = [self._job(contender) for contender in self.field for _ in range(self.replicas)]
        done: list[tuple[Checkpoint, Results]] = list(self.workers(jobs))
        for at, contender in enumerate(self.field):
            self.field[contender] = averaged([each for each, _ in done[at * self.replicas :][: self.replicas]])
        if not self._is_shared:
            self._rivals += map(finished, self.field.values())
        if len(self._rivals) > _MOST_RIVALS:
            del self._rivals[1::2]
        for _, results in done:
            self.spent, self.games = self.spent + results.work, self.games + results.games
            self.faults += results.faults
            if results.fault and not self.games:
                raise results.fault
        self._losses = done[0][1].lost / max(1, done[0][1].games)
        if len(self.field) > 1 and self.share >= self._heats[0]:
            self._run_heat()
        if self._checks and self.share >= self._checks[0]:
            self._check_progress()

    def _measure(self, own: Network, rival: Network | None, work: int) -> Results:
        results = measure(self.game, own, rival, self._next_seed(), _MOST_GAMES, work)
        self.spent += results.work
        return results

    def _gain(self, own: Network, rival: Network, work: int) -> tuple[float, float]:
        """How much more reward one network earns than another, and the standard error of that."""
        if not self._is_shared:
            duel = self._measure(own, rival, work)
            return duel.reward, duel.error
        ours, theirs = (
            self._measure(replace(each, mean_square=own.mean_square), None, work // 2) for each in (own, rival)
        )
        return ours.reward - theirs.reward, hypot(ours.error, theirs.error)

    def _run_heat(self) -> None:
        """The explorer gains more from the rest of the work, so the investor goes on only if it wins by far."""
        del self._heats[0]
        gain, error = self._gain(finished(self.field[_INVESTOR]), finished(self.field[_EXPLORER]), self.stint)
        order = [_INVESTOR, _EXPLORER] if gain - error > _WIDE_MARGIN else [_EXPLORER, _INVESTOR]
        is_settled = not self._heats or gain - error > _ROUT or gain + 2 * error < -_WIDE_MARGIN / 3
        self.field = {each: self.field[each] for each in order[: 1 if is_settled else 2]}

    def _check_progress(self) -> None:
        """It has stopped improving if it is sure to be hardly better than it was after half as much work."""
        self._checks = [share for share in self._checks if share > self.share]
        earlier, self._earlier = self._earlier, self.network
        if earlier:
            gain, error = self._gain(self._earlier, earlier, self.stint // 3)
            if abs(gain) + 2 * error < _NO_GAIN and self.games > _SETTLED and not self._doubt():
                self._cooled_from = self.spent, self.share
                self._end = min(self.work, self.spent + max(2 * self.stint, int(_COOLING * self.spent)))
                self.field, self._checks = dict([next(iter(self.field.items()))]), []

    def _doubt(self) -> str | None:
        network, work = self.network, max(self.stint, _LEAST_STINT) // 2
        own = self._measure(network, None, work)
        if own.games < _FEW_GAMES and own.reward <= 2 * own.error:  # where games are costly, that shows nothing yet
            own = self._measure(network, None, work := 10 * work)
        gain, error = own.reward, own.error
        if self._is_shared:
            blank = self._measure(replace(network, weights=bytes(len(network.weights))), None, work // 2)
            gain, error = gain - blank.reward, hypot(error, blank.error)
        if 10 * self.faults > self.games:
            return (
                f"{self.faults:,} of its {self.faults + self.games:,} games in training ended in a fault of the rules"
            )
        if gain > 2 * error:
            return None
        if 2 * own.unfinished > own.games:
            return "most of its games are too long to learn from, or never end"
        return "it does not play clearly better than at random"

    def player(self) -> Player:
        return Player(self.network, self.seed, self.games, self._doubt())
