"""Every answer that a question can get, each with its exact chance."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import accumulate, product
from math import prod
from operator import add, sub
from typing import Any

import icepool

from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.rules.dice import Dice
from sandlog.commands.rules.game import Chances
from sandlog.events.asks import Ask, Choice, Chosen, Pick, Picked, Roll, Rolled, Slot
from sandlog.events.base import Event

_Worths = tuple[int, ...]
"""The successes that each face of a die is worth."""


Policy = Mapping[Slot, str]
"""The options that some picks and choices are taken to have."""


class Enumeration(AnswerSource):
    """It rolls nothing by itself, and knows no secret but the picks that it makes up."""

    def __init__(self, chances: Chances[Any]) -> None:
        super().__init__()
        self._chances = chances

    def answers(self, asks: list[Ask], policy: Policy) -> Iterator[tuple[list[Event], Fraction]]:
        """Answer the first of an action's open questions in each way."""
        ask = asks[0]
        if isinstance(ask, Pick):
            yield [Picked(ask.slot, self.seal(policy.get(ask.slot, ask.options[0])))], Fraction(1)
        elif isinstance(ask, Choice):
            plain = next((o for o in ask.options if o in self._chances.plain), ask.options[0])
            yield [Chosen(ask.slot, policy.get(ask.slot, plain))], Fraction(1)
        else:
            yield from possible_rolls(self._rolls(asks), self._chances)

    def cost(self, asks: list[Ask]) -> int:
        """Count the answers at most. Of several pools, each is answered in every future."""
        rolls = self._rolls(asks)
        return _count_rolls(rolls) * len(rolls) if rolls else 1

    def _rolls(self, asks: list[Ask]) -> list[Roll]:
        """Give the next question if it is a roll, with any others of which only the best counts."""
        ask = asks[0]
        if not isinstance(ask, Roll):
            return []
        if ask.slot.purpose not in self._chances.best_of:
            return [ask]
        return [a for a in asks if isinstance(a, Roll) and a.slot.purpose == ask.slot.purpose]


def _count_rolls(asks: Sequence[Roll]) -> int:
    """Say how many ways `possible_rolls` can give at most, without working any of them out."""
    ask, dice = asks[0], Dice.parse(asks[0].dice)
    if ask.most_successes is not None:
        return 1 + max(each.most_successes or 0 for each in asks)
    return prod(die.sides for die in dice.dice) if ask.needs_faces else len(dice.sums)


def possible_rolls(
    asks: Sequence[Roll], chances: Chances[Any]
) -> Iterator[tuple[list[Event], Fraction]]:
    """Of several pools only the best counts, so the first is given the best and the others none."""
    ask, dice = asks[0], Dice.parse(asks[0].dice)
    throws = prod(die.sides for die in dice.dice)
    if ask.most_successes is not None:
        others = [Rolled(each.slot, each.dice, "typed", successes=0) for each in asks[1:]]
        for successes, chance in _best(tuple(_kinds(each, chances) for each in asks)):
            yield [Rolled(ask.slot, ask.dice, "typed", successes=successes), *others], chance
    elif ask.needs_faces:
        for faces in product(*(range(1, die.sides + 1) for die in dice.dice)):
            yield [Rolled(ask.slot, ask.dice, "typed", faces, dice.sum(faces))], Fraction(1, throws)
    else:
        for total, ways in zip(dice.sums, _ways_of_sums(dice), strict=True):
            yield [Rolled(ask.slot, ask.dice, "typed", sum=total)], Fraction(ways, throws)


def _ways_of_sums(dice: Dice) -> list[int]:
    """Count the ways to make each sum, from the lowest. A die's sign only shifts them all.

    Each die adds up a window of the counts so far. icepool does not know that the faces run in
    order, and takes hundreds of times as long over 100d100.
    """
    ways = [1]
    for die in dice.dice:
        running = list(accumulate(ways + [0] * (die.sides - 1)))
        ways = list(map(sub, running, [0] * die.sides + running))
    return ways


def _kinds(ask: Roll, chances: Chances[Any]) -> tuple[tuple[int, _Worths], ...]:
    return tuple(
        (count, tuple(chances.worth(face, ask.slot.purpose) for face in range(1, sides + 1)))
        for sides, count in Counter(die.sides for die in Dice.parse(ask.dice).dice).items()
    )


@lru_cache(1024)
def _best(pools: tuple[tuple[tuple[int, _Worths], ...], ...]) -> list[tuple[int, Fraction]]:
    """An opposed roll meets the same pools once for each result of the other side's."""
    each = (reduce(add, (count @ _die(worths) for count, worths in pool)) for pool in pools)
    best = reduce(icepool.highest, each)
    return [(value, Fraction(ways, best.denominator())) for value, ways in best.items()]


@lru_cache
def _die(worths: _Worths) -> Any:
    """A die remembers the sums of its pools, so each larger pool costs one more addition."""
    return icepool.Die(worths)
