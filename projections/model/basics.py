"""The state, fold and words of the kit's health, turns and rounds."""

from typing import Any, Generic, Self

import msgspec
from msgspec.structs import replace

from sandlog.events.base import Data, Name
from sandlog.events.basics import Entered, HealthChanged, RoundBegan, TurnTaken
from sandlog.events.core import Adjusted
from sandlog.events.errors import GameError
from sandlog.projections.state.fight import Moment
from sandlog.projections.state.fighters import BaseFighter, BaseState, H
from sandlog.projections.state.fold import Fold
from sandlog.projections.state.stats import attribute, stats_of
from sandlog.projections.text.english import number, spaced
from .disclosure import Disclosure
from .words import Words, deed


class BasicFighter(BaseFighter[H], Generic[H], frozen=True):
    health_field: str = ""

    @property
    def hurt(self) -> bool:
        now, first = (getattr(each, self.health_field) for each in (self.sheet, self.first_sheet))
        return bool(now < first)

    def source(self, field: str) -> int:
        if not hasattr(self.sheet, attribute(field)) and field != "status":
            raise GameError(f"The sheet has no field {field} to cite.")
        return super().source(field)


class BasicState(BaseState[BasicFighter[H]], Generic[H], frozen=True):
    """Everyone who is active has one turn a round."""

    round: int = 1
    acted: frozenset[Name] = frozenset()

    def put(self, fighter: BasicFighter[H]) -> Self:
        if fighter.status != fighter.footing and fighter.status not in self.stats.statuses:
            raise GameError(f"There is no status {fighter.status}.", "Add it to Stats(statuses=…).")
        return super().put(fighter)

    @property
    def turn(self) -> str | None:
        """Whose turn it is: the highest initiative first, and then the first to have joined."""
        waiting = [who for who in self.active() if who not in self.acted]
        name = attribute(stats_of(self).first("initiative"))
        return max(waiting, key=lambda w: getattr(self.fighters[w].sheet, name, 0), default=None)


def basic_fold(sheet: type[Data]) -> Fold:
    def entered(state: BasicState[Any], event: Entered, seq: int) -> BasicState[Any]:
        first, name = msgspec.convert(event.sheet, sheet), attribute(stats_of(state).health)
        now = replace(first, **{name: event.health})
        return state.put(BasicFighter(event.who, now, first, event.status, seq, {}, name))

    def health_changed(state: BasicState[Any], event: HealthChanged, seq: int) -> BasicState[Any]:
        health = {state.fighters[event.who].health_field: event.health.total}
        return state.revise(event.who, seq, status=event.status, **health)

    def adjusted(state: BasicState[Any], event: Adjusted, seq: int) -> BasicState[Any]:
        """A `set` of health above the maximum raises the maximum."""
        fighter = state.fighters[event.who].adjusted(event, seq)
        name = fighter.health_field
        most = max(getattr(each, name) for each in (fighter.sheet, fighter.first_sheet))
        return state.put(replace(fighter, first_sheet=replace(fighter.first_sheet, **{name: most})))

    fold = Fold()
    fold.add(Adjusted, adjusted)
    fold.add(Entered, entered)
    fold.add(HealthChanged, health_changed)
    fold.add(TurnTaken, lambda state, event, _: replace(state, acted=state.acted | {event.who}))
    fold.add(
        RoundBegan, lambda state, event, _: replace(state, round=event.round, acted=frozenset())
    )
    return fold


def basic_words(fold: Fold) -> Words:
    words = Words(fold)
    words.ignore(Entered)
    words.add(HealthChanged, _health_changed, beat=None, disclose=_health_sum)
    words.add(
        TurnTaken,
        lambda moment, turn: f"{moment.name(turn.who)} waits." if turn.passed else "",
        beat=deed(*_WAITS, minor=True, when=lambda _, turn: turn.passed),
    )
    words.add(RoundBegan, "Round {round}.", beat=None)
    return words


_WAITS = ("{a waits}", "{a holds} back", "{a bides} {a:own} time")


def _health_changed(moment: Moment, event: HealthChanged) -> str:
    name, health, told = moment.name(event.who), event.health, []
    if moment.shows(event.who):
        stat = spaced(stats_of(moment.after.game).health)
        told.append(f"{name}'s {stat} goes from {number(health.base)} to {number(health)}.")
    if event.status != moment.before.game.fighters[event.who].status:
        told.append(f"{name} is {'back in the fight' if event.status == 'active' else 'out'}.")
    return " ".join(told)


def _health_sum(moment: Moment, event: HealthChanged) -> dict[str, Disclosure]:
    """The terms of a foe's blow are the foe's numbers, so they are shown as one."""
    health, by = event.health, event.by
    if not moment.shows(event.who):
        return {}
    if by and not moment.shows(by):
        blow = f"loss to {moment.name(by)}'s blow"
        return {"health": Disclosure.lumped(health, blow, moment.entry.seq, [health.base])}
    return {"health": Disclosure.whole(health)}
