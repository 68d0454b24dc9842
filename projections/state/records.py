"""Changed copies of immutable records and maps, and indexes over them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar, get_type_hints

import msgspec
from msgspec.structs import fields, replace

K = TypeVar("K")
V = TypeVar("V")
R = TypeVar("R", bound=msgspec.Struct)


def without(items: Mapping[K, V], key: K) -> dict[K, V]:
    rest = dict(items)
    rest.pop(key, None)
    return rest


def patched(record: R, changes: Mapping[str, Any]) -> R:
    """Apply to a record those changes of an `Adjusted` event that name one of its fields."""
    known = _fields(type(record))
    named = ((*known[key], value) for key, value in changes.items() if key in known)
    return replace(record, **{name: msgspec.convert(value, kind) for name, kind, value in named})


@cache
def _fields(kind: type[msgspec.Struct]) -> dict[str, tuple[str, Any]]:
    types = get_type_hints(kind)
    return {field.encode_name: (field.name, types[field.name]) for field in fields(kind)}


C = TypeVar("C")


class Index(Generic[C, V]):
    """Groups a field of a state by combatant, and caches the groups of the last value.

    State is immutable, so the same object always has the same groups.
    """

    def __init__(self, pairs: Callable[[C], Iterable[tuple[str, V]]]) -> None:
        self._pairs = pairs
        self._last: tuple[C | None, dict[str, list[V]]] = None, {}

    def __call__(self, part: C, who: str) -> list[V]:
        if not part:
            return []
        seen, groups = self._last
        if seen is not part:
            groups = defaultdict(list)
            for key, value in self._pairs(part):
                groups[key].append(value)
            self._last = part, groups
        return list(groups.get(who, ()))
