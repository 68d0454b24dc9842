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

_TIMES = re.compile(r"(?<=[0-9)\]]) ?\* ?(?=[0-9])")
_MARKUP = re.compile(r"[*`_~|]|(?<=[0-9])[!d](?=[\s*~]*[,)\]}])")
_N = r"[0-9]{1,6}(?![.:/]?\w|-\d\d-\d)"
_PART = r"""(?x)
    \d+(?:[:/]\d+)+\w* | \d{4}-\d\d-\d\d | [@\#]\w+
  | (?P<sign>[+-]\ ?)?(?:
        (?P<dice>[0-9]*d(?:[0-9]+|f|%%))(?P<suffix>(?:\ (?=[ekt][hl]?[0-9]))?[\w!]*(?:[<>]=?\w+)?)
      | (?P<faces>%s)
    )
  | (?:successes|sux|hits):\ (?P<counted>N) | (?P<successes>N)\ ?(?:succ\w*+|sux|hits?\b)(?!:)
  | (?:rolled\ (?=N\ (?:using|with)\b))?(?P<before>-?N)\ ?(?:⟵|←|<-|using\b|with\b)
  | (?:=|:\ |→|⟶|->|(?:total|result|sum)\ )\ ?(?P<after>-?N)(?!\ ?(?:succ|sux|hits?\b|,?\ ?-?N))
  | (?P<modifier>[+-]\ ?N) | (?P<stray>N) | (?P<word>\w+)
""".replace("N", _N)
# These two are slow to compile, and most lines never need them.
_BRACKETED = _PART % r"[(\[{](?:[0-9]*d[0-9]+\ ?=)?[-+0-9,\ ]+[)\]}]"
_LISTED = _PART % rf"(?<![-+]){_N}(?:(?:,\ ?|\ )-?{_N})+"


class Pasted(NamedTuple):
    """`throws` are the faces, as the line groups them. A `stray` number has no plain meaning."""

    dice: str
    unknown: str
    """What follows the dice, if it is neither ! nor a keep."""
    throws: list[Faces]
    modifier: int
    total: int | None
    successes: int | None
    stray: str

    def typed(self, ask: Roll, count: Callable[[Faces], int]) -> TypedRoll:
        """Check it against what is owed, and leave out its modifier. `count` gives successes."""
        owed, rolling = Dice.parse(ask.dice), f"{ask.slot.who} is rolling {ask.dice}"
        faces, is_pool = owed.with_tens(sum(self.throws, ())), ask.most_successes is not None
        if self.dice and not (self._has_dice(owed) and (not self.unknown or (is_pool and faces))):
            message = f"{rolling}, and that line rolled {self.dice}{self.unknown}."
            raise IMPOSSIBLE_ROLL.refusal(
                message, f"Have the bot roll {ask.dice}, and show the faces."
            )
        # Faces that come to the total are the roll, whatever else the line holds.
        if self.stray and not (faces and (self.total, self.successes) != (None, None)):
            message = f"{rolling}, and it is not plain what {self.stray} is in that line."
            raise InputError(message, ways_to_type(ask))
        if not faces:
            return self._without_faces(owed, rolling, ask)
        is_sorted = any(each[-1] == group.sides for each in self.throws for group in owed.exploding)
        if not owed.can_show(faces) or (is_sorted and self.total is None):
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
                f"Type just {TypedRoll(faces)} if the faces are right.",
            )
        return TypedRoll(faces)

    def _has_dice(self, owed: Dice) -> bool:
        """A line may name its dice twice: as they were asked for, and with their faces."""
        ours, theirs = _each_die(owed), _each_die(Dice.parse(self.dice))
        return theirs == ours or (theirs == 2 * ours and len(self.throws) == len(owed.groups))

    def _without_faces(self, owed: Dice, rolling: str, ask: Roll) -> TypedRoll:
        if self.total is None and self.successes is not None:
            return TypedRoll(successes=self.successes - self.modifier)
        if self.total is None or self.successes is not None or ask.needs_faces:
            raise InputError(f"{rolling}, and that line has no faces.", ways_to_type(ask))
        # A lone die is typed as it fell, and a sum with all that belongs to the roll.
        return TypedRoll((self.total - self.modifier + owed.bonus * (len(owed.dice) > 1),))


