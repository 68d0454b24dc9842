"""Running simulated fights in batches, in this process or in a pool of workers."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice, pairwise
from typing import NamedTuple

from sandlog.commands.rules.game import find_game
from sandlog.events import limits
from sandlog.events.errors import InputError, option
from .results import RunCount, count
from .simulated_fight import Setup
from .start import Orders, Start

SEED = "sandlog"
"""The default is fixed, so that `--show` finds a fight of the run before."""
CHECKPOINTS = [25 * 2**n for n in range(16)]
"""A batch always ends at these numbers of fights, so a run can stop there whatever the jobs."""
_TRIALS = 20
"""If none of so many fights ends, in any run, no more are played."""
_BATCH_SECONDS = 0.1
_SECONDS_WORTH_SHARING = 0.5


class Workload(NamedTuple):
    """Everything that a worker needs. Fight N has the same dice in any process."""

    game: str
    starts: Sequence[Start]
    orders: Orders
    seed: str
    paired: bool = False
    """Whether the runs are to be compared with the first."""
    own_orders: Mapping[int, Orders] = {}
    """What some runs have in place of `orders`, by their position."""

    def counter(self) -> Callable[[range], list[RunCount]]:
        """Give a function that plays the fights with some numbers, in every run."""
        setups = [
            Setup(find_game(self.game), start, self.own_orders.get(at, self.orders))
            for at, start in enumerate(self.starts)
        ]
        return partial(count, setups, self.seed, paired=self.paired)


def totals(
    workload: Workload, fights: int, jobs: int | None, total: Sequence[RunCount] = ()
) -> Generator[list[RunCount]]:
    """Yield each run's cumulative counts after every batch, going on from any `total`."""
    numbers = range(total[0].fights + 1 if total else 1, fights + 1)
    for batch in _batches(workload, numbers, jobs):
        total = list(map(RunCount.plus, total, batch)) if total else batch
        yield total


def _batches(workload: Workload, numbers: range, jobs: int | None) -> Iterator[list[RunCount]]:
    """The first fights are played here, to learn whether any ends and how long one takes."""
    counter, began = workload.counter(), time.perf_counter()
    for played, number in enumerate(numbers[:_TRIALS], 1):
        yield (trial := counter(range(number, number + 1)))
        if not all(each.is_stalemate for each in trial):
            seconds, rest = (time.perf_counter() - began) / played, numbers[played:]
            break
    else:
        return
    if jobs is None:
        jobs = _cores() if seconds * len(rest) > _SECONDS_WORTH_SHARING else 1
    size = max(1, min(int(_BATCH_SECONDS / (seconds or 1e-3)), len(rest) // (4 * jobs)))
    stages = pairwise([rest.start, *(n + 1 for n in CHECKPOINTS if n in rest), rest.stop])
    batches = (range(at, end)[:size] for first, end in stages for at in range(first, end, size))
    if (jobs := min(jobs, len(rest))) > 1:
        yield from _in_pool(workload, batches, jobs)
    else:
        yield from map(counter, batches)


def _in_pool(workload: Workload, batches: Iterator[range], jobs: int) -> Iterator[list[RunCount]]:
    """Use a process pool. Few batches are queued, so memory stays flat and Ctrl-C is quick."""
    # A fork would copy the locks that other threads hold.
    context = multiprocessing.get_context(None if threading.active_count() == 1 else "spawn")
    try:
        pool = ProcessPoolExecutor(jobs, context, _init_worker, (workload,))
        try:
            with _sigint_blocked():
                waiting = deque(pool.submit(_count, each) for each in islice(batches, 3 * jobs))
            while waiting:
                yield waiting.popleft().result()
                waiting.extend(pool.submit(_count, each) for each in islice(batches, 1))
        finally:
            pool.shutdown(cancel_futures=True)
    except (BrokenExecutor, OSError) as error:
        hint = f"To play them all in this process: {option('jobs', 1)}"
        raise InputError(f"The fights cannot be shared among processes: {error}", hint) from error


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Block SIGINT, so that new workers inherit the block until they can ignore the signal."""
    with ExitStack() as restore:
        if hasattr(signal, "pthread_sigmask"):
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            restore.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _cores() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, limits.JOBS.most)


_worker_counter: Callable[[range], list[RunCount]]


def _init_worker(workload: Workload) -> None:
    global _worker_counter
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent process handles Ctrl-C.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    _worker_counter = workload.counter()


def _exit_with_parent() -> None:
    """Exit when the parent dies, or a worker would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _count(numbers: range) -> list[RunCount]:
    return _worker_counter(numbers)
