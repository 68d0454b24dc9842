"""Reading a script or an export: detecting its encoding, and repairing mojibake.

Windows PowerShell reads a program's UTF-8 output in the console's code page before it saves it, so
that é becomes ├⌐. An export's hashes prove what it held, and so it can be restored. A script has
no such proof, and is read as it is.
"""

import re
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import inf
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sandlog.events import jsonl, limits
from sandlog.events.errors import InputError, located
from sandlog.events.storage.files import is_open_log

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_STDIN = "<stdin>"
_SAVE = "Save it as plain text, in UTF-8."
_SAVE_EITHER = f"{_SAVE} Save a spreadsheet as CSV."
_AS_THE_LOG = "Give it as the log, in place of a file to read."
_OTHER_FILES = (
    (b"SQLite format 3\0", "a database", _AS_THE_LOG),
    (b"{\\rtf", "a rich text (RTF) document", _SAVE),
    (b"PK\3\4", "a workbook, a word processor's document or a zip archive", _SAVE_EITHER),
    (b"\xd0\xcf\x11\xe0", "a workbook or a word processor's document", _SAVE_EITHER),
    (b"%PDF-", "a PDF document", _SAVE),
    (b"\x1f\x8b", "a gzip archive", "Unpack it first."),
)
_LINE_START = re.compile(r"[^\r\n]")
_CHUNK = 2**20
_LINE_BYTES = 5 * limits.LINE.most
_CODE_PAGES = ("cp437", "cp850", "cp1252", "cp852", "cp866")
_LINE = re.compile(r"[^\r\n]+")


class Lines:
    """The non-empty lines of a text, each with its place as FILE:LINE, sliced out lazily."""

    def __init__(self, name: str, text: str) -> None:
        self._name = name
        self._text = text

    def __len__(self) -> int:
        """Count the empty lines too: this is for a progress bar."""
        return _line_ends(self._text, 0, len(self._text)) + 1

    def __iter__(self) -> Iterator[tuple[str, str]]:
        # Not `splitlines`, which also splits at characters that a note may hold, such as U+2028.
        text, number, end, feed, carriage = self._text, 1, 0, 0, 0
        while found := _LINE_START.search(text, end):
            number += _line_ends(text, end, start := found.start())
            feed = feed if feed > start else _next(text, "\n", start)
            carriage = carriage if carriage > start else _next(text, "\r", start)
            end = min(feed, carriage)
            # Files that were joined together each bring their own byte order mark.
            yield f"{self._name}:{number}", text[start:end].removeprefix("\ufeff")


class SourceFile(NamedTuple):
    name: str
    text: str
    warning: str = ""

    @property
    def is_export(self) -> bool:
        looks_like_one = re.match(r"\s*[{\[]", self.text) and not self.is_spreadsheet
        return self.name.lower().endswith(".jsonl") or bool(looks_like_one)

    @property
    def is_spreadsheet(self) -> bool:
        return self.name.lower().endswith((".csv", ".tsv"))

    def lines(self) -> Lines:
        return Lines(self.name, self.text)


def read_source(file: str) -> SourceFile:
    """Read a file, or standard input for `-`."""
    name = _STDIN if file == "-" else file
    with located(name):
        try:
            if file == "-":
                data = _read(sys.stdin.buffer)
            elif is_open_log(Path(file)):
                raise InputError("This is a database, not a script or an export.", _AS_THE_LOG)
            else:
                limits.FILE.check(Path(file).stat().st_size)
                with Path(file).open("rb") as stream:
                    data = _read(stream)
        except OSError as error:
            raise InputError(
                f"The file cannot be read: {error.strerror}.",
                "Give a .fight script, a .jsonl export, or - for standard input.",
            ) from None
        return decoded(name, data)


