"""Fourteen combatants with awkward names, arranged in the ways that are hardest to draw."""

import msgspec

from support.table import play

HEROES = [
    "CaptainMordecai",
    "CaptainMorwenna",
    "Admago",
    "AbanDar",
    "Dea-laidir",
    "Bartholomew",
    "Ix",
]
FOES = ["Guard1", "Guard2", "Goblin1", "Goblin2", "WM4", "Wolf", "TheOldManOfTheMountain"]
NAMES = [*HEROES, *FOES]
PAIRS = list(zip(HEROES, reversed(FOES), strict=True))
RULING = 'ruling="For the picture"'


def _joins(stats):
    sides = {who: "heroes" if who in HEROES else "foes" for who in NAMES}
    return [f"join {who} side={sides[who]} {stats(n)}" for n, who in enumerate(NAMES)]


def _dying_sun(place):
    attacks = [f"attack {who} {foe} roll=5 {RULING}" for who, foe in PAIRS]
    return "dying-sun", [*_joins(lambda n: f"hp=9 {place(n)}"), *attacks]


def _virtual_illusions(areas):
    blocks = [f"block {who} blows guard={foe} total=10 {RULING}" for who, foe in PAIRS]
    joins = _joins(lambda n: f"dodge=8 health=10 area={areas[n % len(areas)]}")
    return "virtual-illusions", [*joins, *blocks]


def _sky_and_sea(spans):
    stats = "awareness=3 intellect=1 agility=2 guard=4"
    joins = _joins(lambda n: f"{stats} span={spans[n % len(spans)]}" + (" hero" if n == 0 else ""))
    start = ["terrain 0 cover threshold", *joins, "initiative", f"roll {HEROES[0]} 5"]
    evasions = [f"evade {who} {RULING}" for who in HEROES[1:4]]
    attacks = [f"attack {who} {foe} ranged roll=1 {RULING}" for who, foe in PAIRS[:1]]
    return "sky-and-sea", [*start, *evasions, *attacks]


def _acme(ranges):
    rolls = [f"roll {who} successes={n % 3}" for n, who in enumerate(NAMES)]
    moves = [f"close {who} {foe} {RULING}" for who, foe in PAIRS[:2]]
    return "acme", [*_joins(lambda _: "wits=3"), *ranges, "battle", *rolls, *moves]


CROWDS = {
    "at-one-point": _dying_sun(lambda _: "at=0"),
    "two-ranks": _dying_sun(lambda n: f"at={0 if n < 7 else 30}"),
    "a-huddle-and-a-straggler": _dying_sun(lambda n: f"at={n if n < 13 else 120}"),
    "strung-out": _dying_sun(lambda n: f"at={n * 10}"),
    "scattered": _dying_sun(lambda n: f"at={n * 17 % 60},{n * 11 % 40}"),
    "two-knots": _dying_sun(lambda n: "at=0,0" if n < 7 else f"at=30,{20 + n % 2}"),
    "unplaced": _dying_sun(lambda _: ""),
    "one-area": _virtual_illusions(["hall"]),
    "five-areas": _virtual_illusions(["hall", "minstrels-gallery", "yard", "roof", "cellar"]),
    "three-spans": _sky_and_sea([0, 1, 2]),
    "eight-spans": _sky_and_sea([0, 0, 1, 4, 7]),
    "far-spans": _sky_and_sea([0, 5, 12, 20]),
    "one-melee": _acme([f"range {who} {NAMES[0]} melee" for who in NAMES[1:]]),
    "seven-melees": _acme([f"range {foe} {who} melee" for who, foe in PAIRS]),
    "five-groups": _acme(
        [
            "range Guard1 Ix moderate",
            "range Guard2 Guard1 melee",
            "range Goblin1 Ix distant",
            "range Goblin2 Goblin1 close",
            "range Wolf Ix horizon",
            "range TheOldManOfTheMountain Ix distant",
            "range WM4 Admago melee",
        ]
    ),
}


def crowded(name):
    game, lines = CROWDS[name]
    return play("\n".join([f"fight Crowd rules={game} dice=table", *lines]))


def picture_of(table):
    """The picture as a page is sent it."""
    return msgspec.json.decode(msgspec.json.encode(table.engine.view().picture()))
