"""Everything that is written out goes through here, and goes as plain text."""

import errno
import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from numbers import Rational
from pathlib import Path
from typing import Any, TextIO

import msgspec

from sandlog.commands.progress import Counted
from sandlog.events.errors import InputError, SandlogError, StorageError
from sandlog.events.limits import UNPRINTABLE
from sandlog.projections.document import in_order, wrapped

_LONG = 2_000
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def prepare_streams() -> None:
    """Write UTF-8 to pipes and files, and to a terminal whatever it can show."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # It was closed before we began.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.FileIO):
        # Under PYTHONUNBUFFERED, whatever a full disk did not take would be dropped in silence.
        sys.stdout = open(raw.fileno(), "w", closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def width(stream: TextIO | None = None) -> int | None:
    """Give the width to wrap at. What goes to a pipe is not wrapped."""
    return max(shutil.get_terminal_size().columns, 20) if (stream or sys.stdout).isatty() else None


def say(text: str, lead: str = "") -> None:
    write(f"{wrapped(printable(text), width(), lead)}\n")


def write(data: str | bytes) -> bool:
    """Write to standard output. Give False at the moment when its reader turns out to have gone."""
    try:
        if isinstance(data, str):
            sys.stdout.write(in_order(data))
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except OSError as error:
        _silence(sys.stdout)
        # A reader that has gone, as after `| head`, undoes nothing that was stored.
        if isinstance(error, BrokenPipeError):
            return False
        raise StorageError(
            f"The output cannot be written: {error.strerror}.",
            "Free some space. `sandlog log` shows whether a command was stored.",
        ) from None
    return True


def write_json(data: object) -> None:
    write(msgspec.json.format(msgspec.json.encode(data, enc_hook=_fraction), indent=2) + b"\n")


def show_progress(items: Counted[Any], doing: str) -> Iterable[Any]:
    """Draw a bar for a long loop, if standard error is a terminal."""
    if not sys.stderr.isatty() or len(items) < _LONG:
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, doing, console=Console(stderr=True), transient=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        _complain("Warning: ", warning)


def fail(error: SandlogError) -> int:
    """Report a failure, and give its exit status."""
    _complain("Error: ", str(error))
    if error.hint:
        _complain("Hint: ", error.hint)
    return error.exit_status


def deliver(data: str | bytes, target: str | None, database: Path) -> None:
    """Write to standard output or, whole or not at all, to a file."""
    if target is None or target == "-":
        write(data)
        return
    path = Path(os.path.realpath(target))
    for suffix in ("", "-wal", "-shm"):
        own = Path(f"{os.path.realpath(database)}{suffix}")
        if path == own or (own.exists() and path.exists() and path.samefile(own)):
            raise InputError(f"{target} is the database itself.", "Give -o another path.")
    try:
        _replace(Path(target), path, data.encode() if isinstance(data, str) else data)
    except OSError as error:
        message = f"{target} cannot be written: {error.strerror}."
        if error.errno in _NO_ROOM:
            raise StorageError(message, "Free some space, or give -o another disk.") from None
        raise InputError(message, "Give -o a file in a folder that you can write to.") from None


def _replace(given: Path, path: Path, data: bytes) -> None:
    if given.exists() and not given.is_file():
        given.write_bytes(data)  # A device or a pipe must not be renamed over.
        return
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".sandlog-") as folder:
        draft = Path(folder, path.name)
        with draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


def _complain(lead: str, text: str) -> None:
    for line in text.split("\n"):
        words = line.lstrip(" ")
        indent = lead + " " * (len(line) - len(words))
        try:
            print(wrapped(printable(words), width(sys.stderr), indent), file=sys.stderr, flush=True)
        except OSError:
            _silence(sys.stderr)  # The exit status still tells what happened.
        lead = " " * len(lead)


def _silence(stream: TextIO) -> None:
    """Let what is left in a failed stream go nowhere, so that it cannot fail again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def printable(text: str) -> str:
    """Defuse what was never checked on its way in, such as a file's name."""
    return UNPRINTABLE.sub("\ufffd", in_order(text))


def _fraction(value: object) -> str:
    if not isinstance(value, Rational):
        raise NotImplementedError
    return str(value)
