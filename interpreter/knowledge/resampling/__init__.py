"""Resampling: another game that a seat cannot tell from this one.

Takes a seat's entries and a random generator; gives a history. Nothing here reads the true history, beyond the steps
that the seat witnessed in full. `script` turns the entries into a puzzle, `proposals` and `dealing` fill it in,
`replay` checks the result against the entries, and `hearsay`, `network` and `repair` mend a proposal that fails.
"""

from random import Random
from typing import Final

from interpreter.diagnostics import Diagnostic, SpecError
from interpreter.engine import Machine
from interpreter.knowledge.entries import Acted, is_single
from interpreter.knowledge.journal import checked_seat, journal_of
from interpreter.knowledge.resampling.hearsay import as_heard
from interpreter.knowledge.resampling.network import Network
from interpreter.knowledge.resampling.proposals import propose
from interpreter.knowledge.resampling.repair import Repair
from interpreter.knowledge.resampling.replay import Proposal, Run, Target, situation
from interpreter.knowledge.resampling.script import FOREVER, Draw, Known, Part, Roll, Script
from interpreter.knowledge.witness import Witness
from interpreter.language.sight import ALL, Seat

FAIR_STEPS: Final = 12_000  # spent on independent proposals, which keep the frequencies right, before any is mended
FAIR_TRIES: Final = (4, 200)  # at least, and at most
GUESSES: Final = 8  # proposals whose unseen rolls are changed to what was heard
REPAIRS: Final = 25


def resample(state: Machine, seat: Seat, rng: Random) -> Machine:
    """A state that the seat cannot tell from this one, with fresh chance to come unless that is left to the caller."""
    found = _another_history(state, checked_seat(state, seat), rng)
    other = found.untraced()
    if state.seed is not None:
        other.automate(rng.getrandbits(63))
    return other


def _another_history(state: Machine, seat: Seat, rng: Random) -> Machine:
    if not state.offer:
        state.legal_actions()  # raises the fault of a state that is dead
    journal = journal_of(state)
    script = journal.follow(seat, "script", lambda: Script(journal.model, seat), lambda it, entry, _: it.learn(entry))
    if seat is ALL or all(map(_is_determined, (script.part, *script.finished))):
        return journal.machine.copy()
    entries, present = journal.entries(seat), situation(state, seat)
    run = None
    for part in script.finished:
        if part.solved is None:
            # Nothing hidden outlasts this round, so any way of playing it will do, and the same one every time.
            part.solved = _solve(Target(part, entries, present), run or _beginning(state, seat), Random(part.stop))
        assert isinstance(part.solved, Run)
        run = part.solved
    return _solve(Target(script.part, entries, present), run or _beginning(state, seat), rng).machine


def _is_determined(part: Part) -> bool:
    masks = part.masks
    return all(
        isinstance(step, Known) or (isinstance(step, Draw) and is_single(masks[step.stretch])) for step in part.steps
    )


def _beginning(state: Machine, seat: Seat) -> Run:
    machine, witness = state.game.traced(), Witness(state.game.model, seat)
    matched = len(witness.watch(machine.drain(), machine.history))
    return Run(machine, witness, matched)


def _solve(target: Target, start: Run, rng: Random) -> Run:
    part, network = target.part, None
    tries = min(max(FAIR_STEPS // (len(part.steps) + 1), FAIR_TRIES[0]), FAIR_TRIES[1])
    fair = tries if part.stop == FOREVER else 0  # frequencies do not matter in a finished round
    guessing = GUESSES if any(isinstance(step, Roll) for step in part.steps) else 0
    for attempt in range(max(tries, fair + guessing)):
        if (kinds := propose(part, rng)) is not None:
            run, proposal = start.copy(), Proposal(kinds, {})
            if (failure := target.play(run, proposal, rng)) is None:
                return run
            if fair <= attempt < fair + guessing and (found := as_heard(target, start, proposal, run, failure, rng)):
                return found
    furthest = start.matched
    for _ in range(REPAIRS):
        network = network or Network(part, rng)
        kinds = network.fill(propose(part, rng))
        if network.mend(kinds, network.masks, 500):
            repair = Repair(target, network, start, kinds, rng)
            if found := repair.search():
                return found
            furthest = max(furthest, repair.furthest)
    raise _beyond_repair(target, start, furthest if furthest > start.matched else len(target.entries))


def _beyond_repair(target: Target, start: Run, furthest: int) -> SpecError:
    model = start.machine.game.model
    acts = [entry for entry in target.entries[: furthest + 1] if isinstance(entry, Acted)]
    form = model.forms[acts[-1].form] if acts else None
    after = f"move {len(acts)} ('{form.name}')" if form else "the set-up"
    message = f"no other deal was found that fits what this seat has seen: each one goes differently at {after}"
    hint = "if the rules give something away there about hidden pieces, state it with a `tell` or `show` step"
    return SpecError(Diagnostic("cannot-resample", message, form.span if form else model.span, hint))
