"""Enumerating every answer to a question, with the exact distributions of sums and pools."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import accumulate, count, product
from math import prod
from operator import add, sub

from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.rules.game import Chances
from sandlog.events.asks import Ask, Choice, Chosen, Phrase, Pick, Picked, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.dice import Dice, ExplodingGroup, Group, KeepGroup
from sandlog.events.errors import InputError
from sandlog.projections.state.fight import S

_NEGLIGIBLE = Fraction(1, 10_000)

_FaceValue = Callable[[int, str], int]
_FaceValues = tuple[int, ...]
"""The successes that each face of a die is worth."""
_Pool = tuple[tuple[int, _FaceValues], ...]
"""How many dice of each kind a pool has."""
Policy = Mapping[Slot, str]
"""The options that are assumed for some picks and choices."""


class Enumeration(AnswerSource):
    """The answer source for odds. It never rolls, and knows only the picks that it assumes."""

    def __init__(self, chances: Chances[S], state: S) -> None:
        super().__init__()
        self._chances = chances
        self._value_of = partial(chances.worth_in, state)
        self.depth: int | None = None
        """The smallest depth at which any roll's explosions have been cut off."""

    def answers(self, asks: list[Ask], policy: Policy) -> Iterator[tuple[list[Event], Fraction]]:
        """Yield each possible answer to an action's first open question, with its probability."""
        ask = asks[0]
        if isinstance(ask, Pick):
            yield [Picked(ask.slot, self.seal(policy.get(ask.slot, ask.options[0])))], Fraction(1)
        elif isinstance(ask, Choice):
            plain = next((o for o in ask.options if o in self._chances.plain), ask.options[0])
            yield [Chosen(ask.slot, policy.get(ask.slot, plain))], Fraction(1)
        elif isinstance(ask, Phrase):
            raise InputError("There are no odds for a pick that waits for its phrase.", "Open it.")
        else:
            if (dice := Dice.parse(ask.dice)).exploding:
                depth = depth_of(dice)
                self.depth = depth if self.depth is None else min(self.depth, depth)
            yield from possible_rolls(self._rolls(asks), self._value_of)

    def cost(self, asks: list[Ask]) -> int:
        """Bound the work for `answers`: the number of branches, times the rolls in each."""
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


def possible_rolls(
    asks: Sequence[Roll], value_of: _FaceValue
) -> Iterator[tuple[list[Event], Fraction]]:
    """Yield each result with its chance. Of several pools, the first gets the best, the rest 0."""
    ask, dice = asks[0], _dice_of(asks[0])
    if ask.most_successes is not None:
        others = [Rolled(each.slot, each.dice, "typed", successes=0) for each in asks[1:]]
        for successes, chance in _best_of_pools(tuple(_pool_of(each, value_of) for each in asks)):
            yield [Rolled(ask.slot, ask.dice, "typed", successes=successes), *others], chance
    elif ask.needs_faces:
        throws = prod(die.sides for die in dice.dice)
        for faces in product(*_faces_of_each(dice)):
            yield [Rolled(ask.slot, ask.dice, "typed", faces, dice.sum(faces))], Fraction(1, throws)
    else:
        for total, chance in chances_of_sums(dice):
            yield [Rolled(ask.slot, ask.dice, "typed", sum=total)], chance


def _count_rolls(asks: Sequence[Roll]) -> int:
    """Give an upper bound on the results of `possible_rolls`, without computing them."""
    ask, dice = asks[0], _dice_of(asks[0])
    if ask.most_successes is not None:
        return 1 + max(each.most_successes or 0 for each in asks)
    return prod(die.sides for die in dice.dice) if ask.needs_faces else len(span(dice))


def _dice_of(ask: Roll) -> Dice:
    """Parse a roll's dice, refusing those whose faces or successes cannot be enumerated."""
    dice = Dice.parse(ask.dice)
    if ask.most_successes is not None:
        if dice.exploding or any(isinstance(group, KeepGroup) for group in dice.groups):
            message = f"There are no odds for the successes of {dice.text}."
            raise InputError(message, "Try it with dice that have no !, kh or kl.")
    elif ask.needs_faces and dice.exploding:
        message = f"There are no odds for the single faces of {dice.text}."
        raise InputError(message, "Try it with dice that do not explode.")
    return dice


def _faces_of_each(dice: Dice) -> Iterator[range]:
    return (group.faces for group in dice.groups for _ in range(group.count))


