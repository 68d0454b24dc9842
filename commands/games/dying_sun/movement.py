"""The verbs that half-moves pay for: `move`, `flee`, `stand` and `draw`."""

import re
from collections.abc import Iterator
from math import ceil, dist
from typing import Annotated

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games.dying_sun import ConditionEnded, Drew, Moved, Point
from sandlog.projections.games.dying_sun.state import Fight, State
from sandlog.projections.games.dying_sun.stats import POINT, feet
from . import rules
from .engagement import leave
from .positions import distance, stepped
from .specials import SPECIALS
from .turn import feet_left, full_move, in_phase, may_spend, must_stand, spend, unspent
from .weapons import WeaponName


def _read_goal(text: str) -> Point | str:
    goal: Point | str = (POINT if re.fullmatch(r"[-+−–0-9., ]+", text) else kit.WHO).read(text)
    return goal


def _write_goal(goal: Point | str) -> str:
    return (kit.WHO if isinstance(goal, str) else POINT).write(goal)


def _read_feet(text: str) -> kit.Number:
    feet: kit.Number = kit.NUMBER.read(text)
    if feet <= 0:
        raise kit.InputError(f"{text} is no distance.", "Give more than 0 feet.")
    return feet


Goal = Annotated[Point | str, kit.ValueType("X[,Y]|NAME", _read_goal, _write_goal, kit.WHO.kind)]
Feet = Annotated[kit.Number, kit.ValueType("FEET", _read_feet, kit.NUMBER.write)]


class Move(kit.CombatantAction[State], frozen=True, tag="move"):
    """Go to a place, or to within reach of someone, or a half-move toward them or away."""

    labels = {"by": "How many feet"}
    usual = ("to",)

    to: Goal | None = None
    toward: kit.Who | None = None
    away: kit.Who | None = None
    by: Feet | None = None

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        state = fight.game
        yield from may_spend(state, self.who, 1)
        yield from _may_leave(state, self.who)
        if (mark := self._landmark()) and (fault := self._steering_breach(state, mark)):
            yield fault
        elif (end := self._end(state)) and (start := state.place(self.who)):
            gap, allowed = distance(start, end) or 0, feet_left(state, self.who)
            if unspent(state, self.who) and gap > allowed:
                message = f"That is {feet(gap)}, and {self.who} has {kit.number(allowed)} left."
                line = f"move {self.who} {self._part_way(start, end, allowed)}"
                yield rules.TOO_FAR.broken(message, kit.Remedy("Go part of the way.", line))

    def checks(self, fight: Fight) -> Iterator[kit.Check]:
        state, who = fight.game, self.who
        if (gap := distance(state.place(who), self._end(state))) is not None:
            within = f"That is {feet(gap)}, within"
            left = f"{kit.number(feet_left(state, who))} that are left of a move of"
            own = f"{within} the {left} {kit.number(full_move(state, who).total)}."
            yield rules.TOO_FAR.met(f"{within} what is left of {who}'s move.", own)
        yield in_phase(state)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        self._check_options()
        state, move = fight.game, full_move(fight.game, self.who)
        end = self._end(state)
        gap = distance(state.place(self.who), end) or 0
        if gap <= move.total / 2:
            cost = 1
        else:
            cost = ceil(2 * gap / move.total) if move.total else unspent(state, self.who)
        by_the_house = move.modifiers or set(state.house.source("default-move")) & {*move.entries}
        yield spend(fight, self.who, cost, move=move if by_the_house else None)
        if isinstance(going := leave(state, self.who, end), Moved):
            going = replace(going, toward=None if self.away else self._landmark(), away=self.away)
        yield going

    def caption(self, fight: Fight) -> str | None:
        if isinstance(self.to, str):
            return f"Move up to {self.to}"
        way = "toward" if self.toward else "away from"
        return f"Move {feet(self.by)} {way} {self._landmark()}" if self.by else None

    def _check_options(self) -> None:
        hint = f"The line is: move {self.who} to=X[,Y]|NAME, or toward=NAME, or away=NAME"
        if [self.to, self.toward, self.away].count(None) != 2:
            raise kit.InputError("move needs one of to=, toward= and away=.", hint)
        if self.to and self.by:
            raise kit.InputError("by= goes only with toward= or away=.", hint)

    def _landmark(self) -> str | None:
        """Name the combatant whom the move goes to, toward or away from."""
        return self.toward or self.away or (self.to if isinstance(self.to, str) else None)

    def _steering_breach(self, state: State, mark: str) -> kit.Breach | None:
        start, there = state.place(self.who), state.place(mark)
        if mark == self.who or state.fighters[mark].status == "fled":
            fault = "is the one who moves" if mark == self.who else "has left the field"
            return rules.STEERING.broken(f"{mark} {fault}.", "Name someone else.")
        if there is None or (start is None and self.to is None):
            placeless = self.who if there else mark
            hint = kit.Remedy(f"Give {placeless} a place", f"place {placeless} at=X", ("at",))
            return rules.STEERING.broken(f"{placeless} has no place on the field.", hint)
        gap = distance(start, there)
        if gap is not None and gap <= state.house_of(self.who).reach and not self.away:
            message = f"{self.who} is within reach of {mark} already."
            return rules.STEERING.broken(message, "There is no need to move.")
        return None

    def _end(self, state: State) -> Point | None:
        if not (mark := self._landmark()):
            return None if isinstance(self.to, str) else self.to
        start, there = state.place(self.who), state.place(mark)
        if start is None or there is None:
            return there
        length = self.by or full_move(state, self.who).total / 2
        if self.away:
            return stepped(start, there, -length)
        to_reach = dist(start, there) - state.house_of(self.who).reach
        return stepped(start, there, to_reach if self.to else min(length, to_reach))

    def _part_way(self, start: Point, end: Point, allowed: float) -> str:
        if mark := self._landmark():
            return f"{'away' if self.away else 'toward'}={mark} by={kit.number(allowed)}"
        # Cut towards the start, so that the place in the hint is within range.
        share = allowed / dist(start, end)
        x, y = (kit.tidy(a + int((b - a) * share)) for a, b in zip(start, end, strict=True))
        return f"to={POINT.write((x, y))}"


