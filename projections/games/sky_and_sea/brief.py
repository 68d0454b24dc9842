"""An attack or a maneuver in the write-up's few words: its roll runs on from its declaration."""

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Moment, Tally, addition, number
from .state import State
from .text import RANGE_PENALTY, betrays_a_hider, tell
from .visibility import unseen


def brief(moment: Moment[State]) -> str | None:
    if betrays_a_hider(moment):
        return ""
    state = moment.before.game
    match moment.event:
        case e.AttackDeclared() | e.ManeuverDeclared():
            return tell(moment)
        case e.AttackResolved(_, attacker, target, total, guard, agility, result, _, blocking):
            if state.attack and state.attack.evasion and not moment.shows(target):
                total = total.without(state.attack.evasion.rule)
            if unseen(state, target, moment.viewer):
                total = total.without(RANGE_PENALTY)
            why = ", for want of a shield" if blocking and result == "hit" else ""
            roll = _contest(moment, attacker, total, target, Guard=guard, Agility=agility)
            return f": {roll}{result}{why}."
        case e.ManeuverRolled(_, who, foe, total, awareness, intellect, result):
            roll = _contest(moment, who, total, foe, Awareness=awareness, Intellect=intellect)
            return f": {roll}{result}."
        case e.Lost(who, "awareness", left) if state.maneuver and not state.maneuver.rolled:
            return f", leaving Awareness {left.total}." if moment.shows(who) else ""
        case e.Lost(who, stat, left) if moment.shows(who):
            return f"{moment.name(who)} is on {stat.capitalize()} {left.total}."
        case e.EvadeEnded():
            return ""
    return None


def _contest(moment: Moment[State], who: str, total: Tally, foe: str, **targets: Tally) -> str:
    parts = []
    if moment.shows(who):
        parts.append(addition(total) if total.modifiers else number(total.total))
    if moment.shows(foe):
        numbers = (f"{stat} {number(target.total)}" for stat, target in targets.items())
        parts.append(f"against {' and '.join(numbers)}")
    return f"{' '.join(parts)}, " if parts else ""
