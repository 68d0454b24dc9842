"""What the referee owes a reason for: dice that were thrown away, made again, or typed."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain, takewhile
from typing import Literal, NamedTuple

from sandlog.events.asks import Rolled
from sandlog.events.core import Followed, Justified, Ruled
from sandlog.events.entry import Entry
from sandlog.events.rolls import RollId, id_of
from sandlog.projections.state.fight import Thrown
from .amendments import plan_in
from .replay import Replay
from .takebacks import Attempt, Turn, is_typed

Kind = Literal["thrown-away", "made-again", "typed-roll"]


class Doubt(NamedTuple):
    """Something that the entry `seq` did. Without a `ruling`, it is a concern of the audit's.

    `first` was taken back, and `again` stands in its place.
    """

    seq: int
    kind: Kind
    ruling: int | None
    first: Attempt | None = None
    again: Attempt | None = None


def doubts(replay: Replay) -> list[Doubt]:
    lost = map(_Lost(replay).doubts, replay.takebacks.record.waiting)
    found = chain(_made_since(replay, 0), *lost)
    return sorted(found, key=lambda doubt: doubt.seq)


def covered_by(replay: Replay, entry: Entry) -> list[Doubt]:
    """Give the doubts that a `justify` answers, or else an entry's own second chances."""
    record, lost = replay.takebacks.record, _Lost(replay)
    justified = entry.first(Justified) if entry.aside else None
    made = record.rerolls.get(justified.on if justified else entry.seq, ())
    found = [made_again(replay, each.first, each.again) for each in made]
    for turn, attempts in record.waiting.items() if justified else ():
        if turn in record.newcomers or any(record.rulings.get(e.by) == entry.seq for e in attempts):
            found += (each for each in lost.doubts(turn) if each.ruling == entry.seq)
    return found


def reasons_due(replay: Replay, since: int) -> list[Doubt]:
    """Give the doubts with no ruling that have arisen after an entry, and that play cannot clear.

    An undone roll is left out until its round is over, for it may yet be used.
    """
    found, record = list(_made_since(replay, since)), replay.takebacks.record
    if record.waiting:
        lost = _Lost(replay)
        round_of, then = replay.takebacks.round_of, replay.history.node(max(1, since))
        now = round_of(replay.history.head) if not replay.fight.ended else float("inf")
        before = round_of(then) if not replay.at(then).ended else float("inf")
        for turn, attempts in record.waiting.items():
            is_over = turn[1] < now
            has_news = attempts[0].by > since or turn in record.newcomers or record.first_round
            for doubt in lost.doubts(turn) if has_news or before <= turn[1] < now else ():
                is_new = doubt.seq > since or (not doubt.again and turn[1] >= before)
                if is_new and (doubt.again or is_over):
                    found.append(doubt)
    return sorted((each for each in found if not each.ruling), key=lambda doubt: doubt.seq)


def _made_since(replay: Replay, since: int) -> Iterator[Doubt]:
    history, record = replay.history, replay.takebacks.record
    rulings = record.rulings
    if not since and (followed := history[1].first(Followed)) and followed.thrown_away:
        yield Doubt(1, "thrown-away", 1 if history[1].first(Ruled) else rulings.get(1))
    for seq in takewhile(since.__lt__, reversed(record.rerolls)):
        yield from (made_again(replay, each.first, each.again) for each in record.rerolls[seq])
    if record.typed and replay.fight.dice == "engine":
        for seq in filter(history.is_live, takewhile(since.__lt__, reversed(record.typed))):
            roll = next(each for each in history[seq].every(Rolled) if is_typed(each))
            ruling = record.typed[seq] or rulings.get(seq)
            yield Doubt(seq, "typed-roll", ruling, again=Attempt(seq, roll))


def made_again(replay: Replay, first: Attempt, again: Attempt) -> Doubt:
    rulings = replay.takebacks.record.rulings
    ruling = rulings.get(first.by) or rulings.get(again.seq)
    return Doubt(max(first.by, again.seq), "made-again", ruling, first, again)


