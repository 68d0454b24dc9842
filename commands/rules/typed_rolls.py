"""Rolls that were made at the table, in the ways that people type and paste them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from sandlog.events.asks import Roll, Rolled
from sandlog.events.dice import Dice
from sandlog.events.errors import InputError
from sandlog.projections.text.english import counted
from sandlog.projections.text.value_type import ValueType
from .core_rules import IMPOSSIBLE_ROLL
from .value_types import INTEGER, list_of, plain_minus, quoted

Faces = tuple[int, ...]

ROLL_MARKS = r"-+−–0-9,:()\[\]{}"
"""The characters of typed faces, to begin a character class with."""

_NICKNAMES = {"boxcars": (6, 6), "snakeeyes": (1, 1)}
_BETWEEN_BRACKETS = re.compile(r"[)\]}][ ,]*[(\[{]")
_BRACKETED = re.compile(r"\((.*)\)|\[(.*)\]|\{(.*)\}")
_SEPARATOR = re.compile(r" ?[,:] ?| ")
_NUMBER = re.compile(r"[+-]?[0-9]+(\.0+)?")
# It takes three marks, so that a stray sign is not read as a 1 on another kind of die.
_FUDGE = re.compile(r"[-+0]{3,}|[-+0](,[-+0]){2,}")
_INTEGERS = list_of(INTEGER)


def faces_in(text: str) -> Faces | None:
    """Read `4,5`, `4 5`, `(4, 5)`, `[4][5]`, `3:5`, `4,5=9`, `boxcars`, or Fudge dice as `++0-`."""
    plain = " ".join(plain_minus(text).lower().split())
    if nickname := _NICKNAMES.get(re.sub("[ -]", "", plain)):
        return nickname
    listing, equals, total = (part.strip() for part in plain.partition("="))
    faces = _listed(without_brackets(listing))
    if equals and not (faces and total == str(sum(faces))):
        return None
    return faces


def without_brackets(text: str) -> str:
    text = _BETWEEN_BRACKETS.sub(",", text)
    found = _BRACKETED.fullmatch(text)
    return found[0][1:-1].strip() if found else text


def _listed(text: str) -> Faces | None:
    parts = _SEPARATOR.split(text)
    if _FUDGE.fullmatch(",".join(parts)):
        return tuple("-0+".index(mark) - 1 for mark in "".join(parts))
    if not all(map(_NUMBER.fullmatch, parts)):
        return None
    faces: Faces = tuple(map(INTEGER.read, parts))
    # `6 +2` is a roll and its modifier, though `1 +1 0` may be Fudge dice.
    has_modifier = re.search("[0-9] [+-]", text) and max(map(abs, faces)) > 1
    return None if has_modifier else faces


def _read_faces(text: str) -> Faces:
    if faces := faces_in(text):
        return faces
    raise InputError(f'"{text}" is not a list of faces.', "Give a number for each die.")


def _read_roll(text: str) -> Faces | str:
    return faces_in(text) or (text if text.strip() else _read_faces(text))


def _write_roll(roll: Faces | str) -> str:
    return quoted(roll) if isinstance(roll, str) else _INTEGERS.write(roll)


FACES = ValueType("DICE", _read_faces, _INTEGERS.write)
ROLL = replace(FACES, read=_read_roll, write=_write_roll)
"""Text that is no faces is kept until the dice that are owed are known: it may be a bot's line."""

TypedFaces = Annotated[Faces | str, ROLL]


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
        raise IMPOSSIBLE_ROLL.refusal(message, ways_to_type(ask))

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
        if self.numbers is not None:
            return self.numbers if isinstance(self.numbers, str) else _write_roll(self.numbers)
        if self.total is not None:
            return f"a total of {self.total}"
        return counted(self.successes or 0, "success", "successes")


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
    if not (found := _ADDITION.fullmatch(without_brackets(addition))):
        return InputError(f'{rolling}, and "{text}" is not a roll.', ways_to_type(ask))
    return InputError(
        f"{rolling}, and {text} could be two faces, or the dice and a modifier.",
        "\n".join(_readings(ask, int(found[1]), int(found[2] + found[3]))) or ways_to_type(ask),
    )


def _readings(ask: Roll, first: int, second: int) -> Iterator[str]:
    """Give each reading of `6+2` that these dice allow."""
    if (faces := TypedRoll((first, abs(second)))).fits(ask):
        yield f"For two faces, type {faces} with a comma."
    if (alone := TypedRoll((first,))).fits(ask):
        yield f"For the dice and a modifier, type just {alone}: sandlog adds modifiers itself."
    if TypedRoll(total=first + second).fits(ask):
        yield f"For a total with everything counted in, type total={first + second}"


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


def ways_to_type(ask: Roll) -> str:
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
    keys = ""
    if ask.takes_total:
        ways.append("the total")
        keys += "\nType a total as total=N."
    if ask.most_successes is not None:
        ways.append(f"the successes, from 0 to {ask.most_successes}")
        keys += "\nType those as successes=N."
    return f"{', or '.join(ways)}.{keys}"
