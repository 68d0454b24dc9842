"""Rolls that were made at the table and typed in."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from sandlog.commands.rules.core_rules import IMPOSSIBLE_ROLL
from sandlog.commands.rules.dice import Dice
from sandlog.commands.rules.faces import Faces, faces_in, without_brackets
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import plain_minus
from sandlog.events.asks import Roll, Rolled
from sandlog.events.errors import InputError

_ADDITION = re.compile(r"([0-9]{1,6})([+-])([0-9]{1,6})")


class TypedRoll(NamedTuple):
    """One roll, in whichever way it was typed."""

    numbers: Faces | str | None = None
    total: int | None = None
    successes: int | None = None

    @classmethod
    def one(cls, *ways: Faces | str | int | None) -> "TypedRoll | None":
        if sum(way is not None for way in ways) > 1:
            raise InputError("The same roll is given in two ways.", "Keep one of them.")
        return cls._make(ways) if any(way is not None for way in ways) else None

    def answer(self, ask: Roll) -> Rolled:
        if isinstance(self.numbers, str):
            raise _unreadable(self.numbers, ask)
        if rolled := self._fitted(ask):
            return rolled
        message = f"{ask.slot.who} is rolling {ask.dice}, which cannot be typed as {self}."
        raise Refusal([IMPOSSIBLE_ROLL.broken(message, _ways(ask))])

    def _fitted(self, ask: Roll) -> Rolled | None:
        dice, numbers = Dice.parse(ask.dice), self.numbers or ()
        assert not isinstance(numbers, str)
        if self.total is not None and ask.takes_total:
            return Rolled(ask.slot, ask.dice, "typed", total=self.total)
        if self.successes is not None and ask.most_successes is not None:
            if 0 <= self.successes <= ask.most_successes:
                return Rolled(ask.slot, ask.dice, "typed", successes=self.successes)
        elif dice.can_show(faces := dice.with_tens(_as_faces(dice, numbers))):
            return Rolled(ask.slot, ask.dice, "typed", faces, dice.sum(faces))
        elif len(numbers) == 1 and _takes_sum(ask, dice) and dice.can_sum_to(numbers[0]):
            return Rolled(ask.slot, ask.dice, "typed", sum=numbers[0])
        return None

    def fits(self, ask: Roll) -> bool:
        return self._fitted(ask) is not None

    def __str__(self) -> str:
        if isinstance(self.numbers, str):
            return self.numbers
        if self.numbers is not None:
            return ",".join(map(str, self.numbers))
        return f"total={self.total}" if self.total is not None else f"successes={self.successes}"


def written_in(roll: Rolled, key: str) -> dict[str, Any]:
    """Give the fields of a command that would type this roll, with its faces or sum under `key`."""
    if roll.sum is None:
        return {"total": roll.total, "successes": roll.successes}
    return {key: roll.faces or (roll.sum,)}


def example(ask: Roll) -> str:
    """Give faces that would do as an answer."""
    return ",".join(str(face) for group in Dice.parse(ask.dice).groups for face in group.example())


def single_numbers(ask: Roll) -> Sequence[int]:
    """Give each number that answers a roll by itself, unless there is no end to them."""
    dice = Dice.parse(ask.dice)
    if dice.exploding or not (len(dice.dice) == 1 or _takes_sum(ask, dice)):
        return ()
    return dice.sums


def _unreadable(text: str, ask: Roll) -> InputError:
    rolling = f"{ask.slot.who} is rolling {ask.dice}"
    addition = plain_minus(text).replace(" ", "").partition("=")[0]
    listing, equals, _ = text.partition("=")
    if equals and (faces := faces_in(listing)) and len(faces) > 1:
        message = f"{rolling}, and the faces in {text} come to {sum(faces)}."
        return InputError(message, _ways(ask))
    if not (found := _ADDITION.fullmatch(without_brackets(addition))):
        return InputError(f'{rolling}, and "{text}" is not a roll.', _ways(ask))
    return InputError(
        f"{rolling}, and {text} could be two faces, or the dice and a modifier.",
        "\n".join(_readings(ask, int(found[1]), int(found[2] + found[3]))) or _ways(ask),
    )


def _readings(ask: Roll, first: int, second: int) -> Iterator[str]:
    """Give each reading of `6+2` that these dice allow."""
    if (faces := TypedRoll((first, abs(second)))).fits(ask):
        yield f"For two faces, type {faces}"
    if (alone := TypedRoll((first,))).fits(ask):
        yield f"For the dice and a modifier, type just {alone}: sandlog adds modifiers itself."
    if (total := TypedRoll(total=first + second)).fits(ask):
        yield f"For a total with everything counted in, type {total}"


def _as_faces(dice: Dice, numbers: Faces) -> Faces:
    """Work out a lone exploding die's faces from its sum: 15 on a d6 was 6, 6 and 3."""
    if dice.exploding and len(dice.dice) == len(numbers) == 1 and numbers[0] > 0:
        sides = dice.dice[0].sides
        explosions, last = divmod(numbers[0], sides)
        return (*[sides] * explosions, last)
    return numbers


def _takes_sum(ask: Roll, dice: Dice) -> bool:
    """With a lone die, one number is what that die showed."""
    return len(dice.dice) > 1 and not ask.needs_faces


def _ways(ask: Roll) -> str:
    dice = Dice.parse(ask.dice)
    further = ", with its further rolls straight after it" if dice.exploding else ""
    ways = [f"Give the face of each die{further}, like {example(ask)}"]
    if dice.exploding:
        faces = [face for group in dice.groups for face in group.example()]
        if len(dice.dice) == 1:
            ways.append(f"what the die came to, like {sum(faces)}")
        elif _takes_sum(ask, dice):
            ways.append(f"a sum that they can come to, like {dice.sum(faces)}")
    elif _takes_sum(ask, dice):
        ways.append(f"their sum, from {dice.sums[0]} to {dice.sums[-1]}")
    if ask.takes_total:
        ways.append("total=N")
    if ask.most_successes is not None:
        ways.append(f"successes=N, from 0 to {ask.most_successes}")
    return f"{', or '.join(ways)}."
