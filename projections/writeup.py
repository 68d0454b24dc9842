"""A fight written up: the same plan for every game, filled in by the game's presenter."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from sandlog.events.asks import Dropped, Picked, Rolled
from sandlog.events.chain import short
from sandlog.events.core import Adjusted, Ended, Noted, NoteUnsealed, Ruled, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.projections.document import Block, Bullets, Caption, Heading, Paragraph
from sandlog.projections.english import counted, full_stop, listed
from sandlog.projections.fight import Fight
from sandlog.projections.model import Model, Moment
from sandlog.projections.prose import Narration
from sandlog.projections.replay import Replay
from sandlog.projections.telling import changes, demand, sentences

# The mechanics show dice and picks in the sums that they make.
_BOOK_KEEPING = (Rolled, Picked, Dropped, SeedRevealed, Ended)


def write_up(replay: Replay[Any], fingerprint: bytes | None) -> Iterator[Block]:
    """A script that was only run in memory has no lasting log, and so no fingerprint."""
    model, notes = replay.model, _notes(replay)
    entries = [replay.history[seq] for seq in replay.history.line]
    setup = {"fight", "join", "set", *model.presenter.setup}
    start = next((n for n, e in enumerate(entries) if e.verb not in setup), len(entries))
    narration = Narration(replay.fight.title)

    yield Heading(1, replay.fight.title)
    yield Paragraph(f"A fight played by the rules of {model.title}.")
    yield from _prologue(replay, entries[:start], notes)
    moments = chain.from_iterable(replay.moments(entry) for entry in entries[start:])
    for title, chapter in groupby(moments, lambda m: model.presenter.when(m.before).chapter):
        yield from _chapter(model, title, list(chapter), narration, notes)
    yield from _outcome(model, replay.fight)
    yield from _rulings(replay, entries)
    if fingerprint:
        length = counted(len(replay.history), "entry", "entries")
        yield Paragraph(
            f"From a sandlog log of {length}, with the fingerprint {short(fingerprint)}."
        )


def _notes(replay: Replay[Any]) -> dict[int, list[str]]:
    texts = {
        seq: [
            event.text if isinstance(event, Noted) else event.value
            for note in notes
            for event in note.events
            if isinstance(event, Noted | NoteUnsealed)
        ]
        for seq, notes in replay.history.notes().items()
    }
    return {seq: some for seq, some in texts.items() if some}


def _prologue(
    replay: Replay[Any], entries: list[Entry], notes: dict[int, list[str]]
) -> Iterator[Block]:
    model, fight = replay.model, replay.at(entries[-1].seq)
    if scene := [note for entry in entries for note in notes.pop(entry.seq, ())]:
        yield Paragraph(" ".join(map(full_stop, scene)))
    if fight.roster:
        yield Heading(2, "The combatants")
    for side, members in _sides(fight).items():
        yield Caption(side)
        yield Bullets([f"{fight.name(w)}: {model.presenter.introduce(fight, w)}" for w in members])
    introduced = {"fight", "join", "set", *model.presenter.introduced}
    others = (entry for entry in entries if entry.verb not in introduced)
    if lines := _mechanics(model, chain.from_iterable(map(replay.moments, others))):
        yield Caption("Before the fight")
        yield Bullets(lines)


def _chapter(
    model: Model[Any],
    title: str,
    moments: list[Moment[Any]],
    narration: Narration,
    notes: dict[int, list[str]],
) -> Iterator[Block]:
    presenter = model.presenter
    # The event that turns the page belongs to neither chapter's picture.
    turned = presenter.when(moments[-1].after).chapter != title
    fight = moments[-1].before if turned else moments[-1].after
    reached = presenter.when(fight).section
    listed_sections = list(presenter.sections)
    if not turned and reached in listed_sections:
        del listed_sections[listed_sections.index(reached) + 1 :]
    sections: dict[str, list[str]] = {section: [] for section in listed_sections}
    for section, part in groupby(moments, lambda m: presenter.when(m.before).section):
        if lines := _mechanics(model, part):
            sections.setdefault(section, []).extend(lines)

    presenter.narrate(moments, narration)
    seqs = {moment.entry.seq for moment in moments}
    story = narration.close({seq: notes.pop(seq) for seq in seqs & notes.keys()})
    if not (turned or story or any(sections.values())):
        return
    yield Heading(2, title)
    yield Heading(3, "Mechanics")
    for section, lines in sections.items():
        if section:
            yield Caption(section, "" if lines else "nothing.")
        if lines:
            yield Bullets(lines)
    yield Heading(3, "Summary")
    yield Bullets(list(presenter.summary(fight)))
    if story:
        yield Heading(3, "Narration")
    for paragraph in story:
        yield Paragraph(" ".join(each.text for each in paragraph))


def _mechanics(model: Model[Any], moments: Iterable[Moment[Any]]) -> list[str]:
    """Write a line for each entry. The headings already tell of the clock."""
    when, lines = model.presenter.when, []
    for seq, group in groupby(moments, lambda moment: moment.entry.seq):
        shown = [
            moment
            for moment in group
            if not isinstance(moment.event, _BOOK_KEEPING)
            and when(moment.before) == when(moment.after)
        ]
        if told := " ".join(filter(None, sentences(model, shown))):
            lines.append(f"{told} (#{seq})")
    return lines


def _outcome(model: Model[Any], fight: Fight[Any]) -> Iterator[Block]:
    presenter, sides = model.presenter, _sides(fight)
    holding = [
        side
        for side, members in sides.items()
        if any(presenter.standing(fight, w) for w in members)
    ]
    if not fight.ended:
        verdict = "The fight is still going on."
    elif len(holding) == 1 < len(sides):
        verdict = f"The fight is over, and the side “{holding[0]}” holds the field."
    elif len(holding) > 1:
        names = listed(f"“{side}”" for side in holding)
        verdict = f"The fight is over, with the sides {names} still on the field."
    else:
        verdict = (
            "The fight is over." if holding else "The fight is over, and nobody holds the field."
        )
    owed = [f"It waits for {demand(model, fight, each.ask)}." for each in fight.questions]
    yield Heading(2, "Outcome")
    yield Paragraph(" ".join([verdict, *owed]))
    for side, members in sides.items():
        yield Caption(side)
        yield Bullets([f"{fight.name(who)} {presenter.fate(fight, who)}." for who in members])


def _rulings(replay: Replay[Any], entries: list[Entry]) -> Iterator[Block]:
    lines = []
    for entry in entries:
        for ruling in (event for event in entry.events if isinstance(event, Ruled)):
            when = ", ".join(filter(None, replay.model.presenter.when(replay.at(entry.parent))))
            fight = replay.at(entry.seq)
            deeds = [
                f"set {fight.name(event.who)}'s {changes(event)}"
                for event in entry.events
                if isinstance(event, Adjusted)
            ]
            deed = listed(deeds) or f"allowed “{entry.line.partition(' ruling=')[0]}”"
            waiver = f", waiving {listed(ruling.waived)}" if ruling.waived else ""
            lines.append(
                f"{when}: the referee {deed}{waiver}. {full_stop(ruling.reason)} (#{entry.seq})"
            )
    yield Heading(2, "The referee's rulings")
    yield Bullets(lines) if lines else Paragraph("None.")


def _sides(fight: Fight[Any]) -> dict[str, list[str]]:
    sides = defaultdict(list)
    for who, member in fight.roster.items():
        sides[member.side].append(who)
    return sides
