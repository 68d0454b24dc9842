"""Writing a file whole or not at all, and never over the database."""

import errno
import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sandlog.cli.output import write
from sandlog.events.errors import InputError, StorageError
from sandlog.events.storage.database import side_files

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def deliver(data: str | bytes, target: str | None, database: Path) -> None:
    """Write to standard output, or to the file that `-o` names."""
    if target is None or target == "-":
        write(data)
        return
    data = data.encode() if isinstance(data, str) else data
    with saving(target, database) as path:
        if Path(target).exists() and not Path(target).is_file():
            Path(target).write_bytes(data)  # A device or a pipe must not be renamed over.
            return
        with replacing(path, like=path) as draft, draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())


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
def replacing(path: Path, like: Path) -> Iterator[Path]:
    """Give an empty file beside a path, which takes its place unless the block fails.

    It has the permissions of `like`, if there is such a file, and its owner may write to it.
    """
    # Not `tempfile`: on Windows it tries without end in a folder that it may not write to.
    draft = path.with_name(f".sandlog-{os.urandom(8).hex()}")
    draft.touch(exist_ok=False)
    try:
        if like.exists():
            draft.chmod(like.stat().st_mode | stat.S_IRUSR | stat.S_IWUSR)
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
