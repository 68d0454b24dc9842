"""The replay page's data: a frame for each entry, marks on amended ones, and the charts."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import asdict

from sandlog.commands.analysis.explain import with_answer, with_chance
from sandlog.commands.analysis.simulation.win_chances import WinChances
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.projections.history.fates import Fate, earlier_numbers, fate_of, last_copy
from sandlog.projections.model.picture import MapLink, MapToken, Picture
from sandlog.projections.state.fight import REFEREE
from sandlog.projections.state.unseen import mentions
from sandlog.projections.text.english import percent, spaced
from sandlog.projections.views.links import Links, parted
from sandlog.projections.views.view import View
from sandlog.projections.writeup.amendment_notes import AmendmentNote, AmendmentNotes, Words
from .packing import Packed, Packer

_MOST_WITH_ODDS = 1_000
_MEASURES = (("Health left", "%"), ("Damage taken", ""), ("Still standing", ""))

_Health = dict[str, tuple[int | None, ...]]
"""Each side's value of each of the `_MEASURES`, at one moment."""


class AmendmentMark(Data, frozen=True):
    """How to show one amended entry. It is `gone` if an amendment or a retraction removed it.

    Links to it lead to its `copy`, if any. It is shown `after` that live entry, if its own
    number would put it in the wrong place.
    """

    was: tuple[int, ...] = ()
    badges: list[str] = []
    remarks: list[Words] = []
    gone: bool = False
    copy: int | None = None
    after: int | None = None


class AmendmentMarks:
    def __init__(self, view: View) -> None:
        self._history = view.replay.history
        self._corrections = corrections = AmendmentNotes(view)
        self.amendments = corrections.amendments
        self._about: dict[int, list[AmendmentNote]] = defaultdict(list)
        live = {amendment.seq for amendment in self.amendments.live}
        for amendment in self.amendments.all.values():
            for each in corrections.of_new_lines(amendment):
                # An amendment that was abandoned has changed nothing about the old line.
                for seq in each.about if amendment.seq in live else each.about[-1:]:
                    self._about[seq].append(each)

    def of(self, entry: Entry) -> AmendmentMark | None:
        history, seq = self._history, entry.seq
        fate = self._removal(seq)
        if fate and fate.kind == "played-again":
            return AmendmentMark(gone=True, copy=last_copy(history, seq))
        corrections = self._about.get(seq, [])
        badges = list(dict.fromkeys(each.kind for each in corrections))
        remarks = [each.words for each in corrections]
        if fate:
            badges, remarks = [spaced(fate.kind)], [self._corrections.of_old_line(fate)]
        was = earlier_numbers(history, seq)
        amended = AmendmentMark(was, badges, remarks, bool(fate), after=self._after(entry))
        return None if amended == AmendmentMark() else amended

    def is_undone(self, seq: int) -> bool:
        return self._history.is_undone(seq) and not self._removal(seq)

    def _removal(self, seq: int) -> Fate | None:
        """Say how an entry was removed, other than by undo. Entry 1 always stays on the page."""
        fate = fate_of(self._history, seq)
        return fate if fate and fate.kind != "undone" and seq != 1 else None

    def _after(self, entry: Entry) -> int | None:
        history, amendments = self._history, self.amendments
        if not entry.aside and history.is_live(entry.seq):
            return None
        if not entry.aside and self._removal(entry.seq):
            return amendments.place(entry.parent or 1)
        place = amendments.place(history.node(entry.seq))
        return place if place > entry.seq else None


def packed_frames(
    engine: Engine, links: Links, start: int, marks: AmendmentMarks, outlook: WinChances | None
) -> Iterator[str]:
    """Pack every frame, and the charts. `start` is the last entry of the set-up.

    Frames are indexed by entry number, so a hidden entry leaves a null.
    """
    history, packer, moments = engine.replay.history, Packer(), list[_Health]()
    whole = links.view
    notes, why = _notes(whole), _explanations(engine, links, packer)
    frames: list[Packed | None] = []
    view: View | None = None
    for entry in tracked(history.entries, "Drawing"):
        if whole.visibility.hides(entry.seq):
            frames.append(None)
            continue
        earlier, view = view, whole.at(engine.replay.at(history.node(entry.seq)))
        picture = view.picture(earlier)
        drawn = asdict(picture) | {
            "tokens": packer.add_again(picture.tokens),
            "links": [*picture.links, *_action_arrows(view, entry, picture)],
        }
        frame = _frame(view, entry, notes.get(entry.seq, []), marks, links)
        frames.append(packer.add(frame | {"picture": drawn, "why": why(entry.seq)}))
        if entry.seq >= start and not entry.aside and history.is_live(entry.seq):
            moments.append(_health_by_side(picture))
    health = _health_chart(moments)
    charts = {"chart": packer.add(health)}
    if outlook:
        line, sides = [seq for seq in history.line if seq >= start], [s for s, _ in health.sides]
        charts["chances"] = packer.add(_chances_chart(outlook, line, sides))
    labelled = filter(None, map(history.labelled, history.labels()))
    seen = (whole.told(history[seq]) for seq in labelled if not whole.visibility.hides(seq))
    labels = [(line.label, line.seq) for line in seen if line.label]
    return packer.ending_with(start=start, frames=frames[: whole.last], labels=labels, **charts)


def _notes(view: View) -> dict[int, list[Entry]]:
    notes: dict[int, list[Entry]] = defaultdict(list)
    visibility = view.visibility
    for seq, asides in view.replay.history.notes().items():
        notes[visibility.known(seq)] += (e for e in asides if not visibility.withholds(e.seq))
    return notes


