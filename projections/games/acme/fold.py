"""How each event changes the state."""

from msgspec.structs import replace

from sandlog.events.games import acme as e
from sandlog.kit import Adjusted, Fold, without
from .state import (
    Aiming,
    Fighter,
    Held,
    Hindrance,
    Last,
    Penalty,
    PendingAttack,
    PendingFlurry,
    PendingMove,
    Pool,
    State,
    Tick,
)

FOLD = Fold[State]()


def _set_status(state: State, who: str, seq: int, status: e.Status) -> State:
    return state.revise(who, seq, status=status).change(who, touched=seq)


def _set_wounds(state: State, who: str, seq: int, wounds: int) -> State:
    wounded_in = (*state.fighters[who].wounded_in, seq)
    return state.change(who, touched=seq, wounds=wounds, wounded_in=wounded_in)


def _set_clock(state: State, event: e.BattleJoined | e.ClockMoved, seq: int) -> State:
    return replace(state, clock=Tick(event.tick.total, seq), pools={})


def _set_next_tick(state: State, who: str, tick: Tick) -> State:
    if who in state.late_pools:
        state = replace(state, late_pools=without(state.late_pools, who))
    return state.change(who, touched=tick.entry, next_tick=tick)


def _set_interceptors(state: State, move: int, interceptors: dict[str, int]) -> State:
    answered = replace(state.moves[move], interceptors=interceptors)
    return replace(state, moves={**state.moves, move: answered})


def _one_more_begun(state: State) -> State:
    flurry = state.flurry
    return replace(state, flurry=replace(flurry, begun=flurry.begun + 1)) if flurry else state


def _attack_over(state: State) -> State:
    flurry = state.flurry
    goes_on = flurry and flurry.begun < len(flurry.declared.targets)
    return replace(state, attack=None, flurry=flurry if goes_on else None)


FOLD.ignore(e.Guarded, e.Acted, e.Roamed, e.HardnessHeld)
FOLD.add(e.Placed, lambda s, ev, seq: replace(s, ranges=s.ranges.changed(ev.who, ev.changes, seq)))
FOLD.add(e.BattleCalled, lambda s, _, seq: replace(s, battle=seq))
FOLD.add(e.OpeningDropped, lambda s, ev, _: replace(s, pools=without(s.pools, ev.slot)))
FOLD.add(e.ClockMoved, _set_clock)
FOLD.add(e.DvChanged, lambda s, ev, _: s.change(ev.who, touched=None, dv=ev.dv.total))
FOLD.add(e.AimEnded, lambda s, ev, seq: s.change(ev.who, touched=seq, aim=None))
FOLD.add(e.FlurryDeclared, lambda s, ev, seq: replace(s, flurry=PendingFlurry(seq, ev)))
FOLD.add(e.AttackDropped, lambda s, *_: _attack_over(_one_more_begun(s)))
FOLD.add(e.WoundsChanged, lambda s, ev, seq: _set_wounds(s, ev.who, seq, ev.wounds.total))
FOLD.add(e.Revived, lambda s, ev, seq: _set_status(s, ev.who, seq, "active"))
FOLD.add(e.Incapacitated, lambda s, ev, seq: _set_status(s, ev.who, seq, "incapacitated"))
FOLD.add(e.Withdrew, lambda s, ev, seq: _set_status(s, ev.who, seq, "withdrawn"))


@FOLD.on(e.Entered)
def _entered(state: State, event: e.Entered, seq: int) -> State:
    fighter = Fighter(event.who, event.sheet, event.sheet, event.status, joined=seq, touched=seq)
    if event.wounds:
        fighter = replace(fighter, wounds=event.wounds, wounded_in=(seq,))
    return state.put(fighter)


@FOLD.on(e.Equipped)
def _equipped(state: State, event: e.Equipped, seq: int) -> State:
    weapons = {**state.fighters[event.who].weapons, event.weapon.name: Held(event.weapon, seq)}
    return state.change(event.who, touched=seq, weapons=weapons)


@FOLD.on(e.Learned)
def _learned(state: State, event: e.Learned, seq: int) -> State:
    charms = {**state.fighters[event.who].charms, event.charm: event.reach}
    return state.change(event.who, touched=seq, charms=charms)


@FOLD.on(Adjusted)
def _adjusted(state: State, event: Adjusted, seq: int) -> State:
    fighter = state.fighters[event.who]
    wounded_in = (seq,) if "wounds" in event.changes else fighter.wounded_in
    others = replace(event, changes=without(event.changes, "next-tick"))
    state = state.put(fighter.adjusted(others, seq, touched=seq, wounded_in=wounded_in))
    if (tick := event.changes.get("next-tick")) is None:
        return state
    # A fight that is taken up from its ticks has had its first action.
    state = replace(state, opened=state.opened or state.clock is None)
    return _set_next_tick(state, event.who, Tick(tick, seq))


@FOLD.on(e.PoolGathered)
def _pool_gathered(state: State, event: e.PoolGathered, seq: int) -> State:
    if state.is_late(event.slot):
        return replace(state, late_pools={**state.late_pools, event.slot.who: event})
    return replace(state, pools={**state.pools, event.slot: Pool(event.pool, seq)})


@FOLD.on(e.SuccessesCounted)
def _successes_counted(state: State, event: e.SuccessesCounted, _: int) -> State:
    if state.is_late(event.slot):
        return state
    pool = replace(state.pools[event.slot], counted=event)
    return replace(state, pools={**state.pools, event.slot: pool})