def decoded(name: str, data: bytes | bytearray) -> SourceFile:
    for start, kind, hint in _OTHER_FILES:
        if data.startswith(start):
            raise InputError(f"This is {kind}, not a script or an export.", hint)
    source = _as_text(name, data)
    if source.is_export and not source.text.isascii() and (found := restored(source.text)):
        return SourceFile(name, found[0], f"{name} {found[1]}. Its text was restored.")
    return source


def read_lines(stream: BinaryIO, number: int = 1) -> SourceFile | None:
    """Read the next line of standard input as soon as it is there, or give None at the end.

    The lines of UTF-16 or UTF-32 cannot be told apart as bytes, so those are all read at once.
    """
    if not (data := stream.readline(_LINE_BYTES)):
        return None
    if number == 1 and data.startswith((b"\xff", b"\xfe", b"\0")):
        return _as_text(_STDIN, data + _read(stream))
    rest = data
    while len(rest) == _LINE_BYTES and not rest.endswith(b"\n"):
        rest = stream.readline(_LINE_BYTES)
    if len(data) == _LINE_BYTES:
        limits.LINE.check(len(data))
    return _as_text(_STDIN, data, number)


def _as_text(name: str, data: bytes | bytearray, first_line: int = 1) -> SourceFile:
    from charset_normalizer import from_bytes

    # The library ranks readings by how much they look like prose, which takes "Ça ÉÈÊ" in UTF-8
    # for Windows-1252. So no reading is ruled out for its looks, and one in Unicode always wins.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda each: each.encoding == "cp1252", default=None)
    if reading is not None and reading.encoding != "cp1252":
        return SourceFile(name, str(reading))
    # If the file starts as valid UTF-8, Windows-1252 would garble the accents in that part.
    sound = data.decode(errors="replace").partition("\ufffd")[0]
    if reading is None or not sound.isascii():
        with located(f"{name}:{first_line + _line_ends(sound, 0, len(sound))}"):
            message = "The file stops being UTF-8 here: it is cut short, or in another encoding."
            raise InputError(message, _SAVE)
    return SourceFile(name, str(reading), f"{name} is not UTF-8, so it was read as Windows-1252.")


def _read(stream: BinaryIO) -> bytearray:
    # Asking for the limit in one read would reserve that much memory for the smallest file.
    data = bytearray()
    while chunk := stream.read(_CHUNK):
        limits.FILE.check(len(data) + len(chunk))
        data += chunk
    return data


def _next(text: str, character: str, start: int) -> int:
    return at if (at := text.find(character, start)) >= 0 else len(text)


def _line_ends(text: str, start: int, end: int) -> int:
    count = text.count
    return count("\n", start, end) + count("\r", start, end) - count("\r\n", start, end)


def restored(text: str) -> tuple[str, str] | None:
    """Undo an export's re-encoding, if a hash confirms it. Give the text and the cause."""
    for cause, undo in _possible_causes(text):
        with suppress(UnicodeError):
            for before, line in pairwise(_lines(text)):
                if not line.isascii() and (mended := undo(line)) != line:
                    if jsonl.follows(before, mended):
                        return undo(text), cause
                    break
    return None


def _possible_causes(text: str) -> Iterator[tuple[str, Callable[[str], str]]]:
    for page in _CODE_PAGES:
        yield f"was saved through the code page {page}", partial(_reread, page)
    if not unicodedata.is_normalized("NFC", text):
        yield "had its accents saved as separate characters", partial(unicodedata.normalize, "NFC")


def _lines(text: str) -> Iterator[str]:
    yield ""
    yield from (found[0] for found in _LINE.finditer(text) if not found[0].isspace())


def _reread(page: str, text: str) -> str:
    # Windows maps a byte that the code page leaves undefined to the code point of that number.
    bytes_of = {ord(bytes([n]).decode(page, "ignore") or chr(n)): chr(n) for n in range(128, 256)}
    others = {n: "\ufffd" for n in range(128, 256) if n not in bytes_of}
    return text.translate(bytes_of | others).encode("latin-1").decode()
