"""The constraints that a repair has learnt from its probes, and a local search for kinds that satisfy them."""

from __future__ import annotations

from random import Random
from typing import Final

from interpreter.knowledge.resampling.network import FlowNetwork
from interpreter.knowledge.resampling.probing import Demand

ROUNDS: Final = 25
HOLD: Final = 0.9  # the chance that a piece which meets a demand is held to it while others are changed


class Constraints:
    def __init__(self, network: FlowNetwork, rng: Random) -> None:
        self.network, self.rng = network, rng
        self.masks = network.masks.copy()  # narrowed by the demands on all the pieces of a zone
        self.needs: list[tuple[list[int], int]] = []  # edges, of which at least one must be of these kinds

    def after(self, demand: Demand, edges: list[int]) -> Constraints:
        """These constraints and one more."""
        more = Constraints(self.network, self.rng)
        more.masks, more.needs = self.masks.copy(), self.needs.copy()
        if demand.of_all:
            for edge in edges:
                more.masks[edge] &= demand.kinds
        elif (edges, demand.kinds) not in self.needs:
            more.needs.append((edges, demand.kinds))
        return more

    def applied_to(self, proposed: list[int], settled: int, masks: list[int] | None = None) -> list[int] | None:
        """Kinds near to those proposed that agree with every constraint, or None if none are found."""
        kinds, firm = proposed.copy(), masks or self.masks
        if not all(firm):
            return None
        for _ in range(ROUNDS if self.needs else 1):
            held, unmet = firm.copy(), []
            for edges, wanted in self.needs:
                meeting = [edge for edge in edges if (held[edge] & wanted) >> kinds[edge] & 1]
                if not meeting:
                    unmet.append((edges, wanted))
                elif self.rng.random() < HOLD:
                    held[self.rng.choice(meeting)] &= wanted
            for edges, wanted in unmet:
                able = [edge for edge in edges if held[edge] & wanted] or [e for e in edges if firm[e] & wanted]
                if not able:
                    return None
                edge = self.rng.choice(able)
                held[edge] = held[edge] & wanted or firm[edge] & wanted
            self.network.mend(kinds, held, 10 if self.needs else 100, settled)
            if all(mask >> kind & 1 for mask, kind in zip(firm, kinds, strict=True)) and self._are_met(kinds):
                return kinds
        return None

    def _are_met(self, kinds: list[int]) -> bool:
        return all(any(wanted >> kinds[edge] & 1 for edge in edges) for edges, wanted in self.needs)
