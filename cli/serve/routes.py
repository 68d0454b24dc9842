"""The routes, and the page that uses them. Each is under a seat's token; see docs/routes.md."""

import asyncio
from collections.abc import Awaitable, Callable
from threading import Event
from typing import Any, Literal, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp

from sandlog.cli.web.assets import digest, joined, linked
from sandlog.commands.seats import fight_list, queries
from sandlog.commands.seats.permission import check_referee
from sandlog.commands.seats.table import Table
from sandlog.events.errors import SandlogError
from sandlog.events.storage.seats import Seat
from . import handlers, requests, schemas
from .links import invitations
from .live import LiveUpdates, Subscription
from .requests import HttpError, RequestGuard, body_of, json_reply, query_of

T = TypeVar("T")
B = TypeVar("B", bound=msgspec.Struct)
Handler = Callable[[Table, Seat, B], T]
Workload = Literal["write", "read", "slow"]
"""Where a request runs. Slow ones have their own lane, so as not to block the seat's scenes."""

MOST_STREAMS = 100
_ERRORS = (HttpError, SandlogError, HTTPException, Exception)
_LIBRARIES = ("vendor/preact.js", "vendor/hooks.js", "vendor/htm.js")
_STYLES = ("table.css", "log.css", "controls.css", "dialogs.css")


