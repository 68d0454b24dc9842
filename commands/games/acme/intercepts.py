"""Intercept: declaring one, on or off one's tick, and rolling it against the mover."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated

from sandlog.events.games import acme as e
from sandlog.kit import WHO, Breach, CombatantAction, Event, Remedy, Slot, list_of, tally
from sandlog.projections.games.acme.state import Fight, PendingMove, State
from . import pools, rules
from .turn import after_speed, dv_penalty, may_act, may_target, take_turn, what_now


class Intercept(CombatantAction[State], frozen=True, tag="intercept"):
    """Try to stop opponents' moves before they land. It can be declared on any tick."""

    words = ("who", "movers")
    rolls = has_odds = True
    labels = {"movers": "Whom"}

    movers: Annotated[tuple[str, ...], replace(list_of(WHO), shape="MOVER[,…]")]

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        yield from may_act(fight, self.who, any_tick=True)
        for mover in self.movers:
            yield from may_target(fight, self.who, mover)
            if objection := self._objection(fight, mover):
                yield rules.NOTHING_TO_INTERCEPT.broken(objection, lambda: self._hint(fight))

    def events(self, fight: Fight) -> Iterator[Event]:
        state, house, who = fight.game, fight.game.house_of(self.who), self.who
        moves = {mover: self._open_moves(state, mover)[0].action for mover in self.movers}
        declared = e.InterceptDeclared(who, moves, off_tick=not state.is_due(who))
        if not declared.off_tick:
            next_tick = after_speed(fight, house.cited("move-speed"))
            penalty = house.cited("intercept-penalty")
            yield from take_turn(fight, who, declared, next_tick, penalty, "Intercept")
            return
        rule, tick = rules.OFF_TICK, state.fighters[who].next_tick
        assert tick, "in battle, everyone who is active has a next tick"
        cited = house.source("off-tick-delay")
        delay = rule.term(house.off_tick_delay, "for the Intercept", fight.head, *cited)
        yield declared
        yield e.Scheduled(who, tally(rule.term(tick.number, "the next tick", tick.entry), delay))
        penalty = house.cited("off-tick-penalty")
        yield from dv_penalty(fight, who, "action", rule, penalty, "Intercept")

    def _open_moves(self, state: State, mover: str) -> list[PendingMove]:
        return [move for move in state.moves_of(mover) if self.who not in move.interceptors]

    def _objection(self, fight: Fight, mover: str) -> str | None:
        if not fight.opposed(self.who, mover):
            return f"{mover} is no opponent of {self.who}'s."
        if not fight.game.moves_of(mover):
            return f"{mover} has no move under way."
        if not self._open_moves(fight.game, mover):
            return f"{self.who} is intercepting {mover} already."
        return f"{mover} is named twice." if self.movers.count(mover) > 1 else None

    def _hint(self, fight: Fight) -> Remedy:
        state = fight.game
        movers = dict.fromkeys(
            mover
            for move in state.moves.values()
            if fight.opposed(self.who, mover := move.declared.who)
            and self.who not in move.interceptors
            and state.fighters[mover].status != "withdrawn"
        )
        line = f"intercept {self.who} {','.join(movers)}"
        return Remedy("This can be answered", line) if movers else what_now(fight)


def begin(fight: Fight, move: PendingMove) -> Iterator[Event]:
    """Gather the pools for the first Intercept that is left against a move."""
    state = fight.game
    (who, action), mover = next(iter(move.interceptors.items())), move.declared.who
    if not state.fighters[who].active:
        yield from lapse(move, [who], state.fighters[who].source("status"))
        return
    blocking, evading = Slot(who, action, "intercept", mover), Slot(mover, action, "evade", who)
    for slot, ability in (blocking, "athletics"), (evading, "awareness"):
        yield pools.within_limit(pools.trait_pool(fight, slot, rules.INTERCEPT, ("wits", ability)))


def resolve(state: State, move: PendingMove) -> Iterator[Event]:
    (who, *later), mover = move.interceptors, move.declared.who
    blocking, evading = state.counts()
    action, margin = move.interceptors[who], pools.margin(state.house, blocking, evading)
    result: e.InterceptResult = "success" if pools.wins(state.house, margin) else "failure"
    yield e.InterceptRolled(action, who, mover, move.action, margin, result)
    if result == "success":
        yield from lapse(move, later, action)
        cause = rules.INTERCEPT.cause(action, *margin.entries)
        shortfall = pools.margin(state.house, evading, blocking)
        yield e.MoveResolved(move.action, mover, "intercepted", cause, (who,), shortfall)


def lapse(move: PendingMove, interceptors: Iterable[str], *reasons: int) -> Iterator[Event]:
    for who in interceptors:
        action = move.interceptors[who]
        cause = rules.INTERCEPT_ORDER.cause(action, *reasons)
        yield e.InterceptLapsed(action, who, move.declared.who, move.action, cause)
