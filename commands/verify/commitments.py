"""Verifying seeds, rolls, picks and sealed notes against their commitments, in file order."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.sources import salt_for, salt_in
from sandlog.events import asks, chain, phrases
from sandlog.events.asks import Roll, Rolled, Slot
from sandlog.events.chain import Secret
from sandlog.events.core import (
    NoteSealed,
    NoteUnsealed,
    Ruled,
    SeedCommitted,
    SeedPublished,
    SeedRevealed,
)
from sandlog.events.dice import Dice
from sandlog.events.entry import Entry
from sandlog.events.rolls import RollId, drawn, fitted, id_of
from sandlog.projections.history.renames import Renamed
from sandlog.projections.history.tree import History
from sandlog.projections.state.records import without

FALSE_REVEAL = "reveals something other than what was committed"


class _Seed:
    def __init__(self, event: SeedCommitted | SeedPublished) -> None:
        self.commitment = self.value = self.previous = None
        """`previous` is what the next link must hash to, if the seed is a chain."""
        if isinstance(event, SeedCommitted):
            self.commitment, self.previous = event.commitment, event.chain
        else:
            self.value = event.value
        self.rolls: list[tuple[int, Rolled]] = []
        self.holders: set[int] = set()
        """The entries that hold its rolls, copies among them."""

    @property
    def is_checkable(self) -> bool:
        return self.previous is not None or self.value is not None


class DiceCheck:
    def __init__(self, history: History) -> None:
        self._history = history
        self._places: dict[RollId, list[int]] = defaultdict(list)
        """The entries that hold each engine roll."""
        self._is_one = Renamed(history).could_be_one
        self._seeds: dict[int, _Seed] = {}
        self._seen: set[str] = set()
        """Every link and chain end so far. Reusing one would make its rolls predictable."""

    @property
    def rolls_checked(self) -> int:
        return sum(len(seed.rolls) for seed in self._seeds.values() if seed.is_checkable)

    @property
    def rolls_unchecked(self) -> int:
        return sum(len(seed.rolls) for seed in self._seeds.values() if not seed.is_checkable)

    @property
    def unchecked(self) -> list[int]:
        seeds = (seed for seed in self._seeds.values() if not seed.is_checkable)
        return sorted({seq for seed in seeds for seq in seed.holders})

    def faults(self, entry: Entry) -> Iterator[str]:
        for event in entry.events:
            match event:
                case SeedCommitted() | SeedPublished():
                    yield from self._new_seed(event)
                case SeedRevealed():
                    yield from self._reveal(event)
                case Roll(dice=dice):
                    Dice.parse(dice)
                case Rolled(source="typed"):
                    yield from _typed_faults(event)
                case Rolled():
                    yield from self._engine_roll(entry, event)
        if entry.seq == 1 and not self._seeds:
            yield "opens a fight without a dice seed"

    def unchained_faults(self) -> Iterator[tuple[int, str]]:
        """Check the rolls of seeds without a chain, which may be revealed long after them."""
        for seed in self._seeds.values():
            if seed.value is not None:
                for number, (seq, roll) in enumerate(seed.rolls, 1):
                    if roll.faces != drawn(roll, seed.value).faces:
                        yield seq, f"holds engine roll {number}, which its seed does not give"

    def _new_seed(self, event: SeedCommitted | SeedPublished) -> Iterator[str]:
        if event.seed != len(self._seeds) + 1:
            yield "brings in a dice seed out of turn"
            return
        self._seeds[event.seed] = _Seed(event)
        if isinstance(event, SeedCommitted) and event.chain is not None:
            yield from self._new_chain(event.chain)

    def _new_chain(self, end: str) -> Iterator[str]:
        if not chain.is_digest(end):
            yield "commits to a chain of dice whose end is no hash"
        elif end in self._seen:
            yield "commits to a chain of dice that this log has used already"
        self._seen.add(end)

    def _reveal(self, event: SeedRevealed) -> Iterator[str]:
        seed, secret = self._seeds.get(event.seed), Secret(event.value, event.salt)
        if not (seed and seed.commitment == event.commitment and secret.opens(event.commitment)):
            yield FALSE_REVEAL
        elif seed.is_checkable:
            yield "reveals a dice seed that has a chain, or was revealed already"
        else:
            seed.value = event.value

    def _engine_roll(self, entry: Entry, roll: Rolled) -> Iterator[str]:
        yield from _face_faults(roll)
        seed, number = self._seeds.get(roll.seed or 0), roll.number
        if seed is None or number is None or (roll.total, roll.successes) != (None, None):
            yield "holds an engine roll that is not from a seed of this log"
            return
        seed.holders.add(entry.seq)
        earlier = [*self._places[id_of(roll)]]
        self._places[id_of(roll)].append(entry.seq)
        if (entry.by_amendment or roll.kept) and 0 < number <= len(seed.rolls):
            yield from self._repeat_faults(entry, roll, seed, earlier)
            return
        seed.rolls.append((entry.seq, roll))
        if roll.kept or (roll.typed and not entry.added):
            yield f"holds engine roll {number} with dice that it cannot have kept"
        salt = salt_for(self._history, entry.parent or 1, roll.slot.action, salt_in(entry.line))
        if entry.format >= 3 and roll.salt != salt:
            yield f"holds engine roll {number} with a salt that is not its line's"
        if number != len(seed.rolls):
            yield f"holds engine roll {number} where number {len(seed.rolls)} was due"
        elif roll.seed != len(self._seeds):
            yield "holds an engine roll from a seed that is not the latest"
        elif seed.commitment is not None and seed.value is not None:
            yield "holds an engine roll from a seed that was already revealed"
        yield from self._link_faults(seed, roll)

    def _repeat_faults(
        self, entry: Entry, roll: Rolled, seed: _Seed, earlier: list[int]
    ) -> Iterator[str]:
        _, first = seed.rolls[(roll.number or 0) - 1]
        what = f"engine roll {roll.number}"
        expected = replace(first, slot=roll.slot, kept=roll.kept)
        if entry.format >= 3:
            expected = fitted(expected, Roll(roll.slot, roll.dice), seed.value) or expected
        if expected != roll:
            yield f"copies {what} with other dice, faces or proof"
        elif not roll.kept:
            return
        elif first.slot.purpose != roll.slot.purpose or not self._is_one(
            first.slot.who, roll.slot.who
        ):
            yield f"keeps {what} for another combatant or purpose"
        elif any(map(self._history.is_live, earlier)):
            yield f"keeps {what}, which was not taken back"

    def _link_faults(self, seed: _Seed, roll: Rolled) -> Iterator[str]:
        number, link = len(seed.rolls), roll.link
        what = f"holds engine roll {number}"
        if seed.previous is None:
            if (link, roll.next_chain) != (None, None):
                yield f"{what} with a link, though its seed has no chain"
            return
        if link is None:
            yield f"{what} without the link that proves it"
        elif not chain.follows(link, seed.previous):
            yield f"{what}, whose link does not hash to the one before"
        elif roll.faces != drawn(roll, link).faces:
            yield f"{what}, whose link gives other faces"
        elif link in self._seen:
            yield f"{what}, whose link this log has used already"
        seed.previous = link or ""
        self._seen.add(seed.previous)
        if roll.next_chain is None:
            if chain.is_last(number):
                yield f"{what}, which ends its chain and commits to no other"
        elif chain.is_last(number):
            seed.previous = roll.next_chain
            yield from self._new_chain(roll.next_chain)
        else:
            yield f"{what}, which begins a new chain before the old one is used up"


class _Picks(NamedTuple):
    sealed: dict[Slot, str]
    lost: frozenset[tuple[Slot, str]]


class SecretsCheck:
    def __init__(self, history: History) -> None:
        self._history = history
        self._after: dict[int | None, _Picks] = {None: _Picks({}, frozenset())}
        """The picks after each entry, on its own line of play."""
        self._is_one = Renamed(history).could_be_one
        self._owners: dict[str, tuple[object, str]] = {}
        self._opened: set[tuple[str, str]] = set()
        """Each posted commitment, with the option that its phrase or a ruling gave."""

    def faults(self, entry: Entry) -> Iterator[str]:
        yield from self._reused_commitments(entry)
        sealed, lost = self._after[entry.parent]
        for event in entry.events:
            match event:
                case asks.Picked(slot, commitment):
                    sealed = {**sealed, slot: commitment}
                case asks.PickLost(slot) | asks.PickWithdrawn(slot) if slot not in sealed:
                    yield "gives up a pick that is not sealed"
                case asks.PickLost(slot):
                    sealed, lost = without(sealed, slot), lost | {(slot, sealed[slot])}
                case asks.PickWithdrawn(slot):
                    sealed = without(sealed, slot)
                case asks.PickRestored(slot, commitment):
                    if (slot, commitment) not in lost:
                        yield "restores a pick that was not lost on this line of play"
                    sealed, lost = {**sealed, slot: commitment}, lost - {(slot, commitment)}
                case asks.PhraseGiven(_, commitment, option, phrase):
                    proved = phrases.opens(phrase, commitment) and phrases.option_in(
                        phrase, [option]
                    )
                    if not (proved or (not phrase and entry.first(Ruled))):
                        yield FALSE_REVEAL
                    if self._owners.get(commitment, [False])[-1]:
                        self._opened.add((commitment, option))
                case asks.PickRevealed(slot, commitment, option, salt):
                    posted = not salt and (commitment, option) in self._opened
                    if not (
                        sealed.get(slot) == commitment and (posted or _opens(event, commitment))
                    ):
                        yield FALSE_REVEAL
                    sealed = without(sealed, slot)
                case NoteUnsealed(on) if entry.aside:
                    seal = self._history[on].first(NoteSealed)
                    if not (seal and _opens(event, seal.commitment)):
                        yield FALSE_REVEAL
        self._after[entry.seq] = _Picks(sealed, lost)

    def _reused_commitments(self, entry: Entry) -> Iterator[str]:
        """Flag a reused commitment. Revealing a pick with the seed's would leak the seed."""
        for event in entry.events:
            if isinstance(event, asks.Picked | NoteSealed | SeedCommitted):
                who = event.slot.who if isinstance(event, asks.Picked) else ""
                kind = type(event), (posted := getattr(event, "posted", False))
                may_repeat = posted or (entry.copies and not isinstance(event, SeedCommitted))
                if (first := self._owners.get(event.commitment)) is None:
                    self._owners[event.commitment] = kind, who
                elif not (may_repeat and first[0] == kind and self._is_one(first[1], who)):
                    yield "seals a secret with the commitment of another"


def _typed_faults(roll: Rolled) -> Iterator[str]:
    proof = roll.seed, roll.number, roll.link, roll.next_chain, roll.salt
    if any(each is not None for each in proof) or roll.kept or roll.typed:
        yield "holds a typed roll with the seed, number or link of an engine roll"
    dice = Dice.parse(roll.dice)
    if roll.faces:
        yield from _face_faults(roll)
    elif roll.sum is not None and not dice.can_sum_to(roll.sum):
        yield "holds a roll with a sum that its dice cannot come to"
    elif (roll.sum, roll.total, roll.successes) == (None, None, None):
        yield "holds a roll with no result"


def _face_faults(roll: Rolled) -> Iterator[str]:
    dice = Dice.parse(roll.dice)
    if not (dice.can_show(roll.faces) and roll.sum == dice.sum(roll.faces)):
        yield "holds a roll whose faces do not fit its dice or its sum"


def _opens(reveal: asks.PickRevealed | NoteUnsealed, committed: str | None) -> bool:
    return reveal.commitment == committed and Secret(reveal.value, reveal.salt).opens(committed)
