"""The routes. A browser learns of a change by long polling."""

import json
import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from interpreter.agents import AgentError
from interpreter.book import book_of
from interpreter.diagnostics import SpecError
from interpreter.engine import SettingError
from interpreter.engine.json_text import Json
from interpreter.knowledge.display.pictures import pictures_of
from interpreter.web import form
from interpreter.web.addresses import reachable
from interpreter.web.guard import Guard
from interpreter.web.lobby import Lobby, Room
from interpreter.web.refusal import Refusal
from interpreter.web.scenery import scenery

SeatRoute = Callable[[Request, Lobby, Room, int | None], Awaitable[Json | Response]]

LARGEST_REQUEST = 16_384  # bytes
_LONGEST_WAIT = 25  # seconds
_STATIC = Path(__file__).parent / "static"


def create_app(lobby: Lobby, host: str = "127.0.0.1", names: Iterable[str] = ()) -> Starlette:
    """The application for a server that listens on `host`, and may also be reached by `names`."""
    at_table = "/api/tables/{id}/{key}"
    routes = [
        Route("/", _page),
        Route("/table/{id}/{key}", _page),
        Mount("/static", _Static(directory=_STATIC)),
        Route("/api/games", _games),
        Route("/api/form", _form),
        Route("/api/tables", _start, methods=["POST"]),
        Route(at_table, _remove, methods=["DELETE"]),
        Route(at_table, _seated(_watch)),
        Route(f"{at_table}/game", _seated(_game)),
        Route(f"{at_table}/record", _seated(_record)),
        Route(f"{at_table}/book", _seated(_book)),
        Route(f"{at_table}/pictures/{{name}}", _seated(_picture)),
        Route(f"{at_table}/status", _seated(_status)),
        Route(f"{at_table}/rounds", _seated(_round)),
        Route(f"{at_table}/steps", _seated(_step)),
        *(Route(f"{at_table}/{name}", _seated(route), methods=["POST"]) for name, route in _POST_ROUTES.items()),
    ]
    app = Starlette(
        routes=routes,
        middleware=[Middleware(Guard, host, names)],
        exception_handlers=dict.fromkeys((Refusal, SpecError, SettingError, AgentError, OSError), _refuse),
        lifespan=lambda _: lobby.running(),
    )
    app.state.lobby, app.state.host = lobby, host
    return app


class _Static(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Some systems' tables of file types call a script plain text, which a browser then refuses to run.
        if str(args[0]).endswith(".js"):
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"
        return response


def _json(data: Json, status: int = 200) -> Response:
    return Response(json.dumps(data, separators=(",", ":")), status, media_type="application/json")


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, OSError):
        return _json({"error": f"Nothing was changed, since the disk failed: {error.strerror or error}."}, 507)
    return _json({"error": str(error)}, error.status if isinstance(error, Refusal) else 422)


async def _body(request: Request) -> Json:
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refusal(415, "A request's body is JSON.")
    data = b""
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > LARGEST_REQUEST:
                raise Refusal(413, f"A request may hold at most {LARGEST_REQUEST:,} bytes.")
        body = json.loads(data)
    except (ValueError, RecursionError, ClientDisconnect):
        body = None
    if not isinstance(body, dict):
        raise Refusal(400, "A request's body is a JSON object.")
    return body


def _number(request: Request, name: str, default: int) -> int:
    text = request.query_params.get(name, "")
    if text and not re.fullmatch(r"[0-9]{1,9}", text):
        raise Refusal(400, f"'{name}' is a whole number.")
    return int(text) if text else default


def _revision(body: Json) -> int:
    if type(revision := body.get("revision")) is not int:
        raise Refusal(400, "'revision' says which state of the table is meant.")
    return revision


async def _page(request: Request) -> Response:
    return FileResponse(_STATIC / "index.html")


async def _games(request: Request) -> Response:
    lobby: Lobby = request.app.state.lobby
    known = request.query_params.get("edition")
    await lobby.bell.wait_for(lambda: lobby.closing or lobby.library.edition != known, _LONGEST_WAIT)
    edition, entries = lobby.library.edition, list(lobby.library.entries.values())
    games = await run_in_threadpool(lambda: [form.summary(entry) for entry in entries])
    return _json({"edition": edition, "games": games, "preset": asdict(lobby.preset)})


