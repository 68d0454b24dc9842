"""Writing an output file atomically, and never over a log or anything else irreplaceable."""

import errno
import os
import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from sandlog.cli.render.output import write, writes_to_file
from sandlog.commands.notation.source import SourceFile, read_source
from sandlog.commands.transfer.importing import read_export
from sandlog.events.errors import InputError, StorageError
from sandlog.events.storage.files import PRIVATE, is_open_log, side_files

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_ENDINGS = {
    **dict.fromkeys((".html", ".htm"), "html"),
    **dict.fromkeys((".md", ".markdown"), "markdown"),
    **dict.fromkeys((".bbcode", ".bbcode.txt"), "bbcode"),
    ".discord.txt": "discord",
    ".jsonl": "jsonl",
    ".fight": "fight",
}
_HEAD = 2**16
_SQLITE = (b"SQLite format 3\0", b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_BOM = rb"[\x80-\xff]*+"
_EXPORT = re.compile(rb"^" + _BOM + rb'\{\s*"(?:hash|entry)"\s*:', re.MULTILINE)
_SCRIPT = re.compile(_BOM + rb"(?:\s|#[^\r\n]*)*+fight\b.*\b(?:rules|after)\s*=", re.IGNORECASE)


def write_output(
    data: str | bytes,
    target: str | None,
    database: Path,
    *,
    source: str | None = None,
    secret: bool = False,
) -> None:
    """Write to standard output, or to the `-o` file. `source` is the command's input file."""
    if target is None or target == "-":
        if secret:
            _keep_output_private()
        write(data)
        return
    data = data.encode() if isinstance(data, str) else data
    with output_path(target, database) as path:
        if Path(target).exists() and not Path(target).is_file():
            Path(target).write_bytes(data)  # A device or a pipe must not be renamed over.
            return
        if reason := _why_not_replaceable(Path(target), data, source):
            raise InputError(f"{target} {reason}, so it is not replaced.", "Give another name.")
        with atomic_write(path, secret=secret) as draft, draft.open("wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())


def _keep_output_private() -> None:
    """Restrict the permissions of a `>` redirect, which the shell creates readable by all."""
    with suppress(OSError, AttributeError):  # Windows has no `fchmod` before Python 3.13.
        if writes_to_file():
            os.fchmod(sys.stdout.fileno(), PRIVATE)


def format_from_filename(target: str | None, formats: Sequence[str]) -> str:
    """Give the format for a file's extension. It must be in `formats`, whose first is the usual."""
    name = (target or "").lower()
    named = next((each for ending, each in _ENDINGS.items() if name.endswith(ending)), formats[0])
    if named not in formats:
        raise InputError(
            f"A file called {target} would not hold what its name says.",
            "`sandlog export` writes .jsonl and .fight, and `sandlog report` writes the others. "
            "To keep the name all the same, give --format.",
        )
    return named


@contextmanager
def output_path(target: str, database: Path) -> Iterator[Path]:
    """Resolve an output path, refuse the database, and turn an OSError into a message."""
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
def atomic_write(path: Path, *, secret: bool) -> Iterator[Path]:
    """Yield a temporary file, which replaces `path` if the block succeeds.

    Only its owner can read a `secret` file. Any other keeps the permissions of `path`.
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


def _why_not_replaceable(path: Path, data: bytes, source: str | None) -> str | None:
    """Protect a log, the input file `source`, and a script or an export that holds more."""
    log = re.sub(r"-(?:wal|shm|journal)\Z", "", str(path))
    if is_open_log(path) or (log != str(path) and Path(log).is_file()):
        return "belongs to a log"
    if not path.is_file():
        return None
    if source is not None and _is_read_from(path, source):
        return "is the file that this is made from"
    with path.open("rb") as stream:
        head = stream.read(_HEAD)
    # Without its zero bytes, a text in UTF-16 can be searched like any other.
    text = head.replace(b"\0", b"")
    is_export = bool(_EXPORT.search(text))
    # A damaged log may have lost its header, and still have entries to save.
    if head.startswith(_SQLITE) or (b"\0" in head and b'{"format":' in head and not is_export):
        return "is a log or a backup"
    if not (is_export or _SCRIPT.match(text) or (text and path.suffix == ".fight")):
        return None
    with suppress(InputError):
        old, new = read_source(str(path)), SourceFile("", data.decode())
        if _entries_are_in(old, new) if is_export else _lines_are_in(old, new):
            return None
    return f"is {'an export' if is_export else 'a script'}, and holds something that this does not"


def _is_read_from(path: Path, source: str) -> bool:
    with suppress(OSError):
        read = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        return os.path.samestat(read, path.stat())
    return False


def _entries_are_in(old: SourceFile, new: SourceFile) -> bool:
    """A secret that has been revealed since is found by its salt, which is now in an entry."""
    before, after = read_export(old), read_export(new)
    return (
        not before.fault
        and before.links == after.links[: len(before.links)]
        and all(secret.salt in new.text for secret in before.secrets)
    )


def _lines_are_in(old: SourceFile, new: SourceFile) -> bool:
    """Ignore the comments that `export` writes in place of secrets."""
    before, after = (Counter(line for _, line in each.lines()) for each in (old, new))
    return all(re.fullmatch(r"# .*, and is left out\.", line) for line in before - after)
