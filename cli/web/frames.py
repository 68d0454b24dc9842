"""Everything that the replay can show, worked out beforehand, so that the page needs no rules."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import asdict

from sandlog.cli.web.amended import Amending, Touched
from sandlog.cli.web.chart import Charting, chart_of_chances
from sandlog.cli.web.packing import Packed, Packer
from sandlog.commands.analysis.simulation.outlook import Outlook
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.commands.review.explain import explainer, with_chance
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.projections.contents import answers_in
from sandlog.projections.picture import MapLink, Picture
from sandlog.projections.replay import Replay
from sandlog.projections.text.english import spaced
from sandlog.projections.view import View

_MOST_WEIGHED = 1_000


class Frame(Data, frozen=True):
    """An entry. Packed, it also has its `why`, and the `picture` of the field after it.

    A note or an undo shows the field that it is about.
    """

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
    amended: Touched | None


def reel(engine: Engine, start: int, amending: Amending, outlook: Outlook | None) -> Iterator[str]:
    """Pack every frame, and the charts. `start` is the last entry of the setting up."""
    history, pool, charting = engine.replay.history, Packer(), Charting()
    notes, why, frames = history.notes(), _explanations(engine, pool), []
    view: View | None = None
    for entry in tracked(history.entries, "Drawing"):
        earlier, view = view, engine.view(at=entry.seq)
        picture = view.picture(earlier)
        drawn = asdict(picture) | {
            "tokens": pool.add_again(picture.tokens),
            "links": [*picture.links, *_deed(engine.replay, entry, picture)],
        }
        frame = _frame(view, entry, notes.get(entry.seq, []), amending)
        frames.append(pool.add(asdict(frame) | {"picture": drawn, "why": why(entry.seq)}))
        if entry.seq >= start and not entry.aside and history.is_live(entry.seq):
            charting.add(picture)
    health = charting.chart()
    charts = {"chart": pool.add(health)}
    if outlook:
        line, sides = [seq for seq in history.line if seq >= start], [s for s, _ in health.sides]
        charts["chances"] = pool.add(chart_of_chances(outlook, line, sides))
    return pool.ending_with(start=start, frames=frames, **charts)


def _explanations(engine: Engine, pool: Packer) -> Callable[[int], dict[str, object]]:
    """The entries of an action, which may be one for each combatant, share its explanation."""
    asker, first_weighed = explainer(engine), len(engine.replay.history) - _MOST_WEIGHED
    shared: dict[tuple[tuple[int, ...], bool], dict[str, Packed]] = {}

    def why(seq: int) -> dict[str, object]:
        key = steps, weighed = asker.steps_of(seq), seq > first_weighed
        if key not in shared:
            told = with_chance(engine, asker.entry(seq)) if weighed else asker.entry(seq)
            shared[key] = {field: pool.add(value) for field, value in asdict(told).items()}
        fields = shared.pop(key) if seq == steps[-1] else shared[key]
        return {**fields, "subject": f"#{seq}"}

    return why


def _frame(view: View, entry: Entry, notes: list[Entry], amending: Amending) -> Frame:
    line = view.line(entry)
    return Frame(
        seq=entry.seq,
        parent=entry.parent,
        line=line.line,
        text=line.text,
        notes=[text for note in notes for text in view.line(note).text],
        chapter=view.when.chapter,
        when=view.when.brief,
        aside=entry.aside,
        undone=amending.is_undone(entry.seq),
        ruling=any(isinstance(event, Ruled) for event in entry.events),
        amended=amending.of(entry),
    )


def _deed(replay: Replay[Any], entry: Entry, picture: Picture) -> Iterator[MapLink]:
    """Point from the actor to the target, for an action and for its answers."""
    action = next((answer.slot.action for answer in answers_in(entry)), entry.seq)
    said = replay.declaration(replay.history[action])
    arrows = {(link.who, link.other) for link in picture.links if link.kind != "bond"}
    for who in said.actors:
        if said.target and said.target != who and (who, said.target) not in arrows:
            yield MapLink(who, said.target, "deed", spaced(said.verb))
