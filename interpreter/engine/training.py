"""Training a network by self-play, and measuring one. Each function's result depends on its arguments alone."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf, sqrt

from interpreter.compiler.learning.selfplay import PLAY, RANDOMISE
from interpreter.diagnostics import SpecError, limits
from interpreter.engine.machine import Rules
from interpreter.engine.networks import Network
from interpreter.ir.arithmetic import float_word, signed
from interpreter.runtime.learning.records import ROW, STRIDE, learner
from interpreter.runtime.learning.selfplay import RANDOM_RIVAL, run
from interpreter.runtime.learning.training import trainer
from interpreter.runtime.registers import header
from interpreter.runtime.sandbox import ANSWER, FAULT, RESULT, Sandbox
from interpreter.runtime.subset import Record

_SCALARS = {
    "games": 0,
    "mean_square": 1.0,
    "entropy": 1.0,
    "bonus": 0.02,
    "variance": 1.0,
    "beta1_power": 1.0,
    "beta2_power": 1.0,
}
_FAULT_WORK = 1_000_000  # the least that a game costs which ends in a fault
_INPUT_SPREAD, _OUTPUT_SPREAD = 0.1, 0.3


@dataclass(frozen=True)
class Settings:
    """As `runtime.learning.training.Trainer` describes them."""

    rate: float
    target: float
    trace: float
    mercy: float


@dataclass(frozen=True)
class Checkpoint:
    """A network, and all else that its training goes on from. The arrays are of little-endian floats."""

    weights: bytes
    first_moments: bytes
    second_moments: bytes
    scalars: dict[str, float]


@dataclass(frozen=True)
class Results:
    """Of a run of games, for the network's own seat. A game that met a fault of the spec is only counted."""

    games: int
    unfinished: int
    lost: int  # for all
    work: int
    reward: float  # the mean
    error: float  # the standard error of the reward
    faults: int
    fault: SpecError | None


def untrained(game: Rules, seed: int) -> Checkpoint:
    module = game.compiled.learning.self_play
    sandbox, start, size = module.sandbox, module.arrays["weights"], module.catalogue.size * STRIDE
    with sandbox.lock:
        _set(sandbox, learner, luck=signed(seed))
        for length, spread in ((size, _INPUT_SPREAD), (STRIDE, _OUTPUT_SPREAD)):
            sandbox.words[ANSWER], sandbox.words[RESULT] = start << 32 | length, float_word(spread)
            sandbox.entry(RANDOMISE)()
        return Checkpoint(_read(game, start), bytes(8 * size), bytes(8 * size), dict(_SCALARS))


def train(
    game: Rules, start: Checkpoint, settings: Settings, rival: Network | None, rivalry: float, seed: int, work: int
) -> tuple[Checkpoint, Results]:
    """Self-play, but for a share `rivalry` of the work, which goes to games against the rival."""
    module = game.compiled.learning.self_play
    sandbox, arrays = module.sandbox, module.arrays
    with sandbox.lock:
        for name in ("weights", "first_moments", "second_moments"):
            sandbox.mount(getattr(start, name), arrays[name])
        sandbox.mount(bytes(len(start.weights)), arrays["gradients"])
        sandbox.mount(bytes(16 * module.catalogue.size), sandbox.words[trainer.address_of("is_touched")] >> 32)
        _set(sandbox, trainer, **vars(settings), **start.scalars, gathered=0, gathering=0, touches=0)
        sandbox.mount(rival.weights if rival else b"", module.rival)
        results = _run(
            game, seed, learns=True, rival=module.rival, rivalry=rivalry * bool(rival), last_game=2**30, goal=work
        )
        scalars = {name: _get(sandbox, trainer, name, type(first)) for name, first in _SCALARS.items()}
        weights, first_moments, second_moments = (
            _read(game, arrays[name]) for name in ("weights", "first_moments", "second_moments")
        )
        return Checkpoint(weights, first_moments, second_moments, scalars), results


