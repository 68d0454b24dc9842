"""The four things that half-moves buy."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import ConditionEnded, Drew, HalfMovesSpent
from sandlog.kit import Action, Breach, Event, Fight, Who, listed, number, tidy, unknown
from sandlog.projections.games.dying_sun.state import State
from . import rules
from .engagement import leave
from .positions import distance
from .turn import NEXT_ROUND, can_act, may_act, must_stand
from .value_types import POINT, Place, WeaponName


class Move(Action[State], frozen=True, tag="move"):
    """Go to a place: up to half of a move for one half-move, or all of it for two."""

    words = ("who",)

    who: Who
    to: Place

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        state, start = fight.game, fight.game.place(self.who)
        yield from _may_spend(state, self.who)
        yield from _may_leave(state, self.who)
        feet = distance(start, self.to) or 0
        allowed = _unspent(state, self.who) * state.fighters[self.who].sheet.move / 2
        if start and _unspent(state, self.who) and feet > allowed:
            # Cut towards the start, so that the place in the hint is within range.
            x, y = (
                tidy(a + int((b - a) * allowed / feet)) for a, b in zip(start, self.to, strict=True)
            )
            yield rules.TOO_FAR.broken(
                f"That is {number(feet)} feet, and {self.who} has {number(allowed)} left.",
                f"Go part of the way: move {self.who} to={POINT.write((x, y))}",
            )

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        state = fight.game
        feet = distance(state.place(self.who), self.to) or 0
        yield _spend(fight, self.who, 1 if feet <= state.fighters[self.who].sheet.move / 2 else 2)
        yield leave(state, self.who, self.to)


class Flee(Action[State], frozen=True, tag="flee"):
    """Leave the field. It needs one half-move, and uses all."""

    words = ("who",)

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from _may_spend(fight.game, self.who)
        yield from _may_leave(fight.game, self.who)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield _spend(fight, self.who, 2)
        yield leave(fight.game, self.who, None)


class Stand(Action[State], frozen=True, tag="stand"):
    """Get up from being prone, for a half-move."""

    words = ("who",)

    who: Who

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from _may_spend(fight.game, self.who)
        if "prone" not in fight.game.fighters[self.who].conditions:
            yield rules.PRONE.broken(f"{self.who} is not prone.", "There is no need to stand.")

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield _spend(fight, self.who, 1)
        yield ConditionEnded(self.who, "prone", rules.KNOCK_DOWN.cause(fight.head))


class Draw(Action[State], frozen=True, tag="draw"):
    """Make a stowed or dropped weapon ready, for a half-move."""

    words = ("who", "weapon")

    who: Who
    weapon: WeaponName

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from _may_spend(fight.game, self.who)
        weapons = fight.game.fighters[self.who].weapons
        spare = [name for name, held in weapons.items() if held.state in ("stowed", "dropped")]
        if self.weapon not in weapons:
            yield unknown("weapon", self.weapon, weapons, self.who)
        if self.weapon not in spare:
            yield rules.WEAPON.broken(
                f"{self.who} has no stowed or dropped {self.weapon}.",
                f"Try: draw {self.who} {spare[0]}" if spare else f"{self.who} has nothing to draw.",
            )

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        yield _spend(fight, self.who, 1)
        yield Drew(self.who, self.weapon)


def half_moves(state: State, who: str) -> int:
    """Count the half-moves that someone can still use this round."""
    able = can_act(state, who) and not state.fighters[who].deeds.charged
    return _unspent(state, who) if able else 0


def _unspent(state: State, who: str) -> int:
    deeds = state.fighters[who].deeds
    allowance = 1 if deeds.attacks or deeds.dodge else 2
    return max(0, allowance - deeds.half_moves)


def _may_spend(state: State, who: str) -> Iterator[Breach]:
    yield from may_act(state, who, "movement")
    if state.fighters[who].deeds.charged:
        yield rules.CHARGED.broken(f"{who} has charged this round.", NEXT_ROUND)
    elif not _unspent(state, who):
        yield rules.TOO_FAR.broken(f"{who} has no half-move left.", NEXT_ROUND)


def _may_leave(state: State, who: str) -> Iterator[Breach]:
    fighter, engaged = state.fighters[who], state.engaged_with(who)
    if engaged and fighter.deeds.attacks:
        yield rules.ENGAGED.broken(
            f"{who} is engaged with {listed(engaged)}, and has attacked this round.",
            f"To get out next round, make no attack, or enter: dodge {who}",
        )
    if "prone" in fighter.conditions:
        yield must_stand(who)


def _spend(fight: Fight[State], who: str, count: int) -> HalfMovesSpent:
    return HalfMovesSpent(
        who, min(count, _unspent(fight.game, who)), rules.TOO_FAR.cause(fight.head)
    )
