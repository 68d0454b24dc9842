"""Places: distances, where charges and knock-backs leave everyone, and `place`."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist, fsum
from typing import Annotated

from sandlog.events.games.dying_sun import Placed, Point, Shifted
from sandlog.kit import Action, Breach, Event, Remedy, Who, listed, tidy
from sandlog.projections.games.dying_sun.state import Fight, State
from sandlog.projections.games.dying_sun.stats import POINT
from . import rules
from .specials import SPECIALS


@lru_cache(1024)
def distance(start: Point | None, end: Point | None) -> float | None:
    # Rounded only so far that 5 feet along a slant is not a hair more than 5.
    if not (start and end):
        return None
    feet = dist(start, end)
    return feet if feet.is_integer() else round(feet, 9)


def stepped(start: Point, mark: Point, feet: float) -> Point:
    """Go some feet towards a mark or, if they are negative, straight away from it."""
    return _pushed(start, mark, start, -feet)


def after_charges(state: State, who: str) -> Point | None:
    """Say where someone will end the phase, given the charges declared so far."""
    if who not in state.charges:
        return state.fighters[who].sheet.at
    trail: list[str] = []
    while who in state.charges and state.place(who) and state.place(state.charges[who].target):
        if who in trail:
            ring = sorted(filter(None, map(state.place, trail[trail.index(who) :])))
            x, y = (tidy(fsum(axis) / len(ring)) for axis in zip(*ring, strict=True))
            return x, y
        trail.append(who)
        who = state.charges[who].target
    return state.place(who)


def shifts(state: State) -> Iterator[Shifted]:
    """End a phase: the charges first, and then every knock-back at once from those places."""
    if not (state.charges or state.knock_backs):
        return
    places = {who: at for who in state.fighters if (at := after_charges(state, who))}
    charged = {
        who: places[who]
        for who, charge in state.charges.items()
        if {who, charge.target} <= places.keys()
    }
    if charged:
        cause = rules.CHARGE.cause(*(state.charges[who].entry for who in charged))
        yield Shifted("charge", charged, cause)

    if not (feet := state.house.knock_back):
        return
    pushed: dict[str, Point] = {}
    entries: list[int] = []
    for knock in state.knock_backs:
        if {knock.who, knock.by} <= places.keys() and state.fighters[knock.who].status != "fled":
            start = pushed.get(knock.who, places[knock.who])
            pushed[knock.who] = _pushed(start, places[knock.by], places[knock.who], feet)
            entries += knock.cause.entries
    if pushed:
        cause = SPECIALS["knock-back"].rule.cause(*entries, *state.house.source("knock-back"))
        yield Shifted("knock-back", pushed, cause)


def _pushed(start: Point, source: Point, target: Point, feet: float) -> Point:
    """Go some feet in the direction from `source` to `target`, or towards +X if they coincide."""
    dx, dy = feet, 0.0
    if distance(source, target):
        scale = feet / dist(source, target)
        dx, dy = (target[0] - source[0]) * scale, (target[1] - source[1]) * scale
    return tidy(round(start[0] + dx, 12)), tidy(round(start[1] + dy, 12))


class Place(Action[State], frozen=True, tag="place"):
    """Put on the field some who have no place yet or, with no names, all of them."""

    words = ("names",)
    setup = introduced = True
    interrupts = True
    yields_prefix = True
    labels = {"at": "Place, in feet"}

    at: Annotated[Point, POINT]
    names: tuple[Who, ...] = ()

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        if placed := [who for who in self.names if fight.game.place(who)]:
            yield rules.PLACED.broken(
                f"{listed(placed)} {'has' if len(placed) == 1 else 'have'} a place already.",
                Remedy("Go there in Movement.", f"move {placed[0]} to={POINT.write(self.at)}"),
            )
        elif not self._who(fight.game):
            hint = "`sandlog state` shows where each one is."
            yield rules.PLACED.broken("Nobody is without a place.", hint, firm=True)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield Placed(self._who(fight.game), self.at, rules.PLACED.cause(fight.head))

    def _who(self, state: State) -> tuple[str, ...]:
        placeless = (who for who in state.fighters if not state.place(who))
        return tuple(dict.fromkeys(self.names or placeless))
