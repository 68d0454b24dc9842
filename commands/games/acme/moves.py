"""Declaring a Close, a Withdraw or a Reposition, and what can stand in its way."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from sandlog.events.games.acme import MoveDeclared, MoveKind
from sandlog.kit import Action, Breach, Event, InputError, ValueType, Who, one_of
from sandlog.projections.games.acme.state import Fight, State
from sandlog.projections.games.acme.stats import ABILITIES, ATTRIBUTES
from sandlog.projections.games.acme.terms import named, titled
from . import rules
from .ranges import is_engaged, melee_opponents, nearest_opponent
from .turn import after_speed, dv_penalty, may_act, may_target, take_turn, what_now


class _TargetedMove(Action[State], frozen=True):
    """What Close and Withdraw share."""

    words = ("who", "target")
    rolls = has_odds = True
    usual = ("using",)
    kind: ClassVar[MoveKind]

    who: Who
    target: Who
    using: Literal["wits", "dexterity"] = "wits"

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        yield from may_act(fight, self.who, closing=self.kind == "close")
        yield from obstacles(fight, self.who, self.kind, self.target)

    def events(self, fight: Fight) -> Iterator[Event]:
        return _declare(fight, self.who, self.kind, self.target, (self.using, "athletics"))

    def caption(self, fight: Fight) -> str | None:
        return f"{'Close on' if self.kind == 'close' else 'Withdraw from'} {self.target}"


class Close(_TargetedMove, frozen=True, tag="close"):
    """Try to get one band nearer. Dexterity buys dice with DV."""

    kind = "close"
    hints = {"move": "To change a range: close WHO TARGET, or withdraw WHO TARGET"}


class Withdraw(_TargetedMove, frozen=True, tag="withdraw"):
    """Try to get one band farther, or off the field from Horizon."""

    kind = "withdraw"


def _read_pool(text: str) -> tuple[str, str]:
    attribute, plus, ability = text.partition("+")
    if not plus:
        message = f'"{text}" is not an Attribute and an Ability.'
        raise InputError(message, "Write it like wits+athletics.")
    return one_of(*ATTRIBUTES).read(attribute.strip()), one_of(*ABILITIES).read(ability.strip())


Traits = Annotated[tuple[str, str], ValueType("ATTRIBUTE+ABILITY", _read_pool, "+".join)]


class Reposition(Action[State], frozen=True, tag="reposition"):
    """Try for a position that hinders the attacks of opponents in Melee."""

    words = ("who",)
    rolls = has_odds = True

    who: Who
    pool: Traits = ("wits", "athletics")

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        yield from may_act(fight, self.who)
        yield from obstacles(fight, self.who, "reposition", None)

    def events(self, fight: Fight) -> Iterator[Event]:
        return _declare(fight, self.who, "reposition", None, self.pool)


def obstacles(fight: Fight, who: str, kind: MoveKind, target: str | None) -> Iterator[Breach]:
    """Give the breaches that refuse a move when it is declared, or make it moot when it lands."""
    if target is None:
        yield from _may_reposition(fight, who)
        return
    yield from may_target(fight, who, target)
    if who != target:
        yield from (_may_close if kind == "close" else _may_withdraw)(fight, who, target)


def uses_dexterity(move: MoveDeclared) -> bool:
    """Say whether a move trades DV for dice. Dexterity in a Reposition's pool does not."""
    return move.kind != "reposition" and "dexterity" in move.traits


def _may_close(fight: Fight, who: str, target: str) -> Iterator[Breach]:
    def hint() -> str:
        if target in melee_opponents(fight, who):
            return f"Strike instead: attack {who} {target}"
        return what_now(fight)

    if fight.game.band(who, target) == "melee":
        yield rules.RANGE.broken(f"{who} is in Melee with {target} already.", hint)
    if is_engaged(fight, who):
        yield _pinned(fight, who)


def _may_withdraw(fight: Fight, who: str, target: str) -> Iterator[Breach]:
    state = fight.game
    band = state.band(who, target)
    nearest = nearest_opponent(fight, who) if band == "horizon" else None
    if nearest and (gap := state.band(who, nearest)) != "horizon":
        yield rules.RANGE.broken(
            f"{who} cannot leave the field with {nearest} at {titled(gap)}.",
            f"Get clear first: withdraw {who} {nearest}",
        )
    if band != "melee" and is_engaged(fight, who):
        yield _pinned(fight, who)


def _may_reposition(fight: Fight, who: str) -> Iterator[Breach]:
    def hint() -> str:
        foe = nearest_opponent(fight, who)
        return f"Get nearer first: close {who} {foe}" if foe else what_now(fight)

    if not is_engaged(fight, who):
        yield rules.RANGE.broken(f"{who} has no active opponent in Melee.", hint)


def _pinned(fight: Fight, who: str) -> Breach:
    return rules.PINNED.broken(
        lambda: f"{who} is held in Melee by {named(melee_opponents(fight, who))}.",
        lambda: f"Get clear first: withdraw {who} {melee_opponents(fight, who)[0]}",
    )


def _declare(
    fight: Fight, who: str, kind: MoveKind, target: str | None, traits: tuple[str, str]
) -> Iterator[Event]:
    # A move that is declared in spite of an obstacle has had a ruling.
    waived = tuple(breach.rule.id for breach in obstacles(fight, who, kind, target))
    house, setting = fight.game.house, "reposition" if kind == "reposition" else "move"
    speed, penalty = house.cited(f"{setting}-speed"), house.cited(f"{setting}-penalty")
    move = MoveDeclared(who, kind, target, traits, after_speed(fight, speed), waived)
    yield from take_turn(fight, who, move, move.landing_tick, penalty, titled(kind))
    if uses_dexterity(move):
        cost = house.cited("dexterity-penalty")
        yield from dv_penalty(fight, who, "dexterity", rules.DEXTERITY, cost, "for using Dexterity")