def _each_die(dice: Dice) -> list[object]:
    return [
        group if isinstance(group, KeepGroup) else (type(group), group.faces, group.sign)
        for group in dice.groups
        for _ in range(group.count)
    ]


def pasted_in(text: str) -> Pasted | None:
    """Read `2d6 (4, 5) + 2 = 11`, `9 ⟵ [5, 4] 2d6`, `[1, 7, 10] = 3 successes` and the like."""
    if text.isdigit() or not re.search("[0-9+-]", text):
        return None
    plain = " ".join(_MARKUP.sub("", _TIMES.sub(" × ", plain_minus(text).lower())).split())
    found = _read(_BRACKETED, plain)
    found = found if found.throws else _read(_LISTED, plain)
    has_more = found.dice and (found.total is not None or found.stray)
    return found if found.throws or found.successes is not None or has_more else None


def _read(grammar: str, text: str) -> Pasted:
    dice, unknown, sign, last = "", "", "+", ""
    throws, strays, totals, counts = list[Faces](), list[str](), list[int](), list[int]()
    modifiers = {"faces": 0, "dice": 0}
    for part in re.finditer(grammar, text):
        kind, sign = part.lastgroup or "", (part["sign"] or sign).strip()
        if part["dice"]:
            known = _known_suffix(part["dice"], part["suffix"].strip())
            dice += sign * bool(dice) + part["dice"].replace("%", "100") + (known or "")
            kind, sign, unknown = "dice", "+", part["suffix"] if known is None else unknown
        elif kind == "faces" and (faces := _faces(part[kind], beside_dice=bool(dice))):
            throws.append(faces)
            # In (1d8+2)[7], the 7 may have the 2 in it.
            strays += [part[kind]] if last == "dice" and modifiers["dice"] and not faces[1:] else []
        elif kind == "modifier" and last in modifiers:
            modifiers[last] += INTEGER.read(part[kind].replace(" ", ""))
            continue
        elif kind in ("before", "after", "counted", "successes"):
            (totals if kind in ("before", "after") else counts).append(INTEGER.read(part[kind]))
        elif kind not in ("word", ""):
            strays.append(part[0].strip())
        last = kind
    strays += [str(each) for some in (totals, counts) for each in some[:-1] if each != some[-1]]
    total, successes = (some[-1] if some else None for some in (totals, counts))
    modifier = modifiers["faces"] or modifiers["dice"]
    return Pasted(dice, unknown, throws, modifier, total, successes, next(iter(strays), ""))


def _faces(text: str, *, beside_dice: bool) -> Faces | None:
    """Only beside its dice is (6+2) sure to be two faces."""
    listing = text.strip("()[]{}").rpartition("=")[2]
    return faces_in(listing) or (faces_in(listing.replace("+", ",")) if beside_dice else None)


def _known_suffix(dice: str, suffix: str) -> str | None:
    if suffix in ("!", "e", f"e{dice.partition('d')[2]}"):
        return "!"
    if keeps := re.fullmatch("k([hl]?)([0-9]*)", suffix):
        return f"k{keeps[1] or 'h'}{keeps[2]}"
    return None if suffix else ""


def is_pasted(text: str) -> bool:
    return not faces_in(text) and pasted_in(text) is not None


def is_a_roll(text: str) -> bool:
    """A malformed roll counts too, so that its refusal can name the dice that are owed."""
    return bool(faces_in(text) or re.fullmatch(f"[{ROLL_MARKS}= ]+", text) or pasted_in(text))
