"""Each roller's dice beside what fair dice give, and how rare the most extreme luck is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from math import ceil, erfc, expm1, log1p, sqrt

from sandlog.commands.analysis.enumeration import chances_of_sums
from sandlog.events.asks import Rolled
from sandlog.events.base import Data
from sandlog.events.dice import FUDGE_FACES, Dice
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from sandlog.projections.text.english import counted

_MOST_EXACT = 240
"""The sides of all of a roller's dice together, as of 40 d6."""
_MOST_SIDES = 20
_FEWEST_EXPECTED = 3
_RARITY = {0.01: "is rare", 0.05: "is unusual", 1: "is ordinary"}


class Faces(Data, frozen=True):
    """How often each face of one kind of die came up, from the lowest.

    A fair die's count for one face is from `least` to `most` at least 19 times in 20.
    """

    die: str
    counts: list[int]
    expected: float
    least: int
    most: int

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def unevenness(self) -> float | None:
        """The chance of counts as uneven, by Wilson and Hilferty's form of the chi-squared test."""
        if self.expected < _FEWEST_EXPECTED or self.sides < 2:
            return None
        freedom, mean = self.sides - 1, sum(self.counts) / self.sides
        statistic, variance = sum((n - mean) ** 2 / mean for n in self.counts), 2 / (9 * freedom)
        return erfc(((statistic / freedom) ** (1 / 3) - 1 + variance) / sqrt(2 * variance)) / 2


class DiceSummary(Data, frozen=True):
    """One combatant's live rolls from one source.

    `unread` of them were typed as a total or as successes, and are left out of the other figures.
    `deviation` is how far `sum` is from `expected`, in standard deviations. `chance` is that of
    fair dice being as far out, either way, if any could be read.
    """

    who: str
    source: str
    rolls: int
    unread: int
    sum: int
    expected: float
    deviation: float
    chance: float | None
    faces: list[Faces]


class Luck(Data, frozen=True):
    """The most extreme luck, with the `chance` that any of so many fair `rollers` has as much."""

    who: str
    rollers: int
    chance: float
    text: str


def dice_summaries(entries: Iterable[Entry]) -> list[DiceSummary]:
    rolls: dict[tuple[str, str], list[Rolled]] = defaultdict(list)
    for entry in entries:
        for roll in entry.every(Rolled):
            rolls[roll.slot.who, roll.source].append(roll)
    return [_summary(*key, some) for key, some in sorted(rolls.items())]


def _summary(who: str, source: str, rolls: Sequence[Rolled]) -> DiceSummary:
    dice = [Dice.parse(roll.dice) for roll in rolls if roll.sum is not None]
    rolled, expected = sum(roll.sum or 0 for roll in rolls), sum(each.mean for each in dice)
    spread = sqrt(sum(each.variance for each in dice))
    deviation = round((rolled - expected) / spread, 2) if spread else 0
    chance = _chance(dice, abs(rolled - expected), spread) if spread else None
    counts = len(rolls), len(rolls) - len(dice)
    return DiceSummary(who, source, *counts, rolled, expected, deviation, chance, _faces(rolls))


def _chance(dice: Sequence[Dice], distance: float, spread: float) -> float:
    """Give the chance of a sum at least so far from the mean: exactly, for a few small dice."""
    if sum(die.sides for each in dice for die in each.dice) <= _MOST_EXACT:
        with suppress(InputError):  # Together they may be past a limit.
            whole = Dice.parse("+".join(each.text for each in dice).replace("+-", "-"))
            mean, sums = whole.mean, chances_of_sums(whole)
            return float(sum(p for total, p in sums if abs(total - mean) >= distance - 1e-9))
    # The normal approximation, less a half because sums are whole numbers.
    return erfc(max(0, distance - 0.5) / spread / sqrt(2))


def _faces(rolls: Iterable[Rolled]) -> list[Faces]:
    seen: dict[range, Counter[int]] = defaultdict(Counter)
    for roll in (each for each in rolls if each.faces):
        rest = iter(roll.faces)
        for group in Dice.parse(roll.dice).groups:
            seen[group.faces].update(group.draw(rest))
    return [
        _spread(faces, seen[faces]) for faces in sorted(seen, key=len) if len(faces) <= _MOST_SIDES
    ]


def _spread(faces: range, seen: Counter[int]) -> Faces:
    expected = seen.total() / len(faces)
    margin = 2 * sqrt(expected * (1 - 1 / len(faces))) + 0.5
    least, most = max(0, ceil(expected - margin)), min(seen.total(), max(1, int(expected + margin)))
    die = "dF" if faces == FUDGE_FACES else f"d{len(faces)}"
    return Faces(die, [seen[face] for face in faces], round(expected, 2), least, most)


def luck_of(dice: Sequence[DiceSummary]) -> Luck | None:
    """With many rollers, someone is bound to be lucky, so the chance is that of any of them."""
    weighed = [(each.chance, each) for each in dice if each.chance is not None]
    if not weighed:
        return None
    least, roller = min(weighed, key=lambda pair: pair[0])
    chance = _for_any(least, len(weighed))
    rarity = next(words for limit, words in _RARITY.items() if chance <= limit)
    way = "high" if roller.deviation > 0 else "low" if roller.deviation else "as expected"
    text = (
        f"For {counted(len(weighed), 'roller')}, so much luck {rarity}. "
        f"The sum that stands out most is of {roller.who}'s {roller.source} dice, "
        f"which ran {way}. Fair dice take someone as far in {_how_often(chance)}."
    )
    return Luck(roller.who, len(weighed), chance, " ".join([text, *_uneven_faces(dice)]))


def _uneven_faces(dice: Sequence[DiceSummary]) -> Iterator[str]:
    """Loaded dice can have an ordinary sum."""
    tested = [(p, each, f) for each in dice for f in each.faces if (p := f.unevenness) is not None]
    for least, roller, faces in sorted(tested, key=lambda each: each[0])[:1]:
        if (chance := _for_any(least, len(tested))) <= min(_RARITY):
            yield (
                f"Whatever their sum, the faces of {roller.who}'s {roller.source} {faces.die} "
                f"are rare: fair dice fall so unevenly for someone in {_how_often(chance)}."
            )


def _for_any(chance: float, rollers: int) -> float:
    return -expm1(rollers * log1p(-chance)) if chance < 1 else 1


def _how_often(chance: float) -> str:
    if chance < 1e-4:
        return "fewer than 1 fight in 10,000"
    return "most fights" if chance > 0.5 else f"about 1 fight in {float(f'{1 / chance:.2g}'):,.0f}"
