"""Defense Value, the penalties that actions put on it, and soak."""

from collections.abc import Callable, Iterator
from math import ceil
from operator import attrgetter

from msgspec.structs import replace

from sandlog.events.games.acme import DvChanged, PenaltyEnded, Weapon
from sandlog.kit import Bonuses, Event, Tally, Term, own_bonuses, patched, spaced, tally
from sandlog.projections.games.acme.notation import against
from sandlog.projections.games.acme.settings import HouseRules
from sandlog.projections.games.acme.state import Fight, Fighter, State
from sandlog.projections.games.acme.stats import ABILITIES, ATTRIBUTES
from . import rules
from .health import wound_penalty

TRAITS = (*ATTRIBUTES, *ABILITIES)
HAND_TO_HAND = ("melee", "martial-arts")
_AMOUNT = attrgetter("amount")
_NO_PARRY = rules.DV.term(0, "parry")


def current_dv(state: State, who: str, bonuses: Bonuses, *others: Term) -> Tally:
    fighter = state.fighters[who]
    if fighter.status == "incapacitated":
        return tally(rules.DV.term(0, "incapacitated", fighter.source("status")))
    penalties = (replace(p.term, amount=-p.term.amount) for p in fighter.penalties.values())
    dv = tally(base_dv(state.house, fighter), *penalties, wound_penalty(state, who), *others)
    if bonuses.counting:
        raised = through_traits(base_dv, state.house, fighter, bonuses)
        dv = tally(*dv.terms, *bonuses.of(who, "defense"), *raised)
    return rules.DV.at_least(0, dv)


def through_traits(
    derive: Callable[[HouseRules, Fighter], Term],
    house: HouseRules,
    fighter: Fighter,
    bonuses: Bonuses,
) -> Iterator[Term]:
    """Give what each effect on a trait does to a number that is derived from traits."""
    for trait in TRAITS:
        for term in bonuses.of(fighter.who, trait):
            before, dots = derive(house, fighter), max(0, fighter.dots(trait) + int(term.amount))
            fighter = replace(fighter, sheet=patched(fighter.sheet, {trait: dots}))
            yield replace(term, amount=derive(house, fighter).amount - before.amount)


def changed_dvs(fight: Fight) -> list[Event]:
    """Record each DV that this entry has changed, so that no view has to compute one."""
    state = fight.game
    new_rules = (
        fight.head in state.house.set_in.values() or fight.head == state.effect_table.changed
    )
    return [
        DvChanged(who, dv)
        for who, fighter in state.fighters.items()
        if (new_rules or fighter.touched == fight.head)
        and (dv := current_dv(state, who, own_bonuses(state, who))).total != fighter.dv
    ]


def expired_penalties(state: State, tick: int) -> Iterator[Event]:
    """End the penalties that do not last into a tick."""
    for who, fighter in state.fighters.items():
        for (action, kind), penalty in fighter.penalties.items():
            for_dexterity = kind == "dexterity"
            until = penalty.until if for_dexterity else fighter.next_tick
            if until and until.number <= tick and not _is_held_by_aim(state, who, action):
                rule = rules.DEXTERITY if for_dexterity else rules.DV_PENALTY
                both = fighter.penalties.keys() >= {(action, "action"), (action, "dexterity")}
                yield PenaltyEnded(
                    who, action, rule.cause(action, until.entry), kind if both else None
                )


def _is_held_by_aim(state: State, who: str, action: int) -> bool:
    """Say whether an action is an Aim whose DV penalty waits for the attack."""
    fighter = state.fighters[who]
    aiming = fighter.active and fighter.aim is not None and fighter.aim.entry == action
    return aiming and state.house.aim == "by-tick"


def soak(house: HouseRules, fighter: Fighter, *, bashing: bool = False) -> Term:
    """Give soak as a negative term of a damage pool."""
    what = "soak against bashing" if bashing else "soak"
    if (given := against(fighter.sheet.soak, bashing=bashing)) is not None:
        return rules.DAMAGE.term(-given, what, fighter.source("soak"))
    divisor = house.cited("bashing-divisor" if bashing else "soak-divisor")
    amount = fighter.sheet.stamina // divisor.amount
    return rules.DAMAGE.term(-amount, what, fighter.source("stamina"), *divisor.entries)


def hardness(fighter: Fighter, bonuses: Bonuses, *, bashing: bool) -> Tally:
    given = against(fighter.sheet.hardness, bashing=bashing) or 0
    own = rules.HARDNESS.term(given, "Hardness", fighter.source("hardness"))
    return tally(own, *bonuses.of(fighter.who, "hardness"))


def is_bashing(house: HouseRules, weapon: Weapon | None) -> bool:
    return weapon.bashing if weapon else house.unarmed == "bashing"


def base_dv(house: HouseRules, fighter: Fighter) -> Term:
    return max(dodge_and_parry(house, fighter), key=_AMOUNT)


def dodge_and_parry(house: HouseRules, fighter: Fighter) -> tuple[Term, Term]:
    sheet = fighter.sheet
    both = _given(fighter, "dv", sheet.dv, "base")
    dodge = _given(fighter, "dodge-dv", sheet.dodge_dv, "dodge") or both
    parry = _given(fighter, "parry-dv", sheet.parry_dv, "parry") or both
    parry = parry or max(_parries(house, fighter), key=_AMOUNT, default=_NO_PARRY)
    return dodge or _dodge(house, fighter), parry


def _given(fighter: Fighter, key: str, dv: int | None, what: str) -> Term | None:
    return None if dv is None else rules.DV.term(dv, what, fighter.source(key))


def _dodge(house: HouseRules, fighter: Fighter) -> Term:
    traits = ["dexterity", "dodge"]
    if fighter.sheet.essence >= house.dodge_essence:
        traits.append("essence")
    dv = ceil(sum(map(fighter.dots, traits)) / house.dv_divisor)
    cited = house.source("dv-divisor", "dodge-essence")
    return rules.DV.term(dv, "dodge", *map(fighter.source, traits), *cited)


def _parries(house: HouseRules, fighter: Fighter) -> Iterator[Term]:
    for name, held in fighter.weapons.items():
        if held.weapon.ability in HAND_TO_HAND:
            traits = ["dexterity", held.weapon.ability]
            dv = ceil((sum(map(fighter.dots, traits)) + held.weapon.defense) / house.dv_divisor)
            entries = (*map(fighter.source, traits), held.entry, *house.source("dv-divisor"))
            yield rules.DV.term(dv, f"{spaced(name)} parry", *entries)
