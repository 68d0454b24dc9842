"""Timing cases against each other, and printing what comes of it."""

import gc
import random
import time
from statistics import median


def interleaved(cases, rounds):
    """Run every case in each round, in a new order. A case gives its own seconds."""
    rng, times = random.Random(2), {name: [] for name in cases}
    for _ in range(rounds):
        for name in rng.sample(list(cases), len(cases)):
            gc.collect()
            times[name].append(cases[name]())
    return times


def timed(work, *arguments):
    start = time.perf_counter()
    result = work(*arguments)
    return time.perf_counter() - start, result


def ratio(times, name, other):
    """Divide within each round, so that a slow moment of the machine falls on both."""
    return f"{median(a / b for a, b in zip(times[name], times[other], strict=True)):.2f}×"


def milliseconds(times):
    middle = median(times) * 1000
    return f"{middle:,.{0 if middle >= 10 else 2}f} ms"


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
