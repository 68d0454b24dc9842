"""Damage, going out, and healing."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import HEAL, HURT, Event, Fight, Term, tally
from sandlog.projections.games.virtual_illusions.state import Fighter, State
from . import rules
from .endings import going_out


def status_for(damage: int, health: int | None) -> e.Status:
    return "out" if health is not None and damage >= health else "active"


def hurt(fight: Fight[State], who: str, amount: int) -> Iterator[Event]:
    return suffer(fight, who, HURT.term(amount, "harm", fight.head))


def heal(fight: Fight[State], who: str, amount: int) -> Iterator[Event]:
    fighter, seq = fight.game.fighters[who], fight.head
    taken = HEAL.at_least(0, tally(_so_far(fighter), HEAL.term(-amount, "healing", seq)))
    if fighter.hurt:
        yield e.Mended(who, taken)
    if not fighter.active and status_for(taken.total, fighter.sheet.health) == "active":
        yield e.StatusChanged(who, "active", HEAL.cause(seq))


def suffer(fight: Fight[State], who: str, damage: Term) -> Iterator[Event]:
    if not damage.amount:
        return
    fighter = fight.game.fighters[who]
    taken = tally(_so_far(fighter), damage)
    yield e.Damaged(who, taken)
    if fighter.active and status_for(taken.total, fighter.sheet.health) == "out":
        yield e.StatusChanged(who, "out", rules.UNABLE.cause(fighter.source("health"), fight.head))
        yield from going_out(fight, who)


def _so_far(fighter: Fighter) -> Term:
    return rules.DAMAGE.term(fighter.damage, "before", fighter.source("damage"))
