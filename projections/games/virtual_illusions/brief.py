"""A check in the write-up's few words: who, with what, the maneuvers, the totals and the result."""

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Moment, addition, number, spaced
from .mechanics import particulars, tell
from .state import State
from .visibility import sight_of


def brief(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.AttackDeclared() as attack:
            notes = [spaced(attack.tool or attack.skill), *particulars(attack)]
            return f"{name(attack.attacker)} attacks {name(attack.target)} ({', '.join(notes)})."
        case e.ManeuversCompared(_, attacker, _, attacking, defending, winner):
            verb = "ties with" if not winner else "beats" if winner == attacker else "loses to"
            return f": {attacking.title()} {verb} {defending.title()}."
        case e.AttackResolved() as attack:
            damage = attack.damage if moment.shows(attack.target) else None
            harm = f", {damage.total} damage" if damage else ""
            return f"; {_totals(moment, attack)}{attack.result}{harm}."
        case e.TryDeclared():
            return tell(moment)
        case e.TryResolved() as tried:
            return f": {_totals(moment, tried)}{tried.result}."
        case e.AdvantageSpent() | e.AspectEnded(ending="tagged"):
            return ""
    return None


def _totals(moment: Moment[State], check: e.AttackResolved | e.TryResolved) -> str:
    sight, parts = sight_of(moment.after, moment.viewer, check), []
    if sight.total:
        parts.append(addition(check.total) if check.total.modifiers else number(check.total.total))
    if sight.difficulty:
        block = f"{moment.name(check.blocker)}'s block of " if check.blocker else ""
        parts.append(
            f"against {block if check.counted == 'block' else ''}{number(check.difficulty.total)}"
        )
    return f"{' '.join(parts)}, " if parts else ""
