"""What follows from an action: damage, healing, effects, and the end of a block or an aspect."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import HEAL, HURT, Event, Rule, Term, tally
from sandlog.projections.games.virtual_illusions.state import Aspect, Block, Fight, Fighter
from . import rules
from .value_types import CLOSE_COMBAT


def status_for(damage: int, health: int | None) -> e.Status:
    return "out" if health is not None and damage >= health else "active"


def hurt(fight: Fight, who: str, amount: int) -> Iterator[Event]:
    return take_damage(fight, who, HURT.term(amount, "harm", fight.head))


def heal(fight: Fight, who: str, amount: int) -> Iterator[Event]:
    fighter, seq = fight.game.fighters[who], fight.head
    taken = HEAL.at_least(0, tally(_so_far(fighter), HEAL.term(-amount, "healing", seq)))
    if fighter.hurt:
        yield e.Mended(who, taken)
    if not fighter.active and status_for(taken.total, fighter.sheet.health) == "active":
        yield e.StatusChanged(who, "active", HEAL.cause(seq))


def take_damage(fight: Fight, who: str, damage: Term) -> Iterator[Event]:
    if not damage.amount:
        return
    fighter = fight.game.fighters[who]
    taken = tally(_so_far(fighter), damage)
    yield e.Damaged(who, taken)
    if fighter.active and status_for(taken.total, fighter.sheet.health) == "out":
        yield e.StatusChanged(who, "out", rules.UNABLE.cause(fighter.source("health"), fight.head))
        yield from ended_by_going_out(fight, who)


def _so_far(fighter: Fighter) -> Term:
    return rules.DAMAGE.term(fighter.damage, "before", fighter.source("damage"))


def take_effect(fight: Fight, action: int, attack: e.AttackDeclared) -> Iterator[Event]:
    """Apply a hit for effect. Denying a tool that is denied already restarts its recovery."""
    if attack.deny:
        what = "as usual" if attack.recover_set_in else "as declared"
        actions = rules.TOOL_DENIED.term(attack.recover, what, action, *attack.recover_set_in)
        cause = rules.TOOL_DENIED.cause(action, fight.head)
        yield e.ToolDenied(attack.target, attack.deny, tally(actions), cause)
    if attack.aspect:
        cause = rules.ASPECT.cause(action, fight.head)
        yield e.AspectPlaced(attack.target, attack.aspect, attack.attacker, attack.skill, cause)
        # A ruling can allow the blow at a distance, but does not make its aspect hold there.
        maker, bearer = (fight.game.fighters[who] for who in (attack.attacker, attack.target))
        if attack.skill == CLOSE_COMBAT and maker.area != bearer.area:
            cause = rules.ASPECT_LEFT.cause(fight.head)
            yield e.AspectEnded(attack.target, attack.aspect, fight.head, "parted", cause)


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


def ended_by_going_out(fight: Fight, who: str) -> Iterator[e.BlockEnded]:
    """End the blocks of someone who goes out. Their aspects, tags and Advantage stay."""
    return (end_block(block, "out", fight.head) for block in fight.game.blocks_of(who))
