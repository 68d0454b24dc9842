"""The values that this game's lines hold."""

import re
from typing import Annotated

from sandlog.events.games.dying_sun import Point
from sandlog.kit import NUMBER, WHO, InputError, Number, ValueType, word, word_or_none
from sandlog.projections.games.dying_sun.stats import POINT

BARE_HANDS = "none"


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
