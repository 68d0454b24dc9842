"""Finding the combatants in an event or an entry, by the fields that are typed as `Name`."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from sandlog.events.base import Event, Name
from sandlog.events.entry import Entry
from .replay import Replay


def named_in_entry(replay: Replay, entry: Entry) -> set[str]:
    return set(replay.declaration(entry).named).union(*map(named_in_event, entry.events))


def named_in_event(event: Event) -> list[str]:
    return list(_names(event, type(event)))


def _names(value: object, hint: Any) -> Iterator[str]:
    if isinstance(value, str):
        if _holds_names(hint):
            yield value
    elif isinstance(value, Struct):
        for field, inner in _hints(type(value)).items():
            yield from _names(getattr(value, field), inner)
    elif isinstance(value, dict):
        of_keys, of_values = get_args(hint) if get_origin(hint) is dict else (hint, hint)
        for key, each in value.items():
            yield from _names(key, of_keys)
            yield from _names(each, of_values)
    elif isinstance(value, tuple | list | frozenset):
        for each in value:
            yield from _names(each, hint)


@cache
def _hints(kind: type[Struct]) -> dict[str, Any]:
    return {field.name: field.type for field in fields(kind)}


@cache
def _holds_names(hint: Any) -> bool:
    return hint == Name or any(map(_holds_names, get_args(hint)))
