"""The checks that most actions share: the right phase, and a combatant who can act."""

from collections.abc import Iterator

from sandlog.events.games.dying_sun import Phase
from sandlog.kit import Breach
from sandlog.projections.games.dying_sun.state import PHASES, Fighter, State
from . import rules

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
