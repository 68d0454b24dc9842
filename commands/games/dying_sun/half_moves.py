"""The half-moves that someone has, and spending them."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import HalfMovesSpent
from sandlog.kit import Breach, Fight, Tally
from sandlog.projections.games.dying_sun.state import State
from . import rules
from .stats import full_move
from .turn import NEXT_ROUND, can_act, may_act
from .wordings import spelled


def feet_left(state: State, who: str) -> float:
    return unspent(state, who) * full_move(state, who).total / 2


def half_moves(state: State, who: str) -> int:
    """Count the half-moves that someone can still use this round."""
    return unspent(state, who) if can_act(state, who) and not _rooted(state, who) else 0


def _rooted(state: State, who: str) -> bool:
    """Say whether a charge has taken all of someone's half-moves."""
    return state.fighters[who].deeds.charged and not state.house.half_moves_after_charge


def _allowance(state: State, who: str) -> tuple[int, str]:
    """Give the round's half-moves and their key. Waiving `charged` leaves those of an attacker."""
    deeds, house = state.fighters[who].deeds, state.house
    if deeds.charged and house.half_moves_after_charge:
        return house.half_moves_after_charge, "half-moves-after-charge"
    if deeds.attacks or deeds.dodge:
        return house.half_moves_after_acting, "half-moves-after-acting"
    return house.half_moves, "half-moves"


def unspent(state: State, who: str) -> int:
    allowance, _ = _allowance(state, who)
    return max(0, allowance - state.fighters[who].deeds.half_moves)


def may_spend(state: State, who: str, cost: int) -> Iterator[Breach]:
    yield from may_act(state, who, "movement")
    left = unspent(state, who)
    if cost and _rooted(state, who):
        yield rules.CHARGED.broken(f"{who} has charged this round.", NEXT_ROUND)
    elif cost and not left:
        yield rules.TOO_FAR.broken(f"{who} has no half-move left.", NEXT_ROUND)
    elif cost > left:
        message = f"That takes {spelled(cost, 'half-move')}, and {who} has {spelled(left)} left."
        yield rules.TOO_FAR.broken(message, NEXT_ROUND)


def spend(
    fight: Fight[State], who: str, count: int, *keys: str, move: Tally | None = None
) -> HalfMovesSpent:
    """`keys` are the settings that gave the price."""
    state = fight.game
    _, allowance = _allowance(state, who)
    rule = rules.CHARGED if allowance == "half-moves-after-charge" else rules.TOO_FAR
    cause = rule.cause(fight.head, *state.house.source(allowance, *keys))
    return HalfMovesSpent(who, min(count, unspent(state, who)), cause, move)