def _explanations(
    engine: Engine, links: Links, packer: Packer
) -> Callable[[int], dict[str, object]]:
    """Give a function that gives an entry's `why`. All entries of one action share theirs."""
    view, asker = links.view, links.why
    first_with_odds = len(engine.replay.history) - _MOST_WITH_ODDS
    shared: dict[tuple[tuple[int, ...], bool], dict[str, Packed]] = {}

    def why(seq: int) -> dict[str, object]:
        steps = asker.steps_of(seq)
        with_odds = seq > first_with_odds and view.viewer == REFEREE
        key = steps, with_odds = steps, with_odds and not any(map(view.visibility.withholds, steps))
        if key not in shared:
            told = with_answer(engine, view, asker, asker.entry(seq))
            told = with_chance(engine, told) if with_odds else told
            shared[key] = {field: packer.add(value) for field, value in asdict(told).items()}
        fields = shared.pop(key) if seq == steps[-1] else shared[key]
        return {**fields, "subject": f"#{seq}"}

    return why


def _frame(
    view: View, entry: Entry, notes: list[Entry], marks: AmendmentMarks, links: Links
) -> dict[str, object]:
    """Give one entry for the page. Packing adds its `why`, and the `picture` of the field after it.

    A note or an undo shows the field at the entry that it refers to.
    """
    # Only the head's view tells of a pick that an undone reveal has shown.
    line = view.line(entry) if links.view.shown else links.why.line(entry.seq)
    withheld = view.visibility.withholds(entry.seq)
    return {
        "seq": entry.seq,
        "parent": line.parent,
        "line": line.line,
        "text": line.text,
        "links": parted(links.caption(entry.seq, line.text), entry.seq)[1],
        "notes": [text for note in notes for text in view.line(note).text],
        "chapter": view.when.chapter,
        "when": view.when.brief,
        "aside": entry.aside,
        "undone": marks.is_undone(entry.seq),
        "ruling": any(isinstance(event, Ruled) for event in entry.events) and not withheld,
        "amended": marks.of(entry),
    }


def _action_arrows(view: View, entry: Entry, picture: Picture) -> Iterator[MapLink]:
    """Yield arrows from the actors to the target, for an action and for its answers."""
    action = next((answer.slot.action for answer in entry.answers), entry.seq)
    said = view.replay.declaration(view.replay.history[action])
    drawn = {token.who: token.name for token in picture.tokens}
    if view.visibility.withholds(entry.seq) or not (target := said.target) or target not in drawn:
        return
    # A foe's line is redacted, so the viewer may not have been told its target.
    if view.viewer != REFEREE:
        line = view.told(view.replay.history[action])
        if not mentions([line.line, *line.text], [target, drawn[target]]):
            return
    arrows = {(link.who, link.other) for link in picture.links if link.kind != "bond"}
    for who in said.actors:
        if who in drawn and target != who and (who, target) not in arrows:
            yield MapLink(who, target, "deed", spaced(said.verb))


class Chart(Data, frozen=True):
    """A line for each side, with a value for each live entry, or None while the side is empty."""

    title: str
    unit: str
    sides: Sequence[tuple[str, Sequence[float | None]]]
    turn: int | None = None
    """The entry to mark as the turning point."""
    samples: dict[str, list[str]] | None = None
    """If the values are chances: each side's as text, by the entries that were simulated."""


def _chances_chart(outlook: WinChances, line: Sequence[int], sides: Sequence[str]) -> Chart:
    """Chart the win chances. Only an entry that was simulated has values."""
    known, turn = outlook.chances, outlook.turning_point and outlook.turning_point.seq
    values = [(side, [known.get(seq, {}).get(side) for seq in line]) for side in sides]
    samples = {
        str(seq): [percent(chances[side], 0) if side in chances else "" for side in sides]
        for seq, chances in known.items()
    }
    return Chart("Chance of winning", "%", values, turn, samples)


def _health_by_side(picture: Picture) -> _Health:
    sides = defaultdict(list)
    for each in picture.tokens:
        sides[each.side].append(each)
    return {
        side: (_health_left(members), _damage_taken(members), _standing(members))
        for side, members in sides.items()
    }


def _health_chart(moments: Sequence[_Health]) -> Chart:
    """Chart the most precise measure that the game gives for every side at every moment."""
    measured = [values for moment in moments for values in moment.values()]
    best = next(n for n in range(len(_MEASURES)) if all(v[n] is not None for v in measured))
    title, unit = _MEASURES[best]
    sides = dict.fromkeys(side for moment in moments for side in moment)
    series = [(side, [m[side][best] if side in m else None for m in moments]) for side in sides]
    return Chart(title, unit, series)


def _health_left(side: list[MapToken]) -> int | None:
    """Give a side's health as a percentage. Overkill on one member does not count."""
    left = whole = 0
    for each in side:
        if not (each.health and (full := each.health.full)):
            return None
        lost = each.health.lost or 0
        left, whole = left + (full - lost if lost < full else 0), whole + full
    return round(100 * left / whole)


def _damage_taken(side: list[MapToken]) -> int | None:
    losses = [each.health.lost for each in side if each.health and each.health.lost is not None]
    return sum(losses) if len(losses) == len(side) else None


def _standing(side: list[MapToken]) -> int:
    return sum(not each.out for each in side)
