"""The values that this game's lines hold."""

import re
from typing import Annotated

from sandlog.events.games.dying_sun import Point
from sandlog.kit import NUMBER, WHO, InputError, Number, ValueType, list_of, word, word_or_none

BARE_HANDS = "none"
_NUMBERS = list_of(NUMBER)


def _read_point(text: str) -> Point:
    x, *y = _NUMBERS.read(text)
    if len(y) > 1:
        raise InputError(f"{text} has too many numbers for a place.", "Give feet as X or X,Y.")
    return x, y[0] if y else 0


POINT = ValueType(
    "X[,Y]", _read_point, lambda point: _NUMBERS.write(point if point[1] else point[:1])
)


def _read_goal(text: str) -> Point | str:
    goal: Point | str = (POINT if re.fullmatch(r"[-+−–0-9., ]+", text) else WHO).read(text)
    return goal


def _write_goal(goal: Point | str) -> str:
    return (WHO if isinstance(goal, str) else POINT).write(goal)


def _read_feet(text: str) -> Number:
    feet: Number = NUMBER.read(text)
    if feet <= 0:
        raise InputError(f"{text} is no distance.", "Give more than 0 feet.")
    return feet


Goal = Annotated[Point | str, ValueType("X[,Y]|NAME", _read_goal, _write_goal, WHO.kind)]
Feet = Annotated[Number, ValueType("FEET", _read_feet, NUMBER.write)]
Place = Annotated[Point, POINT]
WeaponName = Annotated[str, word("weapon")]
Means = Annotated[str, word_or_none("weapon")]
