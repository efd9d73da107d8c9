"""A game at one moment: a block of bytes, and the ways of reading it."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Mapping
from struct import Struct
from typing import Any

from interpreter.compiler.values import decode
from interpreter.engine.chance import MASK
from interpreter.engine.loading import Loaded
from interpreter.engine.table import Table, read_table
from interpreter.ir.arithmetic import signed
from interpreter.language import ledger
from interpreter.language.program import Ask
from interpreter.runtime.registers import CELLS, NONE, STATE, header
from interpreter.runtime.sandbox import ANSWER, RESULT

_word_at = Struct("q").unpack_from


def patched(block: bytes, values: Mapping[int, int | None]) -> bytes:
    """A state's bytes with other words at some addresses."""
    words = array("q", block)
    for address, value in values.items():
        words[address - STATE] = NONE if value is None else signed(value)
    return words.tobytes()


class Position:
    __slots__ = ("actor", "block", "game", "odds", "offer", "over")

    game: Loaded
    block: bytes
    """The whole state but its history. Only the engine knows what is in it."""
    over: bool
    actor: int | None
    """The seat that decides now; None once the game is over, and while chance is to be decided."""
    offer: list[int]
    """The ids of the actor's legal moves."""
    odds: tuple[int, ...] | None
    """While chance is to be decided: the codes of its equally likely outcomes, sorted."""

    def _header(self, field: str) -> int:
        word: int = _word_at(self.block, 8 * (header.address_of(field) - STATE))[0]
        return word

    def cell(self, cell: int) -> Any:
        """One variable, with a truth value as 0 or 1."""
        (word,) = _word_at(self.block, 8 * (CELLS - STATE + cell))
        return None if word == NONE else word

    def table(self) -> Table:
        return read_table(self.game.compiled.layout, self.block)

    @property
    def pending(self) -> tuple[int, ...]:
        """Where in the rules the game waits, and what it keeps there. It is only for comparing."""
        layout, words = self.game.compiled.layout, memoryview(self.block).cast("q")
        sealed = words[layout.envelopes - STATE : layout.items - STATE]
        return self._header("pause"), *sealed, *words[layout.stack - STATE :]

    def situation(self) -> Hashable:
        """All that bears on the rest of the game, but for the number of decisions and the chance to come."""
        table = self.table()
        table.cells[ledger.DECISIONS] = 0
        return self.pending, *map(tuple, (table.cells, table.undecided, table.faces, table.piles, *table.zones))

    @property
    def question(self) -> Ask:
        """The decision at which the game waits."""
        return self.game.compiled.unit.asks[self._header("pause") - 1].ask

    @property
    def seed(self) -> int | None:
        return None if self._header("manual") else self._header("seed") & MASK

    @property
    def draws(self) -> int:
        """How many outcomes chance has given."""
        return self._header("draws")

    @property
    def decisions(self) -> int:
        return int(self.cell(ledger.DECISIONS))

    @property
    def round(self) -> int:
        return int(self.cell(ledger.ROUND))

    @property
    def phase(self) -> str | None:
        index = self.cell(ledger.PHASE)
        return None if index is None else str(self.game.model.phases[index])

    @property
    def ending(self) -> str | None:
        index = self.cell(ledger.ENDING)
        return None if index is None else str(self.game.model.endings[index].name)

    @property
    def lost(self) -> bool:
        index = self.cell(ledger.ENDING)
        return index is not None and bool(self.game.model.endings[index].lost)

    def chosen(self, id: int) -> tuple[Any, ...]:
        """The values of a legal move's choices."""
        found = self._look_into(id, verdict=False)
        assert found is not None
        return found[0]

    def inspect(self, id: int) -> tuple[tuple[Any, ...], int | None]:
        """The values of a move's choices as far as they can be made, and which of its conditions then fails."""
        # This may fault though listing the moves did not, since listing reorders the conditions.
        return self._look_into(id, verdict=True) or ((None,) * len(self.game.actions.form(id).fields), None)

    def _look_into(self, id: int, *, verdict: bool) -> tuple[tuple[Any, ...], int | None] | None:
        sandbox, fields = self.game.compiled.inspector(self._header("pause")), self.game.actions.form(id).fields

        def prepare() -> None:
            sandbox.mount(self.block)
            sandbox.words[ANSWER] = id

        with sandbox.lock:
            if sandbox.call(int(verdict), prepare):
                return None
            words = sandbox.items(sandbox.words[RESULT])
            failed = words.pop() if verdict else -1
            values = tuple(
                [decode(field.type, word, sandbox.words) for field, word in zip(fields, words, strict=False)]
            )
        return values, None if failed < 0 else failed
