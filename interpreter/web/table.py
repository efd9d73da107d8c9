"""One game with its seats: who may do what, and what each is shown. Whatever changes it is saved first."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from interpreter.diagnostics import SpecError
from interpreter.engine import Configuration, IllegalAction, Machine, Rules, records
from interpreter.engine.json_text import Json
from interpreter.knowledge import ALL, undo_point
from interpreter.knowledge.display import explaining
from interpreter.knowledge.display.rounds import at_end_of_round
from interpreter.knowledge.display.showing import Showing
from interpreter.knowledge.journal import journal_of
from interpreter.spec import Spec
from interpreter.web.form import PACES, Player, Setup
from interpreter.web.keys import Keys
from interpreter.web.library import load, rules_digest
from interpreter.web.refusal import Refusal
from interpreter.web.storage import TableFile


class Table:
    def __init__(self, file: TableFile, game: Rules, setup: Setup, keys: Keys, seed: int, source: str) -> None:
        """A table at its first decision. `source` is the path of the spec's file. Raises SpecError."""
        self.id = file.path.stem
        self.file, self.game, self.setup, self.keys, self.seed, self.source = file, game, setup, keys, seed, source
        self.rules = rules_digest(game.spec)
        self.state = _sound(game.start(seed))
        self.moves: list[tuple[int | None, str]] = []  # each with its seat
        self.revision = 0  # the number of saved lines after the header
        self.undone_at = 0  # the revision of the latest undo
        self.fault: str | None = None  # why the game cannot go on
        self.news: tuple[object, Json] | None = None  # a cache key, and the result of `edits.news`
        self.successor: str | None = None  # the table at which the same people play next

    def save_new(self, moves: Sequence[str] = ()) -> None:
        """Make as many of these moves as the rules allow, and write the table's file."""
        with suppress(IllegalAction):
            for move in moves:
                if not self.is_finished:
                    self._apply(move)
        header = {
            "spec": self.game.spec.bundle(),
            "source": self.source,
            "variants": list(self.setup.settings.variants),
            "options": dict(self.setup.settings.options),
            "seed": self.seed,
            "seats": [asdict(player) for player in self.setup.players],
            "pace": self.setup.pace,
            "keys": asdict(self.keys),
            "memory_aid": self.setup.memory_aid,
            "lot": self.setup.lot,
        }
        self.file.create(header, ({"move": move} for _, move in self.moves))
        self.revision = len(self.moves)

    @staticmethod
    def open(folder: Path, id: str, key: str) -> Table:
        """A saved table, as it was left and by the rules with which it began, for someone who has one of its keys."""
        file = TableFile(folder, id)
        header, lines = file.read()
        try:
            keys = Keys(**header["keys"])
            keys.seat_of(key)
            players = tuple(Player(seat["name"], seat["agent"]) for seat in header["seats"])
            settings = Configuration(len(players), tuple(header["variants"]), header["options"])
            pace, lot = header["pace"] if header["pace"] in PACES else "brisk", header.get("lot")
            setup = Setup(settings, players, pace, bool(header.get("memory_aid")), None if lot is None else int(lot))
            game = load(Spec.from_bundle(header["spec"]), settings)
            table = Table(file, game, setup, keys, header["seed"], header["source"])
            moves: list[str] = []
            for table.revision, line in enumerate(lines, 1):
                if "undo" in line:
                    del moves[line["undo"] :]
                    table.undone_at = table.revision
                elif "next" in line:
                    table.successor = line["next"]
                else:
                    moves.append(line["move"])
            for move in moves:
                table._apply(move)
        except (ValueError, KeyError, TypeError, SpecError):
            raise file.damaged() from None
        return table

    @property
    def is_finished(self) -> bool:
        return self.state.over or self.fault is not None

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.setup.players) if player.agent is None]

    @property
    def bot(self) -> str | None:
        """The agent that is to decide now, if it is not a person."""
        return None if self.is_finished or self.state.actor is None else self.setup.players[self.state.actor].agent

    def check_turn(self, seat: int | None, revision: int) -> None:
        """Refuse all but the seat that decides now, looking at the table as it is now."""
        self._check_current(seat, revision)
        if self.is_finished or seat != self.state.actor:
            raise Refusal(403, "The game is over." if self.is_finished else "It is not your turn.")

    def move(self, seat: int | None, revision: int, move: str) -> None:
        self.check_turn(seat, revision)
        # The engine would say which condition fails, and a condition may read what this seat cannot see.
        if all(str(action) != move for action in self.state.legal_actions()):
            raise Refusal(400, "That is not one of your legal moves.")
        self._save({"move": move})
        self._apply(move)

    def undo(self, seat: int | None, revision: int) -> None:
        self._check_current(seat, revision)
        kept = self._undo_length(seat)
        if kept is None:
            raise Refusal(403, "There is no move that you can fairly take back.")
        self._save({"undo": kept})
        del self.moves[kept:]
        self.state, self.undone_at = self.after(kept), self.revision

    def lead_to(self, successor: Table) -> None:
        self._save({"next": successor.id})
        self.successor = successor.id

    def showing(self, seat: int | None) -> Showing:
        return Showing(self.state, seat, self.setup.memory_aid or self.is_finished)

    def shown_to(self, seat: int | None, revision: int = -1, since: int = 0, faded: range = range(0)) -> Json:
        """All that a seat is told, with the log from event `since` on if what it had at `revision` still holds.

        `faded` is the range that the client shows as faded. Earlier events whose fading has changed are `retold`.
        """
        since = since if self.undone_at <= revision <= self.revision else 0
        showing = self.showing(seat)
        earlier = [] if faded == showing.faded else showing.log()[:since]
        return {
            "revision": self.revision,
            "view": showing.view(),
            "extras": showing.extras(),
            "since": since,
            "log": showing.log(since),
            "faded": [showing.faded.start, showing.faded.stop],
            "retold": [event for event in earlier if (event["n"] in faded) != (event["n"] in showing.faded)],
            "moves": [] if self.is_finished else showing.moves(),
            "question": explaining.question(self.state, seat) if seat is not None and self._asks(seat) else None,
            "tie_break": explaining.tie_break(self.state),
            "can_undo": self._undo_length(seat) is not None,
            "decisions": self.state.decisions,
            "fault": self.fault,
            "next": self.next,
        }

    @property
    def next(self) -> str | None:
        """The table at which the same people play next, unless it has been removed."""
        return (
            self.successor
            if self.successor and TableFile(self.file.path.parent, self.successor).path.exists()
            else None
        )

    def status(self, seat: int | None) -> Json:
        return {"over": self.is_finished, "actor": self.state.actor, "seat": seat, "winners": list(self.state.winners)}

    def objection(self, seat: int | None, revision: int, action: object, chosen: object) -> str | None:
        """Which condition forbids an action with these choices, if that is no secret."""
        self.check_turn(seat, revision)
        if not (isinstance(action, str) and isinstance(chosen, dict)):
            raise Refusal(400, "'action' is a name, and 'chosen' gives the values of some of its choices.")
        return explaining.objection(self.state, action, chosen)

    def round_end(self, seat: int | None, number: int) -> Json:
        """The table as a finished round left it."""
        if not 1 <= number < self.state.round:
            raise Refusal(404, "That round is not over.")
        showing = Showing(at_end_of_round(self.state, number), seat, memory_aid=True)
        view: Json = showing.view() | {"over": False, "result": None}
        if self.showing(seat).forgets:
            view["memory"] |= {"pieces": {}, "holds": {}}
        return {"view": view, "extras": showing.extras()}

    def _asks(self, seat: int) -> bool:
        return not self.is_finished and seat == self.state.actor

    def step(self, seat: int | None, decisions: int, open_handed: bool) -> Json:
        """A finished game as it was after some decisions, for a seat or with everything in sight."""
        self._check_finished()
        if not 0 <= decisions <= self.state.decisions:
            raise Refusal(404, f"This game has steps 0 to {self.state.decisions}.")
        showing = Showing(self.after(decisions), ALL if open_handed else seat, memory_aid=True)
        return {"view": showing.view(), "extras": showing.extras(), "log": showing.log()}

    def record(self) -> str:
        """A finished game's record. It holds each chance outcome, so it needs no seed."""
        self._check_finished()
        played, unseeded = self.game.start(self.seed), self.game.start(chance="manual")
        with suppress(SpecError):
            for _, move in self.moves:
                played.apply(move)
        with suppress(SpecError):
            for entry in played.history:
                unseeded.step(entry)
        return records.write(unseeded, with_rules=True)

    def _check_current(self, seat: int | None, revision: int) -> None:
        if seat is None:
            raise Refusal(403, "A spectator can only watch.")
        if revision != self.revision:
            raise Refusal(409, "The table has moved on since you clicked.")

    def _check_finished(self) -> None:
        if not self.is_finished:
            raise Refusal(403, "This would show what is hidden, so it has to wait until the game is over.")

    def _save(self, line: Json) -> None:
        self.file.append(line)
        self.revision += 1

    def _apply(self, move: str) -> None:
        actor = self.state.actor
        try:
            self.state.apply(move)
            _sound(self.state)
        except SpecError as error:
            self.fault, self.state = str(error), self.after(len(self.moves))
        self.moves.append((actor, move))

    def after(self, decisions: int) -> Machine:
        state = self.game.start(self.seed)
        for _, move in self.moves[:decisions]:
            state.apply(move)
        return state

    def _undo_length(self, seat: int | None) -> int | None:
        """How many moves stay if the seat takes back its last. A bot's replies go with it, but never a person's."""
        humans = self.humans
        last = next((at for at in reversed(range(len(self.moves))) if self.moves[at][0] in humans), None)
        if seat is None or self.is_finished or last is None or self.moves[last][0] != seat:
            return None
        return None if undo_point(self.state, seat) is None else last


def _sound(state: Machine) -> Machine:
    """Raise any fault in the narration's expressions, which only the journal's traced machine evaluates."""
    journal_of(state).machine.legal_actions()
    return state
