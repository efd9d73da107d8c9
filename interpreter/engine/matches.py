"""Playing a whole game natively, with a strategy, a learned player or the agent `random` in each seat."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from interpreter.compiler.beliefs.modules import Linked
from interpreter.compiler.events import Reached, decode
from interpreter.diagnostics import SpecError
from interpreter.engine.machine import Machine, Rules
from interpreter.engine.networks import Network
from interpreter.engine.position import patched
from interpreter.engine.results import banked
from interpreter.language.model import Form
from interpreter.runtime.beliefs.advice import NO_MOVE
from interpreter.runtime.beliefs.matches import HOST, LEARNED, RANDOM, match
from interpreter.runtime.blake2 import key_of
from interpreter.runtime.play import ACTOR, DECISIONS
from interpreter.runtime.registers import NONE, OVER, STATE, header, registers
from interpreter.runtime.sandbox import ANSWER, FAULT, RESULT, Sandbox

_TOP, _PAUSE, _TRACING = map(header.address_of, ("top", "pause", "tracing"))
_OUTCOMES_START, _OUTCOMES = map(registers.address_of, ("outcomes_start", "outcomes"))
_EVENTS_START, _EVENT = map(registers.address_of, ("events_start", "event"))
_AT = {name: match.address_of(name) for name in match.FIELDS}

Fallback = Callable[[int, int, list[int]], int]
"""The move when no line of a strategy applies, given the seat, the number of decisions so far and the legal ids."""


@dataclass(slots=True)
class Match:
    state: Machine  # at the end, or as far as it went
    fault: SpecError | None
    choices: int  # legal moves, summed over the decisions
    forced: int  # decisions with one legal move
    offered: list[Form]  # those of which any move was legal
    reached: list[int]  # the model's branches that it came to
    offers: list[int]  # by pick: the decisions at which it was on offer
    takes: list[int]  # for each seat in turn, by pick
    stride: int  # decisions from one sample of the scores to the next; 0 if there are none
    course: list[list[int]]  # the scores at each sample, and then at the end

    def scores_near(self, decisions: int) -> list[int]:
        """The scores as they stood at the sample that is nearest to so many decisions."""
        return self.course[min((decisions + self.stride // 2) // self.stride, len(self.course) - 1)]


def play_match(game: Rules, seating: Sequence[str | Network | None], seed: int, fallback: Fallback) -> Match:
    """A game with these strategies and learned players, None being `random`."""
    strategies = tuple(name for name in game.program.strategies if name in seating)
    numbers = [
        RANDOM if each is None else strategies.index(each) if isinstance(each, str) else LEARNED for each in seating
    ]
    if LEARNED not in numbers:
        return _run(game, game.compiled.beliefs.match(strategies), numbers, seed, fallback, {})
    module, addresses = game.compiled.learning.match(strategies)
    networks = {address: each for address, each in zip(addresses, seating, strict=True) if isinstance(each, Network)}
    return _run(game, module, numbers, seed, fallback, networks)


def replay_match(game: Rules, seed: int, history: Sequence[int]) -> Match:
    """The statistics of a game that was played move by move, as far as it went."""
    moves = [*(entry for entry in history if entry >= 0), NO_MOVE]

    def as_before(seat: int, decisions: int, legal: list[int]) -> int:
        return moves[min(decisions, len(moves) - 1)]

    return _run(game, game.compiled.beliefs.match(()), [HOST] * game.players, seed, as_before, {})


def _run(
    game: Rules, module: Linked, strategies: list[int], seed: int, fallback: Fallback, networks: dict[int, Network]
) -> Match:
    unit, sandbox = module
    stride = int(bool(game.model.parts))
    with sandbox.lock:
        for address, network in networks.items():
            network.mount(sandbox, address)
        while True:
            state = Machine(game, seed, tracing=True)
            _begin(sandbox, state, strategies, seed)
            sandbox.words[_AT["stride"]], sandbox.words[_AT["fuel"]] = stride, NONE
            state.over = _play(sandbox, state.history, fallback)
            if sandbox.words[FAULT] and sandbox.recover(0):
                continue
            if sandbox.words[_AT["fuel"]] != NONE:  # scoring in mid-game faulted, which the game itself never does
                stride = 0
            else:
                return _finish(sandbox, state, game.blamed(unit.error(sandbox)) if sandbox.words[FAULT] else None)


def _begin(sandbox: Sandbox, state: Machine, strategies: list[int], seed: int) -> None:
    sandbox.pass_words(key_of(seed))
    words, blocks = sandbox.words, state.game.compiled.beliefs.blocks
    words[_AT["key"]] = words[ANSWER]
    words[_AT["choices"]] = words[_AT["forced"]] = 0
    sandbox.mount(state.block)
    sandbox.mount(array("q", strategies).tobytes(), words[_AT["strategies"]] >> 32)
    for flags in (words[_AT["offered"]], words[_AT["reached"]], words[_AT["picks"]]):
        sandbox.mount(bytes(8 * (flags & 0xFFFFFFFF)), flags >> 32)
    for seat, address in enumerate(sandbox.items(words[_AT["trackers"]])):
        if strategies[seat] != RANDOM:
            sandbox.mount(blocks.initial(seat, address), address)


def _play(sandbox: Sandbox, history: list[int], fallback: Fallback) -> bool:
    """False after a fault, and if the fallback has no move."""
    words = sandbox.words
    while True:
        words[_AT["work"]] = 0
        sandbox.main()
        history += words[words[_OUTCOMES_START] : words[_OUTCOMES]].tolist()
        if words[FAULT]:
            return False
        if words[_PAUSE] == OVER:
            return True
        if words[_AT["chosen"]] == NO_MOVE:
            words[_AT["chosen"]] = fallback(words[ACTOR], words[DECISIONS], sandbox.items(words[RESULT]))
            if words[_AT["chosen"]] == NO_MOVE:
                return False


def _finish(sandbox: Sandbox, state: Machine, fault: SpecError | None) -> Match:
    words, forms = sandbox.words, state.game.model.forms
    state.block = patched(words[STATE : words[_TOP]].tobytes(), {_TRACING: False})
    state.trace = None
    offered = [form for form, flag in zip(forms, sandbox.items(words[_AT["offered"]]), strict=True) if flag]
    reached = [branch for branch, flag in enumerate(sandbox.items(words[_AT["reached"]])) if flag]
    if fault and fault.diagnostics[0].code == "endless-game":
        del state.history[state.decisions + state.draws :]  # that move was not made
    if fault:  # the events of the last move have not been read
        events = decode(words[words[_EVENTS_START] : words[_EVENT]].tolist(), state.game.compiled.unit.sites)
        reached += [event.branch for event in events if type(event) is Reached]
    counts, size = sandbox.items(words[_AT["picks"]]), len(state.game.compiled.beliefs.picks.all)
    choices, forced = words[_AT["choices"]], words[_AT["forced"]]
    stride, seats, samples = words[_AT["stride"]], state.game.players, sandbox.items(words[_AT["course"]])
    taken = range(0, -(-state.decisions // stride) * seats if stride else 0, seats)
    course = [*(samples[at : at + seats] for at in taken), banked(state)]
    return Match(state, fault, choices, forced, offered, reached, counts[:size], counts[2 * size :], stride, course)
