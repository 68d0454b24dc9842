"""Live updates by server-sent events, and the threads that read and write the log."""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

import msgspec

from sandlog.cli.render.output import fail
from sandlog.commands.seats.table import Table
from sandlog.events.errors import CheckFailed, InputError, SandlogError
from sandlog.events.storage.database import LogReplaced
from sandlog.events.storage.seats import Seat

T = TypeVar("T")

_POLL_SECONDS = 0.02
_IDLE_POLLS = 25
_MOST_THREADS = 16
_SLOW_JOB_SECONDS = 0.05
HEARTBEAT_SECONDS = 15
_HEARTBEAT = b"event: alive\ndata: {}\n\n"
_WITHDRAWN = b"event: withdrawn\ndata: {}\n\n"
_CLOSED = b""
_UNFORESEEN = (
    "This is a fault in sandlog or in a game. The next entry, or an undo, may get past it."
)


class Subscription(NamedTuple):
    """A seat's token, and the other fight that the referee is previewing, if any."""

    token: str
    at: int | None


class _Listener:
    """One open stream. It keeps only the newest message, so a slow client builds no backlog."""

    def __init__(self, subscription: Subscription) -> None:
        self.subscription = subscription
        self.message: bytes | None = None
        self.ready = asyncio.Event()

    def offer(self, message: bytes) -> None:
        if message != self.message:
            self.message = message
            self.ready.set()


class _Feed:
    """A subscription's message, built once for each change and shared by all its pages."""

    def __init__(self) -> None:
        self.version: object = None
        self.message: bytes | None = None
        self.task: asyncio.Task[None] | None = None


class LiveUpdates:
    """Owns the writer thread, and pushes a new scene to every open page after each change."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.readers = ReaderPool(table)
        self.listeners: set[_Listener] = set()
        self.is_closing = False
        self._worker = ThreadPoolExecutor(max_workers=1)
        self._wake = asyncio.Event()
        self._feeds: dict[Subscription, _Feed] = {}
        self._last_error = ""

    async def call(self, work: Callable[[Table], T]) -> T:
        """Run a job on the single writer thread, after refreshing the table."""
        try:
            return await asyncio.get_running_loop().run_in_executor(
                self._worker, self.table.run, work
            )
        finally:
            self._wake.set()

    async def stream(self, subscription: Subscription, heartbeat: int) -> AsyncIterator[bytes]:
        self.listeners.add(listener := _Listener(subscription))
        self._wake.set()
        try:
            while listener.message not in (_WITHDRAWN, _CLOSED) or listener.ready.is_set():
                if await _wait_for(heartbeat, listener.ready):
                    yield listener.message or _CLOSED
                else:
                    yield _HEARTBEAT
        finally:
            self.listeners.discard(listener)

    async def poll(self, stopping: Callable[[], bool]) -> None:
        """Poll the log for any process's changes until the server stops. Then close the streams."""
        loop, idle = asyncio.get_running_loop(), 0
        while not stopping():
            idle = 0 if await _wait_for(_POLL_SECONDS, self._wake) else idle + 1
            try:
                version = await loop.run_in_executor(self._worker, self.table.refresh)
            except SandlogError as error:
                self._report(error)
                for listener in self.listeners:
                    listener.offer(_trouble(error, self.table.seat(listener.subscription.token)))
                continue
            self._feed(version)
            if idle % _IDLE_POLLS == _IDLE_POLLS - 1:
                await loop.run_in_executor(self._worker, self.table.checkpoint)
        self.is_closing = True
        for feed in self._feeds.values():
            if feed.task:
                feed.task.cancel()
        for listener in self.listeners:
            listener.offer(_CLOSED)

    def close(self) -> None:
        self.readers.close()
        self._worker.shutdown()

    def _feed(self, version: object) -> None:
        wanted = {listener.subscription for listener in self.listeners}
        self._feeds = {s: feed for s, feed in self._feeds.items() if s in wanted or feed.task}
        for listener in self.listeners:
            feed = self._feeds.setdefault(listener.subscription, _Feed())
            if feed.version != version and not feed.task:
                feed.task = asyncio.create_task(self._make(listener.subscription, feed, version))
            elif feed.version == version and feed.message:
                listener.offer(feed.message)

    async def _make(self, subscription: Subscription, feed: _Feed, version: object) -> None:
        build = partial(_message, subscription)
        try:
            feed.message = await self.readers.call(subscription.token, build)
        except CheckFailed as error:
            feed.message = None
            self._report(error)
        except LogReplaced:
            return  # The poll reports it, once the old file has been rescued.
        except SandlogError as error:
            self._report(error)  # It is tried again at the next poll.
            return
        except Exception as error:
            feed.message = None
            self._report(InputError(f"A scene cannot be made: {error!r}.", _UNFORESEEN))
        finally:
            feed.task = None
        feed.version = version
        for listener in self.listeners:
            if listener.subscription == subscription and feed.message:
                listener.offer(feed.message)

    def _report(self, error: SandlogError) -> None:
        if self._last_error != str(error):
            self._last_error = str(error)
            fail(error)


def _message(subscription: Subscription, table: Table) -> bytes:
    if seat := table.seat(subscription.token):
        return _event(b"scene", table.at(subscription.at).scene(seat))
    return _WITHDRAWN


def _trouble(error: SandlogError, seat: Seat | None) -> bytes:
    body = {"error": "The referee's log cannot be used.", "hint": "Tell the referee."}
    if seat and seat.role == "referee":
        body = {"error": error.message, "hint": error.hint}
    return _event(b"trouble", body)


def _event(name: bytes, data: object) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name, msgspec.json.encode(data))


async def _wait_for(seconds: float, event: asyncio.Event) -> bool:
    """Wait for an event, clear it, and say whether it came in time."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    came = event.is_set()
    event.clear()
    return came


class ReaderPool:
    """Runs read-only jobs one at a time, which is fastest, but does not wait for a slow one.

    Each running job has its own `Table`, with its own connection and copy of the fight.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._idle = deque[Table]()
        self._threads = ThreadPoolExecutor(_MOST_THREADS)
        self._turn = asyncio.Lock()
        self._lanes = defaultdict[str, asyncio.Lock](asyncio.Lock)

    async def call(self, lane: str, work: Callable[[Table], T]) -> T:
        """Run a job on a refreshed table. Jobs with the same `lane` never run at the same time."""
        async with self._lanes[lane]:
            async with self._turn:
                job = asyncio.get_running_loop().run_in_executor(self._threads, self._run, work)
                await asyncio.wait([job], timeout=_SLOW_JOB_SECONDS)
            return await job

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for table in self._idle:
            table.repo.close()

    def _run(self, work: Callable[[Table], T]) -> T:
        try:
            table = self._idle.pop()
        except IndexError:
            table = self._table.another()
        try:
            return table.run(work)
        finally:
            self._idle.append(table)
