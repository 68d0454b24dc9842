"""Whose cards can differ between two states, so that a replay need not make everyone's again."""

from dataclasses import dataclass
from typing import Any

from sandlog.projections.state.event_search import strings_in
from sandlog.projections.state.fight import Fight


@dataclass(frozen=True, kw_only=True)
class Dependence:
    """How the cards of a picture depend on the fields of a game's state.

    A field that is not listed may bear on anyone's card, so leaving one out only costs time.
    """

    by_name: tuple[str, ...] = ()
    """Maps of which an item bears only on the combatants that its key or its value names."""
    never: tuple[str, ...] = ()

    def altered(self, before: Fight[Any], after: Fight[Any]) -> set[str]:
        """Give the combatants whose cards may differ, among other words."""
        if before.ended != after.ended or not (self.by_name or self.never):
            return set(after.roster)
        items = _differing(before.roster, after.roster)
        for field in after.game.__struct_fields__:
            old, new = getattr(before.game, field), getattr(after.game, field)
            if field in self.by_name:
                items += _differing(old, new)
            elif field not in self.never and old != new:
                return set(after.roster)
        return strings_in(items)


def _differing(old: dict[Any, Any], new: dict[Any, Any]) -> list[object]:
    """The fold keeps whatever it does not change, so most values are the very same object."""
    if old is new:
        return []
    keys = [
        key for key, value in new.items() if (was := old.get(key)) is not value and was != value
    ]
    return [(key, old.get(key), new.get(key)) for key in (*keys, *(old.keys() - new.keys()))]
