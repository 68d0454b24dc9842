"""The audit report: rulings, amendments, undone entries, dice statistics and the verdict."""

from collections.abc import Iterator

from sandlog.commands.analysis.what_if import WhatIf
from sandlog.commands.engine.draft import OtherFight
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.hurt_heal_throw import HealCombatant
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.repository.series import Predecessor
from sandlog.events.asks import PickRevealed, Rolled
from sandlog.events.base import Data
from sandlog.events.core import HeadMoved, Ruled
from sandlog.events.entry import Entry
from sandlog.projections.history.amendments import How
from sandlog.projections.history.doubts import doubts
from sandlog.projections.history.fates import Amendments
from sandlog.projections.history.replay import Replay, spelled_line
from sandlog.projections.text.english import counted, listed
from sandlog.projections.views.sentences import house_changes, typed_as
from .differences import Difference, Recount, differences, under_what_if
from .luck import DiceSummary, Luck, dice_summaries, luck_of
from .remake import remake
from .rerolls import Reroll, picks_made_again, rerolls
from .verdict import VERDICTS, Concern, Verdict, concerns, verdict_of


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
    ruled: int
    """How many rulings and decrees there are."""
    luck: Luck | None
    unjustified: list[int]
    """The entries whose concern a `justify` would clear."""
    what_if: Recount | None = None
    after: Predecessor | None = None
    edition: Edition | None = None

    @property
    def text(self) -> str:
        """The verdict, with the count of what the referee did openly."""
        counts = [counted(self.ruled, "ruling") if self.ruled else "no rulings"]
        counts += [counted(len(self.amendments), "amendment")] * bool(self.amendments)
        return VERDICTS[self.verdict].format(f"It holds {listed(counts)}.")


def audit(
    engine: Engine,
    house: str | None = None,
    after: Predecessor | None = None,
    earlier: OtherFight | None = None,
) -> Audit:
    """With `house`, the differences are those that these house rules would have made.

    `earlier` is the fight `after` which this one opened, as it then stood.
    """
    history = engine.replay.history
    what_if = None if house is None else WhatIf(engine, house)
    on_record = doubts(engine.replay)
    doubted = [*on_record, *picks_made_again(engine.replay)]
    on_dice = {each.ruling for each in doubted}
    rulings = [
        Ruling(entry.seq, entry.label, entry.line, event.reason, list(event.waived))
        for entry in history.entries
        if entry.seq in on_dice or history.is_live(entry.seq) or entry.every(HeadMoved)
        for event in entry.every(Ruled)
    ]
    decrees = {
        syntax.verb
        for syntax in engine.grammar
        # With a ruling, the last two can raise the dead.
        if syntax.command.is_decree() or syntax.command in (Join, HealCombatant)
    }
    copied = {entry.copies for entry in history.entries}
    findings, dice = remake(engine, earlier), dice_summaries(history.live())
    all_concerns = concerns(engine, findings, doubted)
    differing, recount = (
        under_what_if(engine, what_if) if what_if else (differences(engine, findings), None)
    )
    by_decree = {each.seq for each in rulings if history[each.seq].verb in decrees}
    return Audit(
        verdict=verdict_of(all_concerns),
        concerns=all_concerns,
        ruled=len(rulings),
        rulings=[each for each in rulings if each.rules or each.seq not in by_decree],
        adjustments=[each for each in rulings if each.seq in by_decree],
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
        rerolls=list(rerolls(engine.replay, doubted)),
        differences=differing,
        dice=dice,
        luck=luck_of(dice),
        unjustified=sorted({each.seq for each in on_record if not each.ruling}),
        seed=next((seed.public for seed in engine.replay.ledger.seeds.values()), None) or None,
        house=[
            HouseRule(entry.seq, entry.line, house_changes(event))
            for entry in history.live()
            if (event := entry.house_rule)
        ],
        amendments=list(_amendments(engine.replay)),
        what_if=recount,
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
