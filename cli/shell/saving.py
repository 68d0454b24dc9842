"""Writing a file whole or not at all, and never over the database."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

from sandlog.cli.render.output import write
from sandlog.cli.shell.overwriting import check_replaceable
from sandlog.events.errors import InputError, StorageError
from sandlog.events.storage.files import PRIVATE, side_files

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ENDINGS = {
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".bbcode", ".bbcode.txt"), "bbcode"),
    ".jsonl": "jsonl",
    ".fight": "fight",
}

Format = TypeVar("Format", bound=StrEnum)


def deliver(
    data: str | bytes,
    target: str | None,
    database: Path,
    *,
    source: str | None = None,
    secret: bool = False,
) -> None:
    """Write to standard output, or to the file that `-o` names. `source` is its input."""
    if target is None or target == "-":
        if secret:
            _keep_output_private()
        write(data)
        return
    data = data.encode() if isinstance(data, str) else data
    with saving(target, database) as path:
        if Path(target).exists() and not Path(target).is_file():
            Path(target).write_bytes(data)  # A device or a pipe must not be renamed over.
            return
        check_replaceable(target, data, source)
        with replacing(path, secret=secret) as draft, draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())


def _keep_output_private() -> None:
    """A file that the shell has made for `>` is open to every user."""
    with suppress(OSError, AttributeError):  # Windows has no `fchmod` before Python 3.13.
        if stat.S_ISREG(os.fstat(descriptor := sys.stdout.fileno()).st_mode):
            os.fchmod(descriptor, PRIVATE)


def format_named_by(target: str | None, formats: type[Format], usual: Format) -> Format:
    """Give the format that the ending of a file's name stands for, of those that a command has."""
    name = (target or "").lower()
    named = next((format_ for ending, format_ in _ENDINGS.items() if name.endswith(ending)), usual)
    try:
        return formats(named)
    except ValueError:
        raise InputError(
            f"A file called {target} would not hold what its name says.",
            "`sandlog export` writes .jsonl and .fight, and `sandlog report` writes the others. "
            "To keep the name all the same, give --format.",
        ) from None


@contextmanager
def saving(target: str, database: Path) -> Iterator[Path]:
    """Give the real path of a file to be written, and put the system's complaints into words."""
    path = Path(os.path.realpath(target))
    try:
        for own in (Path(os.path.realpath(database)), *side_files(database)):
            if path == own or (path.is_file() and own.is_file() and path.samefile(own)):
                raise InputError(f"{target} is the database itself.", "Give another path.")
        yield path
    except OSError as error:
        message = f"{target} cannot be written: {error.strerror}."
        if error.errno in _NO_ROOM:
            raise StorageError(message, "Free some space, or use another disk.") from None
        raise InputError(message, "Name a file in a folder that you can write to.") from None


@contextmanager
def replacing(path: Path, *, secret: bool) -> Iterator[Path]:
    """Give an empty file beside a path, which takes its place unless the block fails.

    Only its owner can read a secret one. Any other keeps the permissions that the path has.
    """
    # Not `tempfile`: on Windows it tries without end in a folder that it may not write to.
    draft = path.with_name(f".sandlog-{os.urandom(8).hex()}")
    draft.touch(PRIVATE if secret else 0o666, exist_ok=False)
    try:
        if path.exists() and not secret:
            draft.chmod(path.stat().st_mode | PRIVATE)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