class Flee(kit.CombatantAction[State], frozen=True, tag="flee"):
    """Leave the field. It uses all the half-moves that are left."""

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_spend(fight.game, self.who, fight.game.house_of(self.who).flee_cost)
        yield from _may_leave(fight.game, self.who)

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield spend(fight, self.who, unspent(fight.game, self.who), "flee-cost")
        yield leave(fight.game, self.who, None)


class Stand(kit.CombatantAction[State], frozen=True, tag="stand"):
    """Get up from being prone, in Movement."""

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_spend(fight.game, self.who, fight.game.house_of(self.who).stand_cost)
        if not fight.game.fighters[self.who].prone:
            yield rules.PRONE.broken(f"{self.who} is not prone.", "There is no need to stand.")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield spend(fight, self.who, fight.game.house_of(self.who).stand_cost, "stand-cost")
        yield ConditionEnded(self.who, "prone", SPECIALS["knock-down"].rule.cause(fight.head))


class Draw(kit.CombatantAction[State], frozen=True, tag="draw"):
    """Make a stowed or dropped weapon ready, in Movement."""

    words = ("who", "weapon")

    weapon: WeaponName

    def clarified(self, fight: Fight) -> "Draw":
        spare = [weapon.name for weapon in fight.game.fighters[self.who].drawable()]
        names = (name for name in kit.namesakes(self.weapon) if name in spare)
        return replace(self, weapon=next(names, self.weapon))

    def breaches(self, fight: Fight) -> Iterator[kit.Breach]:
        yield from may_spend(fight.game, self.who, fight.game.house_of(self.who).draw_cost)
        fighter = fight.game.fighters[self.who]
        spare = [weapon.name for weapon in fighter.drawable()]
        if self.weapon not in fighter.weapons:
            yield kit.unknown("weapon", self.weapon, fighter.weapons, self.who)
        if self.weapon not in spare:
            message = f"{self.who} has no stowed or dropped {self.weapon}."
            hint = [kit.Remedy("Try", f"draw {self.who} {name}") for name in spare[:1]]
            yield rules.WEAPON.broken(message, hint or f"{self.who} has nothing to draw.")

    def events(self, fight: Fight) -> Iterator[kit.Event]:
        yield spend(fight, self.who, fight.game.house_of(self.who).draw_cost, "draw-cost")
        yield Drew(self.who, self.weapon)


def _may_leave(state: State, who: str) -> Iterator[kit.Breach]:
    fighter, engaged = state.fighters[who], state.engaged_with(who)
    if state.house.engagement == "hold" and engaged and fighter.deeds.attacks:
        yield rules.ENGAGED.broken(
            f"{who} is engaged with {kit.listed(engaged)}, and has attacked this round.",
            kit.Remedy("To get out next round, make no attack, or dodge.", f"dodge {who}"),
        )
    if fighter.prone:
        yield must_stand(who)
