"""Pools of d10: gathering them, asking for them, and counting what they show."""

from collections.abc import Iterator, Sequence

from sandlog import kit
from sandlog.events.games.acme import PoolGathered, SuccessesCounted
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import Fight, Fighter, State
from sandlog.projections.games.acme.stats import titled
from . import rules
from .health import wound_penalty

SIDES = 10


def worth(house: HouseRules, face: int, purpose: str) -> int:
    """Give the successes that one die is worth, in a roll for that purpose."""
    if face == SIDES:
        return house.damage_ten_successes if purpose == "damage" else house.ten_successes
    return int(face >= house.target_number)


def _successes(state: State, faces: Sequence[int], purpose: str = "") -> int:
    return sum(worth(state.house, face, purpose) for face in faces)


def _is_botch(state: State, faces: Sequence[int]) -> bool:
    return 1 in faces and not _successes(state, faces)


DICE_POOL = kit.DicePool[State](SIDES, _successes, _is_botch)


def dots(fighter: Fighter, trait: str, rule: kit.Rule) -> kit.Term:
    return rule.term(fighter.dots(trait), titled(trait), fighter.source(trait))


def gather(slot: kit.Slot, *terms: kit.Term) -> PoolGathered:
    return PoolGathered(slot, rules.ONE_DIE.at_least(1, kit.tally(*terms)))


def within_limit(gathered: PoolGathered) -> PoolGathered:
    """Cap a pool that is gathered after its action was accepted, when it is too late to refuse."""
    return PoolGathered(gathered.slot, rules.POOL_LIMIT.at_most(kit.MOST_DICE, gathered.pool))


def trait_pool(
    fight: Fight,
    slot: kit.Slot,
    rule: kit.Rule,
    traits: tuple[str, str],
    *others: kit.Term,
    bonuses: kit.Bonuses | None = None,
) -> PoolGathered:
    """Gather an Attribute and an Ability, with any other terms, less the wound penalty."""
    state, who = fight.game, slot.who
    own = (dots(state.fighters[who], trait, rule) for trait in traits)
    bonuses = bonuses or kit.bonuses(fight, slot.action, who, slot.about)
    if not bonuses.counting:
        return gather(slot, *own, *others, wound_penalty(state, who))
    raised = (term for trait in traits for term in bonuses.of(who, trait))
    return within_limit(gather(slot, *own, *others, *raised, wound_penalty(state, who)))


def owed(fight: Fight) -> Iterator[kit.Step]:
    """Ask for each pool that has not been rolled, and count each that just has."""
    for slot, pool in fight.game.pools.items():
        if pool.counted is None:
            ask = roll_for(fight.game.house, slot, pool.size)
            thrown = fight.thrown(ask)
            yield [count(fight.game, slot, thrown)] if thrown else ask


def roll_for(house: HouseRules, slot: kit.Slot, pool: kit.Tally) -> kit.Roll:
    size = pool.total
    most = size * worth(house, SIDES, slot.purpose)
    return kit.Roll(slot, f"{size}d{SIDES}", needs_faces=True, most_successes=most)


def count(state: State, slot: kit.Slot, thrown: kit.Thrown) -> SuccessesCounted:
    if thrown.successes is not None:
        typed = rules.SUCCESSES.term(thrown.successes, "counted at the table", thrown.entry)
        return SuccessesCounted(slot, kit.tally(typed))
    faces = thrown.faces
    successes = _successes(state, faces, slot.purpose)
    ten = "damage-ten-successes" if slot.purpose == "damage" else "ten-successes"
    entries = thrown.entry, *state.house.source("target-number", ten)
    term = rules.SUCCESSES.term(successes, f"on {','.join(map(str, faces))}", *entries)
    return SuccessesCounted(slot, kit.tally(term), faces, botch=_is_botch(state, faces))


def margin(house: HouseRules, actor: SuccessesCounted, *opposition: SuccessesCounted) -> kit.Tally:
    best = max(opposition, key=lambda each: each.successes.total)
    cited = house.source("ties") if actor.successes.total == best.successes.total else ()
    return kit.Tally((_opposed(actor, +1, *cited), _opposed(best, -1)))


def wins(house: HouseRules, margin: kit.Tally) -> bool:
    """Say whether the actor wins an opposed roll."""
    return margin.total >= 0 if house.ties == "actor" else margin.total > 0


def _opposed(counted: SuccessesCounted, sign: int, *sources: int) -> kit.Term:
    rolled, what = counted.successes, f"for {counted.slot.who}"
    return rules.OPPOSED.term(sign * rolled.total, what, *rolled.entries, *sources)
