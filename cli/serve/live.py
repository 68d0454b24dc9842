"""Keeping every open page up to date, with the table on a thread of its own."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

import msgspec

from sandlog.cli.output import fail
from sandlog.cli.serve.table import Table
from sandlog.events.errors import SandlogError

T = TypeVar("T")

_POLL_SECONDS = 0.02
_IDLE_POLLS = 25
_HEARTBEAT_SECONDS = 15
_HEARTBEAT = b"event: alive\ndata: {}\n\n"
_WITHDRAWN = b"event: withdrawn\ndata: {}\n\n"
_CLOSED = b""


class _Listener:
    """It holds only the newest scene, so a slow phone makes no backlog."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.message: bytes | None = None
        self.ready = asyncio.Event()

    def offer(self, message: bytes) -> None:
        if message != self.message:
            self.message = message
            self.ready.set()


class Live:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.listeners: set[_Listener] = set()
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._wake = asyncio.Event()
        self._moment: object = None
        self._messages: dict[str, bytes] = {}

    async def call(self, work: Callable[[Table], T]) -> T:
        """Run something on the table as it now stands. The event loop never waits for it."""

        def fresh() -> T:
            self.table.refresh()
            return work(self.table)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker, fresh)
        finally:
            self._wake.set()

    async def stream(self, token: str) -> AsyncIterator[bytes]:
        self.listeners.add(listener := _Listener(token))
        self._wake.set()
        try:
            while listener.message not in (_WITHDRAWN, _CLOSED) or listener.ready.is_set():
                if await _within(_HEARTBEAT_SECONDS, listener.ready):
                    yield listener.message or _CLOSED
                else:
                    yield _HEARTBEAT
        finally:
            self.listeners.discard(listener)

    async def watch(self, stopping: Callable[[], bool]) -> None:
        """Look for entries from any process, until the server stops. Then close every stream."""
        loop, idle, trouble = asyncio.get_running_loop(), 0, ""
        while not stopping():
            idle = 0 if await _within(_POLL_SECONDS, self._wake) else idle + 1
            listeners = list(self.listeners)
            tokens = {listener.token for listener in listeners}
            try:
                messages = await loop.run_in_executor(self._worker, self._compose, tokens)
            except SandlogError as error:
                if trouble != (trouble := str(error)):
                    fail(error)
                continue
            for listener in listeners:
                listener.offer(messages[listener.token])
            if idle % _IDLE_POLLS == _IDLE_POLLS - 1:
                await loop.run_in_executor(self._worker, self.table.rest)
        for listener in self.listeners:
            listener.offer(_CLOSED)

    def close(self) -> None:
        self._worker.shutdown()

    def _compose(self, tokens: Iterable[str]) -> dict[str, bytes]:
        """Make each seat's message once for each change, however many pages it has open."""
        if (moment := self.table.refresh()) != self._moment:
            self._moment, self._messages = moment, {}
        for token in tokens:
            if token not in self._messages:
                seat = self.table.seat(token)
                scene = seat and msgspec.json.encode(self.table.scene(seat))
                self._messages[token] = (
                    b"event: scene\ndata: %b\n\n" % scene if scene else _WITHDRAWN
                )
        return self._messages


async def _within(seconds: float, event: asyncio.Event) -> bool:
    """Wait for an event, clear it, and say whether it came in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    came = event.is_set()
    event.clear()
    return came
