"""Exchanges, the order of initiative, who may act, and spending an action."""

from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import (
    DUPLICATE_NAME,
    Action,
    Breach,
    Check,
    CombatantAction,
    Event,
    Remedy,
    Who,
    listed,
)
from sandlog.projections.games.virtual_illusions.state import Fight, State
from . import rules
from .consequences import end_block


class Initiative(Action[State], frozen=True, tag="initiative"):
    """Set the order of acting, until another replaces it. The unlisted act at any time."""

    words = ("order",)
    setup = True
    labels = {"order": "Order of acting"}

    order: tuple[Who, ...]

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        places = Counter(self.order)
        if twice := [who for who, count in places.items() if count > 1]:
            hint = Remedy("Name each once.", f"initiative {','.join(places)}")
            yield DUPLICATE_NAME.broken(f"The order names {listed(twice)} more than once.", hint)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield e.InitiativeSet(self.order)


class Pass(CombatantAction[State], frozen=True, tag="pass"):
    """Spend an action on nothing."""

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        return may_act(fight, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        yield from spend_action(fight, self.who)
        yield e.Passed(self.who)


class Next(Action[State], frozen=True, tag="next"):
    """Begin the next exchange, whether or not everyone has acted."""

    def events(self, fight: Fight) -> Iterator[Event]:
        for block in fight.game.blocks.values():
            if block.last_exchange == fight.game.exchange:
                yield end_block(block, "expired", fight.head)
        yield e.ExchangeBegan(fight.game.exchange + 1)

    def caption(self, fight: Fight) -> str | None:
        return f"Exchange {fight.game.exchange + 1}"


def _is_able(state: State, who: str, deed: str) -> Iterator[Breach]:
    if not state.fighters[who].active:
        hint = Remedy.by_ruling("If that is wrong", f"set {who} damage=0")
        yield rules.UNABLE.broken(f"{who} is out, and cannot {deed}.", hint)


def may_act_freely(state: State, who: str, deed: str) -> Iterator[Breach]:
    """Check a free action, such as a move."""
    if state.house.out_moves == "refused":
        yield from _is_able(state, who, deed)


def may_act(fight: Fight, who: str) -> Iterator[Breach]:
    state = fight.game
    yield from _is_able(state, who, "act")
    if not state.has_action(who):
        actions = state.house_of(who).actions
        latest = ", ".join(f"#{seq}" for seq in state.acted[who][-actions:])
        spent = "has acted" if actions == 1 else "has no action left"
        message = f"{who} {spent} in exchange {state.exchange} ({latest})."
        yield rules.ONE_ACTION.broken(message, Remedy("Begin another exchange", "next"))
    if who in state.order and (first := next(_ahead_of(fight, who), None)):
        yield rules.TURN_ORDER.broken(
            lambda: f"{listed(_ahead_of(fight, who))} must act before {who}.",
            lambda: Remedy(f"If {first} does nothing", f"pass {first}"),
        )


def in_turn(state: State, who: str) -> Iterator[Check]:
    yield rules.ONE_ACTION.met(f"{who} has an action left in exchange {state.exchange}.")
    if who in state.order:
        yield rules.TURN_ORDER.met(f"Nobody ahead of {who} in the order has yet to act.")


def _ahead_of(fight: Fight, who: str) -> Iterator[str]:
    """Nobody waits for the unseen, or for someone who can do nothing."""
    state = fight.game
    for other in filter(state.yet_to_act, takewhile(lambda other: other != who, state.order)):
        if other not in fight.unseen and not state.is_barred(other, "all"):
            yield other


def may_face(fight: Fight, who: str, other: str, line: str) -> Iterator[Breach]:
    """Check a target or an opposer. The hint is `line` followed by a valid one's name."""
    fighters = fight.game.fighters

    def instead() -> Remedy:
        others = [each for each, fighter in fighters.items() if each != who and fighter.active]
        foe = max(others, key=lambda each: fight.opposed(who, each), default=None)
        if foe is None:
            return Remedy("Nobody else is left. Close the fight", "end")
        return Remedy("Name someone else.", f"{line}{foe}")

    if other == who:
        yield rules.NO_TARGET.broken(f"{who} cannot be on both sides of it.", instead)
    elif not fighters[other].active:
        yield rules.NO_TARGET.broken(f"{other} is out.", instead)


def spend_action(fight: Fight, who: str) -> Iterator[Event]:
    yield e.ActionSpent(who)
    for block in fight.game.blocks_of(who):
        if block.last_exchange is None:
            yield end_block(block, "acted", fight.head)
