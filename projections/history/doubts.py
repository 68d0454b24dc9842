"""What the referee owes a reason for: dice that were thrown away, made again, or typed."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Literal, NamedTuple, get_args

from sandlog.events.asks import Rolled
from sandlog.events.core import Followed, Justified, Ruled
from sandlog.events.entry import Entry
from sandlog.events.rolls import id_of
from sandlog.projections.state.fight import Thrown
from .amendments import plan_in
from .replay import Replay
from .takebacks import Attempt, is_typed

Kind = Literal["thrown-away", "made-again", "typed-roll"]
DOUBTS = get_args(Kind)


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
    found = [*_made_since(replay, 0), *_Lost(replay).doubts()]
    return sorted(found, key=lambda doubt: doubt.seq)


def covered_by(replay: Replay, entry: Entry) -> list[Doubt]:
    """Give the doubts that a `justify` answers, or else an entry's own second chances."""
    if entry.first(Justified):
        return [each for each in doubts(replay) if each.ruling == entry.seq]
    made = replay.takebacks.record.rerolls.get(entry.seq, ())
    return [made_again(replay, each.first, each.again) for each in made]


def reasons_due(replay: Replay, since: int) -> list[Doubt]:
    """Give the doubts with no ruling that have arisen after an entry, and that play cannot clear.

    An undone roll is left out until its round is over, for it may yet be used.
    """
    found, record = list(_made_since(replay, since)), replay.takebacks.record
    if record.waiting:
        round_of, then = replay.takebacks.round_of, replay.history.node(max(1, since))
        now = round_of(replay.history.head) if not replay.fight.ended else float("inf")
        before = round_of(then) if not replay.at(then).ended else float("inf")
        for doubt in _Lost(replay).doubts():
            round_ = replay.takebacks.round_of_action(doubt.first.slot.action) if doubt.first else 0
            is_new = doubt.seq > since or (not doubt.again and round_ >= before)
            if is_new and (doubt.again or round_ < now):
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
        self._record = record = replay.takebacks.record
        off_the_line = [each for some in record.waiting.values() for each in some]
        off_the_line += (each.first for some in record.rerolls.values() for each in some)
        self._off = {id_of(roll) for each in off_the_line if (roll := each.engine_roll)}

    def doubts(self) -> Iterator[Doubt]:
        rulings = self._record.rulings
        for (who, round_), attempts in self._record.waiting.items():
            for first in attempts:
                if not self._is_no_longer_asked(first):
                    if first.engine_roll:
                        yield Doubt(first.by, "thrown-away", rulings.get(first.by), first)
                elif again := self._stand_in(first, who, round_):
                    yield made_again(self._replay, first, again)

    def _is_no_longer_asked(self, first: Attempt) -> bool:
        """Say whether a correction did without a roll, and did not simply discard it."""
        slot, roll = first.slot, first.engine_roll
        if slot.who not in self._replay.fight.roster:
            return False  # They may have joined again under another name.
        if (plan := plan_in(self._history[first.by])) and plan.how != "drop":
            return True
        earlier = takewhile(lambda each: each != roll, self._history[first.seq].every(Rolled))
        return roll is not None and any(
            (each.source, each.slot.action) == ("engine", slot.action)
            and (slot.about or each.slot.who == slot.who)
            and id_of(each) not in self._off
            for each in earlier
        )

    def _stand_in(self, first: Attempt, who: str, round_: int) -> Attempt | None:
        """Find a roll that came into the same round: for the same purpose, or for another deed."""
        roll, newcomers = first.engine_roll, self._record.newcomers
        if not roll and first.slot.action in self._record.heirs:
            return None
        made_in = self._record.first_round.get(id_of(roll), round_) if roll else round_
        for each in newcomers.get((who, round_), []) + newcomers.get((who, made_in), []):
            is_live = self._history.live_version(each.seq) and not (
                each.engine_roll and id_of(each.engine_roll) in self._off
            )
            alike = each.slot.purpose == first.slot.purpose or (
                roll and self._leads(first) and self._leads(each)
            )
            if is_live and alike and not first.is_repeated_by(each):
                return each
        return None

    def _leads(self, attempt: Attempt) -> bool:
        """Say whether a roll is the first of its roller's own action, and no consequence of it."""
        slot, entry = attempt.slot, self._history[attempt.seq]
        earlier = [*self._replay.at(entry.parent).answers.items()]
        rolled = [each for each, answer in earlier if isinstance(answer, Thrown)]
        rolled += (each.slot for each in entry.every(Rolled))
        own = (each for each in rolled if (each.who, each.action) == (slot.who, slot.action))
        actors = self._replay.declaration(self._history[slot.action]).actors
        return slot.who in actors and next(own, None) == slot
