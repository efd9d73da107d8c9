"""The uvicorn server, its socket, and the default folder for saved tables."""

import socket
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import platformdirs
import uvicorn

from interpreter.web.app import create_app
from interpreter.web.lobby import Lobby


def default_folder() -> Path:
    """Where tables are saved: in the user's data folder."""
    return platformdirs.user_data_path("rules-run", appauthor=False) / "tables"


def listen(host: str, port: int) -> socket.socket:
    """A listening socket; port 0 is any that is free. Raises OSError."""
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


class Server(uvicorn.Server):
    """Run it with `run([listening socket])`. It calls `ready` once it answers."""

    def __init__(self, lobby: Lobby, host: str, names: Iterable[str], ready: Callable[[], object]) -> None:
        app = create_app(lobby, host, names)
        # There is no access log, since an address holds the key to a seat.
        # A logging configuration of uvicorn's would close every handler that the process already has.
        logging: dict[str, Any] = {"log_config": None, "log_level": "warning", "access_log": False}
        super().__init__(uvicorn.Config(app, timeout_graceful_shutdown=3, **logging))
        self.lobby, self.ready = lobby, ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        if self.started:
            self.ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.lobby.dismiss()
        await super().shutdown(sockets)
