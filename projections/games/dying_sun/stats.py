"""A combatant's stats, and the units in which they are typed and told."""

from typing import get_args

from sandlog import kit
from sandlog.events.games.dying_sun import Point, Readiness, Status

GEAR = {"shield": "shield", "armor": "armour"}
"""What a blow can break, by its key, in words."""
_NUMBERS = kit.list_of(kit.NUMBER)


def _read_point(text: str) -> Point:
    x, *y = _NUMBERS.read(text)
    if len(y) > 1:
        raise kit.InputError(f"{text} has too many numbers for a place.", "Give feet as X or X,Y.")
    return x, y[0] if y else 0


def coordinates(point: Point) -> tuple[kit.Number, ...]:
    """Leave off a Y of 0."""
    return point if point[1] else point[:1]


POINT = kit.ValueType("X[,Y]", _read_point, lambda point: _NUMBERS.write(coordinates(point)))


def hit_points(amount: kit.Amount) -> str:
    return kit.counted(amount, "hit point")


def feet(amount: kit.Number) -> str:
    return kit.counted(amount, "foot", "feet")


def place(at: Point) -> str:
    return f"({kit.number(at[0])}, {kit.number(at[1])}) ft" if at[1] else f"{kit.number(at[0])} ft"


def fraction(amount: kit.Number) -> str:
    """Write a multiple of a quarter as the game does: ½, 2 or 1¾."""
    whole, quarters = divmod(round(amount * 4), 4)
    return f"{whole or ''}{'¼½¾'[quarters - 1]}" if quarters else kit.number(whole)


def _says_place(at: Point | None) -> str:
    return f"is at {place(at)}" if at else "has no place"


def _says_max_hp(most: int) -> str:
    return f"has a maximum of {hit_points(most)}"


STATS = kit.Stats(
    kit.Stat("hp", "Hit points", lambda n: f"has {hit_points(n)}", "health", usual=True),
    kit.Stat("npc", "Is an NPC", ("is an NPC", "is a player character"), usual=True, public=True),
    kit.Stat(
        "at", "Place, in feet", _says_place, "place", kit.or_none(POINT), usual=True, public=True
    ),
    kit.Stat("max-hp", "Most hit points", _says_max_hp, "resource", kit.integer(1)),
    kit.Stat("move", "Move, in feet", lambda n: f"has a move of {feet(n)}", type=kit.integer(0)),
    kit.Stat("attack", "Attack bonus", lambda n: f"has attack {kit.signed(n)}", usual=True),
    kit.Stat("int", "INT bonus", lambda n: f"has INT {kit.signed(n)}"),
    kit.Stat("morale", says=lambda n: f"has Morale {kit.signed(n)}"),
    kit.Stat("defense", says="has Defense {}", usual=True),
    kit.Stat("shield"),
    kit.Stat("parry"),
    kit.Stat("dodge", type=kit.INTEGER),
    kit.Stat("armor", "Armour", "has armour {}", usual=True),
    kit.Stat("shield-material", says="has a shield of {}"),
    kit.Stat("armor-material", "Armour material", "has armour of {}"),
    kit.Stat(
        "conditions",
        says=lambda names: f"is {kit.listed(map(kit.spaced, names)) or 'free of all conditions'}",
        type=kit.list_of(kit.word("condition"), empty=True),
        public=True,
    ),
    kit.Stat(
        "weapons.WEAPON",
        says=lambda held: f"has {kit.article(f'{held[1]} {kit.spaced(held[0])}')}",
        type=kit.one_of(*get_args(Readiness)),
    ),
    statuses=get_args(Status),
)
