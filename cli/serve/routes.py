"""The routes. Each is under a seat's token, and docs/serve.md describes them all."""

import asyncio
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from sandlog.cli.serve import guard
from sandlog.cli.serve.guard import Rebuff, RequestGuard
from sandlog.cli.serve.links import invitations
from sandlog.cli.serve.live import Live
from sandlog.cli.serve.page import table_page
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.seats.permission import Forbidden, check_referee
from sandlog.commands.seats.table import Table
from sandlog.events.errors import InputError, SandlogError, StorageError
from sandlog.events.storage.seats import Seat

T = TypeVar("T")
B = TypeVar("B", bound=msgspec.Struct)
Key = Annotated[str, msgspec.Meta(min_length=1, max_length=100)]
Work = Callable[[Table, Seat], object]

MOST_STREAMS = 100
_BODY_SECONDS = 10
_STATUS = {Forbidden: 403, Refusal: 409, StorageError: 503}


class _Do(msgspec.Struct, forbid_unknown_fields=True):
    line: str
    key: Key | None = None


class _Answer(msgspec.Struct, forbid_unknown_fields=True):
    question: str
    answer: str | int = ""
    key: Key | None = None


class _Typed(msgspec.Struct, forbid_unknown_fields=True):
    typed: str


class _Withdraw(msgspec.Struct, forbid_unknown_fields=True):
    seat: str


def application(live: Live, host: str, address: str) -> ASGIApp:
    """`host` is the name that the server was given, and `address` what its links begin with."""
    page = table_page()

    async def reply(request: Request, work: Work) -> Response:
        return _json(await live.call(_seated(request, work)))

    async def read(request: Request, work: Work) -> Response:
        return _json(await live.readers.call(request.path_params["token"], _seated(request, work)))

    async def invite(request: Request, first: Work) -> Response:
        """The seats are those that the guard knows, but a crowd's codes are slow to draw."""

        def present(table: Table, seat: Seat) -> list[Seat]:
            first(table, seat)
            return table.present()

        seats = await live.call(_seated(request, present))
        token = request.path_params["token"]
        return _json(await live.readers.call(token, lambda _: invitations(address, seats)))

    async def front(_: Request) -> Response:
        return HTMLResponse(page.html)

    async def scene(request: Request) -> Response:
        return await read(request, Table.scene)

    async def events(request: Request) -> Response:
        token = request.path_params["token"]
        if sum(listener.token == token for listener in live.listeners) >= MOST_STREAMS:
            raise Rebuff(429, f"This link has {MOST_STREAMS} pages open.", "Close one of them.")
        return StreamingResponse(live.stream(token), media_type="text/event-stream")

    async def log(request: Request) -> Response:
        before = _number(request.query_params.get("before", "999999"))
        return await read(request, lambda table, seat: table.log(seat, before))

    async def why(request: Request) -> Response:
        subject = request.path_params["subject"]
        return await read(request, lambda table, seat: table.why(seat, subject))

    async def do(request: Request) -> Response:
        sent = await _body(request, _Do)
        return await reply(request, lambda table, seat: table.do(seat, sent.line, sent.key))

    async def answer(request: Request) -> Response:
        sent = await _body(request, _Answer)
        return await reply(
            request, lambda t, seat: t.answer(seat, sent.question, str(sent.answer), sent.key)
        )

    async def complete(request: Request) -> Response:
        # A half-typed line may hold a pick, so it goes in a body and never in an address.
        sent = await _body(request, _Typed)
        return await read(
            request, lambda t, seat: [s._asdict() for s in t.complete(seat, sent.typed)]
        )

    async def seats(request: Request) -> Response:
        return await invite(request, lambda _, seat: check_referee(seat, "see the links"))

    async def withdraw(request: Request) -> Response:
        sent = await _body(request, _Withdraw)
        return await invite(request, lambda table, seat: table.withdraw(seat, sent.seat))

    app = Starlette(
        routes=[
            Route("/{token}/", front),
            Route("/{token}/api/scene", scene),
            Route("/{token}/api/events", events),
            Route("/{token}/api/log", log),
            Route("/{token}/api/why/{subject:path}", why),
            Route("/{token}/api/do", do, methods=["POST"]),
            Route("/{token}/api/answer", answer, methods=["POST"]),
            Route("/{token}/api/complete", complete, methods=["POST"]),
            Route("/{token}/api/seats", seats),
            Route("/{token}/api/withdraw", withdraw, methods=["POST"]),
        ],
        exception_handlers=dict.fromkeys(
            (Rebuff, SandlogError, HTTPException, Exception), _failure
        ),
    )
    return RequestGuard(app, host, lambda token: live.table.seat(token) is not None, page.policy)


def _seated(request: Request, work: Callable[[Table, Seat], T]) -> Callable[[Table], T]:
    def seated(table: Table) -> T:
        if not (seat := table.seat(request.path_params["token"])):
            raise guard.no_such_link()
        return work(table, seat)

    return seated


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")


async def _body(request: Request, kind: type[B]) -> B:
    body = b""
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            async for chunk in request.stream():
                if len(body := body + chunk) > guard.MOST_BYTES:
                    raise guard.too_large()
        return msgspec.json.decode(body, type=kind)
    except (TimeoutError, ClientDisconnect):
        raise Rebuff(408, "The request never came in whole.", "Send it again.") from None
    except (ValueError, RecursionError) as error:
        keys = ", ".join(kind.__struct_fields__)
        raise InputError(f"The body cannot be read: {error}.", f"Send JSON with: {keys}.") from None


def _number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 10):
        raise InputError("`before` is not an entry's number.", "Ask like this: api/log?before=40")
    return int(text)


async def _failure(_: Request, error: Exception) -> Response:
    if isinstance(error, Rebuff):
        return error.response()
    if isinstance(error, HTTPException):
        return Rebuff(
            error.status_code, f"{error.detail}.", "docs/serve.md lists the routes."
        ).response()
    if not isinstance(error, SandlogError):
        return Rebuff(500, "Something unforeseen went wrong.", "Tell the referee.").response()
    said: dict[str, Any] = {"error": error.message, "hint": error.hint}
    if isinstance(error, Refusal):
        said["rules"] = error.rules
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return _json(said, status)
