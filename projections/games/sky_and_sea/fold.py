"""How each event changes the state."""

from msgspec.structs import replace

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Adjusted, Fold, patched
from .state import STARTING, Fighter, Initiative, Maneuver, Opening, Search, State

FOLD = Fold[State]()


@FOLD.on(e.Entered)
def _entered(state: State, event: e.Entered, seq: int) -> State:
    sheet = replace(event.sheet, **{str(pool): n for pool, n in event.levels.items()})
    return state.put(Fighter(event.who, sheet, event.sheet, event.status, seq))


@FOLD.on(Adjusted)
def _adjusted(state: State, event: Adjusted, seq: int) -> State:
    fighter, changes = state.fighters[event.who], event.changes
    starts = {pool: changes[key] for key, pool in STARTING.items() if key in changes}
    return state.put(fighter.adjusted(event, seq, first_sheet=patched(fighter.first_sheet, starts)))


@FOLD.on(e.TerrainLaid)
def _terrain_laid(state: State, event: e.TerrainLaid, _: int) -> State:
    return replace(state, terrain={**state.terrain, event.span: event})


@FOLD.on(e.InitiativeCalled)
def _initiative_called(state: State, event: e.InitiativeCalled, _: int) -> State:
    return replace(state, initiative=Initiative(event))


@FOLD.on(e.InitiativeRolled)
def _initiative_rolled(state: State, event: e.InitiativeRolled, _: int) -> State:
    assert state.initiative
    rolls = {**state.initiative.rolls, event.who: event}
    return replace(state, initiative=replace(state.initiative, rolls=rolls))


@FOLD.on(e.BandAssigned)
def _band_assigned(state: State, event: e.BandAssigned, seq: int) -> State:
    return state.revise(event.who, seq, band=event.band)


@FOLD.on(e.BandBegan)
def _band_began(state: State, event: e.BandBegan, _: int) -> State:
    return replace(state, round=event.round, band=event.band)


@FOLD.on(e.TurnUsed)
def _turn_used(state: State, event: e.TurnUsed, seq: int) -> State:
    taken = state.actions_this_round(event.who) + 1
    return state.revise(event.who, seq, acted_in=event.round, actions_taken=taken)


@FOLD.on(e.AmbushUsed)
def _ambush_used(state: State, event: e.AmbushUsed, seq: int) -> State:
    strikes = state.fighters[event.who].ambush_strikes + 1
    return state.revise(event.who, seq, ambush_strikes=strikes)


@FOLD.on(e.AttackDeclared)
def _attack_declared(state: State, event: e.AttackDeclared, _: int) -> State:
    return replace(state, attack=event)


@FOLD.on(e.AttackResolved)
def _attack_resolved(state: State, event: e.AttackResolved, _: int) -> State:
    return replace(state, attack=None, last_attack=event)


@FOLD.on(e.CounterOpened)
def _counter_opened(state: State, event: e.CounterOpened, seq: int) -> State:
    return replace(state, opening=Opening(event.who, event.against, seq))


@FOLD.on(e.CounterClosed)
def _counter_closed(state: State, _event: e.CounterClosed, _: int) -> State:
    return replace(state, opening=None)


@FOLD.on(e.Lost)
def _lost(state: State, event: e.Lost, seq: int) -> State:
    return state.revise(event.who, seq, **{event.stat: event.left.total})


@FOLD.on(e.Recovered)
def _recovered(state: State, event: e.Recovered, seq: int) -> State:
    return state.revise(event.who, seq, **{event.stat: event.level.total})


@FOLD.on(e.WentOut)
def _went_out(state: State, event: e.WentOut, seq: int) -> State:
    return state.revise(event.who, seq, status="out")


@FOLD.on(e.Revived)
def _revived(state: State, event: e.Revived, seq: int) -> State:
    return state.revise(event.who, seq, status="active")


@FOLD.on(e.Fled)
def _fled(state: State, event: e.Fled, seq: int) -> State:
    return state.revise(event.who, seq, status="fled", threshold=False)


@FOLD.on(e.Returned)
def _returned(state: State, event: e.Returned, seq: int) -> State:
    return state.revise(event.who, seq, status="active")


@FOLD.on(e.Abandoned)
def _abandoned(state: State, _event: e.Abandoned, _: int) -> State:
    return replace(state, attack=None, maneuver=None)


@FOLD.on(e.EvadeBegan)
def _evade_began(state: State, event: e.EvadeBegan, seq: int) -> State:
    return state.revise(event.who, seq, evading=True)


@FOLD.on(e.EvadeEnded)
def _evade_ended(state: State, event: e.EvadeEnded, seq: int) -> State:
    return state.revise(event.who, seq, evading=False)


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


@FOLD.on(e.ManeuverSettled)
def _maneuver_settled(state: State, _event: e.ManeuverSettled, _: int) -> State:
    return replace(state, maneuver=None)


@FOLD.on(e.Hid)
def _hid(state: State, event: e.Hid, seq: int) -> State:
    return state.revise(event.who, seq, hidden_from=frozenset(event.hidden_from))


@FOLD.on(e.HidingEnded)
def _hiding_ended(state: State, event: e.HidingEnded, seq: int) -> State:
    return state.revise(event.who, seq, hidden_from=frozenset())


@FOLD.on(e.ObserverLost)
def _observer_lost(state: State, event: e.ObserverLost, _: int) -> State:
    # Hiding from the rest is still owed to the entry that granted it, so `changed` stays.
    hider = state.fighters[event.who]
    return state.change(event.who, hidden_from=hider.hidden_from - {event.observer})


@FOLD.on(e.Ran)
def _ran(state: State, event: e.Ran, seq: int) -> State:
    return state.revise(event.who, seq, span=event.span, threshold=event.threshold)


@FOLD.on(e.SearchBegan)
def _search_began(state: State, event: e.SearchBegan, _: int) -> State:
    return replace(state, search=Search(event))


@FOLD.on(e.SearchEnded)
def _search_ended(state: State, _event: e.SearchEnded, _: int) -> State:
    return replace(state, search=None)