def measure(game: Rules, own: Network, rival: Network | None, seed: int, games: int, work: int) -> Results:
    """Each seat in turn is the network's, and the others are the rival's or play at random.

    In a cooperative game, all are the network's. It stops after so many games, or so much work.
    """
    module = game.compiled.learning.self_play
    sandbox = module.sandbox
    with sandbox.lock:
        sandbox.mount(own.weights, module.arrays["weights"])
        sandbox.mount(rival.weights if rival else b"", module.rival)
        _set(sandbox, trainer, mean_square=own.mean_square, mercy=0.0)
        address, rivalry = module.rival if rival else RANDOM_RIVAL, 0.0 if game.model.cooperative else 1.0
        return _run(game, seed, learns=False, rival=address, rivalry=rivalry, last_game=games, goal=work)


def averaged(checkpoints: Sequence[Checkpoint]) -> Checkpoint:
    """The mean of some trainings that went on from one checkpoint, which is local SGD (Stich, 2019)."""
    if len(checkpoints) == 1:
        return checkpoints[0]
    import numpy

    def mean(name: str) -> bytes:
        arrays = [numpy.frombuffer(getattr(each, name), "<f4") for each in checkpoints]
        return bytes((sum(arrays[1:], arrays[0]) / numpy.float32(len(arrays))).tobytes())

    return Checkpoint(mean("weights"), mean("first_moments"), mean("second_moments"), checkpoints[0].scalars)


def finished(checkpoint: Checkpoint) -> Network:
    """Weights that no game has touched are cleared, so that a feature which was never met counts for nothing."""
    size, blank = 8 * ROW, bytes(8 * ROW)
    rows = (slice(at, at + size) for at in range(0, len(checkpoint.weights), size))
    weights = b"".join(blank if checkpoint.second_moments[row] == blank else checkpoint.weights[row] for row in rows)
    return Network(weights, checkpoint.scalars["mean_square"])


def _run(game: Rules, seed: int, **fields: float) -> Results:
    module, faults, fault = game.compiled.learning.self_play, 0, None
    sandbox = module.sandbox
    _set(sandbox, run, **fields, game=0, spent=0, contested=0, unfinished=0, lost=0, rewards=0.0, squares=0.0)
    _set(sandbox, header, seed=signed(seed))

    def count(name: str) -> int:
        return sandbox.words[run.address_of(name)]

    while count("game") < count("last_game") and count("spent") < count("goal"):
        sandbox.entry(PLAY)()
        if sandbox.words[FAULT] and not sandbox.recover(PLAY):
            faults, fault = faults + 1, fault or game.blamed(module.unit.error(sandbox))
            _set(sandbox, run, game=count("game") + 1, spent=count("spent") + _spent_on_fault(sandbox))
    games = count("game") - faults
    sums = (_get(sandbox, run, name, float) for name in ("rewards", "squares"))
    reward, square = (each / max(1, games) for each in sums)
    error = sqrt(max(0.0, square - reward * reward) / (games - 1)) if games > 1 else inf
    counts = games, count("unfinished"), count("lost"), count("spent")
    return Results(*counts, reward, error, faults, fault)


def _spent_on_fault(sandbox: Sandbox) -> int:
    fuel = limits.WORK - sandbox.words[header.address_of("fuel")]
    return _FAULT_WORK + sandbox.words[learner.address_of("work")] + fuel


def _read(game: Rules, address: int) -> bytes:
    module = game.compiled.learning.self_play
    return module.sandbox.words[address : address + module.catalogue.size * STRIDE].tobytes()


def _set(sandbox: Sandbox, record: Record, **fields: float) -> None:
    for name, value in fields.items():
        sandbox.words[record.address_of(name)] = value if isinstance(value, int) else float_word(value)


def _get(sandbox: Sandbox, record: Record, name: str, type: type) -> float:
    address = record.address_of(name)
    return struct.unpack_from("<f", sandbox.bytes, 8 * address)[0] if type is float else sandbox.words[address]
