"""How each event changes the state."""

from typing import Any

from msgspec.structs import replace

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Adjusted, Fold, patched
from .state import Fighter, InitiativeRolls, Maneuver, Opening, OpenSearch, State
from .stats import STARTING, STATUSES

FOLD = Fold[State]()
add = FOLD.add

add(e.TerrainLaid, lambda s, ev, _: replace(s, terrain={**s.terrain, ev.span: ev}))
add(e.InitiativeCalled, lambda s, ev, _: replace(s, initiative=InitiativeRolls(ev)))
add(e.AttackDeclared, lambda s, ev, _: replace(s, attack=ev))
add(e.AttackResolved, lambda s, ev, _: replace(s, attack=None, last_attack=ev))
add(e.CounterOpened, lambda s, ev, seq: replace(s, opening=Opening(ev.who, ev.against, seq)))
add(e.CounterClosed, lambda s, *_: replace(s, opening=None))
add(e.Abandoned, lambda s, *_: replace(s, attack=None, maneuver=None))
add(e.ManeuverSettled, lambda s, *_: replace(s, maneuver=None))
add(e.SearchBegan, lambda s, ev, _: replace(s, search=OpenSearch(ev)))
add(e.SearchEnded, lambda s, *_: replace(s, search=None))
add(e.BandAssigned, lambda s, ev, seq: s.revise(ev.who, seq, band=ev.band))
add(e.Lost, lambda s, ev, seq: s.revise(ev.who, seq, **{ev.stat: ev.left.total}))
add(e.Recovered, lambda s, ev, seq: s.revise(ev.who, seq, **{ev.stat: ev.level.total}))
add(e.Returned, lambda s, ev, seq: s.revise(ev.who, seq, status="active"))
add(e.EvadeBegan, lambda s, ev, seq: s.revise(ev.who, seq, evading=True))
add(e.EvadeEnded, lambda s, ev, seq: s.revise(ev.who, seq, evading=False))
add(e.Hid, lambda s, ev, seq: s.revise(ev.who, seq, hidden_from=frozenset(ev.hidden_from)))
add(e.HidingEnded, lambda s, ev, seq: s.revise(ev.who, seq, hidden_from=frozenset()))
add(e.Ran, lambda s, ev, seq: s.revise(ev.who, seq, span=ev.span, threshold=ev.threshold))

_STATUS_AFTER = {traits.event: status for status, traits in STATUSES.items()}


@FOLD.on(*_STATUS_AFTER)
def _status_changed(state: State, event: Any, seq: int) -> State:
    status = _STATUS_AFTER[type(event)]
    if STATUSES[status].on_field:
        return state.revise(event.who, seq, status=status)
    return state.revise(event.who, seq, status=status, threshold=False)


@FOLD.on(e.Entered)
def _entered(state: State, event: e.Entered, seq: int) -> State:
    sheet = replace(event.sheet, **{str(pool): n for pool, n in event.levels.items()})
    return state.put(Fighter(event.who, sheet, event.sheet, event.status, seq))


@FOLD.on(Adjusted)
def _adjusted(state: State, event: Adjusted, seq: int) -> State:
    fighter, changes = state.fighters[event.who], event.changes
    starts = {pool: changes[key] for key, pool in STARTING.items() if key in changes}
    return state.put(fighter.adjusted(event, seq, first_sheet=patched(fighter.first_sheet, starts)))


@FOLD.on(e.InitiativeRolled)
def _initiative_rolled(state: State, event: e.InitiativeRolled, _: int) -> State:
    assert state.initiative
    rolls = {**state.initiative.rolls, event.who: event}
    return replace(state, initiative=replace(state.initiative, rolls=rolls))


@FOLD.on(e.BandBegan)
def _band_began(state: State, event: e.BandBegan, _: int) -> State:
    initiative = state.initiative and replace(state.initiative, settled=True)
    return replace(state, round=event.round, band=event.band, initiative=initiative)


@FOLD.on(e.TurnUsed)
def _turn_used(state: State, event: e.TurnUsed, seq: int) -> State:
    taken = state.actions_this_round(event.who) + 1
    return state.revise(event.who, seq, acted_in=event.round, actions_taken=taken)


@FOLD.on(e.AmbushUsed)
def _ambush_used(state: State, event: e.AmbushUsed, seq: int) -> State:
    strikes = state.fighters[event.who].ambush_strikes + 1
    return state.revise(event.who, seq, ambush_strikes=strikes)


@FOLD.on(e.ManeuverDeclared)
def _maneuver_declared(state: State, event: e.ManeuverDeclared, _: int) -> State:
    search = state.search and replace(state.search, rolled=state.search.rolled | {event.who})
    return replace(state, maneuver=Maneuver(event), search=search)


@FOLD.on(e.ManeuverRolled)
def _maneuver_rolled(state: State, event: e.ManeuverRolled, _: int) -> State:
    assert state.maneuver
    maneuver = replace(state.maneuver, rolled=event)
    if maneuver.declared.kind == "hide-again":
        return replace(state, maneuver=maneuver, last_rehiding=event)
    return replace(state, maneuver=maneuver, last_maneuver=event.result, last_rehiding=None)


@FOLD.on(e.ObserverLost)
def _observer_lost(state: State, event: e.ObserverLost, _: int) -> State:
    # Not `revise`: the source of the hiding that is left is still the entry that granted it.
    hider = state.fighters[event.who]
    return state.change(event.who, hidden_from=hider.hidden_from - {event.observer})
