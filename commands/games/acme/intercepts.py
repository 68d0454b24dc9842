"""Intercept: declaring one, on or off one's tick, and rolling it against the mover."""

from collections.abc import Iterable, Iterator

from sandlog.events.games import acme as e
from sandlog.kit import Action, Breach, Event, Fight, Slot, Who, tally
from sandlog.projections.games.acme.state import Move, State
from . import pools, rules
from .turn import SHORT_SPEED, after_speed, may_act, may_target, take_turn, what_now
from .value_types import Movers


class Intercept(Action[State], frozen=True, tag="intercept"):
    """Try to stop opponents' moves before they land. It can be declared on any tick."""

    words = ("who", "movers")

    who: Who
    movers: Movers

    def breaches(self, fight: Fight[State]) -> Iterator[Breach]:
        yield from may_act(fight, self.who, any_tick=True)
        for mover in self.movers:
            yield from may_target(fight, self.who, mover)
            if fault := self._fault(fight, mover):
                yield rules.NOTHING_TO_INTERCEPT.broken(fault, lambda: self._hint(fight))

    def events(self, fight: Fight[State]) -> Iterator[Event]:
        state, who = fight.game, self.who
        moves = {mover: self._open_moves(state, mover)[0].action for mover in self.movers}
        declared = e.InterceptDeclared(who, moves, off_tick=not state.is_due(who))
        if not declared.off_tick:
            yield from take_turn(
                fight, who, declared, after_speed(fight, SHORT_SPEED), dv_penalty=1
            )
            return
        rule, tick = rules.OFF_TICK, state.fighters[who].next_tick
        assert tick, "in battle, everyone who is active has a next tick"
        delay = rule.term(SHORT_SPEED, "for the Intercept", fight.head)
        yield declared
        yield e.Scheduled(who, tally(rule.term(tick.number, "the next tick", tick.entry), delay))
        yield e.PenaltyTaken(who, "action", tally(rule.term(1, "Intercept", fight.head)))

    def _open_moves(self, state: State, mover: str) -> list[Move]:
        return [move for move in state.moves_of(mover) if self.who not in move.interceptors]

    def _fault(self, fight: Fight[State], mover: str) -> str | None:
        if not fight.opposed(self.who, mover):
            return f"{mover} is no opponent of {self.who}'s."
        if not fight.game.moves_of(mover):
            return f"{mover} has no move under way."
        if not self._open_moves(fight.game, mover):
            return f"{self.who} is intercepting {mover} already."
        return f"{mover} is named twice." if self.movers.count(mover) > 1 else None

    def _hint(self, fight: Fight[State]) -> str:
        state = fight.game
        movers = dict.fromkeys(
            mover
            for move in state.moves.values()
            if fight.opposed(self.who, mover := move.declared.who)
            and self.who not in move.interceptors
            and state.fighters[mover].status != "withdrawn"
        )
        line = f"intercept {self.who} {','.join(movers)}"
        return f"This can be answered: {line}" if movers else what_now(fight)


def begin(state: State, move: Move) -> Iterator[Event]:
    """Take up the first Intercept that is left against a move."""
    (who, action), mover = next(iter(move.interceptors.items())), move.declared.who
    if not state.fighters[who].active:
        yield from lapse(move, [who], state.fighters[who].source("status"))
        return
    blocking, evading = Slot(who, action, "intercept", mover), Slot(mover, action, "evade", who)
    yield pools.trait_pool(state, blocking, rules.INTERCEPT, ("wits", "athletics"))
    yield pools.trait_pool(state, evading, rules.INTERCEPT, ("wits", "awareness"))


def resolve(state: State, move: Move) -> Iterator[Event]:
    (who, *later), mover = move.interceptors, move.declared.who
    blocking, evading = pools.counts(state)
    action, margin = move.interceptors[who], pools.margin(blocking, evading)
    result: e.InterceptResult = "success" if margin.total > 0 else "failure"
    yield e.InterceptRolled(action, who, mover, move.action, margin, result)
    if result == "success":
        yield from lapse(move, later, action)
        cause = rules.INTERCEPT.cause(action, *margin.entries)
        shortfall = pools.margin(evading, blocking)
        yield e.MoveResolved(move.action, mover, "intercepted", cause, (who,), shortfall)


def lapse(move: Move, interceptors: Iterable[str], *reasons: int) -> Iterator[Event]:
    for who in interceptors:
        action = move.interceptors[who]
        cause = rules.INTERCEPT_ORDER.cause(action, *reasons)
        yield e.InterceptLapsed(action, who, move.declared.who, move.action, cause)
