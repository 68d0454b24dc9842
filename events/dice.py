"""Dice: what `2d6`, `3d6kh2` or `4dF+1d6!` means, and how the engine rolls it from a seed."""

import hmac
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, cycle, islice, product, repeat
from math import prod
from typing import Any, NamedTuple

from . import limits
from .base import Data
from .errors import InputError

FUDGE_FACES = range(-1, 2)


class Group(Data, frozen=True):
    """Identical dice, all of which count. Its sums do not include its `sign`."""

    count: int
    faces: range
    sign: int

    @property
    def sides(self) -> int:
        return len(self.faces)

    def draw(self, faces: Iterator[int]) -> list[int]:
        """Take as many faces as one throw has, or as there are."""
        return list(islice(faces, self.count))

    def throw(self, random: Callable[[], float]) -> list[int]:
        faces, sides = self.faces, len(self.faces)
        return [faces[int(random() * sides)] for _ in range(self.count)]

    def is_whole(self, thrown: Sequence[int]) -> bool:
        return len(thrown) == self.count

    def value(self, thrown: Sequence[int]) -> int:
        return sum(thrown)

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest value, if no die explodes. All between them can come up."""
        return self.count * self.faces[0], self.count * self.faces[-1]

    @property
    def mean(self) -> float:
        return sum(self.ends) / 2

    @property
    def variance(self) -> float:
        return self.count * (self.sides**2 - 1) / 12

    def example(self) -> list[int]:
        if self.faces == FUDGE_FACES:
            # A shell command would take a leading minus for an option.
            return self.draw(cycle((1, 0, -1)))
        return [(self.sides + 1) // 2] * self.count


class KeepGroup(Group, frozen=True):
    """Only the highest or the lowest few count."""

    kept: int
    highest: bool

    def value(self, thrown: Sequence[int]) -> int:
        return sum(sorted(thrown, reverse=self.highest)[: self.kept])

    @property
    def ends(self) -> tuple[int, int]:
        return self.kept * self.faces[0], self.kept * self.faces[-1]

    @property
    def ways(self) -> Sequence[int]:
        """How many throws give each value, from the lowest."""
        return list(_distribution(self).quantities())

    @property
    def mean(self) -> float:
        return float(_distribution(self).mean())

    @property
    def variance(self) -> float:
        return float(_distribution(self).variance())


class ExplodingGroup(Group, frozen=True):
    """A die that shows its top face is rolled again and added, without limit.

    So a roll is a geometrically distributed number of top faces, and then any other face.
    """

    def draw(self, faces: Iterator[int]) -> list[int]:
        thrown, left = [], self.count
        while left and (face := next(faces, None)) is not None:
            thrown.append(face)
            if face != self.sides:
                left -= 1
        return thrown

    def throw(self, random: Callable[[], float]) -> list[int]:
        return self.draw(self.faces[int(random() * self.sides)] for _ in repeat(None))

    def is_whole(self, thrown: Sequence[int]) -> bool:
        return len(thrown) - thrown.count(self.sides) == self.count

    @property
    def ends(self) -> tuple[int, int]:
        return self.count, self.count * (self.sides - 1)

    @property
    def mean(self) -> float:
        return self.count * self.sides * (self.sides + 1) / (2 * (self.sides - 1))

    @property
    def variance(self) -> float:
        others = self.sides - 1
        return self.count * (self.sides**3 / others**2 + (others**2 - 1) / 12)

    def example(self) -> list[int]:
        return [self.sides, *[self.sides // 2] * self.count]


@lru_cache(64)
def _distribution(group: KeepGroup) -> Any:
    import icepool  # It is slow to import, and playing a line does not need it.

    pool: Any = icepool.Die(group.faces).pool(group.count)
    return (pool.highest(group.kept) if group.highest else pool.lowest(group.kept)).sum()


_TERM = re.compile(
    r"(?P<joiner>[+,-])(?:(?P<count>[0-9]*+)d(?P<sides>[0-9]+|f)"
    r"(?P<suffixes>(?:!|k[hl][0-9]*)*+)|(?P<number>[0-9]+))"
)
_SIGNS = str.maketrans("−–", "--")
_FAR = 10**9
MOST_DICE = limits.DICE.most
_MOST_TABLED = 1_000


class Die(NamedTuple):
    sides: int
    sign: int


class Dice(NamedTuple):
    """Sums and differences of dice and numbers. A comma parts dice that are read one by one.

    `dice` holds each die that is thrown, kept or not, and before any explodes. A Fudge die has 3
    sides. Faces come in the order of the text, with a die's further rolls straight after it.
    """

    dice: tuple[Die, ...]
    bonus: int
    text: str

    @staticmethod
    def parse(typed: str) -> "Dice":
        return _parsed(typed)[0]

    @property
    def groups(self) -> tuple[Group, ...]:
        return _parsed(self.text)[1]

    @property
    def exploding(self) -> list[ExplodingGroup]:
        return [group for group in self.groups if isinstance(group, ExplodingGroup)]

    def sum(self, faces: Sequence[int]) -> int:
        if not (throws := self._throws(faces)):
            raise ValueError(f"{self.text} does not have {len(faces)} faces like those")
        return self.bonus + sum(group.sign * group.value(thrown) for group, thrown in throws)

    @property
    def sums(self) -> range:
        """From the lowest sum to the highest.

        Where dice explode it runs on to a billion, and may hold sums that `can_sum_to` refuses.
        """
        lowest, highest = self.ends
        signs = {group.sign for group in self.exploding}
        return range(-_FAR if -1 in signs else lowest, (_FAR if 1 in signs else highest) + 1)

    def can_sum_to(self, total: int) -> bool:
        """`1d6!` never comes to 6 or 12: each explosion shifts the other sums by its sides.

        Two sizes of exploding dice leave no gap as wide as the smaller, so only that one matters.
        """
        lowest, highest = self.ends
        step = min((group.sides for group in self.exploding), default=1)
        return total in self.sums and (total - lowest) % step <= highest - lowest

    @property
    def mean(self) -> float:
        return self.bonus + sum(group.sign * group.mean for group in self.groups)

    @property
    def variance(self) -> float:
        return sum(group.variance for group in self.groups)

    def can_show(self, faces: Sequence[int]) -> bool:
        throws = self._throws(faces)
        possible = all(face in group.faces for group, thrown in throws for face in thrown)
        return bool(throws) and possible

    def with_tens(self, faces: Sequence[int]) -> tuple[int, ...]:
        """Read a 0 as the 10 that it stands for on a d10, and 00 as the 100 of a d100."""
        rest, read = iter(faces), list[int]()
        for group in self.groups:
            zero = group.sides if group.sides in (10, 100) else 0
            read += group.draw(face or zero for face in rest)
        return (*read, *rest)

    def roll(self, seed: str, number: int, first: Sequence[int] = ()) -> tuple[int, ...]:
        """Give the faces of engine roll `number`. Stored logs depend on every detail of this."""
        words, given = _words(seed, number), iter(first)
        throws = (group.draw(chain(given, _faces(group, words))) for group in self.groups)
        return tuple(chain.from_iterable(throws))

    def begins_with(self, other: "Dice") -> bool:
        ours, theirs = (
            [(g.faces, type(g) is ExplodingGroup) for g in each.groups for _ in range(g.count)]
            for each in (self, other)
        )
        return ours[: len(theirs)] == theirs

    def first_of(self, faces: Sequence[int]) -> tuple[int, ...]:
        """Take these dice's faces from those of a roll that begins with them."""
        rest = iter(faces)
        return tuple(face for group in self.groups for face in group.draw(rest))

    def throw(self, random: Callable[[], float]) -> tuple[tuple[int, ...], int]:
        """Give faces and their sum, for a roll that nobody will have to prove."""
        faces, total = list[int](), self.bonus
        for group in self.groups:
            faces += (thrown := group.throw(random))
            total += group.sign * group.value(thrown)
        return tuple(faces), total

    def _throws(self, faces: Sequence[int]) -> list[tuple[Group, list[int]]]:
        """Deal faces out to the groups. If there are too few or too many, give nothing."""
        rest = iter(faces)
        throws = [(group, group.draw(rest)) for group in self.groups]
        whole = all(group.is_whole(thrown) for group, thrown in throws)
        return throws if whole and next(rest, None) is None else []

    @property
    def ends(self) -> tuple[int, int]:
        """The lowest and the highest sum if no die explodes."""
        ends = [[group.sign * end for end in group.ends] for group in self.groups]
        return self.bonus + sum(map(min, ends)), self.bonus + sum(map(max, ends))


