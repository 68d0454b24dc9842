"""Effects that last between actions: an Aim, and the hindrance from a Reposition."""

from collections.abc import Iterator

from sandlog.events.games import acme as e
from sandlog.kit import Event, Term, tally
from sandlog.projections.games.acme.state import Fight, State
from . import rules
from .pools import dots


def is_aiming_at(state: State, who: str, target: str) -> bool:
    aim = state.fighters[who].aim
    return aim is not None and aim.target == target


def is_aimed(action: Event) -> bool:
    return isinstance(action, e.AttackDeclared | e.FlurryDeclared) and action.aimed


def aim_dice(state: State, who: str) -> Term:
    """Give what someone's Aim adds to an attack on its target now."""
    house, aim = state.house_of(who), state.fighters[who].aim
    assert aim and state.clock
    cited = house.source("aim", "aim-dice")
    if house.aim == "whole" or state.is_due(who):
        return rules.AIM.term(house.aim_dice, "Aim", aim.entry, *cited)
    earned = min(state.clock.number - aim.since.number, house.aim_dice)
    return rules.AIM.term(earned, "Aim", aim.since.entry, aim.entry, state.clock.entry, *cited)


def end_aim(fight: Fight, who: str, action: Event) -> Iterator[Event]:
    """End an Aim as the next action is taken, and its DV penalty unless that is the attack."""
    state, fighter = fight.game, fight.game.fighters[who]
    if fighter.aim is None:
        return
    by_tick = state.house.aim == "by-tick"
    cause = rules.AIM.cause(fighter.aim.entry, fight.head, *state.house.source("aim"))
    if not (by_tick and action == e.Aimed(who, fighter.aim.target)):
        yield e.AimEnded(who, cause)
    lasts = by_tick and is_aimed(action)
    if not lasts and state.is_due(who) and (fighter.aim.entry, "action") in fighter.penalties:
        yield e.PenaltyEnded(who, fighter.aim.entry, cause)


def hinder(state: State, reposition: e.MoveResolved) -> Iterator[Event]:
    holder, action = reposition.who, reposition.action
    for old in state.hindrances.values():
        if old.holder == holder or state.band(holder, old.holder) == "melee":
            cause = rules.ONE_REPOSITION.cause(*old.entries, action)
            yield e.HindranceEnded(old.who, old.holder, cause)
    # A Reposition that wins a tie has no margin to hinder anyone with.
    if (margin := reposition.margin) and margin.total:
        penalty = rules.REPOSITION.term(margin.total, "margin", action, *margin.entries)
        actions = dots(state.fighters[holder], "wits", rules.REPOSITION)
        yield e.Hindered(holder, reposition.opposition, tally(penalty), tally(actions))


def hindrance_penalty(state: State, attacker: str, target: str) -> Iterator[Term]:
    if hindrance := state.hindrances.get((attacker, target)):
        yield rules.REPOSITION.term(-hindrance.penalty, "Reposition", *hindrance.entries)


def wear_hindrances(fight: Fight, who: str) -> Iterator[Event]:
    for each in fight.game.hindrances.values():
        if each.who == who:
            left = rules.REPOSITION.term(each.actions_left, "left", *each.entries, *each.worn_in)
            spent = rules.REPOSITION.term(-1, "this action", fight.head)
            yield e.HindranceWorn(who, each.holder, tally(left, spent))


def end_hindrances(state: State) -> Iterator[Event]:
    # The last action is still penalised, so a spent hindrance outlasts the attack's roll.
    rolling = state.flurry or (state.attack and state.attack.rolled is None)
    for each in state.hindrances.values():
        if (gap := state.ranges.gap(each.who, each.holder)).band != "melee":
            cause = rules.PARTED.cause(*each.entries, *gap.entries)
            yield e.HindranceEnded(each.who, each.holder, cause)
        elif not each.actions_left and not rolling:
            cause = rules.REPOSITION.cause(*each.entries, *each.worn_in)
            yield e.HindranceEnded(each.who, each.holder, cause)
