"""Resampling, or determinization: another game that a seat cannot tell from this one.

Takes a seat's entries and a random generator; gives a history. Nothing here reads the true history, beyond the steps
that the seat witnessed in full. `sampler` runs these stages, each only if the one before has failed:

1. Rejection sampling. `script` turns the entries into constraints, `components` splits those into independent parts,
   `proposals` and `dealing` draw kinds for the unseen pieces, and `replay` checks the result against the entries.
2. Inference from a failed replay: `backjumping` and `choice_inference` for unseen choices, `roll_inference` for unseen
   rolls, and `setup_inference` for roles that the set-up gave away.
3. Local search. `repair` changes a proposal along the cycles of a flow `network`, under the `constraints` that it
   learns by `probing` the rules.
"""

from random import Random

from interpreter.engine import Machine
from interpreter.knowledge.entries import is_single
from interpreter.knowledge.journal import checked_seat, journal_of
from interpreter.knowledge.resampling.replay import Run, Target, situation
from interpreter.knowledge.resampling.sampler import Sampler
from interpreter.knowledge.resampling.script import Draw, Known, Part, Script
from interpreter.knowledge.witness import Witness
from interpreter.language.sight import ALL, Seat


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
    present, sampler = situation(state, seat), script.part.cache
    if not isinstance(sampler, Sampler) or sampler.target.situation != present:
        if seat is ALL or all(map(_is_determined, (script.part, *script.finished))):
            return journal.machine.copy()
        entries, run = journal.entries(seat), _beginning(state, seat)
        for part in script.finished:
            if not isinstance(part.cache, Run):
                # No hidden piece carries over from this round, so it is sampled once and cached.
                part.cache = Sampler(Target(part, entries, present), run, None).sample(Random(part.stop))
            run = part.cache
        inferred = None if script.finished else script.inferred
        sampler = script.part.cache = Sampler(Target(script.part, entries, present), run, inferred)
    return sampler.sample(rng).machine


def _is_determined(part: Part) -> bool:
    masks = part.masks
    return all(
        isinstance(step, Known) or (isinstance(step, Draw) and is_single(masks[step.stretch])) for step in part.steps
    )


def _beginning(state: Machine, seat: Seat) -> Run:
    run = Run(state.game.traced(), Witness(state.game.model, seat), 0)
    run.matched = len(run.watch())
    return run
