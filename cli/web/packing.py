"""JSON in which each distinct value is written once. One frame is much like the one before."""

from collections.abc import Hashable
from typing import Any

import msgspec


class Pool:
    """Values, each of which names its parts by their places, earlier in the pool.

    A list is the list of those places. An object is `{place of its keys: places of its values}`.
    """

    def __init__(self) -> None:
        self.values: list[Any] = []
        self._places: dict[Hashable, int] = {}

    def add(self, value: object) -> int:
        return self._place(msgspec.to_builtins(value))

    def _place(self, value: object) -> int:
        if isinstance(value, dict):
            keys, places = self._place(list(value)), tuple(map(self._place, value.values()))
            return self._keep((keys, places), {keys: places})
        if isinstance(value, list | tuple):
            places = tuple(map(self._place, value))
            return self._keep((list, places), places)
        # With its type, or True would be taken for 1.
        return self._keep((type(value), value), value)

    def _keep(self, key: Hashable, packed: object) -> int:
        place = self._places.setdefault(key, len(self.values))
        if place == len(self.values):
            self.values.append(packed)
        return place


def packed(value: object) -> str:
    """Give a pool that ends with the value, as JSON that is safe inside a script element."""
    pool = Pool()
    pool.add(value)
    return msgspec.json.encode(pool.values).decode().replace("<", "\\u003c")