class _Lost:
    """Judges the rolls that were taken back and never made again."""

    def __init__(self, replay: Replay) -> None:
        self._replay, self._history = replay, replay.history
        self._record = replay.takebacks.record

    def doubts(self, turn: Turn) -> Iterator[Doubt]:
        for first in self._record.waiting[turn]:
            if not self._is_no_longer_asked(first):
                if first.engine_roll:
                    yield Doubt(first.by, "thrown-away", self._record.rulings.get(first.by), first)
            elif again := self._stand_in(first, turn):
                yield made_again(self._replay, first, again)

    def _is_no_longer_asked(self, first: Attempt) -> bool:
        """Say whether a correction did without a roll, and did not simply discard it."""
        slot, history = first.slot, self._history
        if first.who not in self._replay.fight.roster:
            return False  # They may have joined again under another name.
        if (plan := plan_in(history[first.by])) and plan.how != "drop":
            return True
        if not (heir := self._record.heirs.get(slot.action)):
            return False
        old, new = (self._replay.declaration(history[each]) for each in (slot.action, heir))
        is_the_same_deed = bool(old.actors) and (old.verb, old.actors) == (new.verb, new.actors)
        # Another target's own roll would be a second chance.
        return is_the_same_deed and (slot.who in old.actors or old.named == new.named)

    def _stand_in(self, first: Attempt, turn: Turn) -> Attempt | None:
        """Find a live roll that has come into the same round, and takes a lost one's place."""
        roll, newcomers = first.engine_roll, self._record.newcomers
        if not roll and first.slot.action in self._record.heirs:
            return None
        made_in = self._record.first_round.get(id_of(roll)) if roll else None
        earlier = [] if made_in is None else newcomers.get((turn[0], made_in), [])
        for each in newcomers.get(turn, []) + earlier:
            if (
                self._is_alike(first, each)
                and self._is_live(each)
                and not first.is_repeated_by(each)
            ):
                return each
        return None

    def _is_alike(self, first: Attempt, other: Attempt) -> bool:
        """Say whether two rolls have one purpose, or each would have begun its roller's deed."""
        # An effect's name is the third part of its purpose.
        has_its_purpose = first.slot.purpose.split(".")[:2] == other.slot.purpose.split(".")[:2]
        if other.by:
            ids = [id_of(roll) for each in (first, other) if (roll := each.engine_roll)]
            return len(ids) == 2 and ids[0] < ids[1] and has_its_purpose and self._leads(first)
        if has_its_purpose or not first.engine_roll:
            return has_its_purpose
        if self._history[other.slot.action].amends == first.slot.action:
            return self._is_first(first) and self._is_first(other)
        return self._leads(first) and self._leads(other)

    def _is_live(self, attempt: Attempt) -> bool:
        if roll := attempt.engine_roll:
            return id_of(roll) not in self._off_the_line
        return bool(self._history.live_version(attempt.seq))

    @cached_property
    def _off_the_line(self) -> set[RollId]:
        waiting = chain.from_iterable(self._record.waiting.values())
        replaced = (each.first for some in self._record.rerolls.values() for each in some)
        return {id_of(roll) for each in chain(waiting, replaced) if (roll := each.engine_roll)}

    def _leads(self, attempt: Attempt) -> bool:
        actors = self._replay.declaration(self._history[attempt.slot.action]).actors
        return attempt.slot.who in actors and self._is_first(attempt)

    def _is_first(self, attempt: Attempt) -> bool:
        """Say whether a roll is its roller's first in its action, and so no consequence of one."""
        slot, entry = attempt.slot, self._history[attempt.seq]
        earlier = self._replay.at(entry.parent).answers.items()
        rolled = [each for each, answer in earlier if isinstance(answer, Thrown)]
        rolled += (each.slot for each in entry.every(Rolled))
        own = (each for each in rolled if (each.who, each.action) == (slot.who, slot.action))
        return next(own, None) == slot
