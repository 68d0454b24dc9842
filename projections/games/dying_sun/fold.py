"""How each event changes the state."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import dying_sun as e
from .state import Charge, Deeds, Fighter, Held, Injury, PendingAttack, ReplacedRow, Retreat, State

FOLD = kit.Fold[State]()


def _change_from_start(state: State, who: str, change: Callable[[Fighter], Fighter]) -> State:
    """Make a change that counts as from the start of the phase."""
    return _put_from_start(state, change(state.fighters[who]), change(state.opening[who]))


def _put_from_start(state: State, now: Fighter, then: Fighter) -> State:
    """Until something happens in a phase, `fighters` and `opening` share a dict, for speed."""
    fighters = {**state.fighters, now.who: now}
    opening = fighters if state.opening is state.fighters else {**state.opening, then.who: then}
    return replace(state, fighters=fighters, opening=opening if state.fighters else fighters)


def _record(state: State, who: str, **deeds: Any) -> State:
    fighter = state.fighters[who]
    return state.put(replace(fighter, deeds=replace(fighter.deeds, **deeds)))


def _set_weapon(state: State, who: str, name: str, readiness: e.Readiness) -> State:
    weapons = state.fighters[who].weapons
    return state.change(who, weapons={**weapons, name: replace(weapons[name], state=readiness)})


def _throw_over(state: State, action: int, who: str, throw: e.Throw) -> State:
    owed = (it for it in state.throws if (it.action, it.who, it.throw) != (action, who, throw))
    return replace(state, throws=tuple(owed))


def _with_special(state: State, who: str, name: str, seq: int, *, waits: bool) -> State:
    """The condition that an added Special Maneuver gives is the effect of the same name."""
    if name not in state.specials:
        return state
    effect = state.effect_table.defined.get(name, (kit.Effect(name),))[0]
    effect = replace(effect, text=effect.text or state.specials[name])
    return state.given(kit.EffectGiven(who, effect, waits), seq)


FOLD.ignore(e.Intended)
FOLD.add(e.SpecialAdded, lambda s, ev, _: replace(s, specials={**s.specials, ev.name: ev.text}))
FOLD.add(e.Dodged, lambda s, ev, seq: _record(s, ev.who, dodge=seq))
FOLD.add(e.Damaged, lambda s, ev, seq: s.revise(ev.who, seq, hp=ev.hp.total))
FOLD.add(e.Bled, lambda s, ev, seq: s.revise(ev.who, seq, hp=ev.hp.total))
FOLD.add(e.Mended, lambda s, ev, seq: s.revise(ev.who, seq, hp=ev.hp.total))
FOLD.add(e.Fell, lambda s, ev, seq: s.revise(ev.who, seq, status=ev.status))
FOLD.add(e.WeaponLost, lambda s, ev, _: _set_weapon(s, ev.who, ev.weapon, ev.state))
FOLD.add(e.Drew, lambda s, ev, _: _set_weapon(s, ev.who, ev.weapon, "ready"))
FOLD.add(e.KnockedBack, lambda s, ev, _: replace(s, knock_backs=(*s.knock_backs, ev)))
FOLD.add(e.ThrowCalled, lambda s, ev, _: replace(s, throws=(*s.throws, ev)))
FOLD.add(e.ThrowMade, lambda s, ev, _: _throw_over(s, ev.action, ev.who, ev.throw))
FOLD.add(e.ThrowCancelled, lambda s, ev, _: _throw_over(s, ev.action, ev.who, ev.throw))
FOLD.add(e.Engaged, lambda s, ev, seq: replace(s, pairs={**s.pairs, ev.pair: seq}))
FOLD.add(e.Disengaged, lambda s, ev, _: replace(s, pairs=kit.without(s.pairs, ev.pair)))
FOLD.add(e.Moved, lambda s, ev, seq: replace(s, retreat=None).revise(ev.who, seq, at=ev.to))
FOLD.add(e.Fled, lambda s, ev, _: replace(s, retreat=None).change(ev.who, status="fled"))
FOLD.add(e.RetreatStopped, lambda s, *_: replace(s, retreat=None))


@FOLD.on(kit.Joined)
def _joined(state: State, event: kit.Joined, _: int) -> State:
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


@FOLD.on(kit.Adjusted)
def _adjusted(state: State, event: kit.Adjusted, seq: int) -> State:
    def adjust(fighter: Fighter) -> Fighter:
        names = event.changes.get("conditions", fighter.conditions)
        conditions = {name: fighter.conditions.get(name, seq) for name in names}
        weapons = {
            name: kit.patched(held, {"state": event.changes.get(f"weapons.{name}", held.state)})
            for name, held in fighter.weapons.items()
        }
        lost = fighter.lost_rounds if "stunned" in conditions else ()
        return fighter.adjusted(
            event, seq, conditions=conditions, weapons=weapons, lost_rounds=lost
        )

    had = state.fighters[event.who].conditions
    state = _change_from_start(state, event.who, adjust)
    for name in sorted(had.keys() ^ state.fighters[event.who].conditions.keys()):
        if name in had and name in state.specials:
            state = state.lifted(event.who, name, seq)
        else:
            state = _with_special(state, event.who, name, seq, waits=False)
    return state


@FOLD.on(kit.HealthRolled)
def _health_rolled(state: State, event: kit.HealthRolled, seq: int) -> State:
    return _change_from_start(state, event.who, lambda fighter: fighter.with_rolled(event, seq))


@FOLD.on(e.WoundRowReplaced)
def _row_replaced(state: State, event: e.WoundRowReplaced, seq: int) -> State:
    row = ReplacedRow(event.wound, seq)
    return replace(state, wound_rows={**state.wound_rows, event.faces: row})


@FOLD.on(e.PhaseBegan)
def _phase_began(state: State, event: e.PhaseBegan, _: int) -> State:
    if event.round != state.round:
        idle = Deeds()
        fresh = {who: replace(fighter, deeds=idle) for who, fighter in state.fighters.items()}
        state = replace(state, fighters=fresh, pairs={})
    return replace(
        state.awakened() if state.effect_table.borne else state,
        round=event.round,
        phase=event.phase,
        opening=state.fighters,
        charges={},
        knock_backs=(),
        rolled_against=frozenset(),
    )


@FOLD.on(e.AttackDeclared)
def _declared(state: State, event: e.AttackDeclared, seq: int) -> State:
    state = replace(state, attacks={**state.attacks, seq: PendingAttack(event)})
    if event.kind == "parting-shot":
        assert state.retreat
        struck = (*state.retreat.struck, event.attacker)
        return replace(state, retreat=replace(state.retreat, struck=struck))
    if event.kind == "charge":
        state = replace(state, charges={**state.charges, event.attacker: Charge(event.target, seq)})
    earlier = state.fighters[event.attacker].deeds.attacks
    return _record(state, event.attacker, attacks=(*earlier, event))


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
    attacks, rolled = kit.without(state.attacks, event.action), state.attacks[event.action].rolled
    return replace(state, attacks=attacks, last=event, last_roll=rolled)


@FOLD.on(e.Revived)
def _revived(state: State, event: e.Revived, seq: int) -> State:
    return _change_from_start(state, event.who, lambda f: f.revised(seq, status=event.status))


@FOLD.on(e.ConditionGained)
def _condition_gained(state: State, event: e.ConditionGained, seq: int) -> State:
    conditions = {**state.fighters[event.who].conditions, event.condition: seq}
    state = _with_special(state, event.who, event.condition, seq, waits=True)
    return state.change(event.who, conditions=conditions)


@FOLD.on(kit.EffectEnded)
def _effect_ended(state: State, event: kit.EffectEnded, seq: int) -> State:
    ended = e.ConditionEnded(event.who, event.name, event.cause)
    state = state.lifted(event.who, event.name, seq)
    return _condition_ended(state, ended, seq) if event.name in state.specials else state


@FOLD.on(e.ConditionEnded)
def _condition_ended(state: State, event: e.ConditionEnded, _: int) -> State:
    def end(fighter: Fighter) -> Fighter:
        conditions = kit.without(fighter.conditions, event.condition)
        lost = fighter.lost_rounds if "stunned" in conditions else ()
        return replace(fighter, conditions=conditions, lost_rounds=lost)

    return _change_from_start(state, event.who, end)


@FOLD.on(e.Stunned)
def _stunned(state: State, event: e.Stunned, seq: int) -> State:
    fighter = state.fighters[event.who]
    conditions = {**fighter.conditions, "stunned": seq}
    lost = (*fighter.lost_rounds, *range(event.loses_round, event.loses_round + event.rounds))
    return state.change(event.who, conditions=conditions, lost_rounds=lost)


@FOLD.on(e.GearBroken)
def _gear_broken(state: State, event: e.GearBroken, seq: int) -> State:
    fighter = state.fighters[event.who]
    whole = {event.gear: getattr(fighter.sheet, event.gear)} | fighter.whole
    return state.change(event.who, whole=whole).revise(event.who, seq, **{event.gear: 0})


@FOLD.on(e.Shifted)
def _shifted(state: State, event: e.Shifted, seq: int) -> State:
    for who, place in event.places.items():
        state = state.revise(who, seq, at=place)
    return state


@FOLD.on(e.Wounded)
def _wounded(state: State, event: e.Wounded, seq: int) -> State:
    injury = Injury(event.wound, False, seq, event.action if event.throw == "wound" else None)
    state = state.change(event.who, injuries=(*state.fighters[event.who].injuries, injury))
    return _throw_over(state, event.action, event.who, event.throw)


@FOLD.on(e.WoundJudged)
def _wound_judged(state: State, event: e.WoundJudged, _: int) -> State:
    injuries = tuple(
        replace(injury, permanent=event.permanent) if injury.action == event.action else injury
        for injury in state.fighters[event.who].injuries
    )
    return _throw_over(
        state.change(event.who, injuries=injuries), event.action, event.who, "permanence"
    )


@FOLD.on(e.HalfMovesSpent)
def _spent(state: State, event: e.HalfMovesSpent, _: int) -> State:
    spent = state.fighters[event.who].deeds.half_moves
    return _record(state, event.who, half_moves=spent + event.count)


@FOLD.on(e.Placed)
def _placed(state: State, event: e.Placed, seq: int) -> State:
    for who in event.names:
        state = _change_from_start(state, who, lambda f: f.revised(seq, at=event.at))
    return state


@FOLD.on(e.RetreatBegan)
def _retreat_began(state: State, event: e.RetreatBegan, seq: int) -> State:
    return _record(replace(state, retreat=Retreat(event, seq)), event.who, retreated=True)
