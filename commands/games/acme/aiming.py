"""What an Aim is worth, when it can be cut short, and how it ends."""

from collections.abc import Iterator

from sandlog.events.games import acme as e
from sandlog.kit import Event, Fight, Term
from sandlog.projections.games.acme.state import State
from . import rules


def is_aiming_at(state: State, who: str, target: str) -> bool:
    aim = state.fighters[who].aim
    return aim is not None and aim.target == target


def aim_dice(state: State, who: str) -> Term:
    """Give what someone's Aim adds to an attack on its target now."""
    house, aim = state.house, state.fighters[who].aim
    assert aim and state.clock
    cited = house.source("aim", "aim-dice")
    if house.aim == "whole" or state.is_due(who):
        return rules.AIM.term(house.aim_dice, "Aim", aim.entry, *cited)
    earned = min(state.clock.number - aim.since.number, house.aim_dice)
    return rules.AIM.term(earned, "Aim", aim.since.entry, aim.entry, state.clock.entry, *cited)


def end_aim(fight: Fight[State], who: str, action: Event) -> Iterator[Event]:
    """End an Aim as the next action is taken, with its DV penalty if that was waiting in vain."""
    state, fighter = fight.game, fight.game.fighters[who]
    if fighter.aim is None:
        return
    by_tick = state.house.aim == "by-tick"
    cause = rules.AIM.cause(fighter.aim.entry, fight.head, *state.house.source("aim"))
    if not (by_tick and action == e.Aimed(who, fighter.aim.target)):
        yield e.AimEnded(who, cause)
    lasts = by_tick and isinstance(action, e.AttackDeclared) and action.aimed
    if not lasts and state.is_due(who) and (fighter.aim.entry, "action") in fighter.penalties:
        yield e.PenaltyEnded(who, fighter.aim.entry, cause)
