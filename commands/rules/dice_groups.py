"""The kinds of dice that a roll adds up: `2d6` or `4dF`, `3d6kh2`, and `1d6!`."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice, repeat
from typing import Any

from sandlog.events.base import Data

FUDGE_FACES = range(-1, 2)


class Group(Data, frozen=True):
    """Like dice, all of which count. Its figures are those of the dice, before its `sign`."""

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

    So it comes to a geometric number of top faces, and one face that is evenly any of the others.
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
