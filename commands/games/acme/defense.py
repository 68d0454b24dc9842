"""Defense Value, and the penalties that actions put on it."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from sandlog.events.games.acme import DvChanged, PenaltyEnded
from sandlog.kit import Event, Fight, Tally, Term, spaced, tally
from sandlog.projections.games.acme.state import Fighter, State
from . import rules
from .wounds import wound_penalty

HAND_TO_HAND = ("melee", "martial-arts")
_LEAST_ESSENCE = 2


def current_dv(fighter: Fighter) -> Tally:
    if fighter.status == "incapacitated":
        return tally(rules.DV.term(0, "incapacitated", fighter.source("status")))
    penalties = (replace(p.term, amount=-p.term.amount) for p in fighter.penalties.values())
    return rules.DV.at_least(0, tally(_base(fighter), *penalties, wound_penalty(fighter)))


def restated(fight: Fight[State]) -> list[Event]:
    """Put on record each DV that this entry has changed, so that no view has to work one out."""
    return [
        DvChanged(who, dv)
        for who, fighter in fight.game.fighters.items()
        if fighter.touched == fight.head and (dv := current_dv(fighter)).total != fighter.dv
    ]


def expired(state: State, tick: int) -> Iterator[Event]:
    """End the penalties that do not last into a tick."""
    for who, fighter in state.fighters.items():
        for action, penalty in fighter.penalties.items():
            dashed = penalty.kind == "dexterity"
            until = penalty.until if dashed else fighter.next_tick
            if until and until.number <= tick:
                rule = rules.DEXTERITY if dashed else rules.DV_PENALTY
                yield PenaltyEnded(who, action, rule.cause(action, until.entry))


def _base(fighter: Fighter) -> Term:
    if fighter.sheet.dv is not None:
        return rules.DV.term(fighter.sheet.dv, "base", fighter.source("dv"))
    return max([_dodge(fighter), *_parries(fighter)], key=lambda term: term.amount)


def _dodge(fighter: Fighter) -> Term:
    traits = ["dexterity", "dodge"]
    if fighter.sheet.essence >= _LEAST_ESSENCE:
        traits.append("essence")
    half = ceil(sum(map(fighter.dots, traits)) / 2)
    return rules.DV.term(half, "dodge", *map(fighter.source, traits))


def _parries(fighter: Fighter) -> Iterator[Term]:
    for name, held in fighter.weapons.items():
        if held.weapon.ability in HAND_TO_HAND:
            traits = ["dexterity", held.weapon.ability]
            half = ceil((sum(map(fighter.dots, traits)) + held.weapon.defense) / 2)
            entries = (*map(fighter.source, traits), held.entry)
            yield rules.DV.term(half, f"{spaced(name)} parry", *entries)
