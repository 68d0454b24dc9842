"""Health levels, and what losing them does."""

from collections.abc import Iterator

from sandlog.events.games.acme import DamageDealt, Incapacitated, Status
from sandlog.kit import Event, Tally, Term, tally
from sandlog.projections.games.acme.state import Fighter, PendingAttack, State
from . import rules

HEALTH_LEVELS = 7
# By levels lost. Only a ruling keeps someone with all seven lost on their feet.
_PENALTIES = (0, 0, 1, 1, 2, 2, 4, 4)


def wound_penalty(fighter: Fighter) -> Term:
    return rules.WOUNDS.term(-_PENALTIES[fighter.wounds], "for wounds", *fighter.wounded_in)


def status_for(wounds: int) -> Status:
    return "incapacitated" if wounds == HEALTH_LEVELS else "active"


def wound(state: State, attack: PendingAttack, rolled: Tally) -> Iterator[Event]:
    attacker, who = attack.declared.attacker, attack.declared.target
    target, entries = state.fighters[who], (attack.action, *rolled.entries)
    damage = rules.DAMAGE.term(rolled.total, "damage", *entries)
    before = rules.WOUNDS.term(target.wounds, "lost before", *target.wounded_in)
    wounds = rules.WOUNDS.at_most(HEALTH_LEVELS, tally(before, damage))
    yield DamageDealt(attack.action, attacker, who, tally(damage), wounds)
    if rolled.total and target.active and wounds.total == HEALTH_LEVELS:
        yield Incapacitated(who, rules.WOUNDS.cause(*target.wounded_in, *entries))
