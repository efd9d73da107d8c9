"""The live tables: one change at a time for each, its bots at play, and waking whoever watches it."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool

from interpreter.agents.deciding import AgentError
from interpreter.agents.hints import hinter
from interpreter.diagnostics import SpecError
from interpreter.engine import Configuration, Rules
from interpreter.engine.json_text import Json
from interpreter.web import edits, form
from interpreter.web.bots import Thinkers
from interpreter.web.keys import Keys, keys_match, rekeyed, reseated
from interpreter.web.library import Entry, Library
from interpreter.web.refusal import Refusal, no_such_table
from interpreter.web.storage import Overtaken, TableFile, count_tables
from interpreter.web.table import Table

T = TypeVar("T")

MOST_SAVED, MOST_LIVE = 2_000, 200
_LOOK_AT_FILES, _TRY_DISK_AGAIN = 0.25, 2.0  # in seconds

_log = logging.getLogger(__name__)


class Bell:
    """Wakes all who are waiting when it rings."""

    def __init__(self) -> None:
        self._event = asyncio.Event()

    def ring(self) -> None:
        self._event.set()
        self._event = asyncio.Event()

    async def wait_for(self, condition: Callable[[], bool], seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not condition():
                    await self._event.wait()


@dataclass(eq=False)
class Room:
    """A table that is in memory."""

    table: Table
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    bell: Bell = field(default_factory=Bell)
    bots: asyncio.Task[None] | None = None
    hinting: asyncio.Lock = field(default_factory=asyncio.Lock)
    restarting: asyncio.Lock = field(default_factory=asyncio.Lock)  # until the next table is on record
    visitors: int = 0
    closed: bool = False

    @property
    def is_idle(self) -> bool:
        return not self.visitors and (self.bots is None or self.bots.done())


class Lobby:
    def __init__(
        self,
        library: Library,
        folder: Path,
        preset: Configuration | None = None,
        seeds: Callable[[], int] = lambda: secrets.randbits(63),
    ) -> None:
        """`folder` holds the saved tables, and `preset` is how the new-game form starts out."""
        self.library, self.folder, self.preset, self.seeds = library, folder, preset or Configuration(), seeds
        self.rooms: dict[str, Room] = {}  # the longest unused first
        self.bell = Bell()  # for the library
        self.thinkers = Thinkers()
        self.closing = False
        self._admitting = asyncio.Lock()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await run_in_threadpool(self.library.refresh)
        watcher = asyncio.create_task(self._watch_files())
        try:
            yield
        finally:
            watcher.cancel()
            self.dismiss()
            self.thinkers.close()

    def dismiss(self) -> None:
        """Stop the bots, and let every waiting request go."""
        self.closing = True
        self.bell.ring()
        for room in list(self.rooms.values()):
            self._close(room)

    def entry(self, id: object) -> Entry:
        if not isinstance(id, str) or id not in self.library.entries:
            raise Refusal(404, "This server does not offer that game.")
        return self.library.entries[id]

    async def start(self, body: Mapping[str, Any]) -> Table:
        """A new table, from a filled form."""
        entry = self.entry(body.get("game"))
        if entry.spec is None:
            raise Refusal(422, "\n\n".join(entry.messages))
        game, setup = await run_in_threadpool(form.read, entry.spec, body)
        seed = self.seeds()
        return await self._lay(game, *reseated(setup, Keys.fresh(setup), seed), seed, entry.path)

    async def again(self, room: Room, seat: int | None, keep_moves: bool) -> str:
        """The table at which the same people play next, with the same keys and by the rules as they now are."""
        async with room.restarting:
            return await self._again(room, seat, keep_moves)

    async def _again(self, room: Room, seat: int | None, keep_moves: bool) -> str:
        async with room.lock:
            old = room.table
            if successor := old.next:
                return successor
            if seat is None and old.humans:
                raise Refusal(403, "A spectator can only watch.")
            if keep_moves and not (await run_in_threadpool(self.news, old))["can_keep_moves"]:
                raise Refusal(403, "The moves can be kept only under new rules, and by someone who plays alone.")
            entry = self.library.at(old.source)
            if entry and entry.spec is None:
                raise Refusal(422, "\n\n".join(entry.messages))
            spec = entry.spec if entry and entry.spec else old.game.spec
            game, setup, _ = await run_in_threadpool(form.carry_over, spec, old.setup)
            keys = rekeyed(old.setup, old.keys, setup)
            seed, moves = (old.seed, [move for _, move in old.moves]) if keep_moves else (self.seeds(), [])
            setup, keys = (setup, keys) if keep_moves else reseated(setup, keys, seed)
            table = await self._lay(game, setup, keys, seed, old.source, moves)
        await self.change(room, lambda: old.lead_to(table))
        return table.id

    async def remove(self, id: str, key: str) -> None:
        file = TableFile(self.folder, id)
        header, _ = await run_in_threadpool(file.read)
        if not keys_match(key, header["keys"]["host"]):
            raise no_such_table()
        async with self._admitting:
            if room := self.rooms.get(id):
                self._close(room)
            file.path.unlink(missing_ok=True)
            for before in self.rooms.values():
                if before.table.successor == id:
                    before.bell.ring()

    @asynccontextmanager
    async def visit(self, id: str, key: str) -> AsyncIterator[tuple[Room, int | None]]:
        """The table behind a link, read from its file if need be, and the link's seat (None: a spectator)."""
        if id not in self.rooms:
            async with self._admitting:
                if id not in self.rooms:
                    table = await run_in_threadpool(Table.open, self.folder, id, key)
                    self._make_room()
                    self._admit(table)
        room = self.rooms[id]
        seat = room.table.keys.seat_of(key)
        self.rooms[id] = self.rooms.pop(id)
        room.visitors += 1
        try:
            yield room, seat
        finally:
            room.visitors -= 1

    async def read(self, room: Room, look: Callable[[], T]) -> T:
        async with room.lock:
            return await run_in_threadpool(look)

    async def change(self, room: Room, change: Callable[[], None]) -> int:
        """Change a table, which saves it, and tell those who watch. Gives its new revision."""
        async with room.lock:
            try:
                await run_in_threadpool(change)
            except (Overtaken, FileNotFoundError):
                self._close(room)
                raise Overtaken from None
            room.bell.ring()
            self._wake_bots(room)
            return room.table.revision

    async def hint(self, room: Room, seat: int | None, revision: int) -> str:
        """What a bot would do in the seat's place, from what the seat knows and with no chance of the game's own."""
        async with room.hinting:
            async with room.lock:
                table = room.table
                table.check_turn(seat, revision)
                showing = table.showing(seat)
                seated = [player.agent for player in table.setup.players]
                agent, state = await run_in_threadpool(lambda: (hinter(showing, seated), showing.state.copy()))
            return await self.thinkers.choose(agent, state, (), 0)

    def news(self, table: Table) -> Json:
        """How the spec's file now stands to the rules of a table."""
        key = self.library.edition, table.revision
        if table.news is None or table.news[0] != key:
            table.news = key, edits.news(table, self.library.at(table.source)) | {"edition": key[0]}
        return table.news[1]

    async def _lay(
        self, game: Rules, setup: form.Setup, keys: Keys, seed: int, source: str, moves: Sequence[str] = ()
    ) -> Table:
        file = TableFile(self.folder, secrets.token_hex(6))
        table = await run_in_threadpool(Table, file, game, setup, keys, seed, source)
        async with self._admitting:
            if await run_in_threadpool(count_tables, self.folder) >= MOST_SAVED:
                raise Refusal(429, f"This server keeps at most {MOST_SAVED:,} tables. Remove some, and try again.")
            self._make_room()
            await run_in_threadpool(table.save_new, moves)
            self._admit(table)
        return table

    def _make_room(self) -> None:
        if len(self.rooms) >= MOST_LIVE:
            idle = next((room for room in self.rooms.values() if room.is_idle), None)
            if idle is None:
                raise Refusal(429, f"This server plays at most {MOST_LIVE} tables at once. Try again later.")
            self._close(idle)

    def _admit(self, table: Table) -> None:
        self.rooms[table.id] = Room(table)
        self._wake_bots(self.rooms[table.id])

    def _close(self, room: Room) -> None:
        room.closed = True
        room.bell.ring()
        if self.rooms.get(room.table.id) is room:
            del self.rooms[room.table.id]
        if room.bots:
            room.bots.cancel()

    def _wake_bots(self, room: Room) -> None:
        if room.table.bot and not (room.closed or self.closing) and (room.bots is None or room.bots.done()):
            room.bots = asyncio.create_task(self._play_bots(room))

    async def _play_bots(self, room: Room) -> None:
        table = room.table
        while True:
            async with room.lock:
                agent, revision, state = table.bot, table.revision, table.state.copy()
                if agent is None:
                    return
            due = time.monotonic() + form.PACES[table.setup.pace]
            try:
                move = await self.thinkers.choose(agent, state, table.humans, table.seed)
            except Exception as error:
                if not isinstance(error, AgentError | SpecError):
                    _log.exception("a bot failed at table %s", table.id)
                table.fault = str(error) if isinstance(error, SpecError) else f"A bot failed: {error}"
                room.bell.ring()
                return
            await asyncio.sleep(due - time.monotonic())
            try:
                await self.change(room, partial(table.move, state.actor, revision, move))
            except Refusal:
                continue  # a move was taken back while the bot thought
            except OSError as error:
                _log.warning("table %s cannot be saved: %s", table.id, error)
                await asyncio.sleep(_TRY_DISK_AGAIN)

    async def _watch_files(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_AT_FILES)
            try:
                changed = await run_in_threadpool(self.library.refresh)
            except Exception:
                _log.exception("the specs cannot be read")
                await asyncio.sleep(_TRY_DISK_AGAIN)
                continue
            if changed:
                for bell in (self.bell, *(room.bell for room in self.rooms.values())):
                    bell.ring()
