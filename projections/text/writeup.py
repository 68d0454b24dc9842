"""A fight written up: the same plan for every game, filled in by the game's presenter."""

from collections import defaultdict, deque
from collections.abc import Callable, Container, Iterable, Iterator
from itertools import chain, groupby, takewhile
from typing import Any, NamedTuple

from sandlog.events.asks import Dropped, Picked, Rolled
from sandlog.events.chain import short
from sandlog.events.core import (
    Adjusted,
    Ended,
    HouseRuled,
    Noted,
    NoteUnsealed,
    Ruled,
    SeedRevealed,
)
from sandlog.events.entry import Entry
from sandlog.projections.contents import followed_in, house_rule_in
from sandlog.projections.fates import earlier_numbers
from sandlog.projections.fight import Fight
from sandlog.projections.model import Model, Moment, Presenter
from sandlog.projections.replay import Replay
from sandlog.projections.text.corrections import Cited, Corrections, Erratum
from sandlog.projections.text.decrees import decreed
from sandlog.projections.text.english import counted, full_stop, listed
from sandlog.projections.text.house_rules import house_changes
from sandlog.projections.text.narration import Narration, Sentence
from sandlog.projections.text.sentences import demand, sentences

# The mechanics show dice and picks in the sums that they make.
_BOOK_KEEPING = (Rolled, Picked, Dropped, SeedRevealed, Ended)


class Told(NamedTuple):
    """A line about one entry. `was` holds the numbers that it had before any amendments."""

    seq: int
    text: str
    was: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.text} ({Cited(self.seq, self.was)})"


Mechanics = list[Told | Erratum]


class _Lines:
    """Makes the lines about entries, and hands out each correction once play has reached it."""

    def __init__(self, replay: Replay[Any]) -> None:
        self._history = replay.history
        self._waiting = deque(Corrections(replay).live())

    def told(self, seq: int, text: str) -> Told:
        return Told(seq, text, earlier_numbers(self._history, seq))

    def up_to(self, seq: int) -> Iterator[Erratum]:
        """A gap after the entry waits for the next one, which may be under another heading."""
        while self._waiting and self._waiting[0].place[:2] <= (seq, False):
            yield self._waiting.popleft()

    def before(self, seq: int) -> Iterator[Erratum]:
        while self._waiting and self._waiting[0].place.seq < seq:
            yield self._waiting.popleft()

    def of_setup(self, start: int, verbs: Container[str]) -> Iterator[Erratum]:
        """Give what is left of the setting up, with any lines that are missing from its end."""
        yield from self.up_to(start)
        while self._waiting and self._waiting[0].place.seq == start:
            if self._history[self._waiting[0].about[0]].verb not in verbs:
                return
            yield self._waiting.popleft()


class Chapter(NamedTuple):
    """`end` is its last entry."""

    title: str
    end: int
    sections: dict[str, Mechanics]
    summary: list[str]
    story: list[list[Sentence]]


Sides = dict[str, dict[str, str]]
"""A line about each combatant, by side and then by combatant."""


class WriteUp(NamedTuple):
    """`start` is the last entry of the setting up."""

    title: str
    byline: str
    start: int
    house_rules: str
    scene: str
    combatants: Sides
    preparations: Mechanics
    chapters: list[Chapter]
    verdict: str
    fates: Sides
    rulings: list[Told]
    colophon: str


def compose(replay: Replay[Any], fingerprint: bytes | None) -> WriteUp:
    """A script that was only run in memory has no lasting log, and so no fingerprint."""
    model, presenter, notes = replay.model, replay.model.presenter, _notes(replay)
    live = replay.history.live
    setup = {"fight", "join", "set", *presenter.setup}
    introduced = {"fight", "join", "set", *presenter.introduced}
    prologue = list(takewhile(lambda entry: entry.verb in setup or house_rule_in(entry), live()))
    first, last = replay.at(prologue[-1].seq), replay.fight
    scene = [note for entry in prologue for note in notes.pop(entry.seq, ())]
    narration, lines = Narration(last.title), _Lines(replay)

    def moments(some: Iterable[Entry]) -> Iterator[Moment[Any]]:
        return chain.from_iterable(map(replay.moments, some))

    prepared = moments(entry for entry in prologue if entry.verb not in introduced)
    preparations = _mechanics(
        model, (each for each in prepared if not isinstance(each.event, HouseRuled)), lines
    )
    preparations += lines.of_setup(first.head, {*setup, "house"})
    parts = groupby(moments(live(first.head)), lambda m: presenter.when(m.before).chapter)
    told = (_chapter(model, title, list(part), narration, notes, lines) for title, part in parts)
    chapters = list(filter(None, told))
    if rest := list(lines.before(last.head + 1)):
        (_last_section(chapters[-1]) if chapters else preparations).extend(rest)
    return WriteUp(
        title=last.title,
        byline=_byline(replay),
        start=first.head,
        house_rules=_house_rules(replay, first.head, lines),
        scene=" ".join(map(full_stop, scene)),
        combatants=_lines(first, lambda w: f"{first.name(w)}: " + presenter.introduce(first, w)),
        preparations=preparations,
        chapters=chapters,
        verdict=_verdict(model, last),
        fates=_lines(last, lambda w: f"{last.name(w)} " + presenter.fate(last, w) + "."),
        rulings=list(_rulings(replay, lines)),
        colophon=_colophon(len(replay.history), fingerprint) if fingerprint else "",
    )