@lru_cache(256)
def thrower(text: str) -> Callable[[Callable[[], float]], tuple[tuple[int, ...], int]]:
    """Give `Dice.throw` for some dice. If they can fall in few ways, it draws from a table."""
    dice, groups = _parsed(text)
    if dice.exploding or prod(die.sides for die in dice.dice) > _MOST_TABLED:
        return dice.throw
    falls = product(*(group.faces for group in groups for _ in range(group.count)))
    table = [(faces, dice.sum(faces)) for faces in falls]
    return lambda random: table[int(random() * len(table))]


@lru_cache(256)
def _parsed(typed: str) -> tuple[Dice, tuple[Group, ...]]:
    limits.LINE.check(len(typed))
    text = typed.lower().translate(_SIGNS).removeprefix("+")
    rest = text if text.startswith("-") else f"+{text}"
    if _TERM.sub("", rest) or "d" not in rest:
        hint = "Write it like 2d6, 1d6-1d6, 4dF, 3d6kh2, 2d20kl1 or 1d6!."
        raise InputError(f'"{typed}" is not a roll of dice.', hint)
    groups: list[Group] = []
    dice: list[Die] = []
    bonus, clean = 0, ""
    for term in _TERM.finditer(rest):
        sign = -1 if term["joiner"] == "-" else 1
        if term["number"]:
            bonus += sign * _bounded(term["number"], limits.NUMBER)
            clean += term[0]
            continue
        groups.append(group := _group(term, sign, typed))
        limits.DICE.check(len(dice) + group.count)
        dice += [Die(group.sides, sign)] * group.count
        clean += term["joiner"] + _written(group, term)
    limits.NUMBER.check(abs(bonus))
    limits.KEEP.check(sum(g.count * g.sides for g in groups if isinstance(g, KeepGroup)))
    return Dice(tuple(dice), bonus, clean.removeprefix("+")), tuple(groups)


