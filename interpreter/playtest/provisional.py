"""Warnings that one configuration raises and another may clear, as of a term that only a variant uses."""

from __future__ import annotations

from dataclasses import dataclass, field

from interpreter.diagnostics import Diagnostic, Span


@dataclass
class ProvisionalWarnings:
    raised: dict[Span, Diagnostic] = field(default_factory=dict)
    cleared: set[Span] = field(default_factory=set)

    def __or__(self, later: ProvisionalWarnings) -> ProvisionalWarnings:
        return ProvisionalWarnings(later.raised | self.raised, self.cleared | later.cleared)

    @property
    def standing(self) -> list[Diagnostic]:
        return [each for span, each in self.raised.items() if span not in self.cleared]
