"""Accents that were changed on a file's way here, by a shell or an editor.

Windows PowerShell reads a program's UTF-8 output in the console's code page before it saves it, so
that é becomes ├⌐. An export's hashes prove what it held, and so it can be restored. A script has
no such proof, and is read as it is.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import pairwise

from sandlog.events import jsonl

_CODE_PAGES = ("cp437", "cp850", "cp1252", "cp852", "cp866")
_LINE = re.compile(r"[^\r\n]+")


def restored(text: str) -> tuple[str, str] | None:
    """Give an export as it was written and what had happened to it, if a hash bears that out."""
    for cause, undo in _suspects(text):
        with suppress(UnicodeError):
            for before, line in pairwise(_lines(text)):
                if not line.isascii() and (mended := undo(line)) != line:
                    if jsonl.follows(before, mended):
                        return undo(text), cause
                    break
    return None


def _suspects(text: str) -> Iterator[tuple[str, Callable[[str], str]]]:
    for page in _CODE_PAGES:
        yield f"was saved through the code page {page}", partial(_reread, page)
    if not unicodedata.is_normalized("NFC", text):
        yield "had its accents saved as separate characters", partial(unicodedata.normalize, "NFC")


def _lines(text: str) -> Iterator[str]:
    yield ""
    yield from (found[0] for found in _LINE.finditer(text) if not found[0].isspace())


def _reread(page: str, text: str) -> str:
    # Windows gives the bytes that a code page leaves undefined the characters of their own numbers.
    bytes_of = {ord(bytes([n]).decode(page, "ignore") or chr(n)): chr(n) for n in range(128, 256)}
    others = {n: "\ufffd" for n in range(128, 256) if n not in bytes_of}
    return text.translate(bytes_of | others).encode("latin-1").decode()
