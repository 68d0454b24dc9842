"""A fight written up: the same plan for every game, filled in by the game's presenter."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, filterfalse, groupby, takewhile
from typing import NamedTuple

from sandlog.events.chain import short
from sandlog.events.core import Adjusted, Followed, HouseRuled, Noted, NoteUnsealed, Ruled
from sandlog.events.entry import Entry
from sandlog.projections.history.doubts import doubts
from sandlog.projections.history.fates import last_copy
from sandlog.projections.history.replay import Replay
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Viewer
from sandlog.projections.story.figures import DamageReader, figures_of
from sandlog.projections.story.narration import Sentence
from sandlog.projections.story.narrator import Narrator
from sandlog.projections.story.own_words import words_in_force
from sandlog.projections.text.english import counted, figure, full_stop, listed, spaced, unmarked
from sandlog.projections.views.doubt_words import ruled_on
from sandlog.projections.views.effect_words import (
    counters_seen,
    effects_seen,
    gear_in_words,
    unit_of,
    with_details,
)
from sandlog.projections.views.sentences import Linker, decreed, house_changes, unlinked
from sandlog.projections.views.view import View
from sandlog.projections.views.visibility import Visibility
from .brief import SETUP, is_setup
from .mechanics import CitedLine, Mechanics, MechanicsWriter

_MOST_NAMED, _MOST_ROWS = 8, 10

Sides = dict[str, dict[str, str]]
"""A line about each combatant, by side and then by combatant."""
Story = list[list[Sentence]]


class Chapter(NamedTuple):
    """`end` is its last entry, and `rounds` are those of the clock that it covers."""

    title: str
    end: int
    rounds: range
    sections: dict[str, Mechanics]
    summary: list[str]
    story: Story


class WriteUp(NamedTuple):
    """`start` is the last entry of the setting up. A `caution` stands under the title."""

    title: str
    caution: str
    byline: str
    start: int
    house_rules: str
    scene: str
    combatants: Sides
    preparations: Mechanics
    chapters: list[Chapter]
    ended: bool
    verdict: str
    fates: Sides
    rulings: list[CitedLine]
    colophon: str
    figures: list[list[str]]


def compose(
    replay: Replay,
    fingerprint: bytes | None,
    viewer: Viewer = REFEREE,
    caution: str = "",
    posted: bool = False,
    damage: DamageReader | None = None,
    link: Linker = unlinked,
) -> WriteUp:
    """A script that was only run in memory has no lasting log, and so no fingerprint.

    What is `posted` names nobody whose join was taken back, even in the referee's view.
    Without the game's `damage`, there is no table of figures. `link` is for the replay page.
    """
    view = View(replay, replay.fight, {}, viewer, Visibility(replay, viewer, posted))
    replay, hides = view.replay, view.visibility.hides
    presenter, live, last = replay.model.presenter, replay.history.live, replay.fight
    writer, notes = MechanicsWriter(view, link), _notes(view)
    prologue = setting_up(replay)
    first = replay.at(prologue[-1].seq)
    scene = [
        words.text
        for words in words_in_force(replay).values()
        if words.on <= first.head and not hides(words.seq)
    ]
    scene += (note for entry in prologue for note in notes.pop(entry.seq, ()))

    def moments(some: Iterable[Entry]) -> Iterator[Moment]:
        return chain.from_iterable(map(view.visibility.moments, some))

    def introduction(who: str) -> str:
        if not viewer.knows(first, who):
            return first.name(who)
        gear = effects_of(first.game).gear.get(who, {}).values()
        more = [f"The {spaced(it.weapon)} {figure(gear_in_words(it), who, at)}." for it, at in gear]
        more += (f"{what}: {told}." for what, told in _invented(view, first, who, lasting=True))
        more += ["Unseen at the start."] * (who in first.unseen)
        sheet = figure(presenter.introduce(first, who), who, "")
        return " ".join([f"{first.name(who)}: {sheet}", *more])

    uncovered = (entry for entry in prologue if not replay.declaration(entry).introduced)
    prepared = moments(entry for entry in uncovered if entry.verb not in (*SETUP, "roll"))
    preparations = writer.items(m for m in prepared if not isinstance(m.event, HouseRuled))
    preparations += writer.of_setup(first.head, partial(is_setup, replay))
    chapters = list(_chapters(view, moments(live(first.head)), writer, notes))
    if rest := list(writer.before(last.head + 1)):
        (_last_section(chapters[-1]) if chapters else preparations).extend(rest)
    return WriteUp(
        title=last.title,
        caution=caution,
        byline=_byline(replay),
        start=first.head,
        house_rules=_house_rules(replay, first.head, writer),
        scene=" ".join(map(full_stop, scene)),
        combatants=_by_side(first, introduction, link),
        preparations=preparations,
        chapters=chapters,
        ended=last.ended,
        verdict=_verdict(view),
        fates=_by_side(last, partial(_fate, view, last), link) if viewer == REFEREE else {},
        rulings=[*_rulings(view, writer), *_rulings_on_dice(view, writer)],
        colophon=_colophon(view.last, fingerprint) if fingerprint else "",
        figures=_figures(view, damage) if damage else [],
    )


def setting_up(replay: Replay) -> list[Entry]:
    """Give the live entries that come before the action starts."""
    return list(takewhile(partial(is_setup, replay), replay.history.live()))


def _byline(replay: Replay) -> str:
    earlier = replay.history[1].first(Followed)
    after = f", after “{earlier.title}”" if earlier else ""
    return f"A fight played by the rules of {replay.model.title}{after}."


def _house_rules(replay: Replay, start: int, writer: MechanicsWriter) -> str:
    """List them in one sentence. Those that came after the setting up say when they did."""
    parts = []
    for entry in replay.history.live():
        if event := entry.house_rule:
            when = replay.model.presenter.when(replay.at(entry.parent)).brief
            since = f"from {when}, " if entry.seq > start else ""
            parts.append(str(writer.told(since + house_changes(event), entry.seq)))
    return f"House rules: {'; '.join(parts)}." if parts else ""


def _notes(view: View) -> dict[int, list[str]]:
    texts, hides = defaultdict(list), view.visibility.hides
    for seq, notes in view.replay.history.notes().items():
        for event in chain.from_iterable(note.events for note in notes if not hides(note.seq)):
            if isinstance(event, Noted | NoteUnsealed):
                texts[seq].append(event.text if isinstance(event, Noted) else event.value)
    return dict(texts)


def _chapters(
    view: View, moments: Iterable[Moment], writer: MechanicsWriter, notes: dict[int, list[str]]
) -> Iterator[Chapter]:
    replay, when, narrator = view.replay, view.model.presenter.when, Narrator(view)
    opening, chapter = dict[int, list[str]](), partial(_chapter, view, writer.link)
    for title, group in groupby(moments, lambda moment: when(moment.before).chapter):
        part = list(group)
        last = part[-1]
        # A chapter's summary is of the state before the event that starts the next one.
        turned = when(last.after).chapter != title
        own, opening = opening, {}
        if turned and last.entry.seq in notes and not replay.declaration(last.entry).actors:
            opening = {0: notes.pop(last.entry.seq)}
        own |= {seq: notes.pop(seq) for seq in {m.entry.seq for m in part} & notes.keys()}
        sections = _sections(view, part, writer)
        story = narrator.chapter(part, own, finished=turned)
        if turned or story or any(sections.values()):
            yield chapter(last.before if turned else last.after, sections, story)
    if opening:
        yield chapter(replay.fight, {}, narrator.chapter([], opening, finished=False))


def _chapter(
    view: View, link: Linker, fight: Fight, sections: dict[str, Mechanics], story: Story
) -> Chapter:
    presenter, rounds = view.model.presenter, range(0)
    if (round_ := presenter.round(fight)) is not None:
        rounds = range(round_ * presenter.chapter_length, (round_ + 1) * presenter.chapter_length)
    title, hides = presenter.when(fight).chapter, view.visibility.hides
    story = [
        [Sentence(text, tuple(filterfalse(hides, entries))) for text, entries in paragraph]
        for paragraph in story
    ]
    end = view.visibility.known(fight.head)
    write = partial(_summary, view, fight)
    summary = link(fight, write(), write)
    return Chapter(title, end, rounds, sections, summary.split("\n") if summary else [], story)


def _sections(view: View, moments: list[Moment], writer: MechanicsWriter) -> dict[str, Mechanics]:
    when, sections = view.model.presenter.when, dict[str, Mechanics]()
    for section, part in groupby(moments, lambda moment: when(moment.before).section):
        if mechanics := writer.items(part):
            sections.setdefault(section, []).extend(mechanics)
    return sections


def _last_section(chapter: Chapter) -> Mechanics:
    return chapter.sections.setdefault(next(reversed(chapter.sections), ""), [])


def _colophon(entries: int, fingerprint: bytes) -> str:
    length = counted(entries, "entry", "entries")
    return f"From a sandlog log of {length}, with the fingerprint {short(fingerprint)}."


def _by_side(fight: Fight, line: Callable[[str], str], link: Linker = unlinked) -> Sides:
    """Those with no line are left out, and so is a side with none."""
    sides: Sides = defaultdict(dict)
    for who, member in fight.roster.items():
        if told := link(fight, line(who), partial(line, who)):
            sides[member.side][who] = told
    return dict(sides)


def _fate(view: View, fight: Fight, who: str) -> str:
    presenter = view.model.presenter
    if view.viewer.knows(fight, who):
        told = presenter.fate(fight, who)
    else:
        told = "" if presenter.is_active(fight, who) else "is out of the fight"
    return told and f"{fight.name(who)} {figure(told, who, '')}."


def _summary(view: View, fight: Fight) -> str:
    if own := view.model.presenter.summary:
        lines = list(own(fight, view.looking_back))
    else:
        lines = [told for who in fight.roster if (told := _fate(view, fight, who))]
    alike, footing = defaultdict(list), view.model.presenter.footing
    for who in (who for who in fight.roster if footing(fight, who) not in ("dead", "fled")):
        for what, told in _invented(view, fight, who, lasting=False):
            alike[what, unmarked(told)].append((fight.name(who), told))
    for (what, _), same in alike.items():
        lines.append(f"{what} of {listed(name for name, _ in same)}: {same[0][1]}.")
    return "\n".join(lines)


def _invented(view: View, fight: Fight, who: str, *, lasting: bool) -> Iterator[tuple[str, str]]:
    """Give someone's effects, with or without those that last always, and their counters."""
    borne = effects_of(fight.game).on(who)
    seen = effects_seen(fight, who, view.viewer, unit_of(view.model, fight)) if borne else {}
    shown = (name for name in seen if lasting or borne[name].effect.lasts != "always")
    if effects := {name: figure(seen[name], who, f"effect {name}") for name in shown}:
        yield "Effects", "; ".join(with_details(effects))
    if counters := counters_seen(fight, who, view.viewer):
        yield "Counters", ", ".join(figure(it, who, it.rpartition(" ")[0]) for it in counters)


