"""A write-up laid out as a document: all of it, or the part that is to be posted."""

from collections.abc import Iterable, Iterator, Sequence

from sandlog.events.errors import InputError, option
from sandlog.projections.text.english import as_opening
from . import document
from .amendment_notes import AmendmentNote
from .compose import Chapter, Sides, WriteUp
from .discord import as_discord
from .document import Block, Bullets, Caption, Heading, Paragraph, Table
from .mechanics import CitedLine

Part = str
"""Either "mechanics" or "narration"."""

_MARKED_UP = {"markdown": document.as_markdown, "bbcode": document.as_bbcode, "discord": as_discord}


def report(
    series: Sequence[WriteUp],
    format_: str,
    width: int | None = None,
    only: Part | None = None,
    round_: int | None = None,
) -> str:
    if round_ is not None and len(series) > 1:
        raise InputError(
            "Each fight of a series has its own rounds.",
            f"Leave out {option('series')} or {option('round')}.",
        )
    blocks = [
        block
        for written in series
        for block in (_whole(written, only) if round_ is None else _round(written, round_, only))
    ]
    marked_up = _MARKED_UP.get(format_)
    return marked_up(blocks) if marked_up else document.as_text(blocks, width)


def _title(written: WriteUp) -> Iterator[Block]:
    yield Heading(1, written.title)
    if written.caution:
        yield Caption("Caution", written.caution)


def _whole(written: WriteUp, only: Part | None) -> Iterator[Block]:
    yield from _title(written)
    yield Paragraph(written.byline)
    if written.house_rules and only != "narration":
        yield Paragraph(written.house_rules)
    if written.scene and only != "mechanics":
        yield Paragraph(written.scene)
    if only != "narration":
        yield from _setting_up(written)
    for chapter in written.chapters:
        yield from _chapter(chapter, only)
    if only != "narration":
        yield from _ending(written)


def _round(written: WriteUp, round_: int, only: Part | None) -> Iterator[Block]:
    """Lay out one round as a post: with the fight's title, and the outcome if it is the last."""
    chapter = next((each for each in written.chapters if round_ in each.rounds), None)
    if chapter is None:
        played = [each.rounds for each in written.chapters if each.rounds]
        hint = f"Leave out {option('round')}."
        if played:
            hint = f"Give {played[0][0]} to {played[-1][-1]}."
        raise InputError(f"Nothing has happened in round {round_} of “{written.title}”.", hint)
    yield from _title(written)
    yield from _chapter(chapter, only)
    if only != "narration":
        if written.ended and chapter is written.chapters[-1]:
            yield Paragraph(written.verdict)
        if written.colophon:
            yield Paragraph(written.colophon)


def _setting_up(written: WriteUp) -> Iterator[Block]:
    if written.combatants:
        yield Heading(2, "The combatants")
    yield from _sides(written.combatants)
    if written.preparations:
        yield Caption("Before the fight")
        yield _bullets(written.preparations)


def _chapter(chapter: Chapter, only: Part | None) -> Iterator[Block]:
    if only == "narration" and not chapter.story:
        return
    yield Heading(2, chapter.title)
    if only != "narration":
        yield from _mechanics(chapter, headed=not only)
    if only != "mechanics":
        if chapter.story and not only:
            yield Heading(3, "Narration")
        for paragraph in chapter.story:
            yield Paragraph(" ".join(each.text for each in paragraph))


def _mechanics(chapter: Chapter, *, headed: bool) -> Iterator[Block]:
    if chapter.sections and headed:
        yield Heading(3, "Mechanics")
    for section, lines in chapter.sections.items():
        if section:
            yield Caption(section, "" if lines else "nothing.")
        if lines:
            yield _bullets(lines)
    if chapter.summary:
        yield Heading(3, "Summary")
        yield _bullets(chapter.summary)


def _ending(written: WriteUp) -> Iterator[Block]:
    yield Heading(2, "Outcome")
    yield Paragraph(written.verdict)
    yield from _sides(written.fates)
    if written.figures:
        yield Heading(2, "The fight in figures")
        yield Table(written.figures)
    yield Heading(2, "The referee's rulings")
    yield _bullets(written.rulings) if written.rulings else Paragraph("None.")
    if written.colophon:
        yield Paragraph(written.colophon)


def _sides(sides: Sides) -> Iterator[Block]:
    for side, lines in sides.items():
        yield Caption(side)
        yield _bullets(lines.values())


def _bullets(lines: Iterable[CitedLine | AmendmentNote | str]) -> Bullets:
    return Bullets([as_opening(str(line)) for line in lines])
