"""A move at the end of its Speed: whether it is moot, who resists it, and what it changes."""

from collections.abc import Iterator

from sandlog.events.games.acme import MoveResolved, Placed, PoolGathered, Withdrew
from sandlog.kit import Cause, Ended, Event, Slot
from sandlog.projections.games.acme.state import BANDS, NEAR, Fight, PendingMove, State, rank
from . import effects, intercepts, pools, rules
from .moves import obstacles, uses_dexterity
from .ranges import melee_opponents, opponents, place, placed

_RULES = {"close": rules.CLOSE, "withdraw": rules.WITHDRAW, "reposition": rules.REPOSITION}
_RESISTED_WITH = {"close": ("wits", "athletics"), "withdraw": ("dexterity", "athletics")}


def due(state: State) -> PendingMove | None:
    """Give the move that lands now. They land one at a time, in the order declared."""
    # Speeds can differ, so a later move may be the first to arrive.
    for move in state.moves.values():
        if state.clock and move.declared.landing_tick.total <= state.clock.number:
            return move
    return None


def land(fight: Fight, move: PendingMove) -> Iterator[Event]:
    """Advance a landing move by one step, once the dice that it asked for are rolled."""
    state, who = fight.game, move.declared.who
    if state.pools:
        yield from intercepts.resolve(state, move) if move.interceptors else _resolve(fight, move)
    elif cause := _moot(fight, move):
        yield from intercepts.lapse(move, move.interceptors, *cause.entries)
        yield MoveResolved(move.action, who, "moot", cause)
    elif move.interceptors:
        yield from intercepts.begin(state, move)
    elif resisters := _resisters(fight, move):
        yield from map(pools.within_limit, _gather(state, move, resisters))
    else:
        unopposed = MoveResolved(move.action, who, "success", rules.RESISTANCE.cause(move.action))
        yield from _succeed(fight, move, unopposed)


def _moot(fight: Fight, move: PendingMove) -> Cause | None:
    state, declared = fight.game, move.declared
    who, target = declared.who, declared.target
    if not state.fighters[who].active:
        return rules.UNABLE.cause(move.action, state.fighters[who].source("status"))
    for breach in obstacles(fight, who, declared.kind, target):
        if breach.rule.id not in declared.waived and not breach.is_excused(fight):
            return breach.rule.cause(move.action, *_changes_since(fight, move))
    return None


def _changes_since(fight: Fight, move: PendingMove) -> list[int]:
    """Find the entries that have changed a mover's situation since the move was declared."""
    state, who = fight.game, move.declared.who
    others = {move.declared.target or who, *(o for o in state.fighters if fight.opposed(who, o))}
    entries = {state.fighters[other].source("status") for other in others}
    entries.update(entry for other in others for entry in state.ranges.gap(who, other).entries)
    return sorted(entry for entry in entries if entry > move.action)


def _resisters(fight: Fight, move: PendingMove) -> list[str]:
    who, target = move.declared.who, move.declared.target
    if target is None:
        return melee_opponents(fight, who)
    if _leaves(fight.game, move, target):
        return list(opponents(fight, who))
    changes = _placement(fight.game, move, target).changes
    affected = {other for group in changes.values() for other in group}
    return [other for other in opponents(fight, who) if other in affected]


def _gather(state: State, move: PendingMove, resisters: list[str]) -> Iterator[PoolGathered]:
    declared, rule = move.declared, _RULES[move.declared.kind]
    slot = Slot(declared.who, move.action, declared.kind, declared.target)
    dice = state.house.dexterity_dice if uses_dexterity(declared) else 0
    cited = state.house.source("dexterity-dice")
    bonus = rules.DEXTERITY.term(dice, "for using Dexterity", move.action, *cited)
    yield pools.trait_pool(state, slot, rule, declared.traits, bonus)
    traits = _RESISTED_WITH.get(declared.kind, declared.traits)
    for who in resisters:
        yield pools.trait_pool(state, Slot(who, move.action, "resist", declared.who), rule, traits)


def _resolve(fight: Fight, move: PendingMove) -> Iterator[Event]:
    own, *against = fight.game.counts()
    margin = pools.margin(fight.game.house, own, *against)
    opposition = tuple(each.slot.who for each in against)
    cause, who = rules.OPPOSED.cause(move.action, *margin.entries), move.declared.who
    if pools.wins(fight.game.house, margin):
        won = MoveResolved(move.action, who, "success", cause, opposition, margin)
        yield from _succeed(fight, move, won)
    else:
        yield MoveResolved(move.action, who, "failure", cause, opposition, margin)


def _succeed(fight: Fight, move: PendingMove, resolved: MoveResolved) -> Iterator[Event]:
    state, who, target = fight.game, move.declared.who, move.declared.target
    yield resolved
    if target is None:
        yield from effects.hinder(state, resolved)
    elif _leaves(state, move, target):
        yield Withdrew(who, rules.LEAVING.cause(*resolved.cause.entries))
        if len({fight.roster[each].side for each in state.active() if each != who}) <= 1:
            yield Ended()
    else:
        yield _placement(state, move, target)


def _leaves(state: State, move: PendingMove, target: str) -> bool:
    return move.declared.kind == "withdraw" and state.band(move.declared.who, target) == "horizon"


def _placement(state: State, move: PendingMove, target: str) -> Placed:
    who, closing = move.declared.who, move.declared.kind == "close"
    before = state.around(who)
    # A ruling can allow a Close from Melee, and then there is no nearer band.
    band = BANDS[max(0, rank(before[target]) + (-1 if closing else 1))]
    after = place(state.around(target), target, band)
    if band not in NEAR:
        keep = min if closing else max
        after = {each: keep(at, before.get(each, at), key=rank) for each, at in after.items()}
    return placed(who, target, before, after, _RULES[move.declared.kind].cause(move.action))
