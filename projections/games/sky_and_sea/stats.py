"""A combatant's statuses, stats and conditions."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import (
    FLAG,
    WHO,
    Dice,
    Footing,
    InputError,
    Stat,
    Stats,
    ValueType,
    integer,
    list_of,
    listed,
    one_of,
)


class StatusTraits(NamedTuple):
    """The event that gives a status, the words for it, and what the core counts it as."""

    event: type[Any]
    says: str
    footing: Footing

    @property
    def on_field(self) -> bool:
        return self.footing != "fled"


STATUSES: dict[e.Status, StatusTraits] = {
    "active": StatusTraits(e.Revived, "is active", "active"),
    "out": StatusTraits(e.WentOut, "is out", "out"),
    "fled": StatusTraits(e.Fled, "has fled", "fled"),
}

STARTING: dict[str, str] = {f"starting-{pool}": pool for pool in get_args(e.Pool)}
"""The keys of `set` that change a starting value, each with its stat."""


def band_name(band: e.Band | None) -> str:
    return "foes' band" if band == "foes" else f"{band} band"


def _read_die(text: str) -> str:
    if not re.fullmatch(r"1?[dD][0-9]+", text):
        raise InputError(f'"{text}" is not one die.', "Write it like d8.")
    return f"d{Dice.parse(text).dice[0].sides}"


def _either(yes: str, no: str) -> Callable[[bool], str]:
    return lambda holds: yes if holds else no


_DIE = ValueType("DIE", _read_die)
_BAND = one_of(*get_args(e.Band))

STATS = Stats(
    Stat("hero", "Is a hero", _either("is a hero", "is no hero"), usual=True, public=True),
    Stat("shield", says=_either("has a shield", "has no shield"), type=FLAG, public=True),
    Stat("restrained", condition="bane"),
    Stat("evading", condition="boon"),
    Stat(
        "hidden-from",
        says=lambda names: f"is hidden from {listed(names) or 'nobody'}",
        type=list_of(WHO, empty=True),
        public=True,
    ),
    Stat("band", says=lambda band: f"is in the {band_name(band)}", type=_BAND, public=True),
    Stat("life", says="has Life {}", role="health", usual=True),
    Stat("span", says="is in span {}", role="place", usual=True, public=True),
    Stat(
        "threshold",
        says=_either("is in the threshold", "is out of the threshold"),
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
    *(
        Stat(key, says=f"has starting {pool.title()} {{}}", role="resource", type=integer(0))
        for key, pool in STARTING.items()
    ),
    statuses=list(STATUSES),
)
