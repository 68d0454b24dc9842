"""Reading the fight for the seats, so that one slow scene or explanation holds up no other seat."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sandlog.commands.seats.table import Table

T = TypeVar("T")

_MOST_THREADS = 16
_PATIENCE_SECONDS = 0.05


class Readers:
    """Jobs take turns, which is quickest. One that runs long is left to a thread of its own.

    Each running job has a table to itself, with its own connection and its own copy of the fight.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._idle = deque[Table]()
        self._threads = ThreadPoolExecutor(_MOST_THREADS)
        self._turn = asyncio.Lock()
        self._lanes = defaultdict[str, asyncio.Lock](asyncio.Lock)

    async def call(self, lane: str, work: Callable[[Table], T]) -> T:
        """Run something on the fight as it now stands. A lane has one job running at most."""
        async with self._lanes[lane]:
            async with self._turn:
                job = asyncio.get_running_loop().run_in_executor(self._threads, self._run, work)
                await asyncio.wait([job], timeout=_PATIENCE_SECONDS)
            return await job

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for table in self._idle:
            table.close()

    def _run(self, work: Callable[[Table], T]) -> T:
        try:
            table = self._idle.pop()
        except IndexError:
            table = self._table.another()
        try:
            return table.run(work)
        finally:
            self._idle.append(table)
