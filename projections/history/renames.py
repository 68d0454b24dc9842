"""Combatants whose short name an amendment of their `join` has corrected."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from sandlog.events.core import Joined
from sandlog.events.entry import Entry
from .tree import History


def paired(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Pair the names that a line lost with those that it gained, if they are as many."""
    lost, gained = [who for who in old if who not in new], [who for who in new if who not in old]
    return dict(zip(lost, gained, strict=True)) if len(lost) == len(gained) else {}


def joining(history: History, seq: int) -> list[str]:
    return [event.who for event in history[seq].every(Joined)]


def versions(history: History, seq: int) -> list[int]:
    """List an entry, and the entries that it corrects, the latest first."""
    found = [history.first_played(seq)]
    while 0 < (amended := history[found[-1]].amends or 0) < found[-1]:
        found.append(history.first_played(amended))
    return found


def renames(history: History, before: Iterable[int], after: Iterable[int]) -> dict[str, str]:
    """Give the new names, where some entries `after` are other versions of some `before`."""
    joins = {versions(history, seq)[-1]: seq for seq in after if history[seq].first(Joined)}
    found: dict[str, str] = {}
    for seq in before if joins else ():
        if (old := joining(history, seq)) and (later := joins.get(versions(history, seq)[-1])):
            found |= paired(old, joining(history, later))
    return found


def renames_in(history: History, entry: Entry) -> dict[str, str]:
    amended = entry.amends or 0
    return renames(history, [amended], [entry.seq]) if 0 < amended < entry.seq else {}


class Renamed:
    """Every name that an amendment has given or taken away, in a history that may still grow."""

    def __init__(self, history: History) -> None:
        self._history, self._names, self._read = history, set[str](), 0

    def could_be_one(self, one: str, other: str) -> bool:
        """Only the audit follows a corrected name exactly, since it plays the amendment again."""
        while one != other and self._read < len(self._history):
            self._read += 1
            self._names.update(*renames_in(self._history, self._history[self._read]).items())
        return one == other or {one, other} <= self._names


def with_names(value: Any, names: Mapping[str, str]) -> Any:
    """Put the new names into every text of some plain data, in order to compare it."""
    if not names:
        return value
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, sorted(names)[::-1]))})(?!\w)")

    def renamed(part: Any) -> Any:
        if isinstance(part, str):
            return pattern.sub(lambda found: names[found[0]], part)
        if isinstance(part, dict):
            return {renamed(key): renamed(each) for key, each in part.items()}
        if isinstance(part, list | tuple):
            return (list if isinstance(part, list) else tuple)(map(renamed, part))
        return part

    return renamed(value)
