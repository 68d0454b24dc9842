"""What every action shares: who may take one, and what taking one costs."""

from collections.abc import Iterator

from sandlog.events.games import acme as e
from sandlog.kit import Breach, Check, Cited, Event, Remedy, Rule, Tally, Term, tally
from sandlog.projections.games.acme.state import Fight, State
from sandlog.projections.games.acme.stats import named
from . import effects, rules
from .ranges import has_opponent, is_engaged, nearest_opponent

_JOIN = Remedy("Join it first", "battle")


def may_act(
    fight: Fight, who: str, *, closing: bool = False, any_tick: bool = False
) -> Iterator[Breach]:
    state = fight.game
    yield from battle_first(state)
    yield from able(state, who)
    if state.clock is None:
        return
    if not (any_tick or state.is_due(who)) and (tick := state.next_tick(who)) is not None:
        message = f"This is tick {state.clock.number}, and {who} acts on tick {tick}."
        yield rules.NOT_YOUR_TICK.broken(message, lambda: what_now(fight))
    if not closing and _must_close(fight, who):
        yield rules.CLOSE_FIRST.broken("Nobody has closed yet.", lambda: _how_to_open(fight, who))


def on_time(state: State, who: str) -> Iterator[Check]:
    if state.clock and (tick := state.next_tick(who)) is not None:
        due = "acts on it" if state.is_due(who) else f"may act ahead of tick {tick}"
        yield rules.NOT_YOUR_TICK.met(f"It is tick {state.clock.number}, and {who} {due}.")


def battle_first(state: State) -> Iterator[Breach]:
    if state.battle is None:
        yield rules.BATTLE_FIRST.broken("Battle has not been joined.", _JOIN)
    elif state.clock is None:
        yield rules.BATTLE_FIRST.broken("Join Battle is still being rolled.")


def able(state: State, who: str) -> Iterator[Breach]:
    if (status := state.fighters[who].status) != "active":
        hint = Remedy.by_ruling("If that is wrong", f"set {who} status=active")
        yield rules.UNABLE.broken(f"{who} is {status}, and cannot act.", hint)


def may_target(fight: Fight, who: str, target: str) -> Iterator[Breach]:
    if who == target:
        message = f"{who} is both actor and target."
        yield rules.NO_TARGET.broken(message, lambda: ("Name someone else.", what_now(fight)))
    elif fight.game.fighters[target].status == "withdrawn":
        hint = Remedy.by_ruling("If that is wrong", f"set {target} status=active")
        yield rules.NO_TARGET.broken(f"{target} has left the field.", hint)


def what_now(fight: Fight) -> Remedy:
    """Suggest a line to play next, for a refusal's hint."""
    if fight.game.clock is None:
        return Remedy("When everyone is in place", "battle")
    if not (due := fight.game.due()):
        return Remedy("Move the clock on", "next")
    line = _closing_line(fight, due[0]) if _must_close(fight, due[0]) else f"guard {due[0]}"
    return Remedy(f"This tick waits for {named(due)}, as in", line)


def now(state: State) -> Term:
    assert state.clock, "battle-first cannot be waived"
    return rules.NOT_YOUR_TICK.term(state.clock.number, "the current tick", state.clock.entry)


def after_speed(fight: Fight, speed: Cited) -> Tally:
    ticks = rules.SPEED.term(speed.amount, "Speed", fight.head, *speed.entries)
    if speed.amount > 0:
        return Tally((now(fight.game), ticks))
    return tally(now(fight.game), *rules.SPEED.at_least(1, tally(ticks)).terms)


def take_turn(
    fight: Fight, who: str, action: Event, next_tick: Tally, penalty: Cited, label: str
) -> Iterator[Event]:
    """Take an action, with all that follows. `label` names its DV penalty in a sum."""
    state, fighter = fight.game, fight.game.fighters[who]
    yield from effects.end_aim(fight, who, action)
    yield action
    yield e.TurnTaken(who, next_tick)
    yield from dv_penalty(fight, who, "action", rules.DV_PENALTY, penalty, label)
    for (earlier, kind), taken in fighter.penalties.items():
        if kind == "dexterity" and taken.until is None:
            yield e.PenaltyTimed(who, earlier, next_tick)
    if state.is_due(who) or (effects.is_aimed(action) and state.may_attack_early(who)):
        yield from effects.wear_hindrances(fight, who)


def dv_penalty(
    fight: Fight, who: str, kind: e.PenaltyKind, rule: Rule, penalty: Cited, label: str
) -> Iterator[Event]:
    if penalty.amount:
        term = rule.term(penalty.amount, label, fight.head, *penalty.entries)
        yield e.PenaltyTaken(who, kind, tally(term))


def _must_close(fight: Fight, who: str) -> bool:
    """Say whether someone's action has to be a Close."""
    state = fight.game
    if state.opened or state.is_barred(who, "close"):
        return False
    active = (each for each in state.ranges.melee if state.fighters[each].active)
    return has_opponent(fight, who) and not any(is_engaged(fight, each) for each in active)


def _closing_line(fight: Fight, who: str) -> str:
    return f"close {who} {nearest_opponent(fight, who)}"


def _how_to_open(fight: Fight, who: str) -> Remedy:
    is_due = fight.game.is_due(who)
    return Remedy("Open with", _closing_line(fight, who)) if is_due else what_now(fight)
