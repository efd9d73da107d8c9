"""Determinizations: the worlds in which a search tries its moves."""

from __future__ import annotations

from typing import Final

from interpreter.compiler.search.constants import is_open
from interpreter.engine.machine import Machine
from interpreter.engine.position import patched
from interpreter.engine.search.arena import Arena
from interpreter.language.sight import ALL
from interpreter.runtime.registers import header
from interpreter.runtime.search import entries
from interpreter.runtime.search.records import ONE, dealer, search

_MANUAL, _TRACING = map(header.address_of, ("manual", "tracing"))
_EXCHANGES: Final = 16  # that a proposal tries for each loose piece that was drawn, at the most
_WEIGHED: Final = 12  # the latest decisions, of which the others' count towards a likelihood
_BY_PIECE: Final = ("shuffle_of", "drawn_at", "loose", "kinds", "proposed")
_HOST: Final = 40_000  # the work of Python, for each deal


class Deals:
    def __init__(self, arena: Arena) -> None:
        self._arena, self._pieces = arena, len(arena.unit.model.kind_of)
        self.saved: list[int] = []
        """Their addresses. A refused proposal repeats the latest, as the Metropolis algorithm requires."""
        self.likelihoods: list[float] = []
        """For each game that was added: the logarithm of how likely the others' latest moves were in it."""
        self.has_secrets = False
        """Whether the seat has missed a roll or a choice, which redealing leaves as it is."""
        self._first = self._checkpoint = self._exchanges = 0

    @property
    def loose(self) -> int:
        """How many drawn pieces of the latest game that was added may be dealt again."""
        return self._arena.get(dealer, "drawn")

    def add(self, state: Machine, *, weighed: bool = False) -> None:
        """Add a game as it is. It is replayed, if the seats' keys or trackers are needed.

        If it is `weighed`, a learned guide says how likely it is, and its redeals are accepted accordingly.
        """
        arena = self._arena
        self._game, self._checkpoint = state.game, 0
        arena.set(dealer, drawn=0)
        if arena.unit.trackers or not is_open(state.game.model):
            self._survey([0, *state.history], weighed)
            self.likelihoods.append(arena.get(dealer, "likelihood") / ONE)
            arena.call(entries.accept)
        arena.sandbox.mount(state.block)
        arena.set(search, legal=arena.list_of(state.offer))
        self.saved.append(arena.call(entries.save))

    def _survey(self, history: list[int], weighed: bool) -> None:
        arena, pieces, blocks = self._arena, self._pieces, self._arena.unit.blocks
        decisions = [at for at, entry in enumerate(history) if entry >= 0][-_WEIGHED:] if weighed else [len(history)]
        arena.set(dealer, history=arena.list_of(history), trail=arena.reserve(len(history)), weighs_from=decisions[0])
        arena.set(dealer, shuffles=0, secrets=0, latest_shuffle=arena.zeros(blocks.slots))
        arena.set(dealer, masks=arena.reserve(pieces * blocks.width))
        arena.set(dealer, **{name: arena.zeros(pieces) for name in _BY_PIECE})
        self._rewind()
        arena.set(dealer, likelihood=0)
        self._replay(0, len(history), surveying=True)
        # A proposal is replayed from here, so its likelihood is of the same moves.
        self._first = min(arena.call(entries.list_loose), decisions[0])
        self._exchanges = _EXCHANGES * self.loose
        self.has_secrets |= arena.get(dealer, "secrets") > 0

    def redeal(self) -> None:
        """Add one more, from the latest by exchanging loose pieces. Fewer are exchanged while that is refused."""
        arena = self._arena
        arena.charge(_HOST)
        if not self._checkpoint:
            self._rewind()
            self._replay(0, self._first)
            self._checkpoint = arena.call(entries.save)
        deal, is_refused = self.saved[-1], False
        if arena.call(entries.propose, self._exchanges):
            arena.call(entries.restore, self._checkpoint)
            arena.call(entries.challenge)
            if not (is_refused := not self._replay(self._first, arena.get(dealer, "history") & 0xFFFFFFFF)):
                arena.call(entries.accept)
                deal = arena.call(entries.save)
        self._exchanges = (
            max(1, self._exchanges // 2) if is_refused else min(2 * self._exchanges, _EXCHANGES * self.loose)
        )
        self.saved.append(deal)

    def _rewind(self) -> None:
        arena, unit = self._arena, self._arena.unit
        arena.sandbox.mount(patched(self._game.compiled.first_state, {_MANUAL: True, _TRACING: True}))
        arena.set(search, keys=arena.zeros(unit.model.players))
        for seat, address in enumerate(unit.trackers):
            arena.sandbox.mount(
                unit.blocks.initial(ALL if seat == arena.get(search, "cheat") else seat, address), address
            )

    def _replay(self, first: int, stop: int, *, surveying: bool = False) -> bool:
        arena = self._arena
        arena.set(dealer, cursor=first, stop=stop, surveying=surveying)
        while arena.get(dealer, "cursor") < stop:
            if not arena.call(entries.replay):
                return False
        return True
