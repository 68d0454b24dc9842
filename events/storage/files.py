"""File identities and permissions for the database, its WAL and its WAL index."""

import os
import stat
from contextlib import suppress
from pathlib import Path
from threading import Lock
from weakref import WeakSet

PRIVATE = stat.S_IRUSR | stat.S_IWUSR

Identity = tuple[int, int]

_OPEN = WeakSet["OpenFiles"]()
_LOCK = Lock()


class OpenFiles:
    """The files that one connection has open, remembered by inode to detect replacement."""

    def __init__(self, path: Path) -> None:
        self.paths = (Path(os.path.realpath(path)), *side_files(path))
        self.identities = tuple(map(identity_of, self.paths))
        self.rescued: Path | None = None
        """The copy that was saved after they were replaced."""
        self._written = self._last_write()
        with _LOCK:
            _OPEN.add(self)

    def are_replaced(self) -> bool:
        pairs = zip(self.paths, self.identities, strict=True)
        return any(identity and identity_of(path) != identity for path, identity in pairs)

    def were_written(self) -> bool:
        """Say whether anything has written to the main file since this was last asked."""
        before, self._written = self._written, self._last_write()
        return before != self._written

    def _last_write(self) -> tuple[int, int] | None:
        with suppress(OSError):
            return (status := self.paths[0].stat()).st_mtime_ns, status.st_size
        return None


def open_files() -> list[OpenFiles]:
    with _LOCK:
        return list(_OPEN)


def is_open_log(path: Path) -> bool:
    """An open log must not be opened as a plain file: closing that would drop SQLite's locks."""
    identity = identity_of(path)
    return bool(identity) and any(identity in each.identities for each in open_files())


def identity_of(path: Path) -> Identity | None:
    with suppress(OSError):
        return (status := path.stat()).st_dev, status.st_ino
    return None


def side_files(path: Path) -> tuple[Path, Path]:
    """Give the WAL and its index, which SQLite keeps beside a file while it is open."""
    real = os.path.realpath(path)
    return Path(f"{real}-wal"), Path(f"{real}-shm")


def create_private(path: Path) -> None:
    """SQLite would let everyone read a new file. Its side files take the file's permissions."""
    with suppress(OSError):  # SQLite says what is wrong.
        Path(os.path.realpath(path)).touch(PRIVATE, exist_ok=False)


def restrict_permissions(path: Path) -> None:
    """Remove read permission from the group and from others, unless they may also write."""
    for each in (path, *side_files(path)):
        with suppress(OSError):
            mode = stat.S_IMODE(each.stat().st_mode)
            readers = stat.S_IRGRP | stat.S_IROTH
            if only_read := mode & readers & ~(mode << 1):
                each.chmod(mode & ~only_read)
