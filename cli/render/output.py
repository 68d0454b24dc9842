"""Plain-text output to stdout and stderr: wrapping, warnings, errors and progress bars."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeVar

import msgspec

from sandlog.commands.engine.progress import Counted
from sandlog.events.errors import SandlogError, StorageError
from sandlog.events.limits import UNPRINTABLE
from sandlog.projections.text.results import as_json
from sandlog.projections.writeup.document import in_order, wrapped

T = TypeVar("T")
_LONG = 2_000


def prepare_streams() -> None:
    """Write UTF-8 to pipes and files, and to a terminal whatever it can show."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed when the process started.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        # Under PYTHONUNBUFFERED, a partial write to a full disk would go unnoticed.
        sys.stdout = open(raw.fileno(), "w", closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def width(stream: TextIO | None = None) -> int | None:
    """Give the width to wrap at, or None for a pipe, which is not wrapped."""
    return max(shutil.get_terminal_size().columns, 20) if (stream or sys.stdout).isatty() else None


def say(text: str, lead: str = "") -> None:
    write(f"{wrapped(printable(text), width(), lead)}\n")


def section(title: str, items: Sequence[T]) -> Sequence[T]:
    """Print a title above a list, unless it is empty. Give the items, for the caller to print."""
    if items:
        say("")
        say(title)
    return items


def write(data: str | bytes) -> bool:
    """Write to standard output. Give False if this write finds the pipe closed."""
    with writing():
        if isinstance(data, str):
            sys.stdout.write(in_order(data))
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
        sys.stdout.flush()
        return True
    return False


@contextmanager
def writing() -> Iterator[None]:
    """Handle errors in writing to standard output. A closed pipe, as after `| head`, is ignored."""
    try:
        yield
    except OSError as error:
        # Windows reports a closed pipe as EINVAL.
        gone = error.errno == errno.EPIPE or (error.errno == errno.EINVAL and not writes_to_file())
        _silence(sys.stdout)
        if not gone:
            message = f"The output cannot be written: {error.strerror}."
            raise StorageError(message, "Free some space, or send it elsewhere.") from None


def writes_to_file() -> bool:
    return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)


def write_json(data: object) -> None:
    write(msgspec.json.format(as_json(data), indent=2) + b"\n")


def show_progress(items: Counted[Any], doing: str) -> Iterable[Any]:
    """Draw a bar for a long loop, if standard error is a terminal."""
    if not sys.stderr.isatty() or len(items) < _LONG:
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a callback that takes (done, total), and draws a bar if stderr is a terminal.

    The bar has no refresh thread, because a thread would prevent forking worker processes.
    """
    if not sys.stderr.isatty():
        yield lambda _done, _whole: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(doing, total=None)
        yield lambda done, whole: bar.update(task, completed=done, total=whole, refresh=True)


def bar_of(cells: float) -> str:
    """Give a bar that is `cells` characters wide. Any width above 0 is visible."""
    eighths = max(1, round(cells * 8)) if cells else 0
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8].strip()


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _write_error("Warning: ", warning)


def show_warning(message: Warning | str, *_: object) -> None:
    """Stand in for `warnings.showwarning`."""
    if os.environ.get("SANDLOG_TRACEBACK") and sys.exception():
        sys.excepthook(*sys.exc_info())
    warn([str(message)])


@contextmanager
def already_stored() -> Iterator[None]:
    """Turn errors into warnings after a commit, when a failure would imply nothing was stored."""
    try:
        yield
    except Exception as error:
        cause = error.message if isinstance(error, SandlogError) else f"{error!r}."
        show_warning(f"That is stored, but cannot be shown. {cause}")


def fail(error: SandlogError) -> int:
    """Print an error, and give its exit status."""
    _write_error("Error: ", str(error))
    if error.hint:
        _write_error("Hint: ", error.hint)
    return error.exit_status


def _write_error(lead: str, text: str) -> None:
    for line in text.split("\n"):
        words = line.lstrip(" ")
        indent = lead + " " * (len(line) - len(words))
        try:
            print(wrapped(printable(words), width(sys.stderr), indent), file=sys.stderr, flush=True)
        except OSError:
            _silence(sys.stderr)  # The exit status still tells what happened.
        lead = " " * len(lead)


def _silence(stream: TextIO) -> None:
    """Redirect a failed stream to the null device, so that flushing it at exit cannot fail."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def printable(text: str) -> str:
    """Replace control characters in unvalidated text, such as a file name."""
    return UNPRINTABLE.sub("\ufffd", in_order(text))
