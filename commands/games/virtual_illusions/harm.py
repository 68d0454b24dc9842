"""Damage, and going out."""

from collections.abc import Iterator

from sandlog.commands.games.virtual_illusions import rules
from sandlog.commands.games.virtual_illusions.endings import going_out
from sandlog.events.base import Event, tally
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.fight import Fight
from sandlog.projections.games.virtual_illusions.state import State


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
