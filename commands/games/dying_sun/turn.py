"""The checks that most actions share: the right phase, and a combatant who can act."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import HalfMovesSpent, Phase
from sandlog.kit import Breach, Fight, Tally, Term, folded, spaced, tally
from sandlog.projections.games.dying_sun.state import PHASES, Fighter, State
from . import rules
from .wordings import spelled

NEXT_ROUND = "That has to wait for another round: next round"
_UNABLE = {"active": "is stunned", "down": "is down", "dead": "is dead", "fled": "has fled"}


def acting(state: State, who: str) -> Fighter:
    """Give a combatant with the status and gear that count now: in Movement, as they are."""
    return state.fighters[who] if state.phase == "movement" else state.opening[who]


def can_act(state: State, who: str) -> bool:
    fighter = acting(state, who)
    return fighter.active and state.round not in fighter.lost_rounds


def may_act(state: State, who: str, phase: Phase, *, firm: bool = False) -> Iterator[Breach]:
    """`firm` says that outside its phase the action would mean nothing, even with a ruling."""
    if state.phase != phase:
        ahead = PHASES.index(phase) > PHASES.index(state.phase)
        yield rules.PHASE.broken(
            f"That belongs to {phase.capitalize()}, and this is {state.phase.capitalize()}.",
            f"Go on to it: next {phase}" if ahead else NEXT_ROUND,
            firm=firm or "movement" in (phase, state.phase),
        )
    if not can_act(state, who):
        yield unable(acting(state, who))


def unable(fighter: Fighter) -> Breach:
    cure = "conditions-=stunned" if fighter.active else "status=active"
    return rules.UNABLE.broken(
        f"{fighter.who} {_UNABLE[fighter.status]}, and cannot act.",
        f'If that is wrong: set {fighter.who} {cure} ruling="WHY"',
    )


def must_stand(who: str) -> Breach:
    return rules.PRONE.broken(f"{who} is prone.", f"In Movement: stand {who}")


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


IN_PLAY = ("attack", "int", "morale", "defense", "shield", "parry", "dodge", "armor", "move")
"""The numbers of the sheet that a roll or a move reads."""


def wound_terms(state: State, who: str, stat: str, what: str, sign: int = 1) -> list[Term]:
    """Give what wounds do to a stat. `sign` is −1 where the stat is taken off another's roll."""
    if state.house.wound_penalties == "noted":
        return []
    return [
        rules.WOUND_PENALTIES.term(
            sign * amount,
            f"{what} for the {spaced(injury.wound.location)} wound",
            injury.entry,
            *state.house.source("wound-penalties"),
        )
        for injury in acting(state, who).injuries
        for named, amount in injury.wound.penalties.items()
        if folded(named) == stat
    ]


def given(state: State, who: str, stat: str) -> tuple[int, tuple[int, ...]]:
    """Give someone's `move` or `dodge`, and the entries that it comes from."""
    fighter, house = state.fighters[who], state.house
    if fighter.follows_house(stat):
        return house.default_of(stat), (fighter.source(stat), *house.source(f"default-{stat}"))
    return getattr(fighter.sheet, stat), (fighter.source(stat),)


def full_move(state: State, who: str) -> Tally:
    amount, entries = given(state, who, "move")
    move = tally(
        rules.MOVE.term(amount, "move", *entries), *wound_terms(state, who, "move", "move")
    )
    return rules.WOUND_PENALTIES.at_least(0, move)
