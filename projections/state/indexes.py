"""Looking things up by combatant, without going through all of them for each one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

C = TypeVar("C")
V = TypeVar("V")


class Index(Generic[C, V]):
    """Groups a part of a state by combatant, and keeps the groups of the last part that it saw.

    Such a part never changes, so the same object always has the same groups.
    """

    def __init__(self, pairs: Callable[[C], Iterable[tuple[str, V]]]) -> None:
        self._pairs = pairs
        self._last: tuple[C | None, dict[str, list[V]]] = None, {}

    def __call__(self, part: C, who: str) -> list[V]:
        seen, groups = self._last
        if seen is not part:
            groups = defaultdict(list)
            for key, value in self._pairs(part):
                groups[key].append(value)
            self._last = part, groups
        return list(groups.get(who, ()))
