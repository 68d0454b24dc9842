"""A combatant's stats, and how the game writes its terms, sums, sheets and gear."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from typing import get_args

from msgspec import to_builtins

from sandlog import kit
from sandlog.events.games.acme import Band, MoveKind, Sheet, Status, Weapon
from .notation import PROTECTION, TRACK, levels_of

_MOST_NAMED = 8
_DOING = {"close": "closing on", "withdraw": "withdrawing from", "reposition": "repositioning"}
_LABELS = {"dv": "DV", "dodge-dv": "Dodge DV", "parry-dv": "Parry DV", "soak": "soak"}


@lru_cache(256)
def titled(word: str) -> str:
    """Write a trait, a band or a Charm with capitals, as the game does: Martial Arts."""
    return " ".join(part[:1].upper() + part[1:] for part in kit.spaced(word).split())


def named(names: Iterable[str]) -> str:
    return kit.listed(names, most=_MOST_NAMED)


def doing(kind: MoveKind, target: str | None) -> str:
    return f"{_DOING[kind]} {target}" if target else _DOING[kind]


def levels(amount: kit.Amount) -> str:
    return kit.counted(amount, "health level")


def dice(amount: kit.Amount) -> str:
    return kit.counted(amount, "die", "dice")


def successes(amount: kit.Amount) -> str:
    return kit.counted(amount, "success", "successes")


def arithmetic(tally: kit.Tally) -> str:
    """Write out a sum, such as `4 Dexterity + 3 Melee − 1 for wounds`."""
    first, others = tally.base, tally.modifiers
    # The only modifier that can be 0 is an opponent's roll, which is subtracted.
    rest = (f"{'+' if t.amount > 0 else '−'} {kit.unsigned(t)} {t.what}" for t in others)
    return " ".join([f"{kit.number(first)} {first.what}", *rest])


def describe_sheet(fighter: kit.BaseFighter[Sheet]) -> str:
    """List the stats that differ from an ordinary sheet."""
    given = (
        fighter.stated(key, _track(value) if key == "health" else _trait(key, value))
        for key, value in to_builtins(fighter.sheet).items()
    )
    return ", ".join(given) or "ordinary traits"


def _trait(trait: str, dots: int) -> str:
    return f"{_LABELS.get(trait) or titled(trait)} {PROTECTION.write(dots)}"


def _track(track: tuple[int, ...]) -> str:
    runs = ([f"−{penalty}" for penalty in run] for _, run in groupby(track))
    penalties = ", ".join(f"{run[0]}×{len(run)}" if run[2:] else ", ".join(run) for run in runs)
    return f"{levels(levels_of(track))} ({penalties}, incapacitated)"


def describe_weapon(weapon: Weapon, with_numbers: bool = True) -> str:
    marks = [titled(weapon.ability)]
    if with_numbers:
        marks.append(f"Speed {kit.number(weapon.speed)}")
        marks += [f"accuracy {kit.signed(weapon.accuracy)}"] if weapon.accuracy else []
        damage = f"damage {kit.signed(weapon.damage)}{' bashing' * weapon.bashing}"
        marks += [damage] if weapon.damage or weapon.bashing else []
        marks += [f"defense {kit.signed(weapon.defense)}"] if weapon.defense else []
        marks += [f"rate {weapon.rate}"] if weapon.rate else []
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
_NUMBER = kit.integer(0)


def _trait_stat(key: str) -> kit.Stat:
    """The card has the traits together, under `traits`."""
    return kit.Stat(key, says=f"has {titled(key)} {{}}", usual=key in _USUAL, on_card=False)


def _override(key: str, label: str, told: str, kind: kit.ValueType = _NUMBER) -> kit.Stat:
    """A number of the sheet that takes the place of the one which the rules would give."""

    def says(value: object) -> str:
        return f"has the usual {told}" if value is None else f"has {told} {kind.write(value)}"

    return kit.Stat(key, label, says, type=kit.or_none(kind), on_card=False)


def _new_track(track: list[int] | None) -> str:
    if track is None:
        return "has the usual health levels"
    return f"has the wound penalties {', '.join(map(kit.number, track))}"


STATS = kit.Stats(
    kit.Stat("wounds", says=lambda n: f"has {levels(n)} lost", role="health", type=_NUMBER),
    *map(_trait_stat, (*ATTRIBUTES, *ABILITIES, "essence")),
    _override("dv", "DV", "base DV")._replace(on_card=True, replaces=("dodge-dv", "parry-dv")),
    _override("dodge-dv", "Dodge DV", "Dodge DV"),
    _override("parry-dv", "Parry DV", "Parry DV"),
    kit.Stat("dv-penalty", "DV penalty"),
    _override("soak", "Soak, like 6L/4B", "soak", PROTECTION),
    _override("hardness", "Hardness", "Hardness", PROTECTION),
    kit.Stat("health", "Health track", _new_track, type=kit.or_none(TRACK)),
    kit.Stat("next-tick", says="is to act on tick {}", type=_NUMBER, public=True),
    kit.Stat("traits"),
    statuses=get_args(Status),
)