def application(live: LiveUpdates, host: str, address: str) -> ASGIApp:
    """Build the ASGI app. `host` is the `--host` option, and `address` the links' base URL."""
    page, policy = _page_and_policy()

    async def run(request: Request, workload: Workload, work: Callable[[Table, Seat], T]) -> T:
        token, at = request.path_params["token"], query_of(request, schemas.AtQuery).at

        def as_seat(table: Table) -> T:
            if not (seat := table.seat(token)):
                raise requests.no_such_link()
            if at is not None:
                check_referee(seat, "look at another fight")
            return work(table.at(at), seat)

        if workload == "write":
            return await live.call(as_seat)
        return await live.readers.call(token if workload == "read" else f"{token} slow", as_seat)

    def route(path: str, kind: type[B], reply: Callable[[Request, B], Awaitable[Any]]) -> Route:
        """A route that takes a body is a POST."""
        posted = issubclass(kind, schemas.Body)

        async def endpoint(request: Request) -> Response:
            params = await body_of(request, kind) if posted else query_of(request, kind)
            result = await reply(request, params)
            return result if isinstance(result, Response) else json_reply(result)

        return Route(f"/{{token}}/{path}", endpoint, methods=["POST" if posted else "GET"])

    def api(path: str, workload: Workload, kind: type[B], work: Handler[B, Any]) -> Route:
        return route(
            f"api/{path}",
            kind,
            lambda request, params: run(request, workload, lambda t, seat: work(t, seat, params)),
        )

    def links(path: str, kind: type[B], work: Handler[B, list[Seat]]) -> Route:
        """List seats on the writer's table, which the guard uses. Draw slow QR codes off it."""

        async def reply(request: Request, params: B) -> object:
            seats = await run(request, "write", lambda table, seat: work(table, seat, params))
            lane = request.path_params["token"]
            return await live.readers.call(lane, lambda _: invitations(address, seats))

        return route(f"api/{path}", kind, reply)

    async def index(_: Request, __: schemas.NoQuery) -> Response:
        return HTMLResponse(page)

    async def events(request: Request, params: schemas.EventsQuery) -> Response:
        token = request.path_params["token"]
        if sum(listener.subscription.token == token for listener in live.listeners) >= MOST_STREAMS:
            raise HttpError(429, f"This link has {MOST_STREAMS} pages open.", "Close one of them.")
        if params.at is not None:
            await run(request, "read", lambda *_: None)  # This checks the seat's permission.
        stream = live.stream(Subscription(token, params.at), params.alive)
        return StreamingResponse(stream, media_type="text/event-stream")

    async def amend(request: Request, params: schemas.AmendBody) -> object:
        workload: Workload = "write" if params.keep else "slow"
        return await run(request, workload, lambda table, seat: handlers.amend(table, seat, params))

    async def simulate(request: Request, params: schemas.SimulateBody) -> object:
        gone = Event()

        def work(table: Table, seat: Seat) -> object:
            return handlers.simulate(table, seat, params, lambda: gone.is_set() or live.is_closing)

        # After the body, the only message that can still come is a disconnect.
        leaving = asyncio.ensure_future(request.receive())
        leaving.add_done_callback(lambda _: gone.set())
        try:
            return await run(request, "slow", work)
        finally:
            leaving.cancel()

    app = Starlette(
        routes=[
            route("", schemas.NoQuery, index),
            route("api/events", schemas.EventsQuery, events),
            api("scene", "read", schemas.NoQuery, lambda table, seat, _: table.scene(seat)),
            api("log", "read", schemas.LogQuery, handlers.log),
            api("why/{subject:path}", "read", schemas.MomentQuery, handlers.why),
            api("moves/{subject:path}", "read", schemas.SubjectQuery, handlers.moves),
            api("rules", "read", schemas.NoQuery, lambda table, *_: queries.rules(table.engine)),
            api("fights", "read", schemas.NoQuery, lambda t, seat, _: fight_list.fights(t, seat)),
            api("contents", "slow", schemas.WriteUpQuery, handlers.contents),
            api("do", "write", schemas.DoBody, handlers.do),
            api("answer", "write", schemas.AnswerBody, handlers.answer),
            api("done", "write", schemas.DoneBody, handlers.done),
            api("sent", "read", schemas.KeyedBody, handlers.sent),
            api("try", "read", schemas.LineBody, handlers.try_line),
            api("odds", "slow", schemas.OddsBody, handlers.odds),
            api("export", "slow", schemas.ExportQuery, handlers.export),
            api("replay", "slow", schemas.ReplayQuery, handlers.replay),
            api("report", "slow", schemas.ReportQuery, handlers.report),
            # A half-typed line may hold a pick, so it goes in a body and never in a URL.
            api("complete", "read", schemas.TypedBody, handlers.complete),
            api("games", "read", schemas.NoQuery, handlers.games),
            api("forms", "read", schemas.MomentQuery, handlers.forms),
            api("forms/{subject}", "read", schemas.SubjectQuery, handlers.form),
            api("branches", "slow", schemas.NoQuery, handlers.branches),
            api("audit", "slow", schemas.AuditBody, handlers.audit),
            api("stats", "slow", schemas.StatsBody, handlers.figures),
            api("open", "write", schemas.OpenBody, handlers.open_up),
            api("prepare", "write", schemas.PrepareBody, handlers.prepare),
            api("bestiary", "write", schemas.BestiaryBody, handlers.bestiary),
            api("bring", "write", schemas.BringBody, handlers.bring),
            route("api/amend", schemas.AmendBody, amend),
            route("api/simulate", schemas.SimulateBody, simulate),
            links("seats", schemas.SeatsQuery, handlers.seats),
            links("withdraw", schemas.WithdrawBody, handlers.withdraw),
            links("assign", schemas.AssignBody, handlers.assign),
        ],
        exception_handlers=dict.fromkeys(_ERRORS, requests.error_response),
    )
    return RequestGuard(app, host, lambda token: live.table.seat(token) is not None, policy)


def _page_and_policy() -> tuple[str, str]:
    """Build the page that every seat gets, with its CSP. It holds nothing of the fight."""
    own, shared = "sandlog.cli.serve", "sandlog.cli.web"
    style = joined(shared, ["base.css"]) + joined(own, _STYLES)
    scripts = (
        joined(shared, ["browser-check.js"]),
        joined(own, _LIBRARIES),
        linked("serve/static/app.js"),
    )
    tags = "\n".join(f"<script>{script}</script>" for script in scripts)
    policy = (
        f"default-src 'none'; style-src {digest(style)}; "
        f"script-src {' '.join(map(digest, scripts))}; "
        "connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    )
    return joined(own, ["table.html"]).format(style=style, scripts=tags), policy
