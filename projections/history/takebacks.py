"""Rolls and revealed picks that were taken off the live line, and what took their places.

The engine reads this to keep undone dice, and the audit to find second chances.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import chain

from msgspec.structs import replace

from sandlog.events.asks import Phrase, PickRevealed, Rolled, Slot
from sandlog.events.base import Data
from sandlog.events.core import HeadMoved, Justified, Ruled, is_core
from sandlog.events.entry import Entry
from sandlog.events.rolls import RollId, could_be_resized, id_of, reads_the_same
from sandlog.projections.model.presenter import Model
from sandlog.projections.state.fight import Fight
from .renames import renames, renames_in
from .tree import History

Turn = tuple[str, int]
"""A combatant and a round."""
_FOLLOWED = {Rolled, PickRevealed, HeadMoved, Justified, Ruled}


class Attempt(Data, frozen=True):
    """A roll or a reveal in the entry `seq`. `by` is the aside that took it back, if one has."""

    seq: int
    answer: Rolled | PickRevealed
    by: int = 0
    renamed: str = ""

    @property
    def who(self) -> str:
        """The roller, by the name that they have on the live line."""
        return self.renamed or self.answer.slot.who

    @property
    def slot(self) -> Slot:
        return self.answer.slot

    @property
    def engine_roll(self) -> Rolled | None:
        answer = self.answer
        return answer if isinstance(answer, Rolled) and answer.source == "engine" else None

    def is_repeated_by(self, other: "Attempt") -> bool:
        first, again = self.answer, other.answer
        if isinstance(first, PickRevealed) and isinstance(again, PickRevealed):
            are_known = first.value and again.value
            return first.value == again.value if are_known else first.commitment == again.commitment
        if not (isinstance(first, Rolled) and isinstance(again, Rolled)):
            return False
        if again.source == "engine":
            return id_of(first) == id_of(again) or (
                bool(again.typed) and again.typed == first.faces
            )
        return reads_the_same(first, again) or (
            first.source == "typed" and could_be_resized(first, again)
        )


def sealed_pick(seq: int, slot: Slot, commitment: str) -> Attempt:
    return Attempt(seq, PickRevealed(slot, commitment, "", ""))


class Reroll(Data, frozen=True):
    first: Attempt
    again: Attempt


class TakebackRecord(Data, frozen=True):
    waiting: dict[Turn, list[Attempt]] = {}
    """What was taken back and has not been made again, in the order of play."""
    rerolls: dict[int, list[Reroll]] = {}
    """By entry, what came out otherwise when it was made again."""
    heirs: dict[int, int] = {}
    """For each action that was taken back and then played again, the action that did that."""
    newcomers: dict[Turn, list[Attempt]] = {}
    """What came into a round by an amendment, or while something of its roller's was waiting.

    One with a `by` was in the round already, after a roll that this amendment did without.
    """
    first_round: dict[RollId, int] = {}
    """For each engine roll that an amendment moved, the round in which it was made."""
    cut_short: dict[Turn, Attempt] = {}
    """An engine roll of the referee's own dice, as for `hurt`, that was kept with fewer of them."""
    handed_over: dict[int, Attempt] = {}
    """Each entry that typed an undone roll under another name, with that roll."""
    engine_dice_from: list[int] = []
    """The first entry that had engine dice, if any has."""
    typed: dict[int, int | None] = {}
    """The entries with a roll that was typed since then, each with any ruling that it came with."""
    rulings: dict[int, int] = {}
    """For each entry whose dice were given a reason, the entry that holds the ruling."""


