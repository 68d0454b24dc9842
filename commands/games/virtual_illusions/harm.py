"""Damage, and going out."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Event, Fight, tally
from sandlog.projections.games.virtual_illusions.state import State
from . import rules
from .endings import going_out


def status_for(damage: int, health: int | None) -> e.Status:
    return "out" if health is not None and damage >= health else "active"


def suffer(fight: Fight[State], who: str, damage: int) -> Iterator[Event]:
    if not damage:
        return
    fighter = fight.game.fighters[who]
    taken = tally(
        rules.DAMAGE.term(fighter.damage, "before", fighter.source("damage")),
        rules.DAMAGE.term(damage, "this hit", fight.head),
    )
    yield e.Damaged(who, taken)
    if fighter.active and status_for(taken.total, fighter.sheet.health) == "out":
        yield e.StatusChanged(who, "out", rules.UNABLE.cause(fighter.source("health"), fight.head))
        yield from going_out(fight, who)
