"""Which entries a viewer may not learn of, and which they may not read."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from sandlog.events.asks import Slot
from sandlog.events.core import Described, HeadMoved, Joined, Ruled
from sandlog.events.effects import EffectGiven
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import plan_in
from sandlog.projections.history.fates import fate_of, last_copy
from sandlog.projections.history.masked import MaskedReplay
from sandlog.projections.history.renames import versions
from sandlog.projections.history.replay import Replay
from sandlog.projections.state.fight import REFEREE, Fight, Moment, Viewer
from sandlog.projections.state.unseen import mentions, names_of
from .sentences import sentences


class Visibility:
    """A hidden entry is left out, as if never made. A withheld one is listed, but with no content.

    A `posted` view will be read by others, so it withholds entries even for the referee. Results
    are cached, so make a new one after each entry.
    """

    def __init__(self, replay: Replay, viewer: Viewer, posted: bool = False) -> None:
        self._masked = None
        if viewer != REFEREE and replay.ledger.unseen:
            replay = self._masked = MaskedReplay(replay.whole, viewer)
        self.replay = replay
        """The replay as the viewer knows it."""
        self._history, self._viewer = replay.history, viewer
        self._sees_all = viewer == REFEREE and not posted
        self._conceals = None if viewer == REFEREE else replay.model.presenter.conceals
        self._hidden: dict[int, bool] = {}
        self._spoiled: dict[int, bool] = {}
        self._former_names = cache(self._names_before_amendment)
        self._names_of = lru_cache(32)(self._names_at)

    def moments(self, entry: Entry, before: Fight | None = None) -> Iterator[Moment]:
        return self.replay.moments(self.as_seen(entry), self._viewer, before)

    def as_seen(self, entry: Entry) -> Entry:
        """A ruling on a foe's line loses its reason and its waivers, which may say anything."""
        reasons = [ruling.reason for ruling in entry.every(Ruled)]
        if not reasons or self._viewer == REFEREE:
            return entry
        if self.hides(entry.seq):
            return replace(entry, events=tuple(e for e in entry.events if not isinstance(e, Ruled)))
        if self._is_a_foes(entry, reasons) or self.names_unseen(entry):
            events = (Ruled("") if isinstance(e, Ruled) else e for e in entry.events)
            return replace(entry, events=tuple(events))
        return entry

    def conceals(self, fight: Fight, slot: Slot) -> bool:
        """Say whether the viewer must not learn who owes this answer."""
        return bool(self._conceals and self._conceals(fight, slot.who, self._viewer))

    def knows(self, seq: int, who: str) -> bool:
        """Say whether the viewer could see someone's numbers after an entry, and still can."""
        fights = self.replay.at(seq), self.replay.fight
        return all(self._viewer.knows(each, who) for each in fights if who in each.roster)

    def keeps_back(self, seq: int, slot: Slot) -> bool:
        """Say whether the viewer must not hear of an answer in an entry."""
        if self._sees_all:
            return False
        entry, then = self._history[seq], self.replay.at(seq)
        if self.hides(seq) or self.withholds(seq) or {slot.who, slot.about} - {None, *then.roster}:
            return True
        return any(
            self.conceals(each, slot)
            for each in (self.replay.at(entry.parent), then)
            if slot.who in each.roster
        )

    def betrays(self, entry: Entry) -> bool:
        """Say whether an entry's line would tell of a hider's answer."""
        slots = (each.slot for each in entry.answers if each.slot.action != entry.seq)
        before = partial(self.replay.at, entry.parent)
        return bool(self._conceals) and any(self.conceals(before(), slot) for slot in slots)

    def unseen_names(self, entry: Entry) -> frozenset[str]:
        """Give the names of those whom the viewer had not seen by the end of an entry."""
        hidden = self._masked and self._masked.hidden_in(entry)
        return self._names_of(hidden, self._history.node(entry.seq)) if hidden else frozenset()

    def _names_at(self, hidden: frozenset[str], seq: int) -> frozenset[str]:
        fight = self.replay.whole.at(seq)
        joins = {fight.roster[who].entry for who in hidden if who in fight.roster}
        former = {name for seq in joins for name in self._former_names(seq)}
        return names_of(fight, hidden) | former - fight.roster.keys() - fight.bearers.keys()

    def _names_before_amendment(self, join: int) -> list[str]:
        """A note may still call someone by a name that an amendment has corrected."""
        earlier = (self._history[seq] for seq in versions(self._history, join)[1:])
        return [name for old in earlier for it in old.every(Joined) for name in (it.who, it.name)]

    def names_unseen(self, entry: Entry) -> bool:
        if not (self._masked and (names := self.unseen_names(entry))):
            return False
        against = (each.effect.against or "" for each in entry.every(EffectGiven))
        words = self._masked.mask_in(entry).words
        actors = self._masked.whole.declaration(entry).actors
        return mentions([entry.line, *actors], names) or mentions(against, words)

    def hides(self, seq: int) -> bool:
        """Say whether an entry would only show that someone hidden or unseen is there."""
        if (self._conceals or self._masked) and seq not in self._hidden:
            self._hidden[seq] = self._is_hidden(self._history[seq])
        return self._hidden.get(seq, False)

    def _is_hidden(self, entry: Entry) -> bool:
        if entry.aside and (move := entry.first(HeadMoved)):
            left, entered = self._history.route(move.to, entry.parent)
            plan = plan_in(entry)
            if plan and plan.how != "insert" and plan.entry < entry.seq and self.hides(plan.entry):
                return bool(self._masked)
            return bool(left or entered) and all(map(self.hides, left + entered))
        if entry.aside:
            on = self._history[self._history.anchor(entry.seq)]
            return self.names_unseen(entry) or (
                on.seq != entry.seq and self.names_unseen(on) and self.hides(on.seq)
            )
        mask = self._masked and self._masked.mask_in(entry)
        if not (
            self.betrays(entry)
            or self.names_unseen(entry)
            or (mask and mask.events(entry.events) != entry.events)
        ):
            return False
        moments = self.replay.moments(entry, self._viewer)
        told = [moment for moment in moments if not isinstance(moment.event, Ruled)]
        return not any(sentences(self.replay.model, told))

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
        if history.retraction(seq) or (entry.aside and self.hides(seq)):
            return True
        if any(each.who not in self.replay.fight.roster for each in entry.every(Described)):
            return True
        if not fate_of(history, seq):
            return False
        then, said = self.replay.at(history.node(seq)), self.replay.declaration(entry)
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
        told = sentences(self.replay.model, self.moments(entry))
        return mentions([*said.named, *told], strangers)

    def strangers(self, then: Fight) -> set[str]:
        """Give the names, in a state off the live line, that were taken back or changed sides."""
        if self._sees_all or self._history.is_live(then.head):
            return set()
        now, knows, found = self.replay.fight, self._viewer.knows, set()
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
            spoiled = spoiled or self.withholds(each) or bool(self.strangers(self.replay.at(each)))
            self._spoiled[each] = spoiled
        return spoiled

    def _is_a_foes(self, entry: Entry, reasons: Iterable[str] = ()) -> bool:
        """A line that no combatant gives is a foe's if it, or a reason for it, names one."""
        fight = self.replay.at(self._history.node(entry.seq))
        said = self.replay.declaration(entry)
        foes = {who for who in fight.roster if not self._viewer.knows(fight, who)}
        if said.actors:
            return not foes.isdisjoint(said.actors)
        return mentions([*said.named, *reasons], [*foes, *(fight.roster[w].name for w in foes)])
