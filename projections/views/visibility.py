"""Which entries a viewer may not learn of, and which they may not read."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from sandlog.events.asks import Slot
from sandlog.events.core import Described, HeadMoved, Ruled
from sandlog.events.entry import Entry
from sandlog.projections.history.fates import fate_of, last_copy
from sandlog.projections.history.replay import Replay
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Viewer
from .sentences import sentences


class Visibility:
    """A hidden entry is left out, as if never made. A withheld one is listed, but with no content.

    A `posted` view will be read by others, so it withholds entries even for the referee. Results
    are cached, so make a new one after each entry.
    """

    def __init__(self, replay: Replay, viewer: Viewer, posted: bool = False) -> None:
        self._replay, self._history, self._viewer = replay, replay.history, viewer
        self._sees_all = viewer == REFEREE and not posted
        self._conceals = None if viewer == REFEREE else replay.model.presenter.conceals
        self._hidden: dict[int, bool] = {}
        self._spoiled: dict[int, bool] = {}

    def moments(self, entry: Entry, before: Fight | None = None) -> Iterator[Moment]:
        return self._replay.moments(self.as_seen(entry), self._viewer, before)

    def as_seen(self, entry: Entry) -> Entry:
        """A ruling on a foe's line loses its reason and its waivers, which may say anything."""
        reasons = [event.reason for event in entry.events if isinstance(event, Ruled)]
        if reasons and self.hides(entry.seq):
            return replace(entry, events=tuple(e for e in entry.events if not isinstance(e, Ruled)))
        if reasons and self._viewer != REFEREE and self._is_a_foes(entry, reasons):
            events = (Ruled("") if isinstance(e, Ruled) else e for e in entry.events)
            return replace(entry, events=tuple(events))
        return entry

    def conceals(self, fight: Fight, slot: Slot) -> bool:
        """Say whether the viewer must not learn who owes this answer."""
        return bool(self._conceals and self._conceals(fight, slot.who, self._viewer))

    def is_unseen_answer(self, entry: Entry) -> bool:
        slots = (each.slot for each in entry.answers if each.slot.action != entry.seq)
        before = partial(self._replay.at, entry.parent)
        return bool(self._conceals) and any(self.conceals(before(), slot) for slot in slots)

    def hides(self, seq: int) -> bool:
        """Say whether an entry would only reveal that a hidden combatant had to answer."""
        if self._conceals and seq not in self._hidden:
            self._hidden[seq] = self._is_hidden(self._history[seq])
        return self._hidden.get(seq, False)

    def _is_hidden(self, entry: Entry) -> bool:
        if entry.aside and (move := entry.first(HeadMoved)):
            left, entered = self._history.route(move.to, entry.parent)
            return bool(left or entered) and all(map(self.hides, left + entered))
        if not self.is_unseen_answer(entry):
            return False
        moments = self._replay.moments(entry, self._viewer)
        told = [moment for moment in moments if not isinstance(moment.event, Ruled)]
        return not any(sentences(self._replay.model, told))

    def known(self, seq: int) -> int:
        """Give an entry of play or, if it is hidden, the last one before it that is not."""
        while seq <= len(self._history) and self.hides(seq):
            seq = self._history[seq].parent or 1
        return seq

    def withholds(self, seq: int) -> bool:
        """Say whether an entry was taken back, and may hold something that players never saw."""
        if self._sees_all:
            return False
        history, entry = self._history, self._history[seq]
        if history.retraction(seq):
            return True
        described = (event.who for event in entry.events if isinstance(event, Described))
        if any(who not in self._replay.fight.roster for who in described):
            return True
        if not fate_of(history, seq):
            return False
        then, said = self._replay.at(history.node(seq)), self._replay.declaration(entry)
        if self._viewer != REFEREE and fate_of(history, last_copy(history, seq)):
            if entry.aside or entry.is_opening:
                return True
            prepares = said.setup or entry.verb in ("join", "set")
            if prepares and (not said.actors or self._is_a_foes(entry)):
                return True
        if entry.aside and self.withholds(history.anchor(seq)):
            return True
        if not (strangers := self.strangers(then)):
            return False
        told = sentences(self._replay.model, self.moments(entry))
        return mentions([*said.named, *told], strangers)

    def strangers(self, then: Fight) -> set[str]:
        """Give the names, in a state off the live line, that were taken back or changed sides."""
        if self._sees_all or self._history.is_live(then.head):
            return set()
        now, knows, found = self._replay.fight, self._viewer.knows, set()
        for who, member in then.roster.items():
            if who not in now.roster or (knows(then, who) and not knows(now, who)):
                found |= {who, member.name}
            elif member.name not in (who, now.roster[who].name, now.roster[who].first_name):
                found.add(member.name)
        return found

    def stand_in(self, seq: int) -> int:
        """Give the nearest entry of play whose state does not depend on a withheld entry."""
        while not self._sees_all and self._is_spoiled(seq):
            if seq == 1:
                return self._history.line[1]
            seq = self._history.live_version(seq) or self._history[seq].parent or 1
        return seq

    def _is_spoiled(self, seq: int) -> bool:
        if self._history.is_live(seq):
            return seq == 1 and self.withholds(1)
        path = []
        while seq not in self._spoiled and not self._history.is_live(seq):
            path.append(seq)
            seq = self._history[seq].parent or 1
        spoiled = self._spoiled.get(seq, seq == 1 and self.withholds(1))
        for each in reversed(path):
            spoiled = spoiled or self.withholds(each) or bool(self.strangers(self._replay.at(each)))
            self._spoiled[each] = spoiled
        return spoiled

    def _is_a_foes(self, entry: Entry, reasons: Iterable[str] = ()) -> bool:
        """A line that no combatant gives is a foe's if it, or a reason for it, names one."""
        fight = self._replay.at(self._history.node(entry.seq))
        said = self._replay.declaration(entry)
        foes = {who for who in fight.roster if not self._viewer.knows(fight, who)}
        if said.actors:
            return not foes.isdisjoint(said.actors)
        return mentions([*said.named, *reasons], [*foes, *(fight.roster[w].name for w in foes)])


def mentions(texts: Iterable[str], names: Iterable[str]) -> bool:
    """Search text for whole names. That is a guess, so use it only to show a viewer less."""
    pattern = "|".join(map(re.escape, names))
    return bool(pattern and re.search(rf"(?<!\w)(?:{pattern})(?!\w)", "\n".join(texts), re.I))
