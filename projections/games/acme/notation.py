"""Health tracks, soak and damage, as character sheets write them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sandlog import kit
from sandlog.events.games.acme import Protection

_MOST_LEVELS = 100
_MINUS = str.maketrans("−–—×*", "---xx")
_PENALTY = kit.integer(0, 30)
_PENALTIES = kit.list_of(_PENALTY)
_TIMES = kit.integer(1)
_AMOUNT = kit.integer(0)
_LAST_LEVEL = re.compile(r"[,/](1x)?(-?i|inc|incap|incapacitated)\.?(x1)?$")
_RUN = re.compile(r"(?P<penalty>-\d+|0)\(?x(?P<times>\d+)\)?|(?P<first>\d+)x(?P<then>-\d+)")
_TYPED = re.compile(r"([+-]?[0-9]+)([lba])")


def _plain(text: str) -> str:
    return "".join(text.translate(_MINUS).lower().split())


def levels_of(track: tuple[int, ...]) -> int:
    """Count the health levels. A track leaves out the last, which incapacitates."""
    return len(track) + 1


class LoneNumber(list[int]):
    """A track typed as one number with no minus, which may be meant as a count of levels."""


def _read_track(text: str) -> Sequence[int]:
    """Read `0,1,1,2`, or `-0/-1x2/-2/I`."""
    plain = _plain(re.sub(r"(?<=[0-9)]) +(?=[-−–0-9Ii])", ",", text))
    track: list[int] = []
    for penalty, times in _runs(_LAST_LEVEL.sub("", plain)):
        if len(track) + times >= _MOST_LEVELS:
            hint = f"Give at most {_MOST_LEVELS - 1} wound penalties."
            raise kit.InputError(f"That makes more than {_MOST_LEVELS} health levels.", hint)
        track += [penalty] * times
    if "/" in plain and "-" not in plain and track != sorted(track):
        hint = "Give each penalty with its minus, like -0/-1x2/-2x2/-4/I."
        raise kit.InputError(f"{text} could be counts of boxes, or wound penalties.", hint)
    return LoneNumber(track) if plain.lstrip("+").isdigit() else tuple(track)


def _runs(text: str) -> Iterator[tuple[int, int]]:
    for part in re.split("[,/]", text):
        run = _RUN.fullmatch(part)
        penalty, times = (run[1] or run[4], run[2] or run[3]) if run else (part, "1")
        if re.search("[a-z]", penalty):
            raise kit.InputError(
                f'"{part}" is not a wound penalty, or a run of them such as -1x2.',
                "Write a track like -0/-1x2/-2x2/-4/I, with the level that incapacitates last.",
            )
        yield _PENALTY.read(penalty.removeprefix("-")), _TIMES.read(times)


def _write_track(track: Sequence[int]) -> str:
    needs_minus = len(track) == 1 and not isinstance(track, LoneNumber)
    return "-" * needs_minus + _PENALTIES.write(track)


TRACK = replace(
    _PENALTIES,
    read=_read_track,
    write=_write_track,
    allowed=f"up to {_MOST_LEVELS - 1} penalties, each {_PENALTY.range}",
)


def _by_type(text: str, example: str) -> dict[str, str]:
    """Split `6L/4B` into its numbers by their letters. A bare number has none, and gives {}.

    Nothing does aggravated damage, so a number for it may stand beside the others, and is unused.
    """
    if not re.search("[lba/]", plain := _plain(text)):
        return {}
    parts = [_TYPED.fullmatch(part) for part in re.split("[/,]", plain)]
    found = {part[2]: part[1] for part in parts if part}
    if len(found) < len(parts) or not found.keys() - {"a"}:
        raise kit.InputError(f'"{text}" is not numbers with L or B after them.', example)
    return found


def _read_protection(text: str) -> Protection:
    if not (found := _by_type(text, "Write it like 6L/4B, or 6 for both.")):
        return int(_AMOUNT.read(text))
    lethal, bashing = (_AMOUNT.read(found[each]) if each in found else None for each in "lb")
    return int(lethal) if lethal is not None and lethal == bashing else (lethal, bashing)


def _write_protection(value: int | Sequence[int | None]) -> str:
    if isinstance(value, int):
        return str(value)
    return "/".join(f"{n}{letter}" for n, letter in zip(value, "LB", strict=True) if n is not None)


PROTECTION = kit.ValueType(
    "N|NL/NB", _read_protection, _write_protection, allowed="0 or more, or like 6L/4B"
)


def against(protection: Protection | None, *, bashing: bool) -> int | None:
    return protection[bashing] if isinstance(protection, tuple) else protection


class Damage(NamedTuple):
    dice: int = 0
    bashing: bool = False

    def __str__(self) -> str:
        return f"{self.dice:+d}{'B' * self.bashing}"


def _read_damage(text: str) -> Damage:
    found = _by_type(text, example := "Write it like +3L or +3B.") or {"l": text}
    if len(found) > 1:
        raise kit.InputError(f"{text} is two kinds of damage.", example)
    return Damage(kit.INTEGER.read(*found.values()), "b" in found)


DAMAGE = kit.ValueType("N|NL|NB", _read_damage)
