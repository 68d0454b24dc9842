"""Pools of d10: gathering them, asking for them, and counting what they show."""

from collections.abc import Sequence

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
    house, tens = state.house, faces.count(SIDES)
    others = len([face for face in faces if house.target_number <= face < SIDES])
    return others + tens * worth(house, SIDES, purpose) if tens else others


def _is_botch(state: State, faces: Sequence[int]) -> bool:
    return 1 in faces and not _successes(state, faces)


DICE_POOL = kit.DicePool[State](SIDES, _successes, _is_botch)


def dots(fighter: Fighter, trait: str, rule: kit.Rule) -> kit.Term:
    return rule.term(fighter.dots(trait), titled(trait), fighter.source(trait))


def gather(slot: kit.Slot, *terms: kit.Term) -> PoolGathered:
    return PoolGathered(slot, rules.ONE_DIE.at_least(1, kit.Tally(terms)))


def within_limit(gathered: PoolGathered) -> PoolGathered:
    """Cap a pool that is gathered after its action was accepted, when it is too late to refuse."""
    if gathered.pool.amount <= kit.MOST_DICE:
        return gathered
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
    own = dots(state.fighters[who], traits[0], rule), dots(state.fighters[who], traits[1], rule)
    bonuses = bonuses or kit.bonuses(fight, slot.action, who, slot.about)
    if not bonuses.counting:
        return gather(slot, *own, *others, wound_penalty(state, who))
    raised = (term for trait in traits for term in bonuses.of(who, trait))
    return within_limit(gather(slot, *own, *others, *raised, wound_penalty(state, who)))


def owed(fight: Fight) -> list[kit.Step]:
    """Count each pool that has just been rolled or, if there is none, ask for the rest."""
    state = fight.game
    counts: list[kit.Event] = []
    asks: list[kit.Step] = []
    for slot, pool in state.pools.items():
        if pool.counted is None:
            if thrown := fight.thrown(ask := roll_for(state.house, slot, pool.size)):
                counts.append(count(state, slot, thrown))
            else:
                asks.append(ask)
    return [counts] if counts else asks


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
