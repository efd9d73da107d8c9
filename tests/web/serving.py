"""Servers for the tests, and a way to sit at their tables."""

import itertools
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx

from interpreter.web.library import Library
from interpreter.web.lobby import Lobby
from interpreter.web.server import Server, listen

SPECS = Path(__file__).parent / "specs"
FIRST_SEED = 7_000_000_001
# The server closes a connection that has been idle for 5 s, and by default httpx would reuse one for just as long.
LIMITS = httpx.Limits(keepalive_expiry=2)


@contextmanager
def client_for(source, folder, host="127.0.0.1", names=(), port=0):
    """A client of a server on a free port. Whatever it is told of its `host`, it listens on the loopback address."""
    lobby = Lobby(Library(source and str(source)), Path(folder), seeds=itertools.count(FIRST_SEED).__next__)
    ready = threading.Event()
    with listen("127.0.0.1", port) as socket:
        server = Server(lobby, host, names, ready.set)
        thread = threading.Thread(target=server.run, args=([socket],))
        thread.start()
        address = f"http://127.0.0.1:{socket.getsockname()[1]}"
        try:
            assert ready.wait(120)
            with httpx.Client(base_url=address, trust_env=False, timeout=120, limits=LIMITS) as client:
                client.lobby = lobby
                yield client
        finally:
            server.should_exit = True
            thread.join()


@dataclass
class Link:
    client: httpx.Client
    id: str
    key: str

    @property
    def address(self):
        return f"/api/tables/{self.id}/{self.key}"

    def get(self, path="", **query):
        return self.client.get(self.address + path, params=query)

    def look(self):
        answer = self.get()
        assert answer.status_code == 200, answer.text
        return answer.json()

    def wait(self, condition):
        """The table, once the condition holds of it."""
        table = self.look()
        for _ in range(2_000):
            if condition(table):
                return table
            known = {"revision": table["revision"], "edition": table["rules"]["edition"]}
            before, table = table, self.get(**known, halted=int(bool(table["fault"]))).json()
            assert table != before, "the server had no news"
        raise AssertionError("the condition never held")

    def post(self, deed, **body):
        if "revision" not in body:
            body["revision"] = self.look()["revision"]
        return self.client.post(f"{self.address}/{deed}", json=body)

    def play(self, *moves):
        for move in moves:
            answer = self.post("move", move=move)
            assert answer.status_code == 200, answer.text


@dataclass
class Seats:
    seats: list
    spectator: Link
    host: Link

    def __getitem__(self, seat):
        return self.seats[seat]


def ask_for_table(client, game, agents, **more):
    seats = [{"name": "", "agent": agent} for agent in agents]
    return client.post("/api/tables", json={"game": game, "seats": seats, "pace": "instant", **more})


def sit(client, game, agents=(None, None), **more):
    answer = ask_for_table(client, game, agents, **more)
    assert answer.status_code == 201, answer.text
    id, keys = answer.json()["id"], answer.json()["keys"]
    seats = [key and Link(client, id, key) for key in keys["seats"]]
    return Seats(seats, Link(client, id, keys["spectator"]), Link(client, id, keys["host"]))
