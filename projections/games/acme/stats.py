"""A combatant's stats, and how the game writes its terms, sums, sheets and gear."""

from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from msgspec import to_builtins

from sandlog import kit
from sandlog.events.games.acme import Band, MoveKind, Sheet, Status, Weapon
from .settings import TRACK, levels_of

_MOST_NAMED = 8
_DOING = {"close": "closing on", "withdraw": "withdrawing from", "reposition": "repositioning"}
_LABELS = {"dv": "DV", "soak": "soak"}


@lru_cache(256)
def titled(word: str) -> str:
    """Write a trait, a band or a Charm with capitals, as the game does: Martial Arts."""
    return " ".join(part[:1].upper() + part[1:] for part in kit.spaced(word).split())


def named(names: Iterable[str]) -> str:
    return kit.listed(names, most=_MOST_NAMED)


def doing(kind: MoveKind, target: str | None) -> str:
    return f"{_DOING[kind]} {target}" if target else _DOING[kind]


def levels(amount: int) -> str:
    return kit.counted(amount, "health level")


def dice(amount: int) -> str:
    return kit.counted(amount, "die", "dice")


def successes(amount: int) -> str:
    return kit.counted(amount, "success", "successes")


def arithmetic(tally: kit.Tally) -> str:
    """Write out a sum, such as `4 Dexterity + 3 Melee − 1 for wounds`."""
    first, others = tally.base, tally.modifiers
    # The only modifier that can be 0 is an opponent's roll, which is subtracted.
    rest = (f"{'+' if t.amount > 0 else '−'} {kit.number(abs(t.amount))} {t.what}" for t in others)
    return " ".join([f"{kit.number(first.amount)} {first.what}", *rest])


def describe_sheet(fighter: kit.BaseFighter[Sheet]) -> str:
    """List the stats that differ from an ordinary sheet."""
    given = (
        fighter.stated(key, _track(value) if key == "health" else _trait(key, value))
        for key, value in to_builtins(fighter.sheet).items()
    )
    return kit.joined(", ", given) or "ordinary traits"


def _trait(trait: str, dots: int) -> str:
    return f"{_LABELS.get(trait) or titled(trait)} {dots}"


def _track(track: tuple[int, ...]) -> str:
    penalties = ", ".join(f"−{penalty}" for penalty in track)
    return f"{levels(levels_of(track))} ({penalties}, incapacitated)"


def describe_weapon(weapon: Weapon, with_numbers: bool = True) -> str:
    marks = [titled(weapon.ability)]
    if with_numbers:
        bonuses = {"accuracy": weapon.accuracy, "damage": weapon.damage, "defense": weapon.defense}
        marks.append(f"Speed {kit.number(weapon.speed)}")
        marks += [f"{bonus} {kit.signed(amount)}" for bonus, amount in bonuses.items() if amount]
    if weapon.reach != "melee":
        marks.append(f"reaching {titled(weapon.reach)}")
    return f"{kit.article(kit.spaced(weapon.name))} ({', '.join(marks)})"


def describe_charm(name: str, reach: Band) -> str:
    return f"the Charm {titled(name)} (reaching {titled(reach)})"


_KEYS = Sheet.__struct_encode_fields__
ATTRIBUTES = _KEYS[: _KEYS.index("archery")]
ABILITIES = _KEYS[len(ATTRIBUTES) : _KEYS.index("essence")]

_USUAL_ATTRIBUTES = "strength", "dexterity", "stamina", "wits"
_USUAL = *_USUAL_ATTRIBUTES, "melee", "archery", "athletics", "awareness", "dodge"
_OVERRIDE = kit.or_none(kit.integer(0))


def _trait_stat(key: str) -> kit.Stat:
    """The card has the traits together, under `traits`."""
    return kit.Stat(key, says=f"has {titled(key)} {{}}", usual=key in _USUAL, on_card=False)


def _usual_or(stat: str, value: int | None) -> str:
    return f"has the usual {stat}" if value is None else f"has {stat} {value}"


def _new_track(track: list[int] | None) -> str:
    if track is None:
        return "has the usual health levels"
    return f"has the wound penalties {', '.join(map(kit.number, track))}"


STATS = kit.Stats(
    kit.Stat("wounds", says=lambda n: f"has {levels(n)} lost", role="health", type=kit.integer(0)),
    *map(_trait_stat, (*ATTRIBUTES, *ABILITIES, "essence")),
    kit.Stat("dv", "DV", lambda n: _usual_or("base DV", n), type=_OVERRIDE),
    kit.Stat("dv-penalty", "DV penalty"),
    kit.Stat("soak", says=lambda n: _usual_or("soak", n), type=_OVERRIDE, on_card=False),
    kit.Stat("health", "Health track", _new_track, type=kit.or_none(TRACK)),
    kit.Stat("traits"),
    statuses=get_args(Status),
)
