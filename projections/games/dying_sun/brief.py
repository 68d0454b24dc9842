"""An attack in the write-up's few words: who, with what, the rolls, and what is left."""

from sandlog.events.games import dying_sun as e
from sandlog.kit import Moment, Tally, addition, number, spaced
from .state import State
from .stats import hit_points
from .summary import fraction, wound
from .text import DECLARES, special

_RESULTS = {"critical": "critical hit", "automatic-hit": "automatic hit"}


def brief(moment: Moment[State]) -> str | None:
    name, state = moment.name, moment.before.game
    match moment.event:
        case e.AttackDeclared(attacker, target, kind, _, weapon):
            means = spaced(weapon.name) if weapon else "unarmed"
            told = f"{name(attacker)} {DECLARES[kind]} {name(target)}"
            return f"{told}." if kind == "spell" or means == "weapon" else f"{told} ({means})."
        case e.AttackRolled(action, total, result):
            attack = state.attacks[action].declared
            known = moment.shows(attack.attacker, attack.target)
            roll = addition(total) if known else f"{number(total.base.amount)} on the dice"
            return f": {roll}, {_RESULTS.get(result, result)}."
        case e.AttackResolved(degree=Tally() as degree, damage=Tally() as damage) as hit:
            chosen = f", choosing {special(hit.special)}" if hit.result == "critical" else ""
            if not moment.shows(hit.attacker, hit.target):
                return f"{chosen}, {damage.total} damage."
            product = f"{degree.total}×{fraction(hit.multiplier.amount)}"
            rounded = f", so {damage.total}" if damage.modifiers else ""
            return f"{chosen}, {product}={fraction(damage.base.amount)}{rounded} damage."
        case e.Damaged(who, hp) if moment.shows(who) and not _dies(moment, who):
            return f"{name(who)} is on {hit_points(hp.total)}."
        case e.Fell(who, "down") if moment.shows(who) and moment.entry.verb != "next":
            return ", down and bleeding."
        case e.Damaged():
            return ""
        case e.Wounded(_, who, throw, (first, second), suffered):
            lasting = ", for a time" if throw == "special-wound" and not suffered.deadly else ""
            return f"Wound {first},{second}: {wound(suffered, moment.shows(who))}{lasting}."
        case e.WoundJudged(_, _, die, permanent):
            return f"; permanence {die}: {'permanent' if permanent else 'will heal'}."
    return None


def _dies(moment: Moment[State], who: str) -> bool:
    falls = (event for event in moment.entry.events if isinstance(event, e.Fell))
    dead = moment.before.game.fighters[who].status == "dead"
    return dead or any((fell.who, fell.status) == (who, "dead") for fell in falls)
