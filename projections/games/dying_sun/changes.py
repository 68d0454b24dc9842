"""The fields of `set` in words."""

from typing import Any

from sandlog.kit import Fight, article, listed, number, signed, spaced
from .state import State
from .summary import feet, hit_points, place

_BONUSES = {"attack": "attack", "int": "INT", "morale": "Morale"}
_GUARDS = {"defense": "Defense", "armor": "armour"}


def change(_: Fight[State], key: str, value: Any) -> str | None:
    match key.split("."), value:
        case ["hp"], _:
            return f"has {hit_points(value)}"
        case ["max-hp"], _:
            return f"has a maximum of {hit_points(value)}"
        case ["npc"], _:
            return "is an NPC" if value else "is a player character"
        case ["at"], _:
            return f"is at {place(value)}" if value else "has no place"
        case ["move"], _:
            return f"has a move of {feet(value)}"
        case ["status"], "fled":
            return "is gone from the field"
        case ["conditions"], _:
            return f"is {listed(map(spaced, value)) or 'free of all conditions'}"
        case ["shield-material"], _:
            return f"has a shield of {value}"
        case ["armor-material"], _:
            return f"has armour of {value}"
        case ["weapons", weapon], _:
            return f"has {article(f'{value} {spaced(weapon)}')}"
    if key in _BONUSES:
        return f"has {_BONUSES[key]} {signed(value)}"
    return f"has {_GUARDS[key]} {number(value)}" if key in _GUARDS else None
