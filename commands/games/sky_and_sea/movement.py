"""Terrain, and running from span to span."""

import re
from collections.abc import Iterator
from typing import Annotated

from sandlog import kit
from sandlog.events.games.sky_and_sea import Ran, TerrainLaid
from sandlog.projections.games.sky_and_sea.state import Fight, State
from . import rules, turn
from .maneuvers import has_cover, has_opponents, hide_roll, opponents


class Terrain(kit.Action[State], frozen=True, tag="terrain"):
    """Say what a span has, in place of whatever it had. Any other span is open ground."""

    words = ("span",)
    setup = True
    usual = ("cover", "threshold")

    span: int
    cover: bool = False
    threshold: bool = False

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield TerrainLaid(self.span, self.cover, self.threshold)


def _read_goal(text: str) -> int | str:
    goal: int | str = (kit.INTEGER if re.fullmatch(r"[-+−–0-9.]+", text) else kit.WHO).read(text)
    return goal


Goal = Annotated[
    int | str,
    kit.ValueType("N|NAME", _read_goal, lambda goal: kit.WHO.write(str(goal)), kit.WHO.kind),
]


class Run(kit.CombatantAction[State], frozen=True, tag="run"):
    """Run to a span or to someone, or toward them or away; perhaps into a threshold, or to hide."""

    rolls = has_odds = True
    hints = {"move": "A move here is a run: run WHO to=SPAN|NAME, or toward=NAME, or away=NAME"}
    labels = {"to": "To span"}
    usual = ("to", "hide")

    to: Goal | None = None
    toward: kit.Who | None = None
    away: kit.Who | None = None
    threshold: bool = False
    hide: bool = False

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state, who = fight.game, self.who
        here, to = state.sheet(who).span, self._span(state)
        yield from turn.may_act(state, who)
        yield from turn.is_free(state, who, "run")
        # Someone who is out of the fight, but still on the field, can be run to or away from.
        if (other := self._other()) and (state.fighters[other].footing != "out" or other == who):
            yield from turn.may_target(state, who, other)
        if abs(to - here) > state.house_of(who).run_spans:
            message = f"Span {kit.number(to)} is {abs(to - here)} spans from {who}."
            hint = kit.Remedy("Go part of the way.", f"run {who} to={turn.towards(state, who, to)}")
            yield rules.TOO_FAR.broken(message, hint)
        if self.threshold and not state.ground(to).threshold:
            cover = " cover" if state.ground(to).cover else ""
            hint = kit.Remedy("If it should have", f"terrain {to}{cover} threshold")
            yield rules.NO_SUCH_TERRAIN.broken(f"Span {kit.number(to)} has no threshold.", hint)
        if self.hide:
            yield from has_cover(state, who, to)
            yield from has_opponents(fight, who, kit.Remedy("Just run", f"run {who} to={to}"))

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        state, who = fight.game, self.who
        spans = kit.counted(abs(self._span(state) - state.sheet(who).span), "span")
        within = f"That is {spans}, within a run"
        yield rules.TOO_FAR.met(f"{within}.", f"{within} of {state.house_of(who).run_spans}.")
        yield from turn.in_turn(state, who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        who = self.who
        if [self.to, self.toward, self.away].count(None) != 2:
            hint = f"The line is: run {who} to=SPAN|NAME, or toward=NAME, or away=NAME"
            raise kit.InputError("run needs one of to=, toward= and away=.", hint)
        yield from turn.take_action(fight, who)
        if not self.hide:
            yield from turn.end_hiding(fight, who)
        yield Ran(who, self._span(fight.game), self.threshold)
        if self.hide:
            yield hide_roll(fight.game, fight.head, who, "run-and-hide", opponents(fight, who))

    def counts_as(self) -> list[str]:
        return ["hide"] if self.hide else []

    def caption(self, fight: Fight) -> str | None:
        if not isinstance(self.to, int):
            return None
        goal = "into the threshold of" if self.threshold else "to"
        return f"Run {goal} span {kit.number(self.to)}{', and hide' if self.hide else ''}"

    def _other(self) -> str | None:
        """Name the combatant whom the run is to, toward or away from."""
        return self.toward or self.away or (self.to if isinstance(self.to, str) else None)

    def _span(self, state: State) -> int:
        """Give where the run ends. Away from someone in the same span is to a higher number."""
        here, most = state.sheet(self.who).span, state.house_of(self.who).run_spans
        if not (other := self._other()):
            return self.to if isinstance(self.to, int) else here
        there = state.sheet(other).span
        if self.away:
            return here - most if there > here else here + most
        return turn.towards(state, self.who, there) if self.toward else there
