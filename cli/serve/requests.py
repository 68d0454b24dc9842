"""Checking and parsing HTTP requests, and turning errors into responses."""

import asyncio
import socket
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from html import escape
from typing import Any, TypeVar
from urllib.parse import urlsplit

import msgspec
from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sandlog.commands.rules.rule import Refusal, spoken
from sandlog.commands.seats.permission import Forbidden
from sandlog.commands.seats.remedies import RefusalWithRemedies, advice_in
from sandlog.commands.seats.writes import NeedsConfirmation, StaleRequest
from sandlog.events import limits
from sandlog.events.errors import CheckFailed, InputError, SandlogError, StorageError
from sandlog.projections.text.results import as_json

B = TypeVar("B", bound=msgspec.Struct)

MOST_BYTES = 64 * 1024
BURST, PER_SECOND = 200, 50
_MOST_CLIENTS = 4096
_BODY_SECONDS = 10
_STATUS = {
    Forbidden: 403,
    Refusal: 409,
    StaleRequest: 409,
    NeedsConfirmation: 409,
    StorageError: 503,
}
_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    "<title>sandlog</title><h1>{}</h1><p>{}</p>"
)


class HttpError(Exception):
    def __init__(self, status: int, message: str, hint: str) -> None:
        self.status, self.message, self.hint = status, message, hint

    def response(self, *, as_html: bool = False) -> Response:
        headers = {401: {"WWW-Authenticate": "Link"}, 429: {"Retry-After": "1"}}.get(self.status)
        if as_html:
            page = _PAGE.format(escape(self.message), escape(self.hint))
            return HTMLResponse(page, self.status, headers)
        return JSONResponse({"error": self.message, "hint": self.hint}, self.status, headers)


def no_such_link() -> HttpError:
    hint = "Ask the referee for your link, or a new one."
    return HttpError(401, "This link opens no fight.", hint)


def _size_error(path: str, size: int) -> HttpError | None:
    if path.endswith("/api/bestiary"):  # Base64 takes four bytes for three.
        limit = limits.SPREADSHEET
        error = HttpError(413, f"That is past the limit of {limit.name}.", "Make it smaller.")
        return error if size > MOST_BYTES + limit.most * 4 // 3 else None
    error = HttpError(413, "The request is larger than 64 KiB.", "Send one line at a time.")
    return error if size > MOST_BYTES else None


class RateLimiter:
    """A token bucket for each client: `BURST` requests at once, and `PER_SECOND` after that."""

    def __init__(self) -> None:
        self._left: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def allow(self, client: object) -> bool:
        now = time.monotonic()
        left, then = self._left.pop(client, (BURST, now))
        left = min(BURST, left + (now - then) * PER_SECOND)
        self._left[client] = (left - 1 if left >= 1 else left), now
        if len(self._left) > _MOST_CLIENTS:
            self._left.popitem(last=False)
        return left >= 1


class RequestGuard:
    """Middleware that checks the rate, host, origin, token and size, and adds security headers."""

    def __init__(
        self, app: ASGIApp, host: str, is_token: Callable[[str], bool], policy: str
    ) -> None:
        self._app = app
        self._is_token = is_token
        machine = socket.gethostname().lower()
        mdns_name = f"{machine.removesuffix('.local')}.local"
        self._names = {"localhost", host.lower(), machine, mdns_name}
        self._limiter = RateLimiter()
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
        if error := self._error_for(scope):
            accepted = Headers(scope=scope).get("accept", "")
            app = error.response(as_html="text/html" in accepted)
        await app(scope, receive, send_with_headers)

    def _error_for(self, scope: Scope) -> HttpError | None:
        headers, token = Headers(scope=scope), scope["path"].removeprefix("/").partition("/")[0]
        known, host = self._is_token(token), headers.get("host", "")
        # Invalid tokens share one bucket, so guessing cannot exhaust a real seat's.
        if not self._limiter.allow(((scope.get("client") or [""])[0], known and token)):
            return HttpError(429, "That is too many requests.", "Wait a second, and try again.")
        # Check the Host header, against DNS rebinding.
        # A dual-stack socket reports an IPv4 address in IPv4-mapped form.
        if _name_in(host) not in {*self._names, scope["server"][0].removeprefix("::ffff:")}:
            hint = "Use the link as printed."
            return HttpError(403, "This server does not go by that name.", hint)
        if headers.get("origin", own := f"http://{host}") != own:
            hint = "Open your own link."
            return HttpError(403, "Pages of other sites may not use this one.", hint)
        if not token:  # The referee's page has this address while it shows the players' codes.
            hint = "Open your whole link. If you have just reloaded its page, go back."
            return HttpError(401, "This address has no link in it.", hint)
        if not known:
            return no_such_link()
        length = headers.get("content-length", "")
        return _size_error(scope["path"], int(length)) if length.isdecimal() else None


def _name_in(host: str) -> str | None:
    try:
        return None if "@" in host or "/" in host else urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def json_reply(data: object, status: int = 200) -> Response:
    return Response(as_json(data), status, media_type="application/json")


async def body_of(request: Request, kind: type[B]) -> B:
    body = bytearray()
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if error := _size_error(request.scope["path"], len(body)):
                    raise error
        return msgspec.json.decode(body, type=kind)
    except (TimeoutError, ClientDisconnect):
        raise HttpError(408, "The request never came in whole.", "Send it again.") from None
    except (ValueError, RecursionError) as fault:
        keys = ", ".join(kind.__struct_encode_fields__)
        raise InputError(f"The body cannot be read: {fault}.", f"Send JSON with: {keys}.") from None


def query_of(request: Request, kind: type[B]) -> B:
    given = {**request.query_params, **request.path_params}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        keys = ", ".join(kind.__struct_encode_fields__)
        raise InputError(f"The query cannot be read: {error}.", f"It takes: {keys}.") from None


async def error_response(_: Request, error: Exception) -> Response:
    if isinstance(error, HttpError):
        return error.response()
    if isinstance(error, HTTPException):
        hint = "docs/routes.md lists the routes."
        return HttpError(error.status_code, f"{error.detail}.", hint).response()
    if not isinstance(error, SandlogError):
        return HttpError(500, "Something unforeseen went wrong.", "Tell the referee.").response()
    body: dict[str, Any] = {"error": error.message, "hint": error.hint}
    body["advice"] = advice_in(error.parts if isinstance(error, Refusal) else [error.hint])
    if error.place:
        body["place"] = error.place
    if isinstance(error, Refusal):
        reasons = [{"text": spoken(b.message), "rule": b.rule.text} for b in error.breaches]
        body |= {"rules": error.rules, "reasons": reasons}
    if isinstance(error, RefusalWithRemedies):
        body |= {"advice": error.advice, "remedies": error.remedies}
    if isinstance(error, NeedsConfirmation):
        body["confirm"] = "end"
    if isinstance(error, CheckFailed):
        body["forged"] = True
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return json_reply(body, status)
