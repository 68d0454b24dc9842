"""Splitting a line into tokens, allowing for curly quotes, lists and rolls with spaces."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from sandlog.commands.rules.pasted_rolls import is_pasted, pasted_in
from sandlog.commands.rules.typed_rolls import FACES, ROLL_MARKS, faces_in
from sandlog.commands.rules.value_types import BARE, quoted
from sandlog.events import limits
from sandlog.events.errors import InputError

# Most lines are only plain words and options, which take a fast path.
_SIMPLE = r"[\w+-]++(?:,[\w+-]++)*+"
_PLAIN_WORD = re.compile(rf"(?:([\w-]++)=)?({_SIMPLE})", re.ASCII)
_PLAIN = re.compile(rf"(?:(?:[\w-]++=)?{_SIMPLE}(?: |\Z))*+", re.ASCII)
_SPACES = re.compile("[\t\u00a0\u2007\u202f]")
_STRAIGHT = re.compile(r'"((?:\\.|[^"\\])*)"')
_CURLY = re.compile(r"[“”„]((?:\\.|“(?:\\.|[^“”\\])*”(?=[^“”]*”)|[^“”\\])*)[”“]")
_MIXED = re.compile(r'["“”„]((?:\\.|[^"“”\\])*)["“”]')
_ESCAPE = re.compile(r'\\(["“”\\])')
_PATH = re.compile(r"(\.\w[^\s=\"“”„]*)?")
_NUMBER_SIGN = re.compile(r"#(\d{1,9})")
_ARITHMETIC = re.compile(r"[-+−–0-9,:()\[\]]+")
_PIECE = re.compile(f"[{ROLL_MARKS}]+|(?i:box-?cars|snake-?eyes|box|cars|snake|eyes)")
_WORD = re.compile(r"(?!d[0-9])[^\W\d_][\w.+-]*")
_COUNTED = ("success", "successes", "sux", "hit", "hits")
_TOTALS = ("Total", "Result", "result")
_ADDED_FACES = re.compile(r"\([0-9]+\+.*")
_MOST_WORDS = 20


class Token(NamedTuple):
    """A word, or the value of `key=`."""

    value: str
    key: str | None = None
    quoted: bool = False
    items: tuple[str, ...] = ()
    """The parts of a list, if any of them was in quotes."""
    comment: str = ""
    """What follows the `#`, on the last token before one."""


_EQUALS = Token("=")


def tokens(line: str) -> list[Token]:
    limits.LINE.check(len(line))
    if _PLAIN.fullmatch(line):
        return [Token(value, key or None) for key, value in _PLAIN_WORD.findall(line)]
    line = _SPACES.sub(" ", line)
    limits.check_text(line)
    *pieces, end = _scan(unicodedata.normalize("NFC", line))
    found = _paired(_listed(pieces))
    if found and end.comment:
        found[-1] = found[-1]._replace(comment=end.comment)
    return found


def text_of(line: Iterable[Token]) -> str:
    return " ".join(map(_written, line))


def is_part_of_roll(token: Token) -> bool:
    """Say whether a token could be part of a roll. `6+2=8` arrives as a key and a value."""
    parts = filter(None, (token.key, token.value))
    return not token.quoted and all(map(_PIECE.fullmatch, parts))


def with_one_roll(line: Sequence[Token], start: int) -> list[Token]:
    """Make one token of the roll that starts at a position. It keeps a key, such as `roll=`."""
    first = line[start]
    key = first.key if is_option(first) else None
    pieces = [first._replace(key=None) if key else first]
    pieces += takewhile(lambda each: not is_option(each), line[start + 1 :])
    words = (at for at, each in enumerate(pieces) if key and at and _is_a_word(each))
    for at in islice(words, _MOST_WORDS):
        # After the roll, a word is the action's flag, unless a label such as Reason: leads to it.
        if (found := pasted_in(_joined(pieces[:at]))) and not found.stray:
            pieces = pieces if pieces[at - 1].value.endswith(":") else pieces[:at]
            break
    if not is_pasted(_joined(pieces)):
        pieces[1:] = takewhile(is_part_of_roll, pieces[1:])
    text = _joined(pieces)
    if pieces[1:] and (faces := faces_in(text)):
        text = FACES.write(faces)
    roll = Token(text, key, quoted=first.quoted, comment=pieces[-1].comment)
    return [*line[:start], roll, *line[start + len(pieces) :]]


def with_last_roll(line: Sequence[Token], earliest: int) -> list[Token]:
    """Make one token of a roll at the end of the line, starting no sooner than `earliest`."""
    tail = line[earliest:][::-1]
    pieces = list(
        takewhile(lambda each: not (is_option(each) or _is_a_word(each) or each.quoted), tail)
    )
    if not is_pasted(_joined(pieces[::-1])):
        pieces = list(takewhile(is_part_of_roll, tail))
    return with_one_roll(line, len(line) - len(pieces)) if pieces else list(line)


def as_pasted(line: Sequence[Token]) -> Token | None:
    """Make one token of a dice bot's line, with whatever words it has."""
    return Token(text) if is_pasted(text := _joined(line)) else None