def _pool_of(ask: Roll, value_of: _FaceValue) -> _Pool:
    return tuple(
        (count, tuple(value_of(face, ask.slot.purpose) for face in faces))
        for faces, count in Counter(_faces_of_each(_dice_of(ask))).items()
    )


@lru_cache(1024)
def _best_of_pools(pools: tuple[_Pool, ...]) -> list[tuple[int, Fraction]]:
    """Give the distribution of the best pool. An opposed roll asks often, hence the cache."""
    best = reduce(partial(_combined, max), map(_successes, pools))
    throws = best.total()
    return [(value, Fraction(ways, throws)) for value, ways in sorted(best.items())]


@lru_cache(1024)
def _successes(pool: _Pool) -> Counter[int]:
    """Count the throws that give each number of successes. A larger pool adds to a cached one."""
    if not pool:
        return Counter([0])
    (dice, values), rest = pool[0], pool[1:]
    fewer = ((dice - 1, values), *rest) if dice > 1 else rest
    return _combined(add, _successes(fewer), Counter(values))


def _combined(
    both: Callable[[int, int], int], one: Counter[int], other: Counter[int]
) -> Counter[int]:
    ways = Counter[int]()
    for (first, some), (second, more) in product(one.items(), other.items()):
        ways[both(first, second)] += some * more
    return ways


@lru_cache(256)
def depth_of(dice: Dice) -> int:
    """Give the explosion depth past which the remaining probability is negligible."""

    def deeper(depth: int) -> Fraction:
        each = ((1 - Fraction(1, g.sides ** (depth + 1))) ** g.count for g in dice.exploding)
        return 1 - prod(each, start=Fraction(1))

    return next(depth for depth in count() if deeper(depth) <= _NEGLIGIBLE)


def span(dice: Dice) -> range:
    """Give the range of possible sums, without computing any probabilities."""
    lowest = highest = dice.bonus
    for group in dice.groups:
        least, most = group.ends
        if isinstance(group, ExplodingGroup):
            most = group.count * group.sides * (depth_of(dice) + 1)
        lowest += min(group.sign * least, group.sign * most)
        highest += max(group.sign * least, group.sign * most)
    return range(lowest, highest + 1)


@lru_cache(8)
def chances_of_sums(dice: Dice) -> Sequence[tuple[int, Fraction]]:
    """Give each sum's probability, from the lowest, convolving one group of dice at a time.

    icepool does not use the fact that faces are consecutive, and takes hundreds of times as long
    over 100d100. So it is used only for dice with kh or kl.
    """
    ways = [1]
    # Keep groups cost the most for each sum so far, so they go first.
    for group in sorted(dice.groups, key=lambda group: not isinstance(group, KeepGroup)):
        # To subtract is to add with the sums in reverse order.
        ways = _with_group(ways[:: group.sign], group, depth_of(dice))[:: group.sign]
    throws = sum(ways)
    return [(total, Fraction(n, throws)) for total, n in zip(span(dice), ways, strict=True) if n]


def _with_group(ways: list[int], group: Group, depth: int) -> list[int]:
    if isinstance(group, KeepGroup):
        return _convolved(ways, group.ways)
    for _ in range(group.count):
        if isinstance(group, ExplodingGroup):
            ways = _with_exploding_die(ways, group.sides, depth)
        else:
            ways = _with_die(ways, group.sides)
    return ways


def _convolved(ways: list[int], others: Sequence[int]) -> list[int]:
    both = [0] * (len(ways) + len(others) - 1)
    for start, some in enumerate(ways):
        for at, other in enumerate(others, start):
            both[at] += some * other
    return both


def _with_die(ways: list[int], sides: int) -> list[int]:
    """Add one die. Each new count is a sliding-window sum of the old counts."""
    running = list(accumulate(ways + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def _with_exploding_die(ways: list[int], sides: int, depth: int) -> list[int]:
    """Add an exploding die: 0 to `depth` top faces and then a lower one, or only top faces."""
    reach, weight = sides * (depth + 1), sides**depth
    lower = _with_die(ways, sides - 1)
    after = [each * weight for each in lower] + [0] * (reach - sides + 1)
    # Each explosion moves a throw up by `sides`, and divides its weight by that, up to the depth.
    for at in range(sides, len(after)):
        too_deep = lower[at - reach] if at >= reach else 0
        after[at] += (after[at - sides] - too_deep) // sides
    for at, each in enumerate(ways, reach - 1):
        after[at] += each
    return after
