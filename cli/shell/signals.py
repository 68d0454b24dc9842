"""Handling exit signals: a closed terminal, `kill`, and Windows' Ctrl-Break."""

import signal
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress

_EXIT_SIGNALS = [
    getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


@contextmanager
def on_exit_signal(respond: Callable[[int], object]) -> Iterator[None]:
    with ExitStack() as restore:
        for number in _EXIT_SIGNALS:
            if signal.getsignal(number) is signal.SIG_IGN:  # As under `nohup`.
                continue
            with suppress(ValueError):  # Only the main thread is sent signals.
                before = signal.signal(number, lambda number, _frame: respond(number))
                restore.callback(signal.signal, number, before)
        yield


def close_on_exit_signal(close: Callable[[], None]) -> AbstractContextManager[None]:
    """On an exit signal, call `close`, and then let the signal end the process.

    Raising an exception would clean up more, but can hang the prompt's event loop.
    """

    def respond(number: int) -> None:
        try:
            close()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    return on_exit_signal(respond)
