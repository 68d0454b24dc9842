"""What the actions share: who may take one and on whom, and what taking one uses up."""

from collections.abc import Iterator

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Breach, Check, Event, Remedy, number
from sandlog.projections.games.sky_and_sea.state import Fight, State
from sandlog.projections.games.sky_and_sea.stats import STATUSES, band_name
from . import rules

_GO_ON = Remedy("When this band is done", "next")


def may_act(state: State, who: str) -> Iterator[Breach]:
    yield from is_able(state, who)
    if not state.in_combat:
        return
    if (band := state.fighters[who].band) != state.band:
        message = f"{who} acts in the {band_name(band)}, and this is the {band_name(state.band)}."
        yield rules.TURN_ORDER.broken(message, _GO_ON)
    if (taken := state.actions_this_round(who)) >= state.house_of(who).actions:
        entry = state.fighters[who].source("acted_in")
        acted = "acted" if taken == 1 else f"acted {rules.times(taken)}"
        yield rules.ONE_ACTION.broken(f"{who} has {acted} this round (#{entry}).", _GO_ON)


def in_turn(state: State, who: str) -> Iterator[Check]:
    if state.in_combat:
        yield rules.TURN_ORDER.met(f"It is the {band_name(state.band)}, in which {who} acts.")
        taken, most = state.actions_this_round(who), state.house_of(who).actions
        left = f"{who} has an action left this round"
        yield rules.ONE_ACTION.met(f"{left}.", f"{left}, with {taken} of {most} taken.")


def in_reach(state: State, who: str, target: str) -> Check:
    return rules.OUT_OF_RANGE.met(
        f"{who} and {target} are in span {number(state.sheet(who).span)}."
    )


def is_to_act(state: State, who: str) -> bool:
    return state.in_combat and not any(may_act(state, who))


def is_able(state: State, who: str) -> Iterator[Breach]:
    if not state.fighters[who].active:
        message = f"{tell_status(state, who)}, and cannot act."
        yield rules.UNABLE.broken(message, to_bring_back(state, who))


def is_free(state: State, who: str, deed: str) -> Iterator[Breach]:
    if state.fighters[who].restrained:
        hint = Remedy.by_ruling("Once free", f"set {who} restrained=no")
        yield rules.NO_FREEDOM.broken(f"{who} is restrained, and cannot {deed}.", hint)


def combat_is_on(state: State, message: str, *, firm: bool = False) -> Iterator[Breach]:
    if not state.in_combat:
        # While initiative is being rolled, the core's own refusal says which roll is owed.
        hint = "" if state.initiative else Remedy("Start combat first", "initiative")
        yield rules.INITIATIVE_FIRST.broken(message, hint, firm=firm)


def may_strike(state: State, who: str, target: str) -> Iterator[Breach]:
    """Check an attack or an outflank, which before combat must be an ambush."""
    yield from may_act(state, who)
    if (allowed := state.house_of(who).ambush_strikes) == 0:
        yield from combat_is_on(state, "Nobody strikes before initiative.")
    elif (struck := state.fighters[who].ambush_strikes) >= allowed:
        message = f"{who} has struck {rules.times(struck)} before initiative already."
        yield from combat_is_on(state, message)
    elif not state.hidden(who, target):
        yield from combat_is_on(state, f"Combat has not begun, and {target} is aware of {who}.")
    yield from may_target(state, who, target)


def may_target(state: State, who: str, target: str) -> Iterator[Breach]:
    yield from is_another(state, who, target)
    if state.hidden(target, who):
        hint = Remedy("Look around.", f"search {who}")
        yield rules.HIDDEN.broken(f"{target} is hidden from {who}.", hint)


def is_another(state: State, who: str, other: str) -> Iterator[Breach]:
    if other == who:
        hint = "Name someone else.\n`sandlog state` shows who is left."
        yield rules.NO_TARGET.broken(f"{who} cannot be on both ends of that.", hint)
    elif not state.fighters[other].active:
        yield rules.NO_TARGET.broken(f"{tell_status(state, other)}.", to_bring_back(state, other))


def within_reach(state: State, who: str, target: str, *instead: Remedy) -> Iterator[Breach]:
    here, there = state.sheet(who).span, state.sheet(target).span
    # A target who is off the field is in no span, and `is_another` refuses that.
    if here == there or not state.fighters[target].on_field:
        return
    if state.hidden(target, who):
        yield rules.OUT_OF_RANGE.broken(f"{who} cannot reach {target}.")
    else:
        yield rules.OUT_OF_RANGE.broken(
            f"{who} is in span {number(here)}, and {target} in span {number(there)}.",
            (Remedy("Get closer first.", f"run {who} to={towards(state, who, there)}"), *instead),
        )


def towards(state: State, who: str, there: int) -> int:
    """Give the span nearest to `there` that one run reaches."""
    here, most = state.sheet(who).span, state.house_of(who).run_spans
    return min(max(there, here - most), here + most)


def tell_status(state: State, who: str) -> str:
    return f"{who} {STATUSES[state.fighters[who].status].says}"


def to_bring_back(state: State, who: str) -> Remedy:
    if state.fighters[who].withdrawn:
        return Remedy.by_ruling(f"To bring {who} back", f"set {who} status=active")
    return Remedy(f"To bring {who} back", f"heal {who} 1")


def take_action(fight: Fight, who: str, *, strike: bool = False) -> Iterator[Event]:
    state, house, seq = fight.game, fight.game.house_of(who), fight.head
    yield from close_opening(fight)
    if state.in_combat:
        yield e.TurnUsed(who, state.round, rules.ONE_ACTION.cause(seq, *house.source("actions")))
    elif strike:
        yield e.AmbushUsed(who, rules.INITIATIVE_FIRST.cause(seq, *house.source("ambush-strikes")))


def close_opening(fight: Fight) -> Iterator[Event]:
    if opening := fight.game.opening:
        yield e.CounterClosed(opening.who, rules.NO_OPENING.cause(opening.entry, fight.head))


def end_hiding(fight: Fight, who: str) -> Iterator[Event]:
    fighter = fight.game.fighters[who]
    if fighter.hidden_from:
        yield e.HidingEnded(who, rules.EXPOSED.cause(fighter.source("hidden_from"), fight.head))
