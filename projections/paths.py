"""Paths into the data of `state --json`, such as `Keendo.hp` or `clock.round`."""

from collections.abc import Iterator, Mapping
from typing import Any

from sandlog.events.base import Data
from sandlog.events.errors import InputError
from sandlog.projections.spelling import match_path, suggestion
from sandlog.projections.view import Record

_TOP = ("clock", "last", "waiting", "ended", "title", "rules", "head")


class Change(Data, frozen=True):
    path: str
    before: Any
    after: Any


def look_up(state: Record, path: str) -> Any:
    first, *parts = path.split(".")
    # A combatant called Head or Title comes before the key of that name.
    who = match_path(first, state["combatants"]) if parts else None
    value: Any = Record(state["combatants"] if who else {**state["combatants"], **_top(state)})
    walked: list[str] = []
    for part in who or first, *parts:
        known = list(value) if isinstance(value, dict) else []
        key = match_path(part, known)
        if key is None and type(value) is not dict:
            ends = f"The path ends at {'.'.join(walked)}."
            raise InputError(
                f"The state has no {path}.", suggestion(part, known, "fields") if known else ends
            )
        value = value[key] if key else None
        walked.append(key or part)
    if isinstance(value, Record):
        example = f"{path}.{next(iter(value), 'FIELD')}"
        raise InputError(f"{path} is not one value.", f"Name a field, like {example}.")
    return value


def changes(before: Record, after: Record) -> list[Change]:
    """List every path whose value differs between two states."""
    old, new = (dict(_leaves({**state["combatants"], **_top(state)})) for state in (before, after))
    return [
        Change(path, old.get(path), new.get(path))
        for path in old | new
        if path != "head" and shown(old.get(path)) != shown(new.get(path))
    ]


def shown(value: Any) -> str:
    """Write a value as `expect` would take it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | dict):
        return ",".join(map(shown, value)) or "none"
    return "none" if value is None else str(value)


def _top(state: Record) -> dict[str, Any]:
    waiting = list(dict.fromkeys(owed["who"] for owed in state["waiting"]))
    return {key: state[key] for key in _TOP} | {"waiting": waiting}


def _leaves(value: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, each in value.items():
        if isinstance(each, dict):
            yield from _leaves(each, f"{prefix}{key}.")
        else:
            yield prefix + key, each
