"""The blocks of a write-up, as text, Markdown or BBCode. Blocks hold text and never markup."""

import re
import textwrap
from collections.abc import Iterable

from sandlog.events.base import Data


class Heading(Data, frozen=True):
    level: int
    text: str


class Caption(Data, frozen=True):
    """A few words that name the list below them, or that are followed by a short `remark`."""

    text: str
    remark: str = ""


class Paragraph(Data, frozen=True):
    text: str


class Bullets(Data, frozen=True):
    lines: list[str]


class Table(Data, frozen=True):
    """Rows of a name and its numbers. The first row has the headings."""

    rows: list[list[str]]

    def aligned(self) -> list[str]:
        """Put each name last, where no length, width or direction of it can move a number."""
        sizes = [max(map(len, column)) for column in zip(*self.rows, strict=True)][1:]
        return ["  ".join([*map(str.rjust, row, sizes), name]) for name, *row in self.rows]


Block = Heading | Caption | Paragraph | Bullets | Table


def as_text(blocks: Iterable[Block], width: int | None = None) -> str:
    """Write plain text. With no width, lines are left for the reader's program to wrap."""
    parts = []
    for block in blocks:
        match block:
            case Heading(level, text):
                parts.append(f"{text}\n{'=-.'[level - 1] * len(text)}\n\n")
            case Caption(text, remark):
                parts.append(
                    wrapped(f"{text}: {remark}", width) + "\n\n" if remark else f"{text}:\n"
                )
            case Paragraph(text):
                parts.append(f"{wrapped(text, width)}\n\n")
            case Bullets(lines):
                parts.extend(f"{wrapped(line, width, '  - ')}\n" for line in lines)
                parts.append("\n")
            case Table():
                parts.append("\n".join(block.aligned()) + "\n\n")
    return in_order("".join(parts)).rstrip() + "\n"


def in_order(text: str) -> str:
    """Drop Unicode's two direction overrides, which would show a later 12 as 21."""
    return text.replace("\u202d", "").replace("\u202e", "")


def wrapped(text: str, width: int | None, lead: str = "") -> str:
    """Wrap text after a lead, with the later lines indented to match."""
    if width is None:
        return lead + text
    indent = " " * len(lead)
    return textwrap.fill(
        text, width, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
    )


def as_markdown(blocks: Iterable[Block]) -> str:
    parts = []
    for block in blocks:
        match block:
            case Heading(level, text):
                parts.append(f"{'#' * level} {_escaped(text)}")
            case Caption(text, remark):
                parts.append(f"**{_escaped(text)}:** {_escaped(remark)}".rstrip())
            case Paragraph(text):
                parts.append(_escaped(text))
            case Bullets(lines):
                parts.append("\n".join(f"- {_escaped(line)}" for line in lines))
            case Table(rows):
                head, *body = (f"| {' | '.join(map(_escaped, row))} |" for row in rows)
                parts.append("\n".join([head, "| --- |" + " ---: |" * len(rows[0][1:]), *body]))
    return "\n\n".join(parts) + "\n"


# Backslashes and not entities, which Discord would show as they are written.
_MARKUP = re.compile(
    r"""[\\`*_\[\]|~$<>@] | ^[-+=]
    | (?<!\()(?!(?<=\d,\ )\#\d)\#       # but not in an entry's numbers
    | &(?=\#|\w+;)                    # an entity
    | :(?=[\w+-]+:)                   # an emoji's code
    | :(?=//) | (?<=\b[Ww]{3})\.      # a link""",
    re.VERBOSE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])")
# Not every chat takes a backslash for an escape of these, so a zero-width space parts them too.
_MASS_MENTION = re.compile(r"@(?=everyone|here)")


def _escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", in_order(text).strip())
    return _MASS_MENTION.sub("@\u200b", _NUMBERED.sub(r"\1\\\2", text))


def as_bbcode(blocks: Iterable[Block]) -> str:
    """Forums differ over sizes and headings, so this keeps to the tags that all of them have."""
    parts = []
    for block in blocks:
        match block:
            case Heading(level, text):
                parts.append(_BBCODE_HEADINGS[level - 1].format(_inert(text)) + "\n\n")
            case Caption(text, remark):
                parts.append(
                    f"[i]{_inert(text)}:[/i]" + (f" {_inert(remark)}\n\n" if remark else "\n")
                )
            case Paragraph(text):
                parts.append(f"{_inert(text)}\n\n")
            case Bullets(lines):
                items = "".join(f"[*]{_inert(line)}\n" for line in lines)
                parts.append(f"[list]\n{items}[/list]\n\n")
            case Table():
                parts.append("\n".join(["[code]", *map(_inert, block.aligned()), "[/code]\n\n"]))
    return "".join(parts).rstrip() + "\n"


_BBCODE_HEADINGS = ("[b][u]{}[/u][/b]", "[b]{}[/b]", "[u]{}[/u]")
# A tag, a mention or a link. BBCode has no escape that every forum knows.
_BBCODE = re.compile(r"[\[@]|:(?=//)|\b[Ww]{3}(?=\.)")


def _inert(text: str) -> str:
    return _BBCODE.sub("\\g<0>\u200b", in_order(text))
