"""Searching inside events, for any game."""

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeVar, get_args, get_origin

from msgspec import Struct
from msgspec.structs import astuple, fields

from sandlog.events.base import Event, Name
from sandlog.projections.text.english import spaced

T = TypeVar("T", bound=Struct)
_NESTED = Struct, tuple, list, dict


def find_all(value: object, kind: type[T], name: str = "") -> Iterator[tuple[str, T]]:
    """Yield each record of a kind, at any depth, with the names of the fields that hold it."""
    if isinstance(value, kind):
        yield name, value
    elif isinstance(value, Struct):
        for field in value.__struct_fields__:
            if isinstance(each := getattr(value, field), _NESTED):
                yield from find_all(each, kind, f"{name} {spaced(field)}".strip())
    elif isinstance(value, dict):
        for key, each in value.items():
            yield from find_all(key, kind, name)
            yield from find_all(each, kind, f"{name} {key}")
    elif isinstance(value, tuple | list):
        for each in value:
            if isinstance(each, _NESTED):
                yield from find_all(each, kind, name)


def strings_in(value: object) -> set[str]:
    """Like `find_all` for strings, but quick where many maps hold the same few."""
    found: set[str] = set()
    waiting = [value]
    while waiting:
        match each := waiting.pop():
            case str():
                found.add(each)
            case Struct():
                waiting += astuple(each)
            case dict():
                waiting += [list(each), list(each.values())]
            case list() | tuple() if set(map(type, each)) == {str}:
                found.update(each)
            case list() | tuple():
                waiting += each
    return found


def named_in_event(event: Event) -> list[str]:
    """List the combatants in an event, by the fields that are typed as `Name`."""
    return list(_names(event, type(event)))


def _names(value: object, hint: Any) -> Iterator[str]:
    if isinstance(value, str):
        if holds_names(hint):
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
def holds_names(hint: Any) -> bool:
    return hint == Name or any(map(holds_names, get_args(hint)))
