"""A dice bot's line: dice, faces, a modifier and a total, in any order and among any words."""

import re
from collections.abc import Callable
from typing import NamedTuple

from sandlog.events.asks import Roll
from sandlog.events.dice import Dice, KeepGroup
from sandlog.events.errors import InputError
from sandlog.projections.text.english import counted, number, signed
from .core_rules import IMPOSSIBLE_ROLL
from .typed_rolls import ROLL_MARKS, Faces, TypedRoll, faces_in, ways_to_type
from .value_types import INTEGER, plain_minus

_MARKUP = re.compile(r"[*`_~|]|(?<=[0-9])[!d](?=[\s*~]*[,)\]}])")
_N = r"[0-9]{1,6}(?![.:/]?\w)"
_PART = r"""(?x)
    (?P<sign>[+-])?\ ?(?:
        (?P<dice>[0-9]*d(?:[0-9]+|f|%%))
        (?:(?P<explodes>!|\ ?e[0-9]*\b)|\ ?k(?P<keeps>[hl]?[0-9]*)\b)?
        (?:[a-z]*[<>]=?[0-9]+|\w*)
      | (?P<faces>%s)
    )
  | (?P<successes>N)\ ?(?:succ|sux|hits?\b)\w*
  | (?P<before>-?N)\ ?(?:⟵|←|<-)
  | (?:=|:\ |→|⟶|->|(?:total|result|sum)\ )\ ?(?P<after>-?N)(?!\ ?(?:succ|sux|hits?\b|,\ ?[0-9]))
  | (?P<modifier>[+-]\ ?N)
  | \w+(?:[:/][0-9]+)*
""".replace("N", _N)
_BRACKETED = re.compile(_PART % r"[(\[{](?:[0-9]*d[0-9]+\ ?=)?[-+0-9,\ ]+[)\]}]")
_LISTED = re.compile(_PART % rf"{_N}(?:(?:,\ ?|\ ){_N})+")


class Pasted(NamedTuple):
    dice: str = ""
    faces: Faces = ()
    modifier: int = 0
    total: int | None = None
    successes: int | None = None

    def typed(self, ask: Roll, count: Callable[[Faces], int]) -> TypedRoll:
        """Check it against what is owed, and leave out its modifier. `count` gives successes."""
        owed, rolling = Dice.parse(ask.dice), f"{ask.slot.who} is rolling {ask.dice}"
        faces, is_pool = owed.with_tens(self.faces), ask.most_successes is not None
        if self.dice and not self._has_dice(owed):
            message = f"{rolling}, and that line rolled {self.dice}."
            raise IMPOSSIBLE_ROLL.refusal(message, f"Have the bot roll {ask.dice}.")
        if not faces:
            return self._without_faces(owed, rolling, ask)
        if not owed.can_show(faces):
            shown = f"{counted(len(faces), 'face')}: {TypedRoll(faces)}"
            raise IMPOSSIBLE_ROLL.refusal(
                f"{rolling}, and that line has {shown}.", ways_to_type(ask)
            )
        added = owed.sum(faces) - owed.bonus + self.modifier
        ours = count(faces) + self.modifier if is_pool else added
        if self.total not in (None, ours, added) or self.successes not in (None, ours):
            theirs = self.total if self.successes is None else self.successes
            come_to = counted(ours, "success", "successes") if is_pool else number(ours)
            shown = f"{TypedRoll(faces)}{f' and {signed(self.modifier)}' if self.modifier else ''}"
            raise InputError(
                f"{rolling}, and that line says {theirs}, but the faces {shown} come to {come_to}.",
                f"If the faces are right, type just {TypedRoll(faces)}",
            )
        return TypedRoll(faces)

    def _has_dice(self, owed: Dice) -> bool:
        """A line may name its dice twice: as they were asked for, and with their faces."""
        ours, theirs = _each_die(owed), _each_die(Dice.parse(self.dice))
        return theirs == ours or (theirs == 2 * ours and owed.can_show(owed.with_tens(self.faces)))

    def _without_faces(self, owed: Dice, rolling: str, ask: Roll) -> TypedRoll:
        if self.successes is not None:
            return TypedRoll(successes=self.successes - self.modifier)
        if ask.needs_faces and owed.dice[1:]:
            raise InputError(f"{rolling}, and that line has no faces.", ways_to_type(ask))
        # A lone die is typed as it fell, and a sum with all that belongs to the roll.
        return TypedRoll(((self.total or 0) - self.modifier + owed.bonus * (len(owed.dice) > 1),))


def _each_die(dice: Dice) -> list[object]:
    return [
        group if isinstance(group, KeepGroup) else (type(group), group.faces, group.sign)
        for group in dice.groups
        for _ in range(group.count)
    ]


def pasted_in(text: str) -> Pasted | None:
    """Read `2d6 (4, 5) + 2 = 11`, `9 ⟵ [5, 4] 2d6`, `[1, 7, 10] = 3 successes` and the like."""
    plain = " ".join(_MARKUP.sub("", plain_minus(text).lower()).split())
    for grammar in _BRACKETED, _LISTED:
        if (found := _read(grammar, plain)) and found.faces:
            break
    if found and (
        found.faces or found.successes is not None or (found.dice and found.total is not None)
    ):
        return found
    return None


def _read(grammar: re.Pattern[str], text: str) -> Pasted | None:
    dice, faces, sign, figures = "", list[int](), "+", dict[str, int]()
    modifiers, follows = {"faces": 0, "dice": 0, "": 0}, ""
    for part in grammar.finditer(text):
        sign = part["sign"] or sign
        if part["dice"]:
            dice += sign * bool(dice) + _dice_in(part)
            sign, follows = "+", "dice"
        elif part["faces"]:
            listing = part["faces"].strip("()[]{}").rpartition("=")[2]
            # Only beside its dice is (6+2) sure to be two faces.
            if not (some := faces_in(listing) or (dice and faces_in(listing.replace("+", ",")))):
                return None
            faces += some
            follows = "faces"
        elif part["modifier"]:
            modifiers[follows] += INTEGER.read(part["modifier"].replace(" ", ""))
        elif name := part.lastgroup:
            figures["successes" if name == "successes" else "total"] = INTEGER.read(part[name])
    return Pasted(dice, tuple(faces), modifiers["faces"] or modifiers["dice"], **figures)


def _dice_in(part: re.Match[str]) -> str:
    keeps = part["keeps"]
    suffix = "" if keeps is None else f"k{'' if keeps[:1].isalpha() else 'h'}{keeps}"
    return part["dice"].replace("%", "100").replace("f", "F") + (
        "!" if part["explodes"] else suffix
    )


def is_pasted(text: str) -> bool:
    return not faces_in(text) and pasted_in(text) is not None


def is_a_roll(text: str) -> bool:
    """A malformed roll counts too, so that its refusal can name the dice that are owed."""
    return bool(faces_in(text) or re.fullmatch(f"[{ROLL_MARKS}= ]+", text) or pasted_in(text))
