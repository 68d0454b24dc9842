"""Damage, going out, and healing."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import HEAL, HURT, Event, Fight, Rule, Term, tally
from sandlog.projections.games.virtual_illusions.state import Aspect, Block, Fighter, State
from . import rules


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


_BLOCK_RULES: dict[e.BlockEnding, Rule] = {
    "acted": rules.BLOCK_LAPSES,
    "expired": rules.EXTENSION,
    "replaced": rules.BLOCK_REPLACED,
    "moved": rules.BLOCK_LEFT,
    "out": rules.UNABLE,
    "lifted": rules.LIFT,
}
_ASPECT_RULES: dict[e.AspectEnding, Rule] = {
    "tagged": rules.TAG,
    "shaken": rules.ASPECT,
    "parted": rules.ASPECT_LEFT,
    "lifted": rules.LIFT,
}


def end_block(block: Block, ending: e.BlockEnding, seq: int) -> e.BlockEnded:
    cause = _BLOCK_RULES[ending].cause(*block.entries, seq)
    return e.BlockEnded(block.maker, block.name, ending, cause)


def end_aspect(aspect: Aspect, ending: e.AspectEnding, seq: int) -> e.AspectEnded:
    cause = _ASPECT_RULES[ending].cause(aspect.placed, seq)
    return e.AspectEnded(aspect.bearer, aspect.name, aspect.placed, ending, cause)


def going_out(fight: Fight[State], who: str) -> Iterator[e.BlockEnded]:
    """Only blocks end. Aspects, tags and Advantage stay."""
    return (end_block(block, "out", fight.head) for block in fight.game.blocks_of(who))