def _group(term: re.Match[str], sign: int, typed: str) -> Group:
    number, suffixes = _bounded(term["count"] or "1", limits.DICE), term["suffixes"]
    fudge = term["sides"] == "f"
    faces = FUDGE_FACES if fudge else range(1, _bounded(term["sides"], limits.SIDES) + 1)
    if not (number and faces):
        raise InputError(f'"{typed}" has nothing to roll.', "Write it like 2d6.")
    if not suffixes:
        return Group(number, faces, sign)
    if suffixes.count("!") + suffixes.count("k") > 1:
        raise InputError(
            f'"{typed}" gives the same dice more than one of !, kh and kl.',
            "Let them explode, like 3d6!, or keep some, like 3d6kh2.",
        )
    if suffixes == "!":
        if fudge:
            raise InputError("Fudge dice cannot explode.", "Leave out the !, like 4dF.")
        if len(faces) == 1:
            message = "A die of one side would explode for ever."
            raise InputError(message, "Give it more sides, like 1d6!.")
        return ExplodingGroup(number, faces, sign)
    if not 1 <= (kept := float(suffixes[2:] or "1")) <= number:
        message = f'"{typed}" must keep at least one die, and no more than it rolls.'
        raise InputError(message, "Write it like 3d6kh2, which keeps the highest 2 of 3.")
    return KeepGroup(number, faces, sign, int(kept), highest=suffixes.startswith("kh"))


def _written(group: Group, term: re.Match[str]) -> str:
    dice = f"{group.count}d{'F' if group.faces == FUDGE_FACES else group.sides}"
    if isinstance(group, KeepGroup):
        return f"{dice}k{'h' if group.highest else 'l'}{group.kept}"
    if isinstance(group, ExplodingGroup):
        return f"{dice}!"
    # Plain dice keep any leading zeros, as they do in stored logs.
    return dice if group.faces == FUDGE_FACES else f"{term['count'] or 1}d{term['sides']}"


def _bounded(digits: str, limit: limits.Limit) -> int:
    # `int` refuses thousands of digits, where `float` gives infinity.
    limit.check(amount := float(digits))
    return int(amount)


def _words(seed: str, number: int) -> Iterator[int]:
    for block in count():
        digest = hmac.digest(seed.encode(), f"{number}:{block}".encode(), "sha256")
        for start in range(0, len(digest), 4):
            yield int.from_bytes(digest[start : start + 4], "big")


def _faces(group: Group, words: Iterator[int]) -> Iterator[int]:
    # Words past the last whole multiple of the sides would favour the low faces.
    sides = group.sides
    fair = 2**32 - 2**32 % sides
    return (group.faces[word % sides] for word in words if word < fair)
