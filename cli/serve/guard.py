"""What is refused before it reaches the fight, and the headers that every response carries."""

import socket
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from html import escape
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MOST_BYTES = 64 * 1024
BURST, PER_SECOND = 200, 50
_MOST_CLIENTS = 4096
_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    "<title>sandlog</title><h1>{}</h1><p>{}</p>"
)


class Rebuff(Exception):
    def __init__(self, status: int, message: str, hint: str) -> None:
        self.status, self.message, self.hint = status, message, hint

    def response(self, *, for_a_browser: bool = False) -> Response:
        headers = {401: {"WWW-Authenticate": "Link"}, 429: {"Retry-After": "1"}}.get(self.status)
        if for_a_browser:
            page = _PAGE.format(escape(self.message), escape(self.hint))
            return HTMLResponse(page, self.status, headers)
        return JSONResponse({"error": self.message, "hint": self.hint}, self.status, headers)


def no_such_link() -> Rebuff:
    return Rebuff(401, "This link opens no fight.", "Ask the referee for your link, or a new one.")


def too_large() -> Rebuff:
    return Rebuff(413, "The request is larger than 64 KiB.", "Send one line at a time.")


class Buckets:
    """Each client may send `BURST` requests at once, and `PER_SECOND` after that."""

    def __init__(self) -> None:
        self._left: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def take(self, client: object) -> bool:
        now = time.monotonic()
        left, then = self._left.pop(client, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._left[client] = (left - 1 if left >= 1 else left), now
        if len(self._left) > _MOST_CLIENTS:
            self._left.popitem(last=False)
        return left >= 1


class RequestGuard:
    def __init__(
        self, app: ASGIApp, host: str, is_token: Callable[[str], bool], policy: str
    ) -> None:
        self._app = app
        self._is_token = is_token
        machine = socket.gethostname().lower()
        self._names = {
            "localhost",
            host.lower(),
            machine,
            f"{machine.removesuffix('.local')}.local",
        }
        self._buckets = Buckets()
        self._headers: Mapping[str, str] = {
            "Content-Security-Policy": policy,
            "Cache-Control": "no-store",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        app = self._app
        if rebuff := self._objection(scope):
            app = rebuff.response(
                for_a_browser="text/html" in Headers(scope=scope).get("accept", "")
            )
        await app(scope, receive, send_with_headers)

    def _objection(self, scope: Scope) -> Rebuff | None:
        headers, token = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        known, host = self._is_token(token), headers.get("host", "")
        # Wrong guesses share one bucket, so they cannot use up a real seat's.
        if not self._buckets.take(((scope.get("client") or [""])[0], known and token)):
            return Rebuff(429, "That is too many requests.", "Wait a second, and try again.")
        # Another site's name could be pointed at this address, to read the pages as its own.
        # A socket that takes both kinds of address gives an IPv4 one in IPv6's form.
        if _name_in(host) not in {*self._names, scope["server"][0].removeprefix("::ffff:")}:
            return Rebuff(403, "This server does not go by that name.", "Use the link as printed.")
        if headers.get("origin", own := f"http://{host}") != own:
            return Rebuff(403, "Pages of other sites may not use this one.", "Open your own link.")
        if not token:  # The referee's page has this address while it shows the players' codes.
            hint = "Open your whole link. If you have just reloaded its page, go back."
            return Rebuff(401, "This address has no link in it.", hint)
        if not known:
            return no_such_link()
        length = headers.get("content-length", "")
        return too_large() if length.isdecimal() and int(length) > MOST_BYTES else None


def _name_in(host: str) -> str | None:
    try:
        return None if "@" in host or "/" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None
