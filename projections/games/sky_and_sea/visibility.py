"""Whom a viewer cannot see."""

from sandlog.kit import Fight, Viewer
from .state import State


def unseen(state: State, who: str, viewer: Viewer) -> bool:
    """A spectator could pass a hiding place on to anyone, and so sees nobody who is hiding."""
    if viewer.eyes is None:
        return False
    if state.fighters[who].fled:  # The span that they left may have been a hiding place.
        return not viewer.plays(who)
    # Where someone stood just before hiding is apt to be where they still are.
    return _hides(state, who, viewer) or bool(
        viewer.latest and _hides(viewer.latest.game, who, viewer)
    )


def _hides(state: State, who: str, viewer: Viewer) -> bool:
    if who not in state.fighters or not state.fighters[who].hidden_from:
        return False
    return all(state.hidden(who, each) for each in viewer.eyes or () if each in state.fighters)


def rolls_unseen(fight: Fight[State], who: str, viewer: Viewer) -> bool:
    """A roll that a search forces would tell the unaware whose span the hider is in."""
    maneuver = fight.game.maneuver
    return (
        maneuver is not None
        and (maneuver.declared.kind, maneuver.declared.who) == ("hide-again", who)
        and unseen(fight.game, who, viewer)
    )
