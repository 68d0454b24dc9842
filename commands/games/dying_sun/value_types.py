"""The values that this game's lines hold."""

from typing import Annotated

from sandlog.events.games.dying_sun import Point
from sandlog.kit import NUMBER, InputError, ValueType, list_of, word

_NUMBERS = list_of(NUMBER)


def _read_point(text: str) -> Point:
    x, *y = _NUMBERS.read(text)
    if len(y) > 1:
        raise InputError(f"{text} has too many numbers for a place.", "Give feet as X or X,Y.")
    return x, y[0] if y else 0


POINT = ValueType(
    "X[,Y]", _read_point, lambda point: _NUMBERS.write(point if point[1] else point[:1])
)

Place = Annotated[Point, POINT]
WeaponName = Annotated[str, word("weapon")]
