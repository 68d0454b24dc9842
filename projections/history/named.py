"""Which combatants an event or an entry concerns, found by the fields that are typed as `Name`."""

from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from sandlog.events.base import Event, Name
from sandlog.events.entry import Entry
from sandlog.projections.history.replay import Replay
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.event_search import find_all


def named_in_entry(replay: Replay[Any], entry: Entry) -> set[str]:
    in_events = (named_in_event(replay.model, event) for event in entry.events)
    return set(replay.declaration(entry).named).union(*in_events)


def named_in_event(model: Model[Any], event: Event) -> list[str]:
    """If a game marks no field at all, any string in one of its events may be a name."""
    if type(event) in model.events and not _marks_names(tuple(model.events)):
        return [word for _, word in find_all(event, str)]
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


@cache
def _marks_names(events: tuple[type[Event], ...]) -> bool:
    return any(_holds_names(hint) for kind in events for hint in _hints(kind).values())
