"""New names: on a `join` line, where `WM2..6` stands for WM2 to WM6, and of weapons."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from sandlog.events import limits
from sandlog.events.errors import InputError
from sandlog.projections.text.spelling import folded
from sandlog.projections.text.value_type import COMBATANT, ValueType
from .value_types import WHO, list_of, word

_RESERVED = ("clock", "last", "waiting", "ended", "none")
_DIGITS = "0123456789"
_RANGE_HINT = "Write the first name, two dots and the last number, like WM2..6."


class Newcomer(NamedTuple):
    who: str
    number: int | None = None
    """Its place in a range."""


def stem_and_number(name: str) -> tuple[str, str]:
    stem = name.rstrip(_DIGITS)
    return stem, name[len(stem) :]


def newcomers(names: Iterable[str]) -> Iterator[Newcomer]:
    for name in names:
        first, dots, last = name.partition("..")
        if not dots:
            yield Newcomer(name)
            continue
        for number in range(int(stem_and_number(first)[1]), int(last) + 1):
            yield Newcomer(_numbered(first, number), number)


def as_ranges(names: Iterable[str]) -> tuple[str, ...]:
    """Write names that end in numbers as ranges, even a range of one."""
    runs: list[tuple[str, int]] = []
    for name in names:
        number = int(stem_and_number(name)[1])
        if runs and runs[-1][1] == number - 1 and _numbered(runs[-1][0], number) == name:
            runs[-1] = runs[-1][0], number
        else:
            runs.append((name, number))
    return tuple(f"{first}..{last}" for first, last in runs)


def _numbered(first: str, number: int) -> str:
    """After G08 comes G09, and then G10."""
    stem, start = stem_and_number(first)
    return f"{stem}{number:0{len(start)}}"


def check_short_name(name: str) -> None:
    if folded(name) in _RESERVED:
        raise InputError(
            f"{name} cannot be a combatant's name: `expect` has its own use for that word.",
            f'Use another, with the full name beside it: join {name}1 name="{name}" …',
        )
    word(COMBATANT).read(name)


def _read(text: str) -> str:
    """A name with spaces may be someone's full name in another fight, so `join` checks that."""
    first, dots, last = text.partition("..")
    if not dots:
        if " " not in text:
            check_short_name(text)
        return text
    stem, start = stem_and_number(first)
    again, end = stem_and_number(last)
    if not (stem and start and end and folded(again) in ("", folded(stem))):
        raise InputError(f"{text} is not a range of names.", _RANGE_HINT)
    check_short_name(first)
    limits.NUMBER.check(max(float(start), float(end)))
    if int(end) < int(start):
        raise InputError(f"{text} runs backwards.", _RANGE_HINT)
    limits.COMBATANTS.check(int(end) - int(start) + 1)
    return f"{first}..{end}"


def looks_like_a_range(name: str) -> str | None:
    """Give the range that a name like `WM2-6` may have been meant as."""
    found = re.fullmatch(r"(\D+)([0-9]{1,3})[-–—−…]\1?([0-9]{1,3})", name, re.IGNORECASE)
    if found and int(found[2]) < int(found[3]):
        return f"{found[1]}{found[2]}..{found[3]}"
    return None


NEWCOMERS = replace(list_of(ValueType("NAME", _read, WHO.write)), shape="NAME[,…]")

_ORDINALS = ("second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def namesakes(name: str) -> list[str]:
    """Give the names that weapons of one name are told apart by: `dagger`, `second-dagger`…"""
    return [name, *(f"{ordinal}-{name}" for ordinal in _ORDINALS)]


def unused_name(name: str, held: Container[str]) -> str:
    if free := next((each for each in namesakes(name) if each not in held), None):
        return free
    raise InputError(f"That would be an eleventh {name}.", "Count them instead: track WHO NAME=N")