@FOLD.on(e.BattleJoined)
def _battle_joined(state: State, event: e.BattleJoined, seq: int) -> State:
    rolls = (count.successes for count in state.counts())
    best = max(rolls, key=lambda rolled: rolled.total, default=None)
    return _set_clock(replace(state, best_opening=best), event, seq)


@FOLD.on(e.Scheduled)
def _scheduled(state: State, event: e.Scheduled, seq: int) -> State:
    return _set_next_tick(state, event.who, Tick(event.next_tick.total, seq))


@FOLD.on(e.TurnTaken)
def _turn_taken(state: State, event: e.TurnTaken, seq: int) -> State:
    next_tick = Tick(event.next_tick.total, seq)
    return replace(state, opened=True).change(event.who, touched=seq, next_tick=next_tick)


@FOLD.on(e.PenaltyTaken)
def _penalty_taken(state: State, event: e.PenaltyTaken, seq: int) -> State:
    taken = {(seq, event.kind): Penalty(event.dv_penalty.base)}
    return state.change(
        event.who, touched=seq, penalties=state.fighters[event.who].penalties | taken
    )


@FOLD.on(e.PenaltyTimed)
def _penalty_timed(state: State, event: e.PenaltyTimed, seq: int) -> State:
    penalties = state.fighters[event.who].penalties
    timed = replace(penalties[event.action, "dexterity"], until=Tick(event.until_tick.total, seq))
    penalties = {**penalties, (event.action, "dexterity"): timed}
    return state.change(event.who, touched=seq, penalties=penalties)


@FOLD.on(e.PenaltyEnded)
def _penalty_ended(state: State, event: e.PenaltyEnded, seq: int) -> State:
    penalties = {
        (action, kind): penalty
        for (action, kind), penalty in state.fighters[event.who].penalties.items()
        if action != event.action or event.kind not in (None, kind)
    }
    return state.change(event.who, touched=seq, penalties=penalties)


@FOLD.on(e.Aimed)
def _aimed(state: State, event: e.Aimed, seq: int) -> State:
    assert state.clock
    earlier, tick = state.fighters[event.who].aim, state.clock.number
    since = earlier.since if earlier else Tick(tick, seq)
    return state.change(event.who, touched=seq, aim=Aiming(event.target, seq, tick, since))


@FOLD.on(e.AttackDeclared)
def _attack_declared(state: State, event: e.AttackDeclared, seq: int) -> State:
    return replace(_one_more_begun(state), attack=PendingAttack(event.action or seq, event))


@FOLD.on(e.AttackRolled)
def _attack_rolled(state: State, event: e.AttackRolled, _: int) -> State:
    assert state.attack
    attack, target = replace(state.attack, rolled=event), event.target
    last = Last("attack", event.attacker, target, event.result, (target,), event.margin.total)
    state = replace(state, attack=attack, pools={}, last=last)
    return state if event.result == "hit" else _attack_over(state)


@FOLD.on(e.DamageDealt)
def _damage_dealt(state: State, event: e.DamageDealt, seq: int) -> State:
    assert state.last
    last = replace(state.last, damage=event.damage.total)
    state = _attack_over(replace(state, pools={}, last=last))
    if event.wounds.total == state.fighters[event.target].wounds:
        return state
    return _set_wounds(state, event.target, seq, event.wounds.total)


@FOLD.on(e.MoveDeclared)
def _move_declared(state: State, event: e.MoveDeclared, seq: int) -> State:
    move = PendingMove(seq, event, event.landing_tick.total)
    return replace(state, moves={**state.moves, seq: move})


@FOLD.on(e.MoveResolved)
def _move_resolved(state: State, event: e.MoveResolved, _: int) -> State:
    move, margin = state.moves[event.action].declared, event.margin.total if event.margin else None
    last = Last(move.kind, move.who, move.target, event.result, event.opposition, margin)
    return replace(state, moves=without(state.moves, event.action), pools={}, last=last)


@FOLD.on(e.InterceptDeclared)
def _intercept_declared(state: State, event: e.InterceptDeclared, seq: int) -> State:
    for move in event.moves.values():
        state = _set_interceptors(state, move, state.moves[move].interceptors | {event.who: seq})
    return state


@FOLD.on(e.InterceptRolled, e.InterceptLapsed)
def _intercept_over(state: State, event: e.InterceptRolled | e.InterceptLapsed, _: int) -> State:
    others = without(state.moves[event.move].interceptors, event.who)
    return _set_interceptors(replace(state, pools={}), event.move, others)


@FOLD.on(e.Hindered)
def _hindered(state: State, event: e.Hindered, _: int) -> State:
    holder, penalty, actions = event.holder, event.penalty.total, event.actions.total
    entries = event.penalty.base.entries
    new = {(w, holder): Hindrance(w, holder, penalty, actions, entries) for w in event.opponents}
    return replace(state, hindrances=state.hindrances | new)


@FOLD.on(e.HindranceWorn)
def _hindrance_worn(state: State, event: e.HindranceWorn, seq: int) -> State:
    pair = event.who, event.holder
    old = state.hindrances[pair]
    worn = replace(old, actions_left=event.actions_left.total, worn_in=(*old.worn_in, seq))
    return replace(state, hindrances={**state.hindrances, pair: worn})


@FOLD.on(e.HindranceEnded)
def _hindrance_ended(state: State, event: e.HindranceEnded, _: int) -> State:
    return replace(state, hindrances=without(state.hindrances, (event.who, event.holder)))
