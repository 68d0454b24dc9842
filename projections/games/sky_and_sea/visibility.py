"""What a player may see: where others are, the rolls that a search forces, and terms of sums."""

from collections.abc import Mapping

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import REFEREE, Disclosure, Rolled, Tally, Viewer
from .state import Fight, Moment, State


def unseen(state: State, who: str, viewer: Viewer) -> bool:
    """Say whether a combatant's place is kept from the viewer.

    A spectator could pass a hiding place on to anyone, and so sees nobody who is hiding.
    """
    if viewer.eyes is None:
        return False
    if not state.fighters[who].on_field:  # The span that they left may have been a hiding place.
        return not viewer.plays(who)
    # Where someone stood just before hiding is apt to be where they still are.
    return _hides(state, who, viewer) or bool(
        viewer.latest and _hides(viewer.latest.game, who, viewer)
    )


def _hides(state: State, who: str, viewer: Viewer) -> bool:
    if who not in state.fighters or not state.fighters[who].hidden_from:
        return False
    return all(state.hidden(who, each) for each in viewer.eyes or () if each in state.fighters)


def may_tell_span(moment: Moment, who: str) -> bool:
    """Anyone may hide from the viewer later, an ally too, so only the viewer's own span is told."""
    return moment.viewer == REFEREE or moment.viewer.plays(who)


def rolls_unseen(fight: Fight, who: str, viewer: Viewer) -> bool:
    """A roll that a search forces would tell the unaware whose span the hider is in."""
    maneuver = fight.game.maneuver
    return (
        maneuver is not None
        and (maneuver.declared.kind, maneuver.declared.who) == ("hide-again", who)
        and unseen(fight.game, who, viewer)
    )


def betrays_a_hider(moment: Moment) -> bool:
    """Say whether an event is part of a Hide roll that the viewer must not learn of."""
    if isinstance(settled := moment.event, e.ManeuverSettled):
        # A foe who is asked to pay learns of the roll by that, but one who cannot is never asked.
        unasked = settled.foes_choice == "cannot-pay"
        return unasked and rolls_unseen(moment.before, settled.who, moment.viewer)
    maneuver = moment.after.game.maneuver
    return (
        maneuver is not None
        and isinstance(moment.event, e.ManeuverDeclared | Rolled | e.ManeuverRolled)
        and rolls_unseen(moment.after, maneuver.declared.who, moment.viewer)
    )


def disclose_to_beat(moment: Moment, foe: str, stats: Mapping[str, Tally]) -> dict[str, Disclosure]:
    """Disclose the fields `STAT_to_beat` of a roll, whose terms are the foe's."""
    return {
        f"{stat.lower()}_to_beat": Disclosure.by_owner(moment, tally, "", foe, ("", stat))
        for stat, tally in stats.items()
    }