class Takebacks:
    def __init__(
        self,
        model: Model,
        history: History,
        record: TakebackRecord,
        at: Callable[[int | None], Fight],
    ) -> None:
        self.record = record
        self._model, self._history, self._at = model, history, at
        self.round_of = cache(self._round_of)
        self._round_of_old = cache(lambda action: self.round_of(history[action].parent))

    def add(self, entry: Entry, fight: Fight) -> None:
        """Follow the log's next entry, which has left the state `fight` if it is no aside."""
        record = self.record
        if fight.dice == "engine" and not record.engine_dice_from and not entry.aside:
            record.engine_dice_from.append(entry.seq)
        is_owed = record.waiting or record.cut_short
        if not (entry.aside or is_owed or record.engine_dice_from or entry.added):
            return
        answers: list[Rolled | PickRevealed] = []
        for event in entry.events:
            if type(event) not in _FOLLOWED:
                continue
            if isinstance(event, Rolled | PickRevealed):
                answers.append(event)
            elif isinstance(event, HeadMoved):
                self._move(entry, event.to)
            elif isinstance(event, Justified):
                record.rulings.setdefault(event.on, entry.seq)
            # A ruling that waives a rule was given for that.
            elif isinstance(event, Ruled) and not event.waived:
                record.rulings[entry.seq] = entry.seq
        if entry.amends:
            self._rename(renames_in(self._history, entry))
        is_new = entry.added or entry.amends
        if is_new and (ruling := record.rulings.get(entry.added or entry.seq - 1)):
            record.rulings[entry.seq] = ruling
        for answer in answers:
            if record.waiting or record.cut_short or is_new:
                self._made(entry, Attempt(entry.seq, answer))
            elif is_typed(answer):
                self._note_typed(entry, None, repeats=False)

    def waiting_for(self, slot: Slot, amendment: int = 0) -> list[Attempt]:
        """Give what a question's answer would take the place of, the next first.

        What an `amendment` has taken back is left for the lines that it plays again.
        """
        if not self.record.waiting:
            return []
        waiting = self.record.waiting.get((slot.who, self.round_of_action(slot.action)), ())
        alike = (e for e in waiting if e.slot.purpose == slot.purpose and e.by != amendment)
        return [e for e in alike if e.engine_roll or self._may_answer(e.slot.action, slot.action)]

    def _may_answer(self, old: int, new: int) -> bool:
        """If a corrected attack now misses, the next typed damage is no second try at its own."""
        if old not in (heirs := self.record.heirs):
            return True
        while old != new and old in heirs:
            old = heirs[old]
        return old == new

    def round_of_action(self, action: int) -> int:
        """Give the round in which an action was declared. It may be that of the next entry."""
        is_stored = action <= len(self._history)
        return self._round_of_old(action) if is_stored else self.round_of(self._history.head)

    def _round_of(self, seq: int | None) -> int:
        return (self._model.presenter.round(self._at(seq)) or 0) if seq else 0

    def _turn(self, attempt: Attempt) -> Turn:
        return attempt.who, self.round_of_action(attempt.slot.action)

    def _move(self, aside: Entry, to: int) -> None:
        record, history = self.record, self._history
        left, entered = history.route(to, aside.parent)
        taken: dict[Turn, dict[object, Attempt]] = {}
        for seq in reversed(left):
            for each in self._shown_in(history[seq]):
                key = getattr(each.answer, "commitment", each)
                taken.setdefault(self._turn(each), {})[key] = Attempt(
                    each.seq, each.answer, aside.seq
                )
        for turn, attempts in taken.items():
            record.waiting[turn] = [*attempts.values(), *record.waiting.get(turn, ())]
        self._rename(renames(history, left, entered))
        for seq in entered:
            for event in history[seq].events:
                if isinstance(event, Rolled | PickRevealed):
                    self._restored(Attempt(seq, event))

    def _rename(self, names: Mapping[str, str]) -> None:
        waiting = self.record.waiting
        for (who, round_), attempts in [each for each in waiting.items() if each[0][0] in names]:
            del waiting[who, round_]
            moved = (replace(each, renamed=names[who]) for each in attempts)
            waiting.setdefault((names[who], round_), []).extend(moved)

    def _shown_in(self, entry: Entry) -> Iterator[Attempt]:
        for event in entry.events:
            if isinstance(event, Rolled | PickRevealed):
                yield Attempt(entry.seq, event)
            elif isinstance(event, Phrase):
                # From here on the referee may have read the phrase, so every pick counts as shown.
                for slot, pick in self._at(entry.seq).sealed_picks():
                    yield sealed_pick(pick.entry, slot, pick.commitment)
        if handed := self.record.handed_over.get(entry.seq):
            yield handed

    def _restored(self, attempt: Attempt) -> None:
        """Only its own return accounts for an engine roll. Anything else gives way to its like."""
        alike = self.waiting_for(attempt.slot)
        same = (each for each in alike if each.is_repeated_by(attempt))
        others = (each for each in alike if not each.engine_roll)
        if found := next(same, None) or next(others, None):
            self._remove(found)

    def _made(self, entry: Entry, attempt: Attempt) -> None:
        record, turn = self.record, self._turn(attempt)
        first = self._replaced_by(entry, attempt, turn)
        repeats = bool(first and first.is_repeated_by(attempt))
        if first:
            self._remove(first)
            if first.slot.action < attempt.slot.action:
                record.heirs[first.slot.action] = attempt.slot.action
            if not repeats:
                record.rerolls.setdefault(entry.seq, []).append(Reroll(first, attempt))
            elif entry.by_amendment:
                self._carried(first, attempt, turn)
        elif not entry.copies:
            self._hand_over(entry, attempt)
            if entry.by_amendment or turn in record.waiting:
                record.newcomers.setdefault(turn, []).append(attempt)
        if is_typed(attempt.answer):
            self._note_typed(entry, first, repeats=repeats)
        elif attempt.engine_roll and is_core(attempt.slot) and (repeats or not first):
            self._follow_split(attempt, first, turn)

    def _follow_split(self, attempt: Attempt, kept: Attempt | None, turn: Turn) -> None:
        """Keeping 1d6 of 6d6, and then rolling 5d6, would make five of those dice again."""
        record, roll = self.record, attempt.engine_roll
        cut = record.cut_short.get(turn)
        whole = cut if cut and cut.is_repeated_by(attempt) else kept
        if roll and whole and (longer := whole.engine_roll):
            if len(roll.faces) < len(longer.faces):
                record.cut_short[turn] = whole
            elif whole is cut:
                del record.cut_short[turn]
        elif cut and cut.slot.purpose == attempt.slot.purpose:
            record.rerolls.setdefault(attempt.seq, []).append(Reroll(cut, attempt))
            del record.cut_short[turn]

    def _carried(self, first: Attempt, copy: Attempt, turn: Turn) -> None:
        """Note a roll that an amendment has moved to another round, or up into another's place."""
        record, roll = self.record, copy.engine_roll
        if (was := self._turn(first)) != turn:
            record.newcomers.setdefault(turn, []).append(copy)
            if roll:
                record.first_round.setdefault(id_of(roll), was[1])
        elif roll and any(each.seq < first.seq for each in record.waiting.get(turn, ())[:1]):
            record.newcomers.setdefault(turn, []).append(Attempt(copy.seq, roll, first.by))

    def _note_typed(self, entry: Entry, first: Attempt | None, *, repeats: bool) -> None:
        typed, rulings = self.record.typed, self.record.rulings
        if not self.record.engine_dice_from:
            return
        own = entry.seq if entry.first(Ruled) else None
        if not (first and repeats and is_typed(first.answer)):
            typed[entry.seq] = own or (rulings.get(first.by) if first else None)
        elif first.seq in typed:
            typed[entry.seq] = own or typed[first.seq] or rulings.get(first.seq)

    def _replaced_by(self, entry: Entry, attempt: Attempt, turn: Turn) -> Attempt | None:
        slot = attempt.slot
        if entry.by_amendment and (own := self._own_in_amendment(attempt, turn)):
            return own
        if entry.copies:
            return None
        alike = self.waiting_for(slot, (entry.added or entry.seq - 1) * entry.by_amendment)
        kept = (each for each in alike if attempt.engine_roll and each.is_repeated_by(attempt))
        return next(chain(kept, alike), None)

    def _own_in_amendment(self, attempt: Attempt, turn: Turn) -> Attempt | None:
        """Find the answer that the same action had before it was played again."""
        slot, waiting = attempt.slot, self.record.waiting
        old = self._history[slot.action].original or slot.action
        old_turn = slot.who, self.round_of_action(old) if 0 < old < slot.action else turn[1]
        found = None
        for each in chain(
            waiting.get(old_turn, ()), waiting.get(turn, ()) if turn != old_turn else ()
        ):
            if each.slot.action in (old, slot.action) and each.slot.purpose == slot.purpose:
                if each.is_repeated_by(attempt):
                    return each
                found = found or each
        return found

    def _hand_over(self, entry: Entry, attempt: Attempt) -> None:
        """Count the same typed faces, at the same point of play, as one roll under a wrong name."""
        history, roll = self._history, attempt.answer
        undone = history.outline.latest_child.get(history[roll.slot.action].parent or 0)
        if not (undone and isinstance(roll, Rolled) and roll.source == "typed"):
            return
        asked = (getattr(event, "slot", None) for event in history[undone].events)
        for each in (each for slot in asked if slot for each in self.waiting_for(slot)):
            first = each.answer
            is_twin = isinstance(first, Rolled) and (first.source, first.dice) == (
                "typed",
                roll.dice,
            )
            if is_twin and each.slot.action == undone and each.is_repeated_by(attempt):
                self._remove(each)
                self.record.handed_over[entry.seq] = each
                return

    def _remove(self, attempt: Attempt) -> None:
        waiting = self.record.waiting[turn := self._turn(attempt)]
        waiting.remove(attempt)
        if not waiting:
            del self.record.waiting[turn]


def is_typed(event: object) -> bool:
    return isinstance(event, Rolled) and (event.source == "typed" or bool(event.typed))
