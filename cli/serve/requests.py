"""Reading a request, and wording the reply to one that fails."""

import asyncio
from typing import Any, TypeVar

import msgspec
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from sandlog.cli.serve import guard
from sandlog.cli.serve.guard import Rebuff
from sandlog.commands.rules.rule import Refusal, spoken
from sandlog.commands.seats.permission import Forbidden
from sandlog.commands.seats.remedies import Remedied
from sandlog.commands.seats.sending import MovedOn, Unconfirmed
from sandlog.events.errors import CheckFailed, InputError, SandlogError, StorageError
from sandlog.projections.text.results import as_json

B = TypeVar("B", bound=msgspec.Struct)

_BODY_SECONDS = 10
_STATUS = {Forbidden: 403, Refusal: 409, MovedOn: 409, Unconfirmed: 409, StorageError: 503}


def json_reply(data: object, status: int = 200) -> Response:
    return Response(as_json(data), status, media_type="application/json")


async def body_of(request: Request, kind: type[B]) -> B:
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
        keys = ", ".join(kind.__struct_encode_fields__)
        raise InputError(f"The body cannot be read: {error}.", f"Send JSON with: {keys}.") from None


def query_of(request: Request, kind: type[B]) -> B:
    given = {**request.query_params, **request.path_params}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        keys = ", ".join(kind.__struct_encode_fields__)
        raise InputError(f"The query cannot be read: {error}.", f"It takes: {keys}.") from None


async def failure(_: Request, error: Exception) -> Response:
    if isinstance(error, Rebuff):
        return error.response()
    if isinstance(error, HTTPException):
        hint = "docs/routes.md lists the routes."
        return Rebuff(error.status_code, f"{error.detail}.", hint).response()
    if not isinstance(error, SandlogError):
        return Rebuff(500, "Something unforeseen went wrong.", "Tell the referee.").response()
    said: dict[str, Any] = {"error": error.message, "hint": error.hint}
    if isinstance(error, Refusal):
        reasons = [{"text": spoken(b.message), "rule": b.rule.text} for b in error.breaches]
        said |= {"rules": error.rules, "reasons": reasons}
    if isinstance(error, Remedied):
        said |= {"advice": error.advice, "remedies": error.remedies}
    if isinstance(error, Unconfirmed):
        said["confirm"] = "end"
    if isinstance(error, CheckFailed):
        said["forged"] = True
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return json_reply(said, status)
