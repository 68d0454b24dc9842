"""What a combatant can still do this round: the phase, being able to act, and half-moves."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import HalfMovesSpent, Phase
from sandlog.kit import Breach, Check, Remedy, Tally, own_bonuses, tally
from sandlog.projections.games.dying_sun.state import PHASES, Fight, Fighter, State
from . import rules
from .rules import spelled
from .wounds_table import wound_terms

NEXT_ROUND = Remedy("That has to wait for another round.", "next round")
WHO_IS_LEFT = "Name someone else.\n`sandlog state` shows who is left."
STATUS_WORDS = {"active": "is stunned", "down": "is down", "dead": "is dead", "fled": "has fled"}


def can_act(state: State, who: str) -> bool:
    fighter = state.acting(who)
    return fighter.status == "active" and state.round not in fighter.lost_rounds


def may_act(state: State, who: str, phase: Phase, *, firm: bool = False) -> Iterator[Breach]:
    """`firm` says that outside its phase the action would mean nothing, even with a ruling."""
    if state.phase != phase:
        ahead = PHASES.index(phase) > PHASES.index(state.phase)
        yield rules.PHASE.broken(
            f"That belongs to {phase.capitalize()}, and this is {state.phase.capitalize()}.",
            Remedy("Go on to it", f"next {phase}") if ahead else NEXT_ROUND,
            firm=firm or "movement" in (phase, state.phase),
        )
    if not can_act(state, who):
        yield unable(state.acting(who))


def in_phase(state: State) -> Check:
    return rules.PHASE.met(f"It is {state.phase.capitalize()} of round {state.round}.")


def unable(fighter: Fighter) -> Breach:
    cure = "conditions-=stunned" if fighter.active else "status=active"
    return rules.UNABLE.broken(
        f"{fighter.who} {STATUS_WORDS[fighter.status]}, and cannot act.",
        Remedy.by_ruling("If that is wrong", f"set {fighter.who} {cure}"),
    )


def must_stand(who: str) -> Breach:
    return rules.PRONE.broken(f"{who} is prone.", Remedy("Get up in Movement.", f"stand {who}"))


def feet_left(state: State, who: str) -> float:
    return unspent(state, who) * full_move(state, who).total / 2


def half_moves(state: State, who: str) -> int:
    """Count the half-moves that someone can still use this round."""
    return unspent(state, who) if can_act(state, who) and not _spent_on_charge(state, who) else 0


def _spent_on_charge(state: State, who: str) -> bool:
    """Say whether a charge has taken all of someone's half-moves."""
    return state.fighters[who].deeds.charged and not state.house_of(who).half_moves_after_charge


def _allowance(state: State, who: str) -> tuple[int, str]:
    """Give the round's half-moves and their setting. A waived `charged` counts as an attack."""
    deeds, house = state.fighters[who].deeds, state.house_of(who)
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
    if cost and _spent_on_charge(state, who):
        yield rules.CHARGED.broken(f"{who} has charged this round.", NEXT_ROUND)
    elif cost and not left:
        yield rules.TOO_FAR.broken(f"{who} has no half-move left.", NEXT_ROUND)
    elif cost > left:
        message = f"That takes {spelled(cost, 'half-move')}, and {who} has {spelled(left)} left."
        yield rules.TOO_FAR.broken(message, NEXT_ROUND)


def spend(
    fight: Fight, who: str, count: int, *keys: str, move: Tally | None = None
) -> HalfMovesSpent:
    """`keys` are the settings that gave the price."""
    state = fight.game
    _, allowance = _allowance(state, who)
    rule = rules.CHARGED if allowance == "half-moves-after-charge" else rules.TOO_FAR
    cause = rule.cause(fight.head, *state.house_of(who).source(allowance, *keys))
    return HalfMovesSpent(who, min(count, unspent(state, who)), cause, move)


def stat_or_default(state: State, who: str, stat: str) -> tuple[int, tuple[int, ...]]:
    """Give someone's `move` or `dodge`, and the entries that it comes from."""
    fighter, house = state.fighters[who], state.house
    if fighter.follows_house(stat):
        return house.default_of(stat), (fighter.source(stat), *house.source(f"default-{stat}"))
    return getattr(fighter.sheet, stat), (fighter.source(stat),)


def full_move(state: State, who: str) -> Tally:
    amount, entries = stat_or_default(state, who, "move")
    wounds = wound_terms(state, who, "move", "move")
    move = tally(rules.MOVE.term(amount, "move", *entries), *wounds)
    return own_bonuses(state, who).added_to(rules.WOUND_PENALTIES.at_least(0, move), who, "move")
