"""Health levels, and what losing them does."""

from collections.abc import Iterator

from sandlog.events.games.acme import DamageDealt, Incapacitated, Revived, Status, WoundsChanged
from sandlog.kit import HEAL, HURT, Event, Fight, Tally, Term, tally
from sandlog.projections.games.acme.state import PendingAttack, State
from . import rules


def wound_penalty(state: State, who: str) -> Term:
    fighter, track = state.fighters[who], state.track(who)
    # Only the referee keeps someone on their feet past the end of the track.
    penalty = track[min(fighter.wounds, len(track)) - 1] if fighter.wounds else 0
    return rules.WOUNDS.term(
        -penalty, "for wounds", *fighter.wounded_in, *_track_source(state, who)
    )


def status_for(wounds: int, health_levels: int) -> Status:
    return "incapacitated" if wounds >= health_levels else "active"


def wound(state: State, attack: PendingAttack, rolled: Tally) -> Iterator[Event]:
    attacker, who = attack.declared.attacker, attack.declared.target
    entries = (attack.action, *rolled.entries)
    damage = rules.DAMAGE.term(rolled.total, "damage", *entries)
    wounds = _after(state, who, damage)
    yield DamageDealt(attack.action, attacker, who, tally(damage), wounds)
    if rolled.total:
        yield from _fall(state, who, wounds, *entries)


def hurt(fight: Fight[State], who: str, amount: int) -> Iterator[Event]:
    wounds = _after(fight.game, who, HURT.term(amount, "harm", fight.head))
    yield WoundsChanged(who, wounds)
    yield from _fall(fight.game, who, wounds, fight.head)


def heal(fight: Fight[State], who: str, amount: int) -> Iterator[Event]:
    state, fighter, seq = fight.game, fight.game.fighters[who], fight.head
    wounds = HEAL.at_least(0, tally(_lost(state, who), HEAL.term(-amount, "healing", seq)))
    if fighter.hurt:
        yield WoundsChanged(who, wounds)
    if fighter.down and wounds.total < state.health_levels(who):
        yield Revived(who, HEAL.cause(seq))


def _lost(state: State, who: str) -> Term:
    fighter = state.fighters[who]
    return rules.WOUNDS.term(fighter.wounds, "lost before", *fighter.wounded_in)


def _after(state: State, who: str, damage: Term) -> Tally:
    # A house rule can shorten a track to less than has been lost, and a hit heals nothing.
    most = max(state.health_levels(who), state.fighters[who].wounds)
    wounds = tally(_lost(state, who), damage)
    return rules.WOUNDS.at_most(most, wounds, "", *_track_source(state, who))


def _fall(state: State, who: str, wounds: Tally, *entries: int) -> Iterator[Event]:
    fighter = state.fighters[who]
    if fighter.active and wounds.total >= state.health_levels(who):
        cited = (*fighter.wounded_in, *entries, *_track_source(state, who))
        yield Incapacitated(who, rules.WOUNDS.cause(*cited))


def _track_source(state: State, who: str) -> tuple[int, ...]:
    fighter = state.fighters[who]
    return (fighter.source("health"),) if fighter.sheet.health else state.house.source("health")
