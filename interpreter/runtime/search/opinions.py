"""What a learned player makes of a decision: its favourite move, a prior, a likelihood and a value."""

from typing import Final

from interpreter.runtime.beliefs.advice import begin
from interpreter.runtime.learning.floats import log
from interpreter.runtime.learning.policy import appraise, begin_play, option_of
from interpreter.runtime.learning.records import Decision, learner
from interpreter.runtime.play import ACTOR
from interpreter.runtime.search import hooks
from interpreter.runtime.search.hashing import pick
from interpreter.runtime.search.records import ONE, rules, search
from interpreter.runtime.subset import Words, memory, native

PRIOR_TEMPERATURE: Final = 1.5
LIKELIHOOD_TEMPERATURE: Final = 0.5
SURPRISE: Final = 0.03  # the chance that another player moves as if at random


@native
def opinion(legal: Words, temperature: float) -> Decision:
    """The actor's, from what it knows in this world."""
    begin(rules.trackers[memory[ACTOR]], memory[ACTOR])
    begin_play(rules.network, pick(1 << 30))
    learner.temperature = temperature
    return hooks.consider(legal)


@native
def favourite() -> int:
    decision = opinion(search.legal, 1.0)
    best = option_of(decision, 0)
    for at in range(1, decision.options):
        if option_of(decision, at).logit > best.logit:
            best = option_of(decision, at)
    return best.id


@native
def logarithm(chance: float) -> int:
    return int(log(chance) * float(ONE))


@native
def log_likelihood(move: int) -> int:
    """Of the actor's making this move, in units of 1 / ONE."""
    decision, chance = opinion(search.legal, LIKELIHOOD_TEMPERATURE), SURPRISE / float(len(search.legal))
    for at in range(decision.options):
        if option_of(decision, at).id == move:
            chance += (1.0 - SURPRISE) * option_of(decision, at).chance
    return logarithm(chance)


@native
def prospects() -> int:
    """The lead that the actor expects to gain from here on, with the win counted in."""
    return int(appraise(opinion(search.legal[:1], 1.0)) * float(search.win))