async def _form(request: Request) -> Response:
    entry = request.app.state.lobby.entry(request.query_params.get("game"))
    if entry.spec is None:
        raise Refusal(422, "\n\n".join(entry.messages))
    return _json(await run_in_threadpool(form.describe, entry.spec, request.query_params.getlist("variant")))


async def _start(request: Request) -> Response:
    table = await request.app.state.lobby.start(await _body(request))
    players = [asdict(player) for player in table.setup.players]
    seating = {"players": players, "keys": asdict(table.keys), "lot": table.setup.lot}
    return _json({"id": table.id, "game": table.game.name, **seating}, 201)


async def _remove(request: Request) -> Response:
    await request.app.state.lobby.remove(request.path_params["id"], request.path_params["key"])
    return _json({})


def _seated(route: SeatRoute) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        lobby: Lobby = request.app.state.lobby
        async with lobby.visit(request.path_params["id"], request.path_params["key"]) as (room, seat):
            answer = await route(request, lobby, room, seat)
        return answer if isinstance(answer, Response) else _json(answer)

    return endpoint


async def _game(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    table = room.table
    return {
        "seat": seat,
        "players": [asdict(player) for player in table.setup.players],
        "lot": table.setup.lot,
        "spectator": table.keys.spectator,
        "address": reachable(request.app.state.host),
        "scenery": await run_in_threadpool(scenery, table.game),
    }


async def _watch(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    """The table as the seat has it. With `edition`, not before it or the rules differ from what the seat knows."""
    table, revision, since = room.table, _number(request, "revision", -1), _number(request, "since", 0)
    known = revision, request.query_params.get("edition"), bool(_number(request, "halted", 0))
    faded = range(_number(request, "faded_from", 0), _number(request, "faded_to", 0))

    def has_changed() -> bool:
        is_dead_link = "next" in request.query_params and table.next is None
        return room.closed or is_dead_link or known != (table.revision, lobby.library.edition, table.fault is not None)

    await room.bell.wait_for(has_changed, _LONGEST_WAIT)

    def shown() -> Json:
        is_learning = table.bot is not None and lobby.thinkers.must_learn(table.bot, table.game)
        return table.shown_to(seat, revision, since, faded) | {"rules": lobby.news(table), "is_learning": is_learning}

    return await lobby.read(room, shown)


async def _record(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Response:
    name = re.sub(r"[^a-z0-9]+", "-", f"{room.table.game.name.lower()[:60]}-{room.table.id}").strip("-")
    headers = {"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
    return Response(await lobby.read(room, room.table.record), headers=headers, media_type="application/jsonl")


async def _book(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    return await lobby.read(room, lambda: book_of(room.table.game).as_json())


async def _picture(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Response:
    try:
        media_type, content = await run_in_threadpool(pictures_of(room.table.game).read, request.path_params["name"])
    except (KeyError, SpecError):
        raise Refusal(404, "There is no such picture.") from None
    return Response(content, media_type=media_type)


async def _status(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    return await lobby.read(room, lambda: room.table.status(seat))


async def _round(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    number = _number(request, "number", 0)
    return await lobby.read(room, lambda: room.table.round_end(seat, number))


async def _why(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    body = await _body(request)
    asked = seat, _revision(body), body.get("action"), body.get("chosen", {})
    return {"reason": await lobby.read(room, lambda: room.table.objection(*asked))}


async def _step(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    decisions, open_handed = _number(request, "decisions", 0), bool(_number(request, "open", 0))
    return await lobby.read(room, lambda: room.table.step(seat, decisions, open_handed))


async def _move(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    body = await _body(request)
    return {"revision": await lobby.change(room, lambda: room.table.move(seat, _revision(body), body.get("move", "")))}


async def _undo(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    revision = _revision(await _body(request))
    return {"revision": await lobby.change(room, lambda: room.table.undo(seat, revision))}


async def _hint(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    return {"move": await lobby.hint(room, seat, _revision(await _body(request)))}


async def _again(request: Request, lobby: Lobby, room: Room, seat: int | None) -> Json:
    return {"id": await lobby.again(room, seat, (await _body(request)).get("keep_moves") is True)}


_POST_ROUTES: dict[str, SeatRoute] = {"move": _move, "undo": _undo, "hint": _hint, "again": _again, "why": _why}
