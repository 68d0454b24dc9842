"""JSON in which each distinct value is written once. One frame is much like the one before."""

from typing import NamedTuple

import msgspec
from msgspec.structs import astuple

_MOST_RECENT = 5_000
_encode = msgspec.json.Encoder().encode


class Placed(NamedTuple):
    """A value that is in the pool already."""

    place: int


class Pool:
    """Values, each of which names its parts by their places, earlier in the pool.

    A list is the list of those places. An object is `{place of its keys: places of its values}`.
    """

    def __init__(self) -> None:
        self._places: dict[bytes, int] = {}
        self._recent: dict[bytes, int] = {}

    def add(self, value: object) -> Placed:
        if len(self._recent) > _MOST_RECENT:
            self._recent.clear()
        return Placed(self._place(value))

    def ending_with(self, **fields: object) -> str:
        """Give the pool with an object last, as JSON that is safe inside a script element."""
        self._place(fields)
        return f"[{b','.join(self._places).decode()}]".replace("<", "\\u003c")

    def _place(self, value: object) -> int:
        if isinstance(value, Placed):
            return value.place
        if isinstance(value, msgspec.Struct):
            # Encoding a record whole is far quicker than looking at each of its parts again.
            if (whole := _encode(value)) not in self._recent:
                fields = zip(value.__struct_encode_fields__, astuple(value), strict=True)
                self._recent[whole] = self._place(dict(fields))
            return self._recent[whole]
        if isinstance(value, dict):
            value = {self._place(list(value)): list(map(self._place, value.values()))}
        elif isinstance(value, list | tuple):
            value = list(map(self._place, value))
        return self._places.setdefault(_encode(value), len(self._places))
