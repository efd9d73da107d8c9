"""A game's machine code for learned players. Each module is compiled when it is first needed."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

from interpreter.compiler import entries
from interpreter.compiler.beliefs import matches
from interpreter.compiler.beliefs.lowering import ONLOOKER
from interpreter.compiler.beliefs.modules import Beliefs, Linked
from interpreter.compiler.learning.catalogue import Catalogue
from interpreter.compiler.learning.policy import Policy
from interpreter.compiler.learning.selfplay import SelfPlay
from interpreter.compiler.lowering.context import ANSWER
from interpreter.compiler.lowering.dispatch import Lowering
from interpreter.ir import arithmetic as a
from interpreter.ir.nodes import Function, Load, Register, Return, Value
from interpreter.language.program import Program
from interpreter.runtime.beliefs import advice
from interpreter.runtime.beliefs import matches as native
from interpreter.runtime.beliefs.picture import picture
from interpreter.runtime.learning import policy as decisions
from interpreter.runtime.learning.records import learner
from interpreter.runtime.sandbox import RESULT


class WithNetworks(NamedTuple):
    module: Linked
    networks: list[int]  # the address of each


class Learning:
    def __init__(self, program: Program, beliefs: Beliefs, game: Function, first_state: bytes) -> None:
        self._program, self._beliefs, self._game, self._first_state = program, beliefs, game, first_state
        self._matches: dict[tuple[str, ...], WithNetworks] = {}

    @cached_property
    def _single(self) -> Policy:
        return Policy(self._beliefs.new_unit(), self._program)

    @property
    def catalogue(self) -> Catalogue:
        """Every module has the same."""
        return self._single.catalogue

    @cached_property
    def self_play(self) -> SelfPlay:
        return SelfPlay(
            self._beliefs.new_unit(self._program.model.players), self._program, self._game, self._first_state
        )

    @cached_property
    def adviser(self) -> WithNetworks:
        """It gives the `Decision` among the moves in `registers.answer`, with the luck in `registers.result`."""
        policy = self._single
        w, network = Lowering(policy.unit, self._program.model.span), policy.network()

        def lower() -> Value:
            w.run(advice.begin, Load(picture.address_of("me")), ONLOOKER)
            w.run(decisions.begin_play, network, Load(RESULT))
            w.run(decisions.draw, decision := w.call(policy.consider, ANSWER))
            return decision

        sandbox = policy.unit.link([entries.entry("decide", w, lower)], policy.known)
        return WithNetworks(Linked(policy.unit, sandbox), [network])

    def match(self, strategies: tuple[str, ...]) -> WithNetworks:
        """As `Beliefs.match`, with room for a network at each seat."""
        if strategies not in self._matches:
            model, beliefs = self._program.model, self._beliefs
            policy = Policy(unit := beliefs.new_unit(model.players), self._program)
            w, legal = Lowering(unit, model.span), Register("legal")
            networks = [policy.network() for _ in range(model.players)]
            w.run(decisions.begin_play, w.entry(unit.pool.list_of(networks), ONLOOKER), w.run(native.luck))
            move, work = w.run(decisions.draw, w.call(policy.consider, legal)), native.match.address_of("work")
            w.store(work, a.add(Load(work), Load(learner.address_of("work"))))
            w.emit(Return(move))
            seated = matches.Seated(Function("learned", [legal], w.body), policy.known, networks)
            lines = [self._program.strategies[name] for name in strategies]
            sandbox = matches.link(unit, self._program, self._game, lines, beliefs.picks, seated)
            self._matches[strategies] = WithNetworks(Linked(unit, sandbox), networks)
        return self._matches[strategies]
