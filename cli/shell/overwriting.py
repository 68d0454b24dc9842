"""What `-o` may replace: an earlier write-up, but no record that would be lost."""

import os
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from sandlog.commands.notation.source import SourceFile, read_source
from sandlog.commands.transfer.importing import read_export
from sandlog.events.errors import InputError
from sandlog.events.storage.files import is_open_log

_HEAD = 2**16
_SQLITE = (b"SQLite format 3\0", b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_BOM = rb"[\x80-\xff]*+"
_EXPORT = re.compile(rb"^" + _BOM + rb'\{\s*"(?:hash|entry)"\s*:', re.MULTILINE)
_SCRIPT = re.compile(_BOM + rb"(?:\s|#[^\r\n]*)*+fight\b.*\b(?:rules|after)\s*=", re.IGNORECASE)


def check_replaceable(target: str, data: bytes, source: str | None) -> None:
    """`source` is the file that the command has read, if any."""
    if loss := _loss(Path(target), data, source):
        raise InputError(f"{target} {loss}, so it is not replaced.", "Give another name.")


def _loss(path: Path, data: bytes, source: str | None) -> str | None:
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
    """A secret that has been revealed since is in an entry, with its salt."""
    before, after = read_export(old), read_export(new)
    return (
        not before.fault
        and before.links == after.links[: len(before.links)]
        and all(secret.salt in new.text for secret in before.secrets)
    )


def _lines_are_in(old: SourceFile, new: SourceFile) -> bool:
    """An export's own comments stand for secrets that it left out."""
    before, after = (Counter(line for _, line in each.lines()) for each in (old, new))
    return all(re.fullmatch(r"# .*, and is left out\.", line) for line in before - after)
