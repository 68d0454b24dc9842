"""Reading a script or an export, however it was saved."""

import codecs
import re
import sys
from pathlib import Path
from typing import NamedTuple

from sandlog.events import limits
from sandlog.events.errors import InputError, located

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Not `splitlines`, which also splits at characters that a note may hold, such as U+2028.
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_SAVE = "Save it as UTF-8 text."


class Source(NamedTuple):
    name: str
    text: str
    warning: str = ""

    @property
    def is_export(self) -> bool:
        return self.name.lower().endswith(".jsonl") or bool(re.match(r"\s*\{", self.text))

    def lines(self) -> list[tuple[str, str]]:
        """Give each line that is not empty, with its place."""
        numbered = enumerate(_LINE.finditer(self.text), 1)
        return [(f"{self.name}:{number}", found[1]) for number, found in numbered if found[1]]


def read_source(file: str) -> Source:
    """Read a file, or standard input for `-`."""
    name = "<stdin>" if file == "-" else file
    with located(name):
        try:
            if file == "-":
                data = sys.stdin.buffer.read(limits.FILE.most + 1)
            else:
                limits.FILE.check(Path(file).stat().st_size)
                with Path(file).open("rb") as stream:
                    data = stream.read(limits.FILE.most + 1)
        except OSError as error:
            raise InputError(
                f"The file cannot be read: {error.strerror}.",
                "Give a .fight script, a .jsonl export, or - for standard input.",
            ) from None
        limits.FILE.check(len(data))
        return decoded(name, data)


def decoded(name: str, data: bytes) -> Source:
    encoding = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if data.startswith(b"SQLite format 3\0"):
        raise InputError("This is a database, not a script or an export.", "Name it with --db.")
    if encoding is None and b"\0" in data[:4]:
        raise InputError("The file is not text, or is UTF-16 with no byte order mark.", _SAVE)
    try:
        return Source(name, data.decode(encoding or "utf-8"))
    except UnicodeDecodeError as error:
        where = f"byte {error.start + 1}"
    if encoding is None:
        try:
            warning = f"{name} is not UTF-8, so it was read as Windows-1252."
            return Source(name, data.decode("cp1252"), warning)
        except UnicodeDecodeError:
            pass
    raise InputError(f"The file is not readable text: see {where}.", _SAVE)
