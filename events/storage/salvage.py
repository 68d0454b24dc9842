"""Recovering entries from a damaged database.

SQLite reaches a row only through the file's header and the upper pages of its table, and gives up
if one of those is lost. So this looks for rows on every page by itself, following SQLite's
published file format. The hash chain then tells real entries from whatever else it found.
"""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from sandlog.events import limits
from sandlog.events.chain import GENESIS, Link, first_broken, link
from sandlog.events.errors import option
from .database import USE_A_BACKUP, CorruptDatabase
from .store import Store

_USUAL_PAGE = 4096
_PAGE_SIZES = {1: 65536} | {2**power: 2**power for power in range(9, 16)}
_TABLE_LEAF, _LEAF_HEADER = 13, 8
_INTEGER_BYTES = {1: 1, 2: 2, 3: 3, 4: 4, 9: 0}
_HASH_TYPE = 12 + 2 * len(GENESIS)

_Found = dict[int, dict[int, list[Link]]]


def salvage(store: Store, wanted: str | None) -> list[Link]:
    """Give a fight's entries as far as they verify."""
    fight = int(wanted) if wanted and wanted.isdecimal() and len(wanted) < 10 else None
    links: list[Link] = []
    with suppress(CorruptDatabase), store.reading():
        fight = store.find(wanted)
        # Ask SQLite first, since only it sees the WAL. The entries before a bad page are kept.
        for each in store.links(fight):
            links.append(each)
    if broken := first_broken(links):
        del links[broken - 1 :]
    found = _scan(store.path)
    if fight is None and len(found) > 1:
        raise CorruptDatabase(
            store.path,
            "its list of fights cannot be read",
            f"It holds entries of fights {', '.join(map(str, sorted(found)))}. "
            f"Save each with: sandlog export {option('fight', 'ID')}",
        )
    rows = found[fight or min(found, default=0)]
    while following := _following(links, rows[len(links) + 1]):
        links.append(following)
    if not links:
        raise CorruptDatabase(store.path, "no entry of that fight can be saved", USE_A_BACKUP)
    return links


def _following(links: list[Link], candidates: list[Link]) -> Link | None:
    previous = links[-1].hash if links else GENESIS
    return next((each for each in candidates if link(previous, each.body) == each), None)


def _scan(path: Path) -> _Found:
    """Scan every page for rows that look like entries, keyed by fight and by entry number."""
    found: _Found = defaultdict(lambda: defaultdict(list))
    # Its descriptor is never closed, for that would cancel this process's SQLite locks on the file.
    flags = os.O_RDONLY | getattr(os, "O_BINARY", 0)
    with suppress(OSError), open(os.open(path, flags), "rb", closefd=False) as stream:
        pages = _Pages(stream)
        for number in range(2, pages.count + 1):
            for record in pages.records(number):
                with suppress(IndexError, KeyError, ValueError):
                    fight, seq, stored = _row(record)
                    found[fight][seq].append(stored)
    return found


class _Pages:
    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        header = stream.read(18)
        stated = int.from_bytes(header[16:]) if header.startswith(b"SQLite format 3") else 0
        self._size = _PAGE_SIZES.get(stated, _USUAL_PAGE)
        self.count = -(-stream.seek(0, 2) // self._size)

    def records(self, number: int) -> Iterator[bytes]:
        page = self._page(number)
        if not page or page[0] != _TABLE_LEAF:
            return
        end = min(_LEAF_HEADER + 2 * int.from_bytes(page[3:5]), len(page))
        for at in range(_LEAF_HEADER, end, 2):
            with suppress(IndexError):
                yield self._record(page, int.from_bytes(page[at : at + 2]))

    def _record(self, page: bytes, at: int) -> bytes:
        """Read a cell. A long one starts on this page, and goes on in a chain of others."""
        length, at = _varint(page, at)
        _rowid, at = _varint(page, at)
        most, least = self._size - 35, (self._size - 12) * 32 // 255 - 23
        if length <= most or length > limits.FILE.most:
            return page[at : at + min(length, most)]
        here = least + (length - least) % (self._size - 4)
        here = here if here <= most else least
        record, pointer = bytearray(page[at : at + here]), page[at + here : at + here + 4]
        seen = {0}
        while len(record) < length and (number := int.from_bytes(pointer)) not in seen:
            seen.add(number)
            more = self._page(number)
            pointer = more[:4]
            record += more[4:]
        return bytes(record[:length])

    def _page(self, number: int) -> bytes:
        if number > self.count:
            return b""
        self._stream.seek((number - 1) * self._size)
        return self._stream.read(self._size)


def _row(record: bytes) -> tuple[int, int, Link]:
    """Read a record as a row of `entries`: two integers, a text and a hash."""
    start, at = _varint(record, 0)
    types: list[int] = []
    while at < start and len(types) < 5:
        kind, at = _varint(record, at)
        types.append(kind)
    fight_type, seq_type, _, hash_type = types
    numbers = []
    for width in (_INTEGER_BYTES[fight_type], _INTEGER_BYTES[seq_type]):
        numbers.append(int.from_bytes(record[at : at + width]) if width else 1)
        at += width
    if hash_type != _HASH_TYPE or record[at : at + 1] != b"{":
        raise ValueError("a row of another table")
    return numbers[0], numbers[1], Link(record[at : -len(GENESIS)], record[-len(GENESIS) :])


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Read an SQLite varint, and give its value and the offset after it."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            break
    return value, end + 1