def _verdict(view: View) -> str:
    fight, is_active = view.replay.fight, view.model.presenter.is_active
    holding = _by_side(fight, lambda who: fight.name(who) if is_active(fight, who) else "")
    names = [listed(side.values(), most=_MOST_NAMED) for side in holding.values()]
    if not fight.ended:
        told = "The fight is still going on."
        told += " No two sides are left in it." if _is_decided(view) else ""
    elif not names:
        told = "The fight is over, and nobody holds the field."
    elif len(names) > 1:
        told = f"The fight is over, and undecided: {' against '.join(names)}."
    else:
        told = f"The fight is over, and the field is left to {names[0]}."
    return " ".join([told, *(f"It waits for {owed.text}." for owed in view.waiting())])


def _is_decided(view: View) -> bool:
    fight, is_active = view.replay.fight, view.model.presenter.is_active
    holding = {member.side for who, member in fight.roster.items() if is_active(fight, who)}
    return len(holding) < 2 <= len({*fight.sides, *(m.first_side for m in fight.roster.values())})


def _figures(view: View, damage: DamageReader) -> list[list[str]]:
    """Tabulate a finished fight. Players get no damage, which would tell of a foe's numbers."""
    fight = view.replay.fight
    if not (fight.ended or _is_decided(view)):
        return []
    columns = ["felled", *["dealt", "taken"] * (view.viewer == REFEREE), "hits", "attacks"]
    found = figures_of(view.visibility, damage)
    rows = [(fight.name(who), [found[who][key] for key in columns]) for who in fight.roster]
    rows = sorted((row for row in rows if any(row[1])), key=lambda row: row[1], reverse=True)
    if len(rest := [numbers for _, numbers in rows[_MOST_ROWS - 1 :]]) > 1:
        rows[_MOST_ROWS - 1 :] = [(f"{len(rest)} others", [*map(sum, zip(*rest, strict=True))])]
    cells = [[name, *map(str, numbers)] for name, numbers in rows]
    return cells and [["Who", *map(str.title, columns)], *cells]


