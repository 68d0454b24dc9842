"""Reading a script or an export, however it was saved."""

import codecs
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sandlog.events import limits
from sandlog.events.errors import InputError, located

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SAVE = "Save it as plain text, in UTF-8."
_OTHER_FILES = (
    (b"SQLite format 3\0", "a database", "Name it with --db."),
    (b"{\\rtf", "a rich text (RTF) document", _SAVE),
    (b"PK\3\4", "a word processor's document or a zip archive", _SAVE),
    (b"%PDF-", "a PDF document", _SAVE),
    (b"\x1f\x8b", "a gzip archive", "Unpack it first."),
)
_LINE_START = re.compile(r"[^\r\n]")
_CHUNK = 2**20


class Lines:
    """Each line that is not empty, with its place. None is held longer than it is needed."""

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
        return self.name.lower().endswith(".jsonl") or bool(re.match(r"\s*[{\[]", self.text))

    def lines(self) -> Lines:
        return Lines(self.name, self.text)


def read_source(file: str) -> SourceFile:
    """Read a file, or standard input for `-`."""
    name = "<stdin>" if file == "-" else file
    with located(name):
        try:
            if file == "-":
                data = _read(sys.stdin.buffer)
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
    source = _as_text(name, data)
    if source.warning or source.text.isascii():
        return source
    from sandlog.commands.notation.garbling import misread_as, restored

    if source.is_export:
        if found := restored(source.text):
            return SourceFile(name, found[0], f"{name} {found[1]}. Its text was restored.")
    elif page := misread_as(source.text):
        warning = (
            f"The accents in {name} look garbled by the code page {page}. "
            "Write a script with -o, and not with the shell's >."
        )
        return source._replace(warning=warning)
    return source


def _read(stream: BinaryIO) -> bytearray:
    # Asking for the limit in one read would reserve that much memory for the smallest file.
    data = bytearray()
    while chunk := stream.read(_CHUNK):
        limits.FILE.check(len(data) + len(chunk))
        data += chunk
    return data


def _as_text(name: str, data: bytes | bytearray) -> SourceFile:
    for start, kind, hint in _OTHER_FILES:
        if data.startswith(start):
            raise InputError(f"This is {kind}, not a script or an export.", hint)
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:4]:
        raise InputError("The file is not text, or is UTF-16 with no byte order mark.", _SAVE)
    try:
        return SourceFile(name, data.decode(encoding or "utf-8"))
    except UnicodeDecodeError as error:
        sound = error.object[: error.start].decode(encoding or "utf-8", "replace")
    # After some sound UTF-8, Windows-1252 would garble every accent that came before.
    if encoding is None and sound.isascii():
        try:
            warning = f"{name} is not UTF-8, so it was read as Windows-1252."
            return SourceFile(name, data.decode("cp1252"), warning)
        except UnicodeDecodeError:
            pass
    known = (encoding or "utf-8").removesuffix("-sig").upper()
    with located(f"{name}:{_line_ends(sound, 0, len(sound)) + 1}"):
        raise InputError(
            f"The file stops being {known} here: it is cut short, or in another encoding.", _SAVE
        )


def _next(text: str, character: str, start: int) -> int:
    return at if (at := text.find(character, start)) >= 0 else len(text)


def _line_ends(text: str, start: int, end: int) -> int:
    count = text.count
    return count("\n", start, end) + count("\r", start, end) - count("\r\n", start, end)
