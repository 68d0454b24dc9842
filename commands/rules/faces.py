"""The faces of a roll, in the ways that people type and paste them."""

import re
from dataclasses import replace
from typing import Annotated

from sandlog.commands.rules.value_types import INTEGER, list_of, plain_minus
from sandlog.events.errors import InputError
from sandlog.projections.text.value_type import ValueType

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


def is_a_roll(text: str) -> bool:
    """A malformed roll counts too, so that its refusal can name the dice that are owed."""
    return bool(faces_in(text) or re.fullmatch(f"[{ROLL_MARKS}= ]+", text))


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
    return roll if isinstance(roll, str) else _INTEGERS.write(roll)


FACES = ValueType("DICE", _read_faces, _INTEGERS.write)
ROLL = replace(FACES, read=_read_roll, write=_write_roll)
"""Text that is no faces is kept until the dice that are owed can be named in its refusal."""

TypedFaces = Annotated[Faces | str, ROLL]
