"""Paths into the data of `state --json`, such as `Keendo.hp` or `clock.round`."""

from collections.abc import Iterator, Mapping
from typing import Any

from sandlog.events.base import Data
from sandlog.events.errors import InputError
from sandlog.projections.text.english import shown
from sandlog.projections.text.spelling import folded, match_path, suggestion
from .view import JsonObject

_TOP = ("clock", "last", "house", "waiting", "ended", "title", "rules", "head")


class Change(Data, frozen=True):
    path: str
    before: Any
    after: Any


def look_up(state: JsonObject, path: str) -> Any:
    first, *parts = path.split(".")
    who = combatant_in(state, path)
    top = _top(state)
    others = {name: card for name, card in state["combatants"].items() if folded(name) not in top}
    value: Any = JsonObject(state["combatants"] if who else others | top)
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
    if isinstance(value, JsonObject):
        example = f"{path}.{next(iter(value), 'FIELD')}"
        raise InputError(f"{path} is not one value.", f"Name a field, like {example}.")
    return value


def combatant_in(state: JsonObject, path: str) -> str | None:
    """A combatant called Head or House comes before the key of that name, for its own fields."""
    first, *parts = path.split(".")
    who = match_path(first, state["combatants"]) if parts else None
    if who and folded(who) == "house" and not match_path(parts[0], state["combatants"][who]):
        return None
    return who


def changes(before: JsonObject, after: JsonObject) -> list[Change]:
    """List every path whose value differs between two states."""
    old, new = (
        dict(_leaves(state["combatants"])) | dict(_leaves(_top(state))) for state in (before, after)
    )
    return [
        Change(path, old.get(path), new.get(path))
        for path in old | new
        if path != "head" and shown(old.get(path)) != shown(new.get(path))
    ]


def _top(state: JsonObject) -> dict[str, Any]:
    waiting = list(dict.fromkeys(owed["who"] for owed in state["waiting"]))
    return {key: state[key] for key in _TOP} | {"waiting": waiting}


def _leaves(value: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, each in value.items():
        if isinstance(each, dict):
            yield from _leaves(each, f"{prefix}{key}.")
        else:
            yield prefix + key, each