def _joined(pieces: Iterable[Token]) -> str:
    return " ".join(f"{each.key}={each.value}" if each.key else each.value for each in pieces)


def is_option(token: Token) -> bool:
    """A bot's line may look as if it had one, as in `Total = 9` or `Attack = (4+5)`."""
    is_a_bots = token.key in _TOTALS or (token.key != "roll" and _ADDED_FACES.match(token.value))
    return bool(token.key and _WORD.fullmatch(token.key) and not is_a_bots)


def _is_a_word(token: Token) -> bool:
    is_of_a_roll = token.key or is_part_of_roll(token) or token.value.lower() in _COUNTED
    return not is_of_a_roll and bool(_WORD.fullmatch(token.value))


def _scan(line: str) -> Iterator[Token]:
    """Yield the raw pieces of a line. The last one is empty, and holds the comment."""
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
        elif line[at] == "#" and (at == 0 or line[at - 1].isspace()):
            if number := _NUMBER_SIGN.match(line, at):
                raise InputError(
                    f"{number[0]} would begin a comment, and so be left out with all that follows.",
                    f"Write an entry's number as {number[1]}, and put text or a name with a # "
                    "in quotes. For a comment, put a word after the #.",
                )
            break
        elif line[at] == "=":
            yield _EQUALS
            at += 1
        elif found := BARE.match(line, at):
            yield Token(found.group())
            at = found.end()
        elif found := _STRAIGHT.match(line, at) or _CURLY.match(line, at) or _MIXED.match(line, at):
            text = _ESCAPE.sub(lambda m: "\\" if m[1] == "\\" else '"', found[1])
            # A path may begin with a full name: "Marsh Hag".hp
            path = _PATH.match(line, found.end())
            assert path
            yield Token(text + path[0], quoted=not path[0])
            at = path.end()
        else:
            raise InputError(
                f"The quote at character {at + 1} is never closed.",
                'Close it with ", and write \\" for a quote inside the text.',
            )
    yield Token("", comment=line[at + 1 :].strip())


def _listed(pieces: Iterable[Token]) -> Iterator[Token]:
    """Join the pieces that commas connect."""
    group: list[Token] = []
    for piece in pieces:
        if group and (piece is _EQUALS or not _connected(group[-1], piece)):
            yield _as_one(group)
            group = []
        group.append(piece)
    if group:
        yield _as_one(group)


def _connected(before: Token, after: Token) -> bool:
    if before.quoted:
        return not after.quoted and after.value.startswith(",")
    return before.value.endswith(",")


def _as_one(group: list[Token]) -> Token:
    if not group[-1].quoted and group[-1].value.endswith(","):
        raise InputError("A list ends with a comma.", "Add the missing item, or drop the comma.")
    if len(group) == 1:
        return group[0]
    if not any(piece.quoted for piece in group):
        return Token("".join(piece.value for piece in group))
    parts = ([piece.value] if piece.quoted else piece.value.split(",") for piece in group)
    items = tuple(item for part in parts for item in part if item)
    return Token(",".join(items), quoted=True, items=items)


def _paired(pieces: Iterator[Token]) -> list[Token]:
    """Join each key to its value."""
    found: list[Token] = []
    for piece in pieces:
        if piece is not _EQUALS:
            found.append(piece)
            continue
        before, value = found.pop() if found else None, next(pieces, _EQUALS)
        if before and before.key and value is not _EQUALS and _may_have_a_result(before):
            found.append(before._replace(value=f"{before.value}={value.value}"))
        elif not before or before.key is not None or before.quoted:
            raise InputError("An = has no key before it.", 'Write key=value, or key="some text".')
        elif value is _EQUALS:
            key = before.value
            raise InputError(f"{key}= has no value.", f"Write {key}=VALUE, or leave it out.")
        else:
            found.append(value._replace(key=before.value))
    return found


def _may_have_a_result(token: Token) -> bool:
    """Say whether a second = can follow, as in `roll=6+2=8` or `2d6 = (4+5) = 9`."""
    if token.value.lstrip("+-").isdigit():
        return not is_option(token)
    return token.key == "roll" or not is_option(token) or bool(_ARITHMETIC.fullmatch(token.value))


def _written(token: Token) -> str:
    text = quoted(token.value) if token.quoted else token.value
    if token.items:
        text = ",".join(map(quoted, token.items))
    if token.key:
        text = f"{token.key}={text}"
    return f"{text} #{token.comment}" if token.comment else text
