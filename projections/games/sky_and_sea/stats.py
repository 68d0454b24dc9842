"""A combatant's statuses, stats and conditions."""

import re
from typing import Any, NamedTuple, get_args

from sandlog import kit
from sandlog.events.games import sky_and_sea as e


class StatusTraits(NamedTuple):
    """The event that gives a status, the words for it, and what the core counts it as."""

    event: type[Any]
    says: str
    footing: kit.Footing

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
        raise kit.InputError(f'"{text}" is not one die.', "Write it like d8.")
    return f"d{kit.Dice.parse(text).dice[0].sides}"


_DIE = kit.ValueType("DIE", _read_die)
_COUNT = kit.integer(0)
_BAND = kit.one_of(*get_args(e.Band))

STATS = kit.Stats(
    kit.Stat("hero", "Is a hero", ("is a hero", "is no hero"), usual=True, public=True),
    kit.Stat("shield", says=("has a shield", "has no shield"), type=kit.FLAG, public=True),
    kit.Stat("restrained", condition="bane"),
    kit.Stat("evading", condition="boon"),
    kit.Stat(
        "hidden-from",
        says=lambda names: f"is hidden from {kit.listed(names) or 'nobody'}",
        type=kit.list_of(kit.WHO, empty=True),
        public=True,
    ),
    kit.Stat("band", says=lambda band: f"is in the {band_name(band)}", type=_BAND, public=True),
    kit.Stat("life", says="has Life {}", role="health", usual=True),
    kit.Stat("span", says="is in span {}", role="place", usual=True, public=True),
    kit.Stat(
        "threshold",
        says=("is in the threshold", "is out of the threshold"),
        role="place",
        public=True,
    ),
    kit.Stat("guard", says="has Guard {}", role="resource"),
    kit.Stat("awareness", says="has Awareness {}", role="resource"),
    kit.Stat("intellect", says="has Intellect {}"),
    kit.Stat("agility", says="has Agility {}"),
    kit.Stat("maneuver", "Maneuver die", "has a {} as Maneuver die", type=_DIE, usual=True),
    kit.Stat("attack", "Attack die", "has a {} as attack die", type=_DIE, usual=True),
    kit.Stat("damage", usual=True),
    kit.Stat("starting-awareness", says="has starting Awareness {}", role="resource", type=_COUNT),
    kit.Stat("starting-guard", says="has starting Guard {}", role="resource", type=_COUNT),
    kit.Stat("starting-life", says="has starting Life {}", role="resource", type=_COUNT),
    statuses=list(STATUSES),
)
