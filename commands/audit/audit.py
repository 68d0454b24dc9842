"""The audit report: rulings, amendments, undone entries, dice statistics and the verdict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import sqrt
from typing import Any

from sandlog.commands.analysis.what_if import WhatIf
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.hurt_heal_throw import HealCombatant
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.repository.series import Predecessor
from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.base import Data
from sandlog.events.core import Ruled
from sandlog.events.dice import Dice
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import How
from sandlog.projections.history.fates import Amendments
from sandlog.projections.history.replay import Replay, spelled_line
from sandlog.projections.views.rerolls import Reroll, rerolls
from sandlog.projections.views.sentences import house_changes, typed_as
from .differences import Difference, Recount, differences, recount
from .remake import remake
from .verdict import Concern, Verdict, concerns, verdict_of


class Ruling(Data, frozen=True):
    seq: int
    label: str | None
    line: str
    reason: str
    rules: list[str]


class HouseRule(Data, frozen=True):
    seq: int
    line: str
    text: str


class AmendmentSummary(Data, frozen=True):
    """One amendment, which began at the aside `seq`.

    `was` is the line of the old `entry`, and `now` that of its `replacement`. An insertion, which
    comes before `entry`, has no `was`, and a drop has no `now`. `left_out` are the later entries
    that were not replayed. It is `live` if the current state descends from it.
    """

    seq: int
    how: How
    entry: int
    was: str | None
    replacement: int | None
    now: str | None
    left_out: list[int]
    live: bool


class Undone(Data, frozen=True):
    """An entry that is no longer live. `seen` are its engine rolls and reveals.

    It is `amended` if an amendment took it off the live line, and `copied` if that replayed it.
    """

    seq: int
    line: str
    seen: list[str]
    copied: bool
    amended: bool


class DiceSummary(Data, frozen=True):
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


class Edition(Data, frozen=True):
    """The earlier edition that a fight has, with the settings in which today's differs."""

    played: int
    today: int
    settings: str
    instead_of: str

    @property
    def text(self) -> str:
        return (
            f"It is judged under edition {self.played} of the rules, with {self.settings}. "
            f"Today's edition {self.today} has {self.instead_of}."
        )


class Audit(Data, frozen=True, omit_defaults=True):
    rulings: list[Ruling]
    adjustments: list[Ruling]
    undone: list[Undone]
    rerolls: list[Reroll]
    differences: list[Difference]
    dice: list[DiceSummary]
    seed: str | None
    """The fight's `seed=`, which let anyone who knew it foresee the engine's dice."""
    house: list[HouseRule]
    verdict: Verdict
    concerns: list[Concern]
    amendments: list[AmendmentSummary]
    what_if: Recount | None = None
    after: Predecessor | None = None
    edition: Edition | None = None


def audit(engine: Engine, house: str | None = None, after: Predecessor | None = None) -> Audit:
    """With `house`, the differences are those that these house rules would have made."""
    history = engine.replay.history
    what_if = None if house is None else WhatIf(engine, house)
    rulings = [
        Ruling(entry.seq, entry.label, entry.line, event.reason, list(event.waived))
        for entry in history.live()
        for event in entry.events
        if isinstance(event, Ruled)
    ]
    decrees = {
        syntax.verb
        for syntax in engine.grammar
        # With a ruling, the last two can raise the dead.
        if syntax.command.is_decree() or syntax.command in (Join, HealCombatant)
    }
    copied = {entry.copies for entry in history.entries}
    findings, again = remake(engine), list(rerolls(engine.replay))
    all_concerns = concerns(engine, findings, again)
    return Audit(
        verdict=verdict_of(all_concerns),
        concerns=all_concerns,
        rulings=[ruling for ruling in rulings if ruling.rules],
        adjustments=[ruling for ruling in rulings if history[ruling.seq].verb in decrees],
        undone=[
            Undone(
                entry.seq,
                entry.line,
                list(_seen(entry)),
                entry.seq in copied,
                history.displacer(entry.seq) is not None,
            )
            for entry in history.entries
            if not entry.aside and not history.is_live(entry.seq)
        ],
        rerolls=again,
        differences=differences(engine, findings, what_if),
        dice=list(_dice_summaries(history.live())),
        seed=next((seed.public for seed in engine.replay.ledger.seeds.values()), None) or None,
        house=[
            HouseRule(entry.seq, entry.line, house_changes(event))
            for entry in history.live()
            if (event := entry.house_rule)
        ],
        amendments=list(_amendments(engine.replay)),
        what_if=recount(engine, what_if) if what_if else None,
        after=after,
        edition=_edition(engine),
    )


def _edition(engine: Engine) -> Edition | None:
    game, fight = engine.game, engine.replay.fight
    house = fight.settings
    then, now = house.by_key(), house.in_edition(game.edition).by_key()
    if not (keys := [key for key in then if then[key] != now[key]]):
        return None
    written = (game.rules.written({key: values[key] for key in keys}) for values in (then, now))
    return Edition(fight.edition, game.edition, *written)


def _amendments(replay: Replay) -> Iterator[AmendmentSummary]:
    amendments = Amendments(replay.history)
    live = {amendment.seq for amendment in amendments.live}
    for seq, amendment in amendments.all.items():
        plan, own = amendment.plan, amendment.own
        was = None if plan.how == "insert" else spelled_line(replay, plan.entry)
        replacement, now = (own.seq, spelled_line(replay, own.seq)) if own else (None, None)
        yield AmendmentSummary(
            seq, plan.how, plan.entry, was, replacement, now, amendment.missing, seq in live
        )


def _seen(entry: Entry) -> Iterator[str]:
    for event in entry.events:
        if isinstance(event, Rolled) and event.source == "engine":
            yield f"engine roll {event.number} for {event.slot.who}: {typed_as(event)}"
        elif isinstance(event, PickRevealed):
            yield f"{event.slot.who}'s pick: {event.value}"


def _dice_summaries(entries: Iterable[Entry]) -> Iterator[DiceSummary]:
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
        yield DiceSummary(
            who, source, len(some), len(some) - len(dice), rolled, expected, deviation
        )
