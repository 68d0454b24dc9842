"""The two actions that look after oneself: evading and recovering."""

from collections.abc import Iterator
from typing import Literal

from sandlog.events.games.sky_and_sea import EvadeBegan, Recovered
from sandlog.kit import Action, Breach, Event, Fight, Who, tally
from sandlog.projections.games.sky_and_sea.state import State
from . import rules, turn
from .stats import stat


class Evade(Action[State], frozen=True, tag="evade"):
    """Take a Maneuver roll off every attack, until the evader's band comes round again."""

    words = ("who",)

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, who = fight.game, self.who
        yield from turn.may_act(state, who)
        yield from turn.combat_is_on(state, "Nobody evades before combat.")
        yield from turn.is_free(state, who, "evade")
        if state.sheet(who).threshold:
            yield rules.THRESHOLD.broken(
                f"{who} occupies a threshold.",
                f"Step out of it first: run {who} to={state.sheet(who).span}",
            )

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield from turn.take_action(fight, self.who)
        yield EvadeBegan(self.who, rules.EVADE.cause(fight.head))
        yield from turn.expose(fight, self.who)


class Recover(Action[State], frozen=True, tag="recover"):
    """Get back some Awareness or some Guard."""

    words = ("who", "stat")
    labels = {"stat": "What"}

    who: Who
    stat: Literal["awareness", "guard"]

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        return turn.may_act(fight.game, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        fighter, house = fight.game.fighters[self.who], fight.game.house
        had = stat(fight.game, self.who, self.stat, rules.RECOVER)
        room = max(0, getattr(fighter.first_sheet, self.stat) - had.amount)
        start = fighter.source(f"starting-{self.stat}")
        excess = max(0, house.recovery - room)
        level = tally(
            had,
            rules.RECOVER.term(house.recovery, "recovered", fight.head, *house.source("recovery")),
            rules.RECOVER.term(-excess, "not past the starting value", start),
        )
        yield from turn.take_action(fight, self.who)
        yield Recovered(self.who, self.stat, level)
        yield from turn.expose(fight, self.who)
