"""One page on everything in a fight that a player might want to question."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.commands.review.rejudge import rejudge, without_seeds
from sandlog.commands.rules.dice import Dice
from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.base import Data, Event, tag_of
from sandlog.events.core import Ruled
from sandlog.events.entry import Entry
from sandlog.events.errors import SandlogError
from sandlog.projections.rerolls import Reroll, rerolls
from sandlog.projections.text.sentences import typed_as


class Ruling(Data, frozen=True):
    seq: int
    label: str | None
    line: str
    reason: str
    rules: list[str]


class Undone(Data, frozen=True):
    """`seen` is what the table had already seen in it: engine rolls and reveals."""

    seq: int
    line: str
    seen: list[str]
    copied: bool


class Difference(Data, frozen=True):
    """`today` is how the entry would come out now or, if it would be refused, why."""

    seq: int
    line: str
    recorded: list[str]
    today: list[str]
    refused: bool


class Luck(Data, frozen=True):
    """One combatant's live rolls from one source.

    `unread` of them were typed as a total or as successes, and are left out of the other figures.
    `deviation` is how far `sum` is from `expected`, in standard deviations.
    """

    who: str
    source: str
    rolls: int
    unread: int
    sum: int
    expected: float
    deviation: float


class Audit(Data, frozen=True):
    rulings: list[Ruling]
    adjustments: list[Ruling]
    undone: list[Undone]
    rerolls: list[Reroll]
    differences: list[Difference]
    dice: list[Luck]
    seed: str | None
    """The fight's `seed=`, which let anyone who knew it foresee the engine's dice."""


def audit(engine: Engine) -> Audit:
    history = engine.replay.history
    rulings = [
        Ruling(entry.seq, entry.label, entry.line, event.reason, list(event.waived))
        for entry in history.live()
        for event in entry.events
        if isinstance(event, Ruled)
    ]
    decrees = {syntax.verb for syntax in engine.grammar if syntax.command.needs_ruling}
    copied = {entry.copies for entry in history.entries}
    return Audit(
        rulings=[ruling for ruling in rulings if ruling.rules],
        adjustments=[ruling for ruling in rulings if history[ruling.seq].verb in decrees],
        undone=[
            Undone(entry.seq, entry.line, list(_seen(entry)), entry.seq in copied)
            for entry in history.entries
            if not entry.aside and not history.is_live(entry.seq)
        ],
        rerolls=list(rerolls(engine.replay)),
        differences=[
            d
            for seq in tracked(history.line[1:], "Judging")
            if (d := _difference(engine, history[seq]))
        ],
        dice=list(_luck(history.live())),
        seed=engine.replay.ledger.seeds[1].public or None,
    )


def _seen(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        if isinstance(event, Rolled) and event.source == "engine":
            yield f"engine roll {event.number} for {event.slot.who}: {typed_as(event)}"
        elif isinstance(event, PickRevealed):
            yield f"{event.slot.who}'s pick: {event.value}"


def _difference(engine: Engine, entry: Entry) -> Difference | None:
    view, recorded = engine.view(at=entry.seq), without_seeds(entry.events)
    try:
        today = rejudge(engine, entry)
    except SandlogError as error:
        return Difference(
            entry.seq, entry.line, view.outcome(entry), error.message.split("\n"), True
        )
    if today == recorded:
        return None
    before, after = view.outcome(entry), view.outcome(replace(entry, events=tuple(today)))
    if before == after:
        after = [f"The same in words, but not in {', '.join(_unlike(recorded, today))}."]
    return Difference(entry.seq, entry.line, before, after, False)


def _unlike(recorded: list[Event], today: list[Event]) -> list[str]:
    odd = [event for event in (*recorded, *today) if (event in recorded) != (event in today)]
    return list(dict.fromkeys(map(tag_of, odd))) or ["the order of its events"]


def _luck(entries: Iterable[Entry]) -> Iterator[Luck]:
    rolls: dict[Any, list[Rolled]] = defaultdict(list)
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Rolled):
                rolls[event.slot.who, event.source].append(event)
    for (who, source), some in sorted(rolls.items()):
        dice = [Dice.parse(roll.dice) for roll in some if roll.sum is not None]
        rolled, expected = sum(roll.sum or 0 for roll in some), sum(each.mean for each in dice)
        spread = sqrt(sum(each.variance for each in dice))
        deviation = round((rolled - expected) / spread, 2) if spread else 0
        yield Luck(who, source, len(some), len(some) - len(dice), rolled, expected, deviation)
