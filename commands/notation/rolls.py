"""Finding the words of a line that make up one roll, such as `4 5` or `snake eyes`."""

import re
from collections.abc import Sequence
from itertools import takewhile

from sandlog.commands.notation.lexer import Token
from sandlog.commands.rules.faces import FACES, ROLL_MARKS, faces_in

_PIECE = re.compile(f"[{ROLL_MARKS}]+|(?i:box-?cars|snake-?eyes|box|cars|snake|eyes)")


def is_part_of_roll(token: Token) -> bool:
    """The lexer takes `6+2=8` for a key and its value."""
    parts = filter(None, (token.key, token.value))
    return not token.quoted and all(map(_PIECE.fullmatch, parts))


def with_one_roll(line: Sequence[Token], start: int) -> list[Token]:
    """Make one token of the roll that starts at a position. It keeps a key, such as `roll=`."""
    first, rest = line[start], list(takewhile(is_part_of_roll, line[start + 1 :]))
    key = None if is_part_of_roll(first) else first.key
    pieces = [first._replace(key=None) if key else first, *rest]
    text = " ".join(f"{each.key}={each.value}" if each.key else each.value for each in pieces)
    if rest and (faces := faces_in(text)):
        text = FACES.write(faces)
    roll = Token(text, key, quoted=first.quoted, comment=pieces[-1].comment)
    return [*line[:start], roll, *line[start + len(pieces) :]]


def with_last_roll(line: Sequence[Token], earliest: int) -> list[Token]:
    """Do so for a roll that ends the line."""
    start = len(line)
    while start > earliest and is_part_of_roll(line[start - 1]):
        start -= 1
    return with_one_roll(line, start) if start < len(line) else list(line)