def _byline(replay: Replay[Any]) -> str:
    earlier = followed_in(replay.history[1])
    after = f", after “{earlier.title}”" if earlier else ""
    return f"A fight played by the rules of {replay.model.title}{after}."


def _house_rules(replay: Replay[Any], start: int, lines: _Lines) -> str:
    """List them in one sentence. Those that came after the setting up say when they did."""
    parts = []
    for entry in replay.history.live():
        if event := house_rule_in(entry):
            when = replay.model.presenter.when(replay.at(entry.parent)).brief
            since = f"from {when}, " if entry.seq > start else ""
            parts.append(str(lines.told(entry.seq, since + house_changes(event))))
    return f"House rules: {'; '.join(parts)}." if parts else ""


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


def _chapter(
    model: Model[Any],
    title: str,
    moments: list[Moment[Any]],
    narration: Narration,
    notes: dict[int, list[str]],
    lines: _Lines,
) -> Chapter | None:
    presenter = model.presenter
    # The event that turns the page belongs to neither chapter's picture.
    turned = presenter.when(moments[-1].after).chapter != title
    fight = moments[-1].before if turned else moments[-1].after
    reached = presenter.when(fight).section
    listed_sections = list(presenter.sections)
    if not turned and reached in listed_sections:
        del listed_sections[listed_sections.index(reached) + 1 :]
    sections: dict[str, Mechanics] = {section: [] for section in listed_sections}
    for section, part in groupby(moments, lambda m: presenter.when(m.before).section):
        if mechanics := _mechanics(model, part, lines):
            sections.setdefault(section, []).extend(mechanics)

    _narrate(presenter, moments, narration, turned)
    seqs = {moment.entry.seq for moment in moments}
    story = narration.close({seq: notes.pop(seq) for seq in seqs & notes.keys()})
    if not (turned or story or any(sections.values())):
        return None
    return Chapter(title, moments[-1].entry.seq, sections, list(presenter.summary(fight)), story)


def _last_section(chapter: Chapter) -> Mechanics:
    return chapter.sections.setdefault(next(reversed(chapter.sections), ""), [])


def _narrate(
    presenter: Presenter[Any], moments: list[Moment[Any]], story: Narration, turned: bool
) -> None:
    interludes, last = presenter.interludes, moments[-1]
    if interludes and turned:
        interludes.tell_lull(story, (m.entry.verb for m in moments if not house_rule_in(m.entry)))
    presenter.narrate(moments, story)
    if interludes and last.after.ended:
        left = [last.name(who) for who in last.after.roster if presenter.standing(last.after, who)]
        interludes.tell_ending(story, last.entry.seq, left)


def _mechanics(model: Model[Any], moments: Iterable[Moment[Any]], lines: _Lines) -> Mechanics:
    """Write a line for each entry. The headings already tell of the clock."""
    when = model.presenter.when
    mechanics: Mechanics = []
    for seq, group in groupby(moments, lambda moment: moment.entry.seq):
        mechanics += lines.before(seq)
        shown = [
            moment
            for moment in group
            if not isinstance(moment.event, _BOOK_KEEPING)
            and when(moment.before) == when(moment.after)
        ]
        if told := " ".join(filter(None, sentences(model, shown))):
            mechanics.append(lines.told(seq, told))
        mechanics += lines.up_to(seq)
    return mechanics


def _verdict(model: Model[Any], fight: Fight[Any]) -> str:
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
    return " ".join([verdict, *owed])


def _rulings(replay: Replay[Any], lines: _Lines) -> Iterator[Told]:
    for entry in replay.history.live():
        for ruling in (event for event in entry.events if isinstance(event, Ruled)):
            before = replay.at(entry.parent)
            when = replay.model.presenter.when(before).brief
            deeds = [
                f"ruled that {decreed(replay.model, before, event)}"
                for event in entry.events
                if isinstance(event, Adjusted)
            ]
            deed = listed(deeds) or f"allowed “{replay.declaration(entry).without_ruling}”"
            waiver = f", waiving {listed(ruling.waived)}" if ruling.waived else ""
            text = f"{when}: the referee {deed}{waiver}. {full_stop(ruling.reason)}"
            yield lines.told(entry.seq, text)


def _sides(fight: Fight[Any]) -> dict[str, list[str]]:
    sides = defaultdict(list)
    for who, member in fight.roster.items():
        sides[member.side].append(who)
    return sides


def _lines(fight: Fight[Any], line: Callable[[str], str]) -> Sides:
    return {side: {who: line(who) for who in members} for side, members in _sides(fight).items()}


def _colophon(entries: int, fingerprint: bytes) -> str:
    length = counted(entries, "entry", "entries")
    return f"From a sandlog log of {length}, with the fingerprint {short(fingerprint)}."
