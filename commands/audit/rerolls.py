"""The audit's list of second chances, each with both results and any reason."""

from collections.abc import Iterable, Iterator

from sandlog.events.asks import Picked, PickLost, PickRevealed, Slot
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.projections.history.doubts import Doubt, made_again
from sandlog.projections.history.replay import Replay, live_picks
from sandlog.projections.history.takebacks import Attempt, sealed_pick
from sandlog.projections.views.doubt_words import SEALED, purpose_in, shows


class Result(Data, frozen=True):
    """`source` is `typed`, `engine` or `pick`. A pick that is still secret shows `sealed`."""

    seq: int
    line: str
    live: bool
    source: str
    shows: str


class Reroll(Data, frozen=True):
    """`kind` is `roll`, `reveal` for a pick that had been shown, or `pick` for a lost one."""

    who: str
    kind: str
    purpose: str
    undone: Result
    again: Result
    ruling: str | None


def rerolls(replay: Replay, doubts: Iterable[Doubt]) -> Iterator[Reroll]:
    history, live = replay.history, set(live_picks(replay.history).values())
    picked: dict[str, int] = {}
    for entry in history.entries:
        for pick in entry.every(Picked):
            if pick.commitment not in picked or history.is_live(entry.seq):
                picked[pick.commitment] = entry.seq

    def result(attempt: Attempt) -> Result:
        answer, seq = attempt.answer, attempt.seq
        if isinstance(answer, PickRevealed):
            seq = picked.get(answer.commitment, seq)
            is_live, source = answer.commitment in live, "pick"
        else:
            is_live, source = history.is_live(seq), answer.source
        return Result(seq, history[seq].line, is_live, source, shows(replay, attempt))

    for _, _, ruling, first, again in doubts:
        if first and again:
            kind = "roll" if result(first).source != "pick" else "reveal" if first.by else "pick"
            reason = history[ruling].ruling if ruling else None
            why = purpose_in(replay, first.seq, first.slot)
            yield Reroll(first.slot.who, kind, why, result(first), result(again), reason)


def picks_made_again(replay: Replay) -> Iterator[Doubt]:
    """Find the picks that are still sealed and replace a shown one, and all that replace a lost."""
    for slot, sealed in replay.fight.sealed_picks():
        again = sealed_pick(sealed.entry, slot, sealed.commitment)
        for first in replay.takebacks.waiting_for(slot)[:1]:
            if not first.is_repeated_by(again):
                yield made_again(replay, first, again)
    for entry in replay.history.entries:
        for pick in () if entry.copies else entry.every(Picked):
            again = sealed_pick(entry.seq, pick.slot, pick.commitment)
            for first in _lost(replay, entry, pick.slot)[-1:]:
                if not shows(replay, first) == shows(replay, again) != SEALED:
                    yield made_again(replay, first, again)


def _lost(replay: Replay, entry: Entry, slot: Slot) -> list[Attempt]:
    """List the picks that a slot had lost when an entry answered it."""
    before = replay.at(entry.parent)
    lost = [sealed_pick(each.entry, slot, each.commitment) for each in before.lost_picks(slot)]
    if PickLost(slot) in entry.events:
        last = dict(before.sealed_picks())[slot]
        lost.append(sealed_pick(last.entry, slot, last.commitment))
    return lost
