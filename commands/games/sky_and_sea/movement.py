"""The ground, running over it, and leaving it."""

from collections.abc import Iterator

from sandlog.events.games.sky_and_sea import Ran, TerrainLaid
from sandlog.kit import Action, Breach, Event, Fight, Who, number
from sandlog.projections.games.sky_and_sea.state import State
from . import rules, turn
from .hide import has_cover, has_opponents, hide_roll, opponents
from .stats import flee


class Terrain(Action[State], frozen=True, tag="terrain"):
    """Say what a span has, in place of whatever it had. Any other span is open ground."""

    words = ("span",)

    span: int
    cover: bool = False
    threshold: bool = False

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield TerrainLaid(self.span, self.cover, self.threshold)


class Run(Action[State], frozen=True, tag="run"):
    """Run within this span or to another, perhaps into its threshold, and perhaps to hide."""

    words = ("who",)

    who: Who
    to: int
    threshold: bool = False
    hide: bool = False

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, who, to = fight.game, self.who, self.to
        here = state.sheet(who).span
        yield from turn.may_act(state, who)
        yield from turn.is_free(state, who, "run")
        if abs(to - here) > state.house.run_spans:
            yield rules.TOO_FAR.broken(
                f"Span {number(to)} is {abs(to - here)} spans from {who}.",
                f"Go part of the way: run {who} to={turn.towards(state, here, to)}",
            )
        if self.threshold and not state.ground(to).threshold:
            cover = " cover" if state.ground(to).cover else ""
            yield rules.NO_SUCH_TERRAIN.broken(
                f"Span {number(to)} has no threshold.",
                f"If it should have: terrain {to}{cover} threshold",
            )
        if self.hide:
            yield from has_cover(state, who, to)
            yield from has_opponents(fight, who, f"Just run: run {who} to={to}")

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        who = self.who
        yield from turn.take_action(fight, who)
        if not self.hide:
            yield from turn.expose(fight, who)
        yield Ran(who, self.to, self.threshold)
        if self.hide:
            yield hide_roll(fight.game, fight.head, who, "run-and-hide", opponents(fight, who))


class Flee(Action[State], frozen=True, tag="flee"):
    """Leave the fight, from any span and with no roll."""

    words = ("who",)
    yields_prefix = True

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, who = fight.game, self.who
        if state.fighters[who].fled:
            hint = turn.to_bring_back(state, who)
            yield rules.UNABLE.broken(f"{who} has fled already.", hint, firm=True)
        else:
            yield from turn.may_act(state, who)
            yield from turn.is_free(state, who, "flee")

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield from turn.take_action(fight, self.who)
        yield from flee(fight.game, self.who, fight.head)
