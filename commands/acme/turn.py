"""What every action shares: who may take one, and what taking one costs."""

from collections.abc import Iterator

from sandlog.commands.acme import hindrances, rules
from sandlog.commands.acme.field import melee_opponents, nearest_opponent
from sandlog.commands.acme.sums import at_least
from sandlog.commands.rule import Breach
from sandlog.events import acme as e
from sandlog.events.base import Event, Tally, Term, tally
from sandlog.projections.acme.state import State
from sandlog.projections.acme.words import named
from sandlog.projections.fight import Fight

SHORT_SPEED = 3
USUAL_SPEED = 5
_NAMES = {e.AttackDeclared: "Attack", e.Aimed: "Aim", e.InterceptDeclared: "Intercept"}


def may_act(
    fight: Fight[State], who: str, *, closing: bool = False, any_tick: bool = False
) -> Iterator[Breach]:
    state = fight.game
    yield from battle_first(state)
    yield from able(state, who)
    if state.clock is None:
        return
    if not (any_tick or state.is_due(who)) and (tick := state.next_tick(who)) is not None:
        message = f"This is tick {state.clock.number}, and {who} acts on tick {tick}."
        yield rules.NOT_YOUR_TICK.broken(message, what_now(fight))
    if not closing and (foe := _must_close_on(fight, who)):
        hint = f"Open with: close {who} {foe}" if state.is_due(who) else what_now(fight)
        yield rules.CLOSE_FIRST.broken("Nobody has closed yet.", hint)


def battle_first(state: State) -> Iterator[Breach]:
    if state.battle is None:
        yield rules.BATTLE_FIRST.broken("Battle has not been joined.", "Join it first: battle")
    elif state.clock is None:
        yield rules.BATTLE_FIRST.broken("Join Battle is still being rolled.")


def able(state: State, who: str) -> Iterator[Breach]:
    if (status := state.fighters[who].status) != "active":
        hint = f'If that is wrong: set {who} status=active ruling="WHY"'
        yield rules.UNABLE.broken(f"{who} is {status}, and cannot act.", hint)


def may_target(fight: Fight[State], who: str, target: str) -> Iterator[Breach]:
    if who == target:
        hint = f"Name someone else. {what_now(fight)}"
        yield rules.NO_TARGET.broken(f"{who} is both actor and target.", hint)
    elif fight.game.fighters[target].status == "withdrawn":
        hint = f'If that is wrong: set {target} status=active ruling="WHY"'
        yield rules.NO_TARGET.broken(f"{target} has left the field.", hint)


def what_now(fight: Fight[State]) -> str:
    """Suggest a line that carries play on."""
    if fight.game.clock is None:
        return "When everyone is in place: battle"
    if not (due := fight.game.due()):
        return "Move the clock on: next"
    foe = _must_close_on(fight, due[0])
    line = f"close {due[0]} {foe}" if foe else f"guard {due[0]}"
    return f"This tick waits for {named(due)}, as in: {line}"


def now(state: State) -> Term:
    assert state.clock, "battle-first cannot be waived"
    return rules.NOT_YOUR_TICK.term(state.clock.number, "the current tick", state.clock.entry)


def after_speed(fight: Fight[State], speed: int, *sources: int) -> Tally:
    ticks = tally(rules.SPEED.term(speed, "Speed", fight.head, *sources))
    return tally(now(fight.game), *at_least(1, ticks, rules.SPEED).terms)


def take_turn(
    fight: Fight[State], who: str, action: Event, next_tick: Tally, dv_penalty: int = 0
) -> Iterator[Event]:
    state, fighter = fight.game, fight.game.fighters[who]
    if fighter.aim:
        yield e.AimEnded(who, rules.AIM.cause(fighter.aim.entry, fight.head))
    yield action
    yield e.TurnTaken(who, next_tick)
    if dv_penalty:
        term = rules.DV_PENALTY.term(dv_penalty, _NAMES.get(type(action), "action"), fight.head)
        yield e.PenaltyTaken(who, "action", tally(term))
    for earlier, penalty in fighter.penalties.items():
        if penalty.kind == "dexterity" and penalty.until is None:
            yield e.PenaltyTimed(who, earlier, next_tick)
    if state.is_due(who):
        yield from hindrances.worn(fight, who)


def _must_close_on(fight: Fight[State], who: str) -> str | None:
    """Give an opponent to close on, if someone's action has to be a Close."""
    if fight.game.opened:
        return None
    active = (each for each, fighter in fight.game.fighters.items() if fighter.active)
    engaged = any(melee_opponents(fight, each) for each in active)
    return None if engaged else nearest_opponent(fight, who)
