"""Splitting a line into its words and options, however it was typed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sandlog.commands.rules.quotes import BARE, quoted
from sandlog.events import limits
from sandlog.events.errors import InputError

# Most lines are only plain words and options, and take the short way.
_SIMPLE = r"[\w+-]++(?:,[\w+-]++)*+"
_PLAIN_WORD = re.compile(rf"(?:([\w-]++)=)?({_SIMPLE})", re.ASCII)
_PLAIN = re.compile(rf"(?:(?:[\w-]++=)?{_SIMPLE}(?: |\Z))*+", re.ASCII)
_SPACES = re.compile("[\t\u00a0\u2007\u202f]")
_STRAIGHT = re.compile(r'"((?:\\.|[^"\\])*)"')
_CURLY = re.compile(r"[“”„]((?:\\.|“(?:\\.|[^“”\\])*”(?=[^“”]*”)|[^“”\\])*)[”“]")
_MIXED = re.compile(r'["“”„]((?:\\.|[^"“”\\])*)["“”]')
_ESCAPE = re.compile(r'\\(["“”\\])')


class Token(NamedTuple):
    """A word, or the value of `key=`."""

    value: str
    key: str | None = None
    quoted: bool = False


_EQUALS = Token("=")


def tokens(line: str) -> list[Token]:
    limits.LINE.check(len(line))
    if _PLAIN.fullmatch(line):
        return [Token(value, key or None) for key, value in _PLAIN_WORD.findall(line)]
    line = _SPACES.sub(" ", line)
    limits.check_text(line)
    found: list[Token] = []
    pieces = _pieces(unicodedata.normalize("NFC", line))
    for piece in pieces:
        if piece is not _EQUALS:
            found.append(piece)
            continue
        if not found or found[-1].key is not None or found[-1].quoted:
            raise InputError("An = has no key before it.", 'Write key=value, or key="some text".')
        key, value = found.pop().value, next(pieces, _EQUALS)
        if value is _EQUALS:
            raise InputError(f"{key}= has no value.", f"Write {key}=VALUE, or leave it out.")
        found.append(Token(value.value, key, value.quoted))
    return found


def text_of(line: Iterable[Token]) -> str:
    words = ((key, quoted(value) if in_quotes else value) for value, key, in_quotes in line)
    return " ".join(f"{key}={value}" if key else value for key, value in words)


def _pieces(line: str) -> Iterator[Token]:
    words: list[str] = []
    for piece in _scan(line):
        bare = piece is not _EQUALS and not piece.quoted
        if bare and piece.value.endswith(","):
            words.append(piece.value)
        elif bare:
            yield Token("".join([*words, piece.value]))
            words.clear()
        elif words:
            break
        else:
            yield piece
    if words:
        raise InputError("A list ends with a comma.", "Add the missing item, or drop the comma.")


def _scan(line: str) -> Iterator[Token]:
    at = 0
    while at < len(line):
        if line[at].isspace():
            at += 1
        elif line[at] == "#" and (at == 0 or line[at - 1].isspace()):
            return
        elif line[at] == "=":
            yield _EQUALS
            at += 1
        elif found := BARE.match(line, at):
            yield Token(found.group())
            at = found.end()
        elif found := _STRAIGHT.match(line, at) or _CURLY.match(line, at) or _MIXED.match(line, at):
            yield Token(_ESCAPE.sub(lambda m: "\\" if m[1] == "\\" else '"', found[1]), quoted=True)
            at = found.end()
        else:
            raise InputError(
                f"The quote at character {at + 1} is never closed.",
                'Close it with ", and write \\" for a quote inside the text.',
            )
