"""A combatant's stats and conditions."""

import re
from typing import get_args

from sandlog.events.games.sky_and_sea import Band, Status
from sandlog.kit import (
    FLAG,
    WHO,
    Dice,
    InputError,
    Stat,
    Stats,
    ValueType,
    integer,
    list_of,
    listed,
    one_of,
)


def _read_die(text: str) -> str:
    if not re.fullmatch(r"1?[dD][0-9]+", text):
        raise InputError(f'"{text}" is not one die.', "Write it like d8.")
    return f"d{Dice.parse(text).dice[0].sides}"


_DIE = ValueType("DIE", _read_die)


def band_name(band: Band | None) -> str:
    return "foes' band" if band == "foes" else f"{band} band"


def _starting(pool: str) -> Stat:
    return Stat(f"starting-{pool}", "", f"has starting {pool.title()} {{}}", "resource", integer(0))


STATS = Stats(
    Stat(
        "hero", "Is a hero", lambda on: "is a hero" if on else "is no hero", usual=True, public=True
    ),
    Stat(
        "shield", "", lambda on: "has a shield" if on else "has no shield", type=FLAG, public=True
    ),
    Stat(
        "band",
        "",
        lambda band: f"is in the {band_name(band)}",
        type=one_of(*get_args(Band)),
        public=True,
    ),
    Stat("evading", condition="boon"),
    Stat("restrained", condition="bane"),
    Stat(
        "hidden-from",
        says=lambda names: f"is hidden from {listed(names) or 'nobody'}",
        type=list_of(WHO, empty=True),
        public=True,
    ),
    Stat("life", says="has Life {}", role="health", usual=True),
    Stat("span", says="is in span {}", role="place", usual=True, public=True),
    Stat(
        "threshold",
        says=lambda on: f"is {'in' if on else 'out of'} the threshold",
        role="place",
        public=True,
    ),
    Stat("guard", says="has Guard {}", role="resource"),
    Stat("awareness", says="has Awareness {}", role="resource"),
    Stat("intellect", says="has Intellect {}"),
    Stat("agility", says="has Agility {}"),
    Stat("maneuver", "Maneuver die", "has a {} as Maneuver die", type=_DIE, usual=True),
    Stat("attack", "Attack die", "has a {} as attack die", type=_DIE, usual=True),
    Stat("damage", usual=True),
    *map(_starting, ("life", "guard", "awareness")),
    statuses=get_args(Status),
)
