"""The checks on every request, and the headers on every answer."""

import ipaddress
import socket
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # the address of a page is the key to a seat
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, host: str, names: Iterable[str]) -> None:
        """`host` is the address listened on, and `names` are other host names by which the server may be reached."""
        self.app = app
        self.is_open = not is_loopback(host)
        self.given = {name.lower() for name in names}
        self.names = {"localhost", host.lower(), *self.given}
        if self.is_open:
            machine = socket.gethostname().lower()
            self.names |= {machine, f"{machine}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["Cache-Control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        objection = self._objection(Headers(scope=scope))
        answer = self.app if objection is None else JSONResponse({"error": objection}, 403)
        await answer(scope, receive, send_with_headers)

    def _objection(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name = _host_name(f"//{host}")
        # Another site can point a name of its own at this machine, but cannot pose as a bare address.
        if not (name in self.names or is_loopback(name) or (self.is_open and _address(name))):
            return "This server does not answer to that name. To allow it, start it with --allow-host NAME."
        is_own = origin is None or origin in (f"http://{host}", f"https://{host}") or _host_name(origin) in self.given
        if not is_own or (
            headers.get("sec-fetch-site") == "cross-site" and headers.get("sec-fetch-mode") != "navigate"
        ):
            return "Requests from other sites are refused."
        return None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" or (address is not None and address.is_loopback)


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None
