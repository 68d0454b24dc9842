"""How each event changes the state."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sandlog.events.games import dying_sun as e
from sandlog.kit import Adjusted, Fold, Joined, patched
from .state import (
    Charge,
    Deeds,
    Fighter,
    Held,
    Injury,
    Last,
    PendingAttack,
    ReplacedRow,
    Retreat,
    State,
)

FOLD = Fold[State]()
FOLD.ignore(e.Intended)


def _change_from_start(state: State, who: str, change: Callable[[Fighter], Fighter]) -> State:
    """Make a change that counts as from the start of the phase."""
    return _put_from_start(state, change(state.fighters[who]), change(state.opening[who]))


def _put_from_start(state: State, now: Fighter, then: Fighter) -> State:
    """Until something happens in a phase, one table serves for both, at half the cost."""
    fighters = {**state.fighters, now.who: now}
    opening = fighters if state.opening is state.fighters else {**state.opening, then.who: then}
    return replace(state, fighters=fighters, opening=opening if state.fighters else fighters)


def _do(state: State, who: str, **deeds: Any) -> State:
    return state.change(who, deeds=replace(state.fighters[who].deeds, **deeds))


def _with_weapon(fighter: Fighter, name: str, readiness: e.Readiness) -> dict[str, Held]:
    return {**fighter.weapons, name: replace(fighter.weapons[name], state=readiness)}


def _answered(state: State, action: int, throw: e.Throw) -> State:
    owed = tuple(each for each in state.throws if (each.action, each.throw) != (action, throw))
    return replace(state, throws=owed)


@FOLD.on(Joined)
def _joined(state: State, event: Joined, _: int) -> State:
    return replace(state, carried=state.carried | {event.who}) if event.carried_from else state


@FOLD.on(e.Entered)
def _entered(state: State, event: e.Entered, seq: int) -> State:
    who, sheet = event.who, event.sheet
    new = Fighter(who, sheet, sheet, event.status, seq, own=event.own, whole=event.whole)
    return _put_from_start(state, new, new)


@FOLD.on(e.Equipped)
def _equipped(state: State, event: e.Equipped, seq: int) -> State:
    new = {event.weapon.name: Held(event.weapon, event.state, event.state, seq)}
    return _change_from_start(state, event.who, lambda f: replace(f, weapons=f.weapons | new))


@FOLD.on(e.Scarred)
def _scarred(state: State, event: e.Scarred, seq: int) -> State:
    scar = Injury(event.wound, permanent=not event.temporary, entry=seq)
    return _change_from_start(state, event.who, lambda f: replace(f, injuries=(*f.injuries, scar)))


@FOLD.on(Adjusted)
def _adjusted(state: State, event: Adjusted, seq: int) -> State:
    def adjust(fighter: Fighter) -> Fighter:
        names = event.changes.get("conditions", fighter.conditions)
        conditions = {name: fighter.conditions.get(name, seq) for name in names}
        weapons = {
            name: patched(held, {"state": event.changes.get(f"weapons.{name}", held.state)})
            for name, held in fighter.weapons.items()
        }
        lost = fighter.lost_rounds if "stunned" in conditions else ()
        return fighter.adjusted(
            event, seq, conditions=conditions, weapons=weapons, lost_rounds=lost
        )

    return _change_from_start(state, event.who, adjust)


@FOLD.on(e.SpecialAdded)
def _special_added(state: State, event: e.SpecialAdded, _: int) -> State:
    return replace(state, specials={**state.specials, event.name: event.text})


@FOLD.on(e.WoundRowReplaced)
def _row_replaced(state: State, event: e.WoundRowReplaced, seq: int) -> State:
    return replace(
        state, wound_rows={**state.wound_rows, event.faces: ReplacedRow(event.wound, seq)}
    )


@FOLD.on(e.PhaseBegan)
def _phase_began(state: State, event: e.PhaseBegan, _: int) -> State:
    if event.round != state.round:
        fresh = {who: replace(fighter, deeds=Deeds()) for who, fighter in state.fighters.items()}
        state = replace(state, fighters=fresh, pairs={})
    return replace(
        state,
        round=event.round,
        phase=event.phase,
        opening=state.fighters,
        charges={},
        knock_backs=(),
        rolled_against=frozenset(),
    )


@FOLD.on(e.Dodged)
def _dodged(state: State, event: e.Dodged, seq: int) -> State:
    return _do(state, event.who, dodge=seq)


@FOLD.on(e.AttackDeclared)
def _declared(state: State, event: e.AttackDeclared, seq: int) -> State:
    state = replace(state, attacks={**state.attacks, seq: PendingAttack(event)})
    if event.kind == "parting-shot":
        assert state.retreat
        struck = (*state.retreat.struck, event.attacker)
        return replace(state, retreat=replace(state.retreat, struck=struck))
    if event.kind == "charge":
        state = replace(state, charges={**state.charges, event.attacker: Charge(event.target, seq)})
    return _do(
        state, event.attacker, attacks=(*state.fighters[event.attacker].deeds.attacks, event)
    )


@FOLD.on(e.AttackRolled)
def _rolled(state: State, event: e.AttackRolled, _: int) -> State:
    attack = replace(state.attacks[event.action], rolled=event)
    return replace(
        state,
        attacks={**state.attacks, event.action: attack},
        rolled_against=state.rolled_against | {attack.declared.target},
    )


@FOLD.on(e.AttackResolved)
def _resolved(state: State, event: e.AttackResolved, _: int) -> State:
    attacks = dict(state.attacks)
    rolled = attacks.pop(event.action).rolled
    assert rolled
    return replace(state, attacks=attacks, last=Last(rolled, event))


@FOLD.on(e.Damaged, e.Bled, e.Mended)
def _hp_changed(state: State, event: e.Damaged | e.Bled | e.Mended, seq: int) -> State:
    return state.revise(event.who, seq, hp=event.hp.total)


@FOLD.on(e.Fell)
def _fell(state: State, event: e.Fell, seq: int) -> State:
    return state.revise(event.who, seq, status=event.status)


@FOLD.on(e.Revived)
def _revived(state: State, event: e.Revived, seq: int) -> State:
    return _change_from_start(state, event.who, lambda f: f.revised(seq, status=event.status))


@FOLD.on(e.ConditionGained)
def _condition_gained(state: State, event: e.ConditionGained, seq: int) -> State:
    conditions = {**state.fighters[event.who].conditions, event.condition: seq}
    return state.change(event.who, conditions=conditions)


@FOLD.on(e.ConditionEnded)
def _condition_ended(state: State, event: e.ConditionEnded, _: int) -> State:
    def end(fighter: Fighter) -> Fighter:
        conditions = {c: seq for c, seq in fighter.conditions.items() if c != event.condition}
        lost = fighter.lost_rounds if "stunned" in conditions else ()
        return replace(fighter, conditions=conditions, lost_rounds=lost)

    return _change_from_start(state, event.who, end)


@FOLD.on(e.Stunned)
def _stunned(state: State, event: e.Stunned, seq: int) -> State:
    fighter = state.fighters[event.who]
    conditions, lost = (
        {**fighter.conditions, "stunned": seq},
        (*fighter.lost_rounds, *range(event.loses_round, event.loses_round + event.rounds)),
    )
    return state.change(event.who, conditions=conditions, lost_rounds=lost)


@FOLD.on(e.WeaponLost)
def _weapon_lost(state: State, event: e.WeaponLost, _: int) -> State:
    weapons = _with_weapon(state.fighters[event.who], event.weapon, event.state)
    return state.change(event.who, weapons=weapons)


@FOLD.on(e.Drew)
def _drew(state: State, event: e.Drew, _: int) -> State:
    weapons = _with_weapon(state.fighters[event.who], event.weapon, "ready")
    return state.change(event.who, weapons=weapons)


@FOLD.on(e.GearBroken)
def _gear_broken(state: State, event: e.GearBroken, seq: int) -> State:
    fighter = state.fighters[event.who]
    whole = {event.gear: getattr(fighter.sheet, event.gear)} | fighter.whole
    return state.change(event.who, whole=whole).revise(event.who, seq, **{event.gear: 0})


@FOLD.on(e.KnockedBack)
def _knocked_back(state: State, event: e.KnockedBack, _: int) -> State:
    return replace(state, knock_backs=(*state.knock_backs, event))


@FOLD.on(e.Shifted)
def _shifted(state: State, event: e.Shifted, seq: int) -> State:
    for who, place in event.places.items():
        state = state.revise(who, seq, at=place)
    return state


@FOLD.on(e.ThrowCalled)
def _throw_called(state: State, event: e.ThrowCalled, _: int) -> State:
    return replace(state, throws=(*state.throws, event))


@FOLD.on(e.ThrowMade, e.ThrowCancelled)
def _throw_over(state: State, event: e.ThrowMade | e.ThrowCancelled, _: int) -> State:
    return _answered(state, event.action, event.throw)


@FOLD.on(e.Wounded)
def _wounded(state: State, event: e.Wounded, seq: int) -> State:
    injury = Injury(event.wound, False, seq, event.action if event.throw == "wound" else None)
    state = state.change(event.who, injuries=(*state.fighters[event.who].injuries, injury))
    return _answered(state, event.action, event.throw)


@FOLD.on(e.WoundJudged)
def _wound_judged(state: State, event: e.WoundJudged, _: int) -> State:
    injuries = tuple(
        replace(injury, permanent=event.permanent) if injury.action == event.action else injury
        for injury in state.fighters[event.who].injuries
    )
    return _answered(state.change(event.who, injuries=injuries), event.action, "permanence")


@FOLD.on(e.Engaged)
def _engaged(state: State, event: e.Engaged, seq: int) -> State:
    return replace(state, pairs={**state.pairs, event.pair: seq})


@FOLD.on(e.Disengaged)
def _disengaged(state: State, event: e.Disengaged, _: int) -> State:
    return replace(state, pairs={p: seq for p, seq in state.pairs.items() if p != event.pair})


@FOLD.on(e.HalfMovesSpent)
def _spent(state: State, event: e.HalfMovesSpent, _: int) -> State:
    return _do(
        state, event.who, half_moves=state.fighters[event.who].deeds.half_moves + event.count
    )


@FOLD.on(e.Placed)
def _placed(state: State, event: e.Placed, seq: int) -> State:
    for who in event.names:
        state = _change_from_start(state, who, lambda f: f.revised(seq, at=event.at))
    return state


@FOLD.on(e.Moved)
def _moved(state: State, event: e.Moved, seq: int) -> State:
    return replace(state, retreat=None).revise(event.who, seq, at=event.to)


@FOLD.on(e.Fled)
def _fled(state: State, event: e.Fled, _: int) -> State:
    return replace(state, retreat=None).change(event.who, status="fled")


@FOLD.on(e.RetreatBegan)
def _retreat_began(state: State, event: e.RetreatBegan, seq: int) -> State:
    return _do(replace(state, retreat=Retreat(event, seq)), event.who, retreated=True)


@FOLD.on(e.RetreatStopped)
def _retreat_stopped(state: State, _event: e.RetreatStopped, _: int) -> State:
    return replace(state, retreat=None)
