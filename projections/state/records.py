"""Changed copies of immutable records and maps."""

from collections.abc import Mapping
from functools import cache
from typing import Any, TypeVar, get_type_hints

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
