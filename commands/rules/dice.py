"""Dice: what `2d6` or `1d6-1d6` means, and how the engine rolls it from a seed."""

import hmac
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from sandlog.events import limits
from sandlog.events.errors import InputError

_TERM = re.compile(r"([+,-])(?:([0-9]*+)d([0-9]+)|([0-9]+))")
_SIGNS = str.maketrans("−–", "--")


class Die(NamedTuple):
    sides: int
    sign: int


class Dice(NamedTuple):
    """Sums and differences of `NdS` and numbers. A comma parts dice that are read one by one."""

    dice: tuple[Die, ...]
    bonus: int
    text: str

    @staticmethod
    @lru_cache(256)
    def parse(typed: str) -> "Dice":
        limits.LINE.check(len(typed))
        text = typed.lower().translate(_SIGNS).removeprefix("+")
        rest = text if text.startswith("-") else f"+{text}"
        if _TERM.sub("", rest) or "d" not in rest:
            raise InputError(f'"{typed}" is not a roll of dice.', "Write it like 2d6 or 1d6-1d6.")
        dice: list[Die] = []
        bonus = 0
        for joiner, many, sides, plain in _TERM.findall(rest):
            sign = -1 if joiner == "-" else 1
            if plain:
                bonus += sign * _bounded(plain, limits.NUMBER)
                continue
            number, size = _bounded(many or "1", limits.DICE), _bounded(sides, limits.SIDES)
            if not (number and size):
                raise InputError(f'"{typed}" has nothing to roll.', "Write it like 2d6.")
            limits.DICE.check(len(dice) + number)
            dice += [Die(size, sign)] * number
        limits.NUMBER.check(abs(bonus))
        return Dice(tuple(dice), bonus, re.sub(r"(?<![0-9])d", "1d", text))

    def sum(self, faces: Sequence[int]) -> int:
        return self.bonus + sum(die.sign * face for die, face in zip(self.dice, faces, strict=True))

    @property
    def sums(self) -> range:
        lowest = self.sum([1 if die.sign > 0 else die.sides for die in self.dice])
        return range(lowest, lowest + sum(die.sides - 1 for die in self.dice) + 1)

    @property
    def mean(self) -> float:
        return self.bonus + sum(die.sign * (die.sides + 1) / 2 for die in self.dice)

    @property
    def variance(self) -> float:
        return sum((die.sides**2 - 1) / 12 for die in self.dice)

    def can_show(self, faces: Sequence[int]) -> bool:
        return len(faces) == len(self.dice) and all(
            1 <= face <= die.sides for die, face in zip(self.dice, faces, strict=True)
        )

    def roll(self, seed: str, number: int) -> tuple[int, ...]:
        """Give the faces of engine roll `number`. Stored logs depend on every detail of this."""
        words = _words(seed, number)
        return tuple(_face(die.sides, words) for die in self.dice)


def _bounded(digits: str, limit: limits.Limit) -> int:
    # `int` refuses thousands of digits, where `float` gives infinity.
    limit.check(amount := float(digits))
    return int(amount)


def _words(seed: str, number: int) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(seed.encode(), f"{number}:{block}".encode(), "sha256")
        for start in range(0, len(digest), 4):
            yield int.from_bytes(digest[start : start + 4], "big")


def _face(sides: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of `sides` would favour the low faces.
    fair = 2**32 - 2**32 % sides
    return next(word for word in words if word < fair) % sides + 1
