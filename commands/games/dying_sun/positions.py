"""Distances, and where charges and knock-backs leave everyone."""

from collections.abc import Iterator
from math import dist, fsum

from sandlog.events.games.dying_sun import Placed, Point, Shifted
from sandlog.kit import Action, Breach, Event, Fight, Who, listed, tidy
from sandlog.projections.games.dying_sun.state import State
from sandlog.projections.games.dying_sun.stats import POINT
from . import rules
from .value_types import Place


def distance(start: Point | None, end: Point | None) -> float | None:
    # Rounded only so far that 5 feet along a slant is not a hair more than 5.
    if not (start and end):
        return None
    feet = dist(start, end)
    return feet if feet.is_integer() else round(feet, 9)


def stepped(start: Point, mark: Point, feet: float) -> Point:
    """Go some feet towards a mark or, if they are negative, straight away from it."""
    (x, y), (dx, dy) = start, _push(mark, start, -feet)
    return tidy(round(x + dx, 12)), tidy(round(y + dy, 12))


def after_charges(state: State, who: str) -> Point | None:
    """Say where someone will end the phase, given the charges declared so far."""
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
    places = {who: at for who in state.fighters if (at := after_charges(state, who))}
    charged = {
        who: places[who]
        for who, charge in state.charges.items()
        if {who, charge.target} <= places.keys()
    }
    if charged:
        yield Shifted(
            "charge", charged, rules.CHARGE.cause(*(state.charges[w].entry for w in charged))
        )

    if not (feet := state.house.knock_back):
        return
    pushed: dict[str, Point] = {}
    entries: list[int] = []
    for knock in state.knock_backs:
        if {knock.who, knock.by} <= places.keys() and state.fighters[knock.who].status != "fled":
            (x, y), (dx, dy) = (
                pushed.get(knock.who, places[knock.who]),
                _push(places[knock.by], places[knock.who], feet),
            )
            pushed[knock.who] = tidy(round(x + dx, 12)), tidy(round(y + dy, 12))
            entries += knock.cause.entries
    if pushed:
        cause = rules.KNOCK_BACK.cause(*entries, *state.house.source("knock-back"))
        yield Shifted("knock-back", pushed, cause)


def _push(attacker: Point, target: Point, feet: float) -> tuple[float, float]:
    if not distance(attacker, target):
        return feet, 0
    scale = feet / dist(attacker, target)
    return (target[0] - attacker[0]) * scale, (target[1] - attacker[1]) * scale


class PlaceOnField(Action[State], frozen=True, tag="place"):
    """Put on the field some who have no place yet or, with no names, all of them."""

    words = ("names",)
    setup = introduced = True
    interrupts = True
    yields_prefix = True
    labels = {"at": "Place, in feet"}

    at: Place
    names: tuple[Who, ...] = ()

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        if placed := [who for who in self.names if fight.game.place(who)]:
            yield rules.PLACED.broken(
                f"{listed(placed)} {'has' if len(placed) == 1 else 'have'} a place already.",
                f"In Movement: move {placed[0]} to={POINT.write(self.at)}",
            )
        elif not self._who(fight.game):
            hint = "`sandlog state` shows where each one is."
            yield rules.PLACED.broken("Nobody is without a place.", hint, firm=True)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield Placed(self._who(fight.game), self.at, rules.PLACED.cause(fight.head))

    def _who(self, state: State) -> tuple[str, ...]:
        placeless = (who for who in state.fighters if not state.place(who))
        return tuple(dict.fromkeys(self.names or placeless))
