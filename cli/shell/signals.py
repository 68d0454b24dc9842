"""The signals that ask a program to leave: a closed terminal, `kill`, and Windows' Ctrl-Break."""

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
    """Close something, and then let the signal end the process as it would have.

    An exception would unwind more, but raised inside the prompt's event loop it can hang that.
    """

    def respond(number: int) -> None:
        try:
            close()
        finally:
            signal.signal(number, signal.SIG_DFL)
            signal.raise_signal(number)

    return on_exit_signal(respond)
