"""How effects, modifiers, costs and amounts are typed."""

import re
from dataclasses import replace
from typing import Annotated, Any

from sandlog.events.effects import OTHER_TERMS, Costs, Effect
from sandlog.events.entry import as_stored
from sandlog.events.errors import InputError
from sandlog.projections.state.settings import Settings
from sandlog.projections.text.spelling import folded
from sandlog.projections.text.value_type import ValueType
from .value_types import DICE, SIGNED, integer, list_of, word

Modifiers = tuple[tuple[str, int | None], ...]
"""Pairs of a name and an amount. With no amount, the name is a defined effect's."""

EFFECT, COUNTER = word("effect"), word("counter")
_POSITIVE, _NATURAL = integer(1), integer(0)
_A_NUMBER = re.compile(r"[-+−–]?[0-9.]*")


def late(value_type: ValueType) -> ValueType:
    return replace(value_type, yields_prefix=True)


def is_dice(text: str) -> bool:
    return "d" in text.lower() and not text.isalpha()


def _read_pairs(text: str, name: ValueType, amount: ValueType, unnamed: str = "") -> Modifiers:
    pairs: dict[str, tuple[str, int | None]] = {}
    for part in map(str.strip, text.split(",")):
        first, colon, second = map(str.strip, part.partition(":"))
        if unnamed and not colon and _A_NUMBER.fullmatch(part):
            first, colon, second = unnamed, ":", part
        elif _A_NUMBER.fullmatch(first):
            raise InputError(f'"{part}" does not begin with a name.', "Write it like cover:2.")
        if folded(first) in pairs:
            raise InputError(f"{first} is given twice.", "Give each a name of its own.")
        pairs[folded(first)] = name.read(first), amount.read(second) if colon else None
    return tuple(pairs.values())


def _modifier(unnamed: str) -> ValueType:
    def read(text: str) -> int | Modifiers:
        is_plain = _A_NUMBER.fullmatch(text)
        return SIGNED.read(text) if is_plain else _read_pairs(text, EFFECT, SIGNED, unnamed)

    def write(value: int | Modifiers) -> str:
        if isinstance(value, int):
            return SIGNED.write(value)
        return ",".join(name if n is None else f"{name}:{n:+d}" for name, n in value)

    return ValueType("N|NAME[:N],…", read, write)


def _read_count(text: str) -> tuple[int, int | None]:
    if text.startswith("+"):
        raise InputError("track sets a counter, and does not add to it.", "To add, use gain.")
    left, slash, most = text.partition("/")
    return _NATURAL.read(left), _POSITIVE.read(most) if slash else None


def _read_lasts(text: str) -> Any:
    if text.isalpha() and folded(text) != "always":
        raise InputError(f'"{text}" is not a number.', "Give 0 or more, or always.")
    return "always" if text.isalpha() else _NATURAL.read(text)


AMOUNT = ValueType("N|DICE", lambda text: (DICE if is_dice(text) else _POSITIVE).read(text))
COUNT = ValueType("N[/MAX]", _read_count, lambda n: f"{n[0]}/{n[1]}" if n[1] else str(n[0]))
LASTS = ValueType("N|always", _read_lasts)
COSTS = ValueType(
    "NAME[:N],…",
    lambda text: tuple((name, n or 1) for name, n in _read_pairs(text, COUNTER, _POSITIVE)),
    lambda costs: ",".join(f"{name}:{n}" for name, n in costs),
    yields_prefix=True,
)

EffectName = Annotated[str, EFFECT]
EffectNames = Annotated[tuple[str, ...], late(list_of(EFFECT))]
Cost = Annotated[Costs, COSTS]
Mod = Annotated[int | Modifiers, _modifier("mod")]
"""A plain number, which the game counts, or named modifiers, which count as effects do."""
Guard = Annotated[int | Modifiers, late(_modifier("defense"))]


def effect_of(name: str, text: str, terms: dict[str, Any], house: Settings) -> Effect:
    """Sort a line's terms into numbers, settings and the rest."""
    keys, others = house.by_key(), {key: terms[key] for key in OTHER_TERMS if key in terms}
    settings = {key: value for key, value in terms.items() if key in keys and key not in others}
    numbers = {k: n for k, n in terms.items() if n and k not in keys and k not in others}
    return Effect(name, text, numbers, as_stored(settings), **others)
