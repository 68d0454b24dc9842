"""Who is engaged with whom, and the Full Retreat with its parting shots."""

from collections.abc import Iterator

from sandlog.events.games import dying_sun as e
from sandlog.kit import Choice, Event, Slot, Step, payment
from sandlog.projections.games.dying_sun.state import Fight, Retreat, State
from . import rules
from .turn import can_act
from .weapons import at_hand, name_of, size_of


def engage(fight: Fight, attacker: str, target: str) -> Iterator[e.Engaged]:
    state = fight.game
    if (attacker, target) in state.pairs or (target, attacker) in state.pairs:
        return
    if not (_freed_by(state, attacker) or _freed_by(state, target) or attacker == target):
        yield e.Engaged((attacker, target), rules.ENGAGEMENT.cause(fight.head))


def disengagements(state: State) -> list[Event]:
    freed: list[Event] = []
    for pair in state.pairs:
        one, other = state.fighters[pair[0]], state.fighters[pair[1]]
        # This runs at every step, and nearly always finds two who are fighting on.
        if one.status == other.status == "active" and not (one.deeds.dodge or other.deeds.dodge):
            continue
        if entry := _freed_by(state, pair[0]) or _freed_by(state, pair[1]):
            freed.append(e.Disengaged(pair, rules.ENGAGEMENT.cause(entry)))
    return freed


def leave(state: State, who: str, to: e.Point | None) -> Event:
    """Go to a place or off the field; from a melee, that is a Full Retreat, once a round."""
    engaged = state.engaged_with(who)
    if not engaged or state.fighters[who].deeds.retreated or state.house.engagement == "none":
        return _arrival(who, to)
    formed = (seq for pair, seq in state.pairs.items() if who in pair)
    cause = rules.FULL_RETREAT.cause(*formed, *state.house.source("engagement"))
    able = (it for it in engaged if can_act(state, it) and not state.is_barred(it, "attack"))
    return e.RetreatBegan(who, tuple(able), cause, to)


def retreat_steps(fight: Fight, retreat: Retreat) -> Iterator[Step]:
    state, who = fight.game, retreat.began.who
    waiting = bool(state.attacks or state.throws)
    for opponent in retreat.began.opponents:
        choice = Choice(Slot(opponent, retreat.action, "parting-shot", who), ("strike", "pass"))
        if not (chosen := fight.decided(choice)):
            waiting = True
            yield choice
        elif chosen.option == "strike" and opponent not in retreat.struck:
            held = at_hand(state, opponent, missile=False)
            weapon = next((each for each in held if state.can_pay_for(opponent, each.name)), None)
            cost = state.effect_table.fitted(opponent, name_of(weapon))[0].cost
            shot = e.AttackDeclared(opponent, who, "parting-shot", size_of(weapon), weapon)
            yield [shot, *payment(fight, opponent, cost)]
    if waiting:
        return
    runner = state.fighters[who]
    if runner.down or runner.prone:
        yield [e.RetreatStopped(who, rules.FULL_RETREAT.cause(retreat.action, fight.head))]
    else:
        yield [_arrival(who, retreat.began.to)]


def _arrival(who: str, to: e.Point | None) -> Event:
    return e.Moved(who, to) if to else e.Fled(who)


def _freed_by(state: State, who: str) -> int | None:
    """Give the entry that takes someone out of every pair: a dodge, or a fall."""
    fighter = state.fighters[who]
    return fighter.source("status") if fighter.down else fighter.deeds.dodge
