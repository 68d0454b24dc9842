"""The signals that ask a program to leave: a closed terminal, `kill`, and Windows' Ctrl-Break."""

import signal
from collections.abc import Callable

_LEAVING = ("SIGHUP", "SIGTERM", "SIGBREAK")


def when_told_to_leave(respond: Callable[[int], None]) -> None:
    """Respond to the first such signal. A closed terminal sends two, and the second is let go."""
    numbers = [getattr(signal, name) for name in _LEAVING if hasattr(signal, name)]
    told = False

    def handle(number: int, _frame: object) -> None:
        nonlocal told
        if not told:
            told = True
            respond(number)

    for number in numbers:
        if signal.getsignal(number) is not signal.SIG_IGN:  # As under `nohup`.
            signal.signal(number, handle)


def unwind(number: int) -> None:
    """Leave by way of every `finally`, so that the database is closed and is one file again."""
    raise SystemExit(128 + number)
