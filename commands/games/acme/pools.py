"""Pools of d10: gathering them, asking for them, and counting what they show."""

from collections.abc import Iterator

from sandlog.events.games.acme import PoolGathered, SuccessesCounted
from sandlog.kit import Fight, Roll, Rule, Slot, Step, Tally, Term, Thrown, tally
from sandlog.projections.games.acme.state import Fighter, State
from sandlog.projections.games.acme.words import titled
from . import rules
from .wounds import wound_penalty

SIDES = 10
TARGET_NUMBER = 7


def worth(face: int, purpose: str) -> int:
    """Give the successes that one die is worth, in a roll for that purpose."""
    if face == SIDES and purpose != "damage":
        return 2
    return int(face >= TARGET_NUMBER)


def dots(fighter: Fighter, trait: str, rule: Rule) -> Term:
    return rule.term(fighter.dots(trait), titled(trait), fighter.source(trait))


def gather(slot: Slot, *terms: Term) -> PoolGathered:
    return PoolGathered(slot, rules.ONE_DIE.at_least(1, tally(*terms)))


def trait_pool(
    state: State, slot: Slot, rule: Rule, traits: tuple[str, str], *others: Term
) -> PoolGathered:
    """Gather an Attribute and an Ability, with any other terms, less the wound penalty."""
    fighter = state.fighters[slot.who]
    own = (dots(fighter, trait, rule) for trait in traits)
    return gather(slot, *own, *others, wound_penalty(fighter))


def owed(fight: Fight[State]) -> Iterator[Step]:
    """Ask for each pool that has not been rolled, and count each that just has."""
    for slot, pool in fight.game.pools.items():
        if pool.counted is None:
            size = pool.size.total
            most = size * worth(SIDES, slot.purpose)
            ask = Roll(slot, f"{size}d{SIDES}", needs_faces=True, most_successes=most)
            thrown = fight.thrown(ask)
            yield [_count(slot, thrown)] if thrown else ask


def counts(state: State) -> list[SuccessesCounted]:
    """Give the rolls that have been counted, with the actor's first."""
    return [pool.counted for pool in state.pools.values() if pool.counted]


def margin(actor: SuccessesCounted, *opposition: SuccessesCounted) -> Tally:
    best = max(opposition, key=lambda each: each.successes.total)
    return Tally((_opposed(actor, +1), _opposed(best, -1)))


def _opposed(count: SuccessesCounted, sign: int) -> Term:
    rolled = count.successes
    return rules.OPPOSED.term(sign * rolled.total, f"for {count.slot.who}", *rolled.entries)


def _count(slot: Slot, thrown: Thrown) -> SuccessesCounted:
    if thrown.successes is not None:
        typed = rules.SUCCESSES.term(thrown.successes, "counted at the table", thrown.entry)
        return SuccessesCounted(slot, tally(typed))
    faces = thrown.faces
    successes = sum(worth(face, slot.purpose) for face in faces)
    term = rules.SUCCESSES.term(successes, f"on {','.join(map(str, faces))}", thrown.entry)
    return SuccessesCounted(slot, tally(term), faces, botch=not successes and 1 in faces)
