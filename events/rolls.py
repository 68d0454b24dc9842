"""Rolls that stand for one another: the same throw, written again or with more or fewer dice."""

from collections import Counter

from msgspec.structs import replace

from .asks import Roll, Rolled
from .dice import Dice

RollId = tuple[int, int]


def id_of(roll: Rolled) -> RollId:
    """Identify an engine roll, whichever entry holds it and however many dice it has there."""
    return roll.seed or 0, roll.number or 0


def drawn(roll: Rolled, key: str) -> Rolled:
    """Give an engine roll the faces that its link or its seed, and its salt, come to."""
    dice, key = Dice.parse(roll.dice), f"{key}:{roll.salt}" if roll.salt else key
    faces = dice.roll(key, roll.number or 0, roll.typed)
    return replace(roll, faces=faces, sum=dice.sum(faces))


def has_grown(roll: Rolled, dice: str) -> bool:
    """Say whether some dice are those of a roll, followed by others."""
    old, new = Dice.parse(roll.dice), Dice.parse(dice)
    return bool(roll.faces) and len(new.dice) > len(old.dice) and new.begins_with(old)


def fitted(roll: Rolled, ask: Roll, public_seed: str | None) -> Rolled | None:
    """Make a roll answer a question, with the same first faces, if its dice allow that.

    An engine roll's key gives any number of faces, so shrinking a pool and growing it again changes
    none of them.
    """
    if roll.dice == ask.dice:
        return replace(roll, slot=ask.slot)
    dice, answer = Dice.parse(ask.dice), replace(roll, slot=ask.slot, dice=ask.dice)
    if roll.faces and Dice.parse(roll.dice).begins_with(dice):
        faces = dice.first_of(roll.faces)
        return replace(answer, faces=faces, sum=dice.sum(faces))
    key = roll.source == "engine" and has_grown(roll, ask.dice) and (roll.link or public_seed)
    return drawn(answer, key) if key else None


def reads_the_same(first: Rolled, again: Rolled) -> bool:
    """Say whether a typed roll only writes another down again, as its faces or as their sum."""
    if first.faces and again.faces and sorted(first.faces) != sorted(again.faces):
        return False
    if first.sum is not None and again.sum is not None and first.dice != again.dice:
        return first.sum - Dice.parse(first.dice).bonus == again.sum - Dice.parse(again.dice).bonus
    return (first.sum, first.total, first.successes) == (again.sum, again.total, again.successes)


def could_be_resized(first: Rolled, again: Rolled) -> bool:
    """Say whether two typed rolls could be one throw, to which dice were added or not counted."""
    small, large = sorted((first, again), key=lambda roll: len(Dice.parse(roll.dice).dice))
    few, many = Dice.parse(small.dice), Dice.parse(large.dice)
    if not many.begins_with(few):
        return False
    if small.successes is not None and large.successes is not None:
        # No game counts a die for more than two.
        return 0 <= large.successes - small.successes <= 2 * (len(many.dice) - len(few.dice))
    if large is first:
        return bool(first.faces) and sorted(few.first_of(first.faces)) == sorted(again.faces)
    # A dice bot may sort the larger pool.
    return bool(first.faces) and Counter(first.faces) <= Counter(again.faces)
