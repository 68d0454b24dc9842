"""Every way that a roll can fall, with its exact chance."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import product
from math import prod
from operator import add
from typing import Any

import icepool

from sandlog.commands.dice import Dice
from sandlog.commands.game import Chances
from sandlog.events.asks import Roll, Rolled
from sandlog.events.base import Event


def possible_rolls(
    asks: Sequence[Roll], chances: Chances[Any]
) -> Iterator[tuple[list[Event], Fraction]]:
    """Of several pools only the best counts, so the first is given the best and the others none."""
    ask, dice = asks[0], Dice.parse(asks[0].dice)
    if ask.most_successes is not None:
        best = reduce(icepool.highest, (_successes(each, chances) for each in asks))
        others = [Rolled(each.slot, each.dice, "typed", successes=0) for each in asks[1:]]
        for successes, chance in _chances(best):
            yield [Rolled(ask.slot, ask.dice, "typed", successes=successes), *others], chance
    elif ask.needs_faces:
        chance = Fraction(1, prod(die.sides for die in dice.dice))
        for faces in product(*(range(1, die.sides + 1) for die in dice.dice)):
            yield [Rolled(ask.slot, ask.dice, "typed", faces, dice.sum(faces))], chance
    else:
        parts = (
            (count @ icepool.d(die.sides)) * die.sign for die, count in Counter(dice.dice).items()
        )
        for total, chance in _chances(reduce(add, parts) + dice.bonus):
            yield [Rolled(ask.slot, ask.dice, "typed", sum=total)], chance


def _successes(ask: Roll, chances: Chances[Any]) -> Any:
    def worths(sides: int) -> tuple[int, ...]:
        return tuple(chances.worth(face, ask.slot.purpose) for face in range(1, sides + 1))

    kinds = Counter(die.sides for die in Dice.parse(ask.dice).dice)
    return reduce(add, (_pool(count, worths(sides)) for sides, count in kinds.items()))


@cache
def _pool(count: int, worths: tuple[int, ...]) -> Any:
    """An opposed roll meets the same pool once for each result of the other side's."""
    return count @ _die(worths)


@cache
def _die(worths: tuple[int, ...]) -> Any:
    """A die remembers the sums of its pools, so each larger pool costs one more addition."""
    return icepool.Die(worths)


def _chances(die: Any) -> list[tuple[int, Fraction]]:
    return [(value, Fraction(ways, die.denominator())) for value, ways in die.items()]