def _rulings(view: View, writer: MechanicsWriter) -> Iterator[CitedLine]:
    """A player is not told of a change to a foe, nor the reason for a ruling on a foe's line."""
    replay = view.replay
    for entry in replay.history.live():
        if not entry.first(Ruled):
            continue
        events = [moment.event for moment in view.visibility.moments(entry)]
        for ruling in (event for event in events if isinstance(event, Ruled)):
            before, changes = replay.at(entry.parent), entry.every(Adjusted)
            if changes and not view.viewer.knows(before, *(each.who for each in changes)):
                continue
            deed = "made a ruling"
            if view.viewer == REFEREE:
                deeds = (f"ruled that {decreed(view.model, before, each)}" for each in changes)
                deed = listed(deeds) or f"allowed “{replay.declaration(entry).without_ruling}”"
            waiver = f", waiving {listed(ruling.waived)}" if ruling.waived else ""
            when = view.model.presenter.when(before).brief
            told = f"{when}: the referee {deed}{waiver}."
            reason = f" {full_stop(ruling.reason)}" if ruling.reason else ""
            yield writer.told(told + reason, entry.seq)


def _rulings_on_dice(view: View, writer: MechanicsWriter) -> Iterator[CitedLine]:
    replay, quoted = view.replay, set[int]()
    for doubt in doubts(replay.whole):
        told = " ".join(ruled_on(view.visibility, doubt, quoted))
        if doubt.ruling and doubt.kind == "typed-roll" and doubt.ruling != doubt.seq:
            reason = view.visibility.as_seen(replay.history[doubt.ruling]).ruling
            told = full_stop(f"the referee allowed a typed roll: {reason}") if reason else ""
        if (
            told
            and (subject := doubt.again or doubt.first)
            and not view.visibility.hides(subject.seq)
        ):
            when = view.model.presenter.when(replay.at(replay.history[subject.seq].parent)).brief
            yield writer.told(f"{when}: {told}", last_copy(replay.history, subject.seq))
