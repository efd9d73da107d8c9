"""One game in play: its state, its agents and its record."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from interpreter import shell
from interpreter.agents.deciding import decide
from interpreter.agents.names import is_python
from interpreter.agents.seat import Agent
from interpreter.cli.options import game_arguments
from interpreter.cli.play.saving import NotSaved, RecordFile, RecordLost
from interpreter.engine import Action, Machine, Rules
from interpreter.interrupts import uninterrupted
from interpreter.knowledge import rewind

HUMAN = "human"


@dataclass
class Session:
    game: Rules
    state: Machine
    seed: int
    names: list[str]  # of each seat's agent
    bots: dict[int, Agent]
    record: RecordFile | None
    follows_from_seed: bool  # whether the seed and the agents are enough to play it again

    @property
    def humans(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names) if name == HUMAN]

    def bot_moves(self) -> None:
        """Let the bot whose turn it is make its move."""
        assert self.state.actor is not None
        self.apply(decide(self.bots[self.state.actor], self.state, self.seed))

    def apply(self, action: Action) -> None:
        with uninterrupted():  # so that a move is never made and then not recorded
            try:
                self.state.apply(action)
            finally:  # a move at which the spec faults is recorded too, so that the fault can be seen again
                self.save()

    def go_back(self, length: int) -> None:
        with uninterrupted():
            self.state = rewind(self.state, length)
            self.save()

    def save(self) -> None:
        """Raises NotSaved, with a note on how to go on."""
        if self.record:
            with self._advising():
                self.record.save(self.state)

    def confirm_saved(self) -> None:
        """Raises NotSaved if the record has been moved or changed since the last move."""
        if self.record:
            with self._advising():
                self.record.confirm()

    def save_as(self, path: str) -> None:
        """Keep the record in a new file from now on."""
        record = RecordFile(path, self.names)
        record.save(self.state)
        self.record = record

    def resuming_command(self) -> str | None:
        if not self.record:
            return None
        # A record is never trusted to name Python code, so such agents have to be given again.
        agents = self._agents() if any(map(is_python, self.names)) else []
        return shell.join(["rules-run", self.game.spec.reference, "--resume", self.record.path, *agents])

    def reproducing_command(self) -> str:
        """A command that comes to this same point. If that needs a record and there is none, one is written."""
        if self.follows_from_seed:
            return shell.join(["rules-run", *game_arguments(self.game), *self._agents(), "--seed", str(self.seed)])
        if not self.record:
            self._save_elsewhere()
        return str(self.resuming_command())

    def _save_elsewhere(self) -> None:
        handle, path = tempfile.mkstemp(prefix="rules-run-", suffix=".jsonl")
        os.close(handle)
        self.save_as(path)

    @contextmanager
    def _advising(self) -> Iterator[None]:
        try:
            yield
        except RecordLost as error:
            with suppress(OSError, NotSaved):
                self._save_elsewhere()
                error.add_note(f"Every move that was made here is in a new record. To go on: {self.resuming_command()}")
            raise
        except NotSaved as error:
            if self.record and self.record.exists:
                error.add_note(f"It holds the earlier moves. Once it can be written, go on: {self.resuming_command()}")
            else:
                error.add_note("Mend that, or name another file with --record.")
            raise

    def _agents(self) -> list[str]:
        return ["--agents", ",".join(self.names)]
