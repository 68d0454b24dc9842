"""A shell's half-typed command line, and how to add to it so that a name stays a name."""

import re
from typing import NamedTuple

# What a backslash escapes inside each kind of quote. Outside them, it escapes anything.
_ESCAPED = {'"': '$`"\\', "'": "", "$'": "'\\"}
_ESCAPED_IN_FISH = {'"': '$"\\', "'": "'\\"}
_BASH_WORD_BREAKS = "=:"


class Unfinished(NamedTuple):
    """The words of a line without their quoting. The last is still being typed."""

    words: list[str]
    quote: str
    """The quote that is still open, if any."""
    kept: int
    """How much of the last word bash leaves in place when it puts in an offer."""


def split(line: str, *, fish: bool = False) -> Unfinished:
    """`shlex` knows neither `$'…'` nor `"\\$"`, and cannot say where an open quote began."""
    escaped = _ESCAPED_IN_FISH if fish else _ESCAPED
    words: list[str] = []
    word, quote, begun, at, word_break, opened = "", "", False, 0, 0, 0
    while at < len(line):
        piece, following = line[at], line[at + 1 : at + 2]
        at += 1
        if piece.isspace() and not quote:
            if begun:
                words.append(word)
            word, begun, word_break = "", False, 0
            continue
        begun = True
        if piece == "\\" and (not quote or following in escaped[quote]):
            word, at = word + following, at + 1
        elif quote and piece == quote[-1]:
            quote = ""
        elif not quote and piece + following == "$'" and not fish:
            quote, opened, at = "$'", len(word), at + 1
        elif not quote and piece in escaped:
            quote, opened = piece, len(word)
        else:
            word += piece
            if not quote and piece in _BASH_WORD_BREAKS:
                word_break = len(word)
    return Unfinished([*words, word], quote, opened if quote else word_break)


def for_bash(word: str, line: Unfinished) -> str:
    """Give what bash should put in to finish the last word. It quotes nothing by itself."""
    rest = word[line.kept :]
    if not line.quote:
        return re.sub(r"[^\w=,.+/-]", r"\\\g<0>", rest)
    mark = line.quote[-1]
    if mark == '"':
        # A backslash before ! would stay in the word, so that one steps outside the quotes.
        rest = re.sub(r'[$`"\\]', r"\\\g<0>", rest).replace("!", '"\\!"')
    else:
        rest = re.sub(r"'" if line.quote == "'" else r"['\\]", rf"'\\\g<0>{line.quote}", rest)
    # Readline takes a quote at either end of an offer for the word's own.
    if rest.startswith(mark):
        rest = mark + rest
    return rest + mark if rest.endswith(mark) else rest
