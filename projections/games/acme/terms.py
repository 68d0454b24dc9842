"""ACME's terms, sums, sheets and gear, written as a reader of the game expects them."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec import to_builtins

from sandlog.events.games.acme import Band, MoveKind, Sheet, Weapon
from sandlog.kit import BaseFighter, Tally, article, counted, joined, listed, number, signed, spaced
from .settings import levels_of

_MOST_NAMED = 8
_DOING = {"close": "closing on", "withdraw": "withdrawing from", "reposition": "repositioning"}
_LABELS = {"dv": "DV", "soak": "soak"}


@lru_cache(256)
def titled(word: str) -> str:
    """Write a trait, a band or a Charm with capitals, as the game does: Martial Arts."""
    return " ".join(part[:1].upper() + part[1:] for part in spaced(word).split())


def named(names: Iterable[str]) -> str:
    return listed(names, most=_MOST_NAMED)


def doing(kind: MoveKind, target: str | None) -> str:
    return f"{_DOING[kind]} {target}" if target else _DOING[kind]


def levels(amount: int) -> str:
    return counted(amount, "health level")


def dice(amount: int) -> str:
    return counted(amount, "die", "dice")


def successes(amount: int) -> str:
    return counted(amount, "success", "successes")


def arithmetic(tally: Tally) -> str:
    """Write out a sum, such as `4 Dexterity + 3 Melee − 1 for wounds`."""
    first, others = tally.base, tally.modifiers
    # The only modifier that can be 0 is an opponent's roll, which is subtracted.
    rest = (f"{'+' if t.amount > 0 else '−'} {number(abs(t.amount))} {t.what}" for t in others)
    return " ".join([f"{number(first.amount)} {first.what}", *rest])


def describe_sheet(fighter: BaseFighter[Sheet]) -> str:
    """List the stats that differ from an ordinary sheet."""
    given = (
        fighter.stated(key, _track(value) if key == "health" else _trait(key, value))
        for key, value in to_builtins(fighter.sheet).items()
    )
    return joined(", ", given) or "ordinary traits"


def _trait(trait: str, dots: int) -> str:
    return f"{_LABELS.get(trait) or titled(trait)} {dots}"


def _track(track: tuple[int, ...]) -> str:
    penalties = ", ".join(f"−{penalty}" for penalty in track)
    return f"{levels(levels_of(track))} ({penalties}, incapacitated)"


def describe_weapon(weapon: Weapon, with_numbers: bool = True) -> str:
    marks = [titled(weapon.ability)]
    if with_numbers:
        bonuses = {"accuracy": weapon.accuracy, "damage": weapon.damage, "defense": weapon.defense}
        marks.append(f"Speed {number(weapon.speed)}")
        marks += [f"{bonus} {signed(amount)}" for bonus, amount in bonuses.items() if amount]
    if weapon.reach != "melee":
        marks.append(f"reaching {titled(weapon.reach)}")
    return f"{article(spaced(weapon.name))} ({', '.join(marks)})"


def describe_charm(name: str, reach: Band) -> str:
    return f"the Charm {titled(name)} (reaching {titled(reach)})"
