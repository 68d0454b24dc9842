"""Declaring a Close, a Withdraw or a Reposition, and what can stand in its way."""

from collections.abc import Iterator
from typing import Literal

from sandlog.commands.acme import rules
from sandlog.commands.acme.field import melee_opponents, nearest_opponent
from sandlog.commands.acme.forms import Traits
from sandlog.commands.acme.turn import (
    SHORT_SPEED,
    after_speed,
    may_act,
    may_target,
    take_turn,
    what_now,
)
from sandlog.commands.command import Action
from sandlog.commands.notation.forms import Who
from sandlog.commands.rule import Breach
from sandlog.events.acme import MoveDeclared, MoveKind, PenaltyTaken
from sandlog.events.base import Event, tally
from sandlog.projections.acme.state import State
from sandlog.projections.acme.words import named, titled
from sandlog.projections.fight import Fight

DEXTERITY_PENALTY = 2

Using = Literal["wits", "dexterity"]


class Close(Action[State], frozen=True, tag="close"):
    """Try to get one band nearer, in 3 ticks. Dexterity buys 3 dice for 2 DV."""

    words = ("who", "target")

    who: Who
    target: Who
    using: Using = "wits"

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight, self.who, closing=True)
        yield from obstacles(fight, self.who, "close", self.target)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        return _declare(fight, self.who, "close", self.target, (self.using, "athletics"))


class Withdraw(Action[State], frozen=True, tag="withdraw"):
    """Try to get one band farther, in 3 ticks, or off the field from Horizon."""

    words = ("who", "target")

    who: Who
    target: Who
    using: Using = "wits"

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight, self.who)
        yield from obstacles(fight, self.who, "withdraw", self.target)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        return _declare(fight, self.who, "withdraw", self.target, (self.using, "athletics"))


class Reposition(Action[State], frozen=True, tag="reposition"):
    """Try for a position, in 3 ticks, that hinders the attacks of opponents in Melee."""

    words = ("who",)

    who: Who
    pool: Traits = ("wits", "athletics")

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight, self.who)
        yield from obstacles(fight, self.who, "reposition", None)

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        return _declare(fight, self.who, "reposition", None, self.pool)


def obstacles(
    fight: Fight[State], who: str, kind: MoveKind, target: str | None
) -> Iterator[Breach]:
    """Name what refuses a move when it is declared, and makes it moot when it lands."""
    if target is None:
        yield from _may_reposition(fight, who)
        return
    yield from may_target(fight, who, target)
    if who != target:
        yield from (_may_close if kind == "close" else _may_withdraw)(fight, who, target)


def dashes(move: MoveDeclared) -> bool:
    """Say whether a move trades DV for dice. Dexterity in a Reposition's pool does not."""
    return move.kind != "reposition" and "dexterity" in move.traits


def _may_close(fight: Fight[State], who: str, target: str) -> Iterator[Breach]:
    foes, arrived = melee_opponents(fight, who), fight.game.band(who, target) == "melee"
    if arrived:
        hint = f"Strike instead: attack {who} {target}" if target in foes else what_now(fight)
        yield rules.RANGE.broken(f"{who} is in Melee with {target} already.", hint)
    if foes:
        yield _pinned(who, foes)


def _may_withdraw(fight: Fight[State], who: str, target: str) -> Iterator[Breach]:
    state, nearest = fight.game, nearest_opponent(fight, who)
    band = state.band(who, target)
    if band == "horizon" and nearest and (gap := state.band(who, nearest)) != "horizon":
        yield rules.RANGE.broken(
            f"{who} cannot leave the field with {nearest} at {titled(gap)}.",
            f"Get clear first: withdraw {who} {nearest}",
        )
    if band != "melee" and (foes := melee_opponents(fight, who)):
        yield _pinned(who, foes)


def _may_reposition(fight: Fight[State], who: str) -> Iterator[Breach]:
    if not melee_opponents(fight, who):
        foe = nearest_opponent(fight, who)
        hint = f"Get nearer first: close {who} {foe}" if foe else what_now(fight)
        yield rules.RANGE.broken(f"{who} has no active opponent in Melee.", hint)


def _pinned(who: str, foes: list[str]) -> Breach:
    message = f"{who} is held in Melee by {named(foes)}."
    return rules.PINNED.broken(message, f"Get clear first: withdraw {who} {foes[0]}")


def _declare(
    fight: Fight[State], who: str, kind: MoveKind, target: str | None, traits: tuple[str, str]
) -> Iterator[Event]:
    # A move that is declared in spite of an obstacle has had a ruling.
    waived = tuple(breach.rule.id for breach in obstacles(fight, who, kind, target))
    move = MoveDeclared(who, kind, target, traits, after_speed(fight, SHORT_SPEED), waived)
    yield from take_turn(fight, who, move, move.landing_tick)
    if dashes(move):
        term = rules.DEXTERITY.term(DEXTERITY_PENALTY, "for using Dexterity", fight.head)
        yield PenaltyTaken(who, "dexterity", tally(term))
