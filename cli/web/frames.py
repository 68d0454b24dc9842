"""Everything that the replay can show, worked out beforehand, so that the page needs no rules."""

from collections.abc import Callable, Iterator
from functools import cache, partial

from msgspec.structs import replace

from sandlog.cli.web.chart import Charting
from sandlog.cli.web.packing import Pool
from sandlog.cli.why import asker_of
from sandlog.commands.engine import Engine
from sandlog.commands.odds import likelihood
from sandlog.commands.progress import tracked
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.projections.english import spaced
from sandlog.projections.parts import answers_in
from sandlog.projections.picture import Link, Picture
from sandlog.projections.why import Explanation

_MOST_WEIGHED = 1_000


class Frame(Data, frozen=True):
    """An entry, and the field after it. A note or an undo shows the field that it is about."""

    seq: int
    parent: int | None
    line: str
    text: list[str]
    notes: list[str]
    chapter: str
    when: str
    aside: bool
    undone: bool
    ruling: bool
    picture: Picture
    why: Explanation


def reel(engine: Engine, start: int) -> Iterator[str]:
    """Pack every frame, and the chart. `start` is the last entry of the setting up."""
    history, pool, charting = engine.replay.history, Pool(), Charting()
    notes, why, frames = history.notes(), _explainer(engine), []
    for entry in tracked(history.entries, "Drawing"):
        frame = _frame(engine, entry, notes.get(entry.seq, []), why(entry.seq))
        frames.append(pool.add(frame))
        if entry.seq >= start and not (frame.aside or frame.undone):
            charting.add(frame.picture)
    return pool.ending_with(start=start, frames=frames, chart=pool.add(charting.chart()))


def _explainer(engine: Engine) -> Callable[[int], Explanation]:
    """The odds are most of the work of a page, and all the entries of an action share them."""
    asker, weigh = asker_of(engine), cache(partial(likelihood, engine))
    first_weighed = len(engine.replay.history) - _MOST_WEIGHED

    def why(seq: int) -> Explanation:
        told = asker.entry(seq)
        found = seq > first_weighed and weigh(tuple(step.seq for step in told.steps))
        return replace(told, result=found.result, chance=str(found.chance)) if found else told

    return why


def _frame(engine: Engine, entry: Entry, notes: list[Entry], why: Explanation) -> Frame:
    view = engine.view(at=entry.seq)
    line, picture = view.line(entry), view.picture()
    return Frame(
        seq=entry.seq,
        parent=entry.parent,
        line=line.line,
        text=line.text,
        notes=[text for note in notes for text in view.line(note).text],
        chapter=view.when.chapter,
        when=view.when.brief,
        aside=entry.aside,
        undone=engine.replay.history.is_undone(entry.seq),
        ruling=any(isinstance(event, Ruled) for event in entry.events),
        picture=replace(picture, links=[*picture.links, *_deed(engine, entry, picture)]),
        why=why,
    )


def _deed(engine: Engine, entry: Entry, picture: Picture) -> Iterator[Link]:
    """Point from the doer to the target, for a line like `VERB WHO OTHER` and for its answers."""
    action = next((answer.slot.action for answer in answers_in(entry)), entry.seq)
    verb, *words = engine.replay.history[action].line.split(" ", 3)
    pair, present = tuple(words[:2]), {each.who for each in picture.tokens}
    arrows = {(link.who, link.other) for link in picture.links if link.kind != "bond"}
    if not entry.aside and len(present.intersection(pair)) == 2 and pair not in arrows:
        yield Link(pair[0], pair[1], "deed", spaced(verb))
