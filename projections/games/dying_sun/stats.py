"""A combatant's stats, and the units in which they are typed and told."""

from typing import get_args

from sandlog.events.games.dying_sun import Point, Readiness, Status
from sandlog.kit import (
    INTEGER,
    NUMBER,
    InputError,
    Number,
    Stat,
    Stats,
    ValueType,
    article,
    counted,
    integer,
    list_of,
    listed,
    number,
    one_of,
    or_none,
    signed,
    spaced,
    word,
)

GEAR = {"shield": "shield", "armor": "armour"}
"""What a blow can break, by its key, in words."""
_NUMBERS = list_of(NUMBER)


def _read_point(text: str) -> Point:
    x, *y = _NUMBERS.read(text)
    if len(y) > 1:
        raise InputError(f"{text} has too many numbers for a place.", "Give feet as X or X,Y.")
    return x, y[0] if y else 0


def coordinates(point: Point) -> tuple[Number, ...]:
    """Leave off a Y of 0."""
    return point if point[1] else point[:1]


POINT = ValueType("X[,Y]", _read_point, lambda point: _NUMBERS.write(coordinates(point)))


def hit_points(amount: int) -> str:
    return counted(amount, "hit point")


def feet(amount: Number) -> str:
    return counted(amount, "foot", "feet")


def place(at: Point) -> str:
    return f"({number(at[0])}, {number(at[1])}) ft" if at[1] else f"{number(at[0])} ft"


def fraction(amount: Number) -> str:
    """Write a multiple of a quarter as the game does: ½, 2 or 1¾."""
    whole, quarters = divmod(round(amount * 4), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else number(whole)


def _says_npc(npc: bool) -> str:
    return "is an NPC" if npc else "is a player character"


def _says_place(at: Point | None) -> str:
    return f"is at {place(at)}" if at else "has no place"


def _says_max_hp(most: int) -> str:
    return f"has a maximum of {hit_points(most)}"


STATS = Stats(
    Stat("hp", "Hit points", lambda n: f"has {hit_points(n)}", "health", usual=True),
    Stat("npc", "Is an NPC", _says_npc, usual=True, public=True),
    Stat("at", "Place, in feet", _says_place, "place", or_none(POINT), usual=True, public=True),
    Stat("max-hp", "Most hit points", _says_max_hp, "resource", integer(1)),
    Stat("move", "Move, in feet", lambda n: f"has a move of {feet(n)}", type=integer(0)),
    Stat("attack", "Attack bonus", lambda n: f"has attack {signed(n)}", usual=True),
    Stat("int", "INT bonus", lambda n: f"has INT {signed(n)}"),
    Stat("morale", says=lambda n: f"has Morale {signed(n)}"),
    Stat("defense", says="has Defense {}", usual=True),
    Stat("shield"),
    Stat("parry"),
    Stat("dodge", type=INTEGER),
    Stat("armor", "Armour", "has armour {}", usual=True),
    Stat("shield-material", says="has a shield of {}"),
    Stat("armor-material", "Armour material", "has armour of {}"),
    Stat(
        "conditions",
        says=lambda names: f"is {listed(map(spaced, names)) or 'free of all conditions'}",
        type=list_of(word("condition"), empty=True),
        public=True,
    ),
    Stat(
        "weapons.WEAPON",
        says=lambda held: f"has {article(f'{held[1]} {spaced(held[0])}')}",
        type=one_of(*get_args(Readiness)),
    ),
    statuses=get_args(Status),
)
