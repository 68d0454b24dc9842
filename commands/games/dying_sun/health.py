"""Harm that comes of no attack, and healing."""

from collections.abc import Iterator

from sandlog.events.games import dying_sun as e
from sandlog.kit import HEAL, HURT, Event, Fight, tally
from sandlog.projections.games.dying_sun.state import State
from .wounds import harm, status_at


def hurt(fight: Fight[State], who: str, amount: int) -> list[Event]:
    at_once, rolls = harm(fight, fight.head, who, HURT.term(-amount, "harm", fight.head))
    return [*at_once, *rolls]


def heal(fight: Fight[State], who: str, amount: int) -> Iterator[Event]:
    """Wounds stay. So does being down, until the hit points are above that mark."""
    fighter, house, seq = fight.game.fighters[who], fight.game.house, fight.head
    hp = tally(HEAL.term(fighter.sheet.hp, "hit points", fighter.source("hp")))
    if fighter.hurt:
        hp = HEAL.at_most(fighter.max_hp, tally(hp.base, HEAL.term(amount, "healing", seq)))
        yield e.Mended(who, hp)
    if "bleeding" in fighter.conditions:
        yield e.ConditionEnded(who, "bleeding", HEAL.cause(seq))
    status = status_at(house, hp.total, npc=fighter.sheet.npc)
    if fighter.down and status != "dead" and status != fighter.status:
        yield e.Revived(who, status, HEAL.cause(seq))
