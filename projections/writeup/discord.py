"""A write-up as Discord posts: Markdown, cut where a reader will mind it least."""

import re
from collections.abc import Iterable, Sequence

from .document import Block, Bullets, Table, as_markdown

_LONGEST_POST = 2_000
_CUT = "\n--- cut ---\n"
# Users' text is escaped only at the start of a line, so a line is cut before a letter alone.
_SEAMS = (
    ("\n\n", r"\n\n(?=## )"),
    ("\n\n", r"\n\n(?=### )"),
    ("\n\n", r"\n\n"),
    ("\n", r"\n"),
    (" ", r"(?<=[.!?”]) (?=[^\W\d])"),
    (" ", r" (?=[^\W\d])"),
)
_HEADING = re.compile(r"^(#+ .*|\*\*.*:\*\*)\n\n(?!## )", re.MULTILINE)
_SCRAP = re.compile(r"(?:\\.|.){1,400}")


def as_discord(blocks: Iterable[Block]) -> str:
    text = as_markdown(_as_list(each) if isinstance(each, Table) else each for each in blocks)
    # With no blank line under it, a heading stays with what it heads.
    return _CUT.join(_posts(_HEADING.sub(r"\1\n", text.strip()), _SEAMS)) + "\n"


def _as_list(table: Table) -> Bullets:
    """Discord draws no tables."""
    (_, *headings), *rows = table.rows
    told = (", ".join(map("{} {}".format, map(str.lower, headings), row[1:])) for row in rows)
    return Bullets([f"{row[0]}: {numbers}" for row, numbers in zip(rows, told, strict=True)])


def _posts(text: str, seams: Sequence[tuple[str, str]]) -> list[str]:
    """Cut at the first kind of seam, and at finer ones only in a part that is still too long."""
    if _fits(text):
        return [text]
    if not seams:
        return ["\u200b" + scrap for scrap in _SCRAP.findall(text)]
    (joint, seam), posts = seams[0], list[str]()
    for part in re.split(seam, text):
        first, *rest = _posts(part, seams[1:])
        if posts and _fits(posts[-1] + joint + first):
            first = posts.pop() + joint + first
        posts += [first, *rest]
    return posts


def _fits(text: str) -> bool:
    """Count as a browser does, to which an emoji is two characters."""
    return len(text.encode("utf-16-le")) <= 2 * _LONGEST_POST
