"""Deduplicated JSON: each distinct value is written once, since frames repeat so much."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple

_MOST_VALUES = 100_000
_MOST_RECORDS = 5_000
_encode = msgspec.json.Encoder().encode


class Packed(NamedTuple):
    """A reference to a value that is already in the pool."""

    place: int


class Packer:
    """A pool of values, each of which refers to its parts by their earlier indexes.

    A list is the list of those indexes. An object is `{index of its keys: indexes of its values}`.
    """

    def __init__(self) -> None:
        self._pieces: list[bytes] = []
        self._written = 0
        self._places: dict[bytes, int] = {}
        self._records: dict[bytes, int] = {}
        self._last: dict[int, tuple[object, int]] = {}
        """The last list's items by `id`. Keeping each item alive stops its id from being reused."""

    def add(self, value: object) -> Packed:
        if len(self._places) > _MOST_VALUES:
            self._write()
        if len(self._records) > _MOST_RECORDS:
            self._records.clear()
        return Packed(self._place(value))

    def add_again(self, values: list[Any]) -> Packed:
        """Add a list whose items are mostly the same objects as in the previous call, cheaply."""
        last = self._last
        self._last = {id(each): last.get(id(each)) or (each, self._place(each)) for each in values}
        return Packed(self._put([self._last[id(each)][1] for each in values]))

    def ending_with(self, **fields: object) -> Iterator[str]:
        """Add a root object, and give the pool as chunks of JSON that are safe inside HTML."""
        self._place(fields)
        self._write()
        return map(bytes.decode, [*self._pieces, b"]"])

    def _write(self) -> None:
        """Flush the values so far, to bound memory. One that recurs later is written again."""
        text = b",".join(self._places).replace(b"<", b"\\u003c")
        self._pieces.append((b"," if self._pieces else b"[") + text)
        self._written += len(self._places)
        self._places.clear()

    def _place(self, value: object) -> int:
        if isinstance(value, Packed):
            return value.place
        if isinstance(value, msgspec.Struct):
            # Encoding a record whole is far quicker than looking at each of its parts again.
            if (whole := _encode(value)) not in self._records:
                fields = zip(value.__struct_encode_fields__, astuple(value), strict=True)
                self._records[whole] = self._place(dict(fields))
            return self._records[whole]
        if isinstance(value, dict):
            value = {self._place(list(value)): list(map(self._place, value.values()))}
        elif isinstance(value, list | tuple):
            value = list(map(self._place, value))
        return self._put(value)

    def _put(self, packed: object) -> int:
        return self._places.setdefault(_encode(packed), self._written + len(self._places))
