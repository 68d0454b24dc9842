"""An action in the write-up's few words: its successes without the pools' sums, and its result."""

from sandlog.events.games import acme as e
from sandlog.kit import Moment, Tally, counted, number, spaced
from .state import State
from .terms import levels, successes, titled, working
from .text import RESULTS

_OWN_ROLLS = ("attack", "damage")


def brief(moment: Moment[State]) -> str | None:
    name, state = moment.name, moment.before.game
    match moment.event:
        case e.AttackDeclared(attacker, target, band, weapon, charm):
            means = [spaced(weapon.name) if weapon else "unarmed"]
            if charm:
                means.append(titled(charm))
            if band != "melee":
                means.append(f"at {titled(band)}")
            return f"{name(attacker)} attacks {name(target)} ({', '.join(means)})."
        case e.SuccessesCounted(slot, count, _, botch) if moment.shows(slot.who):
            botched = botch and slot.purpose == "join-battle"
            result = "a botch" if botched else successes(count.total)
            rolled = f"{result} on {counted(state.pool(slot).size.total, 'die', 'dice')}"
            if slot.purpose in _OWN_ROLLS:
                return f": {rolled}." if slot.purpose == "attack" else f"; damage, {rolled}."
            return f"{name(slot.who)} rolls {rolled}."
        case e.AttackRolled(_, attacker, target, dv, margin, result):
            known = moment.shows(attacker, target)
            against = f"against DV {number(dv.total)}, " if known else ""
            adjusted = known and len(margin.terms) > 2
            sums = f" ({working(margin)})" if adjusted else ""
            return f"{',' if moment.shows(attacker) else ':'} {against}{result}{sums}."
        case e.MoveResolved(action, who, "success" | "failure" as result, margin=Tally()):
            return f"{name(who)}'s {titled(state.moves[action].declared.kind)} {RESULTS[result]}."
        case e.InterceptRolled(who=who, result=result):
            return f"{name(who)}'s Intercept {RESULTS[result]}."
        case e.DamageDealt(_, _, target, damage, wounds) if damage.total and moment.shows(target):
            in_all = f", {wounds.total} in all" if wounds.total != damage.total else ""
            return f"{name(target)} loses {levels(damage.total)}{in_all}."
        case e.SuccessesCounted() | e.PoolGathered() | e.DvChanged() | e.TurnTaken():
            return ""
    return None
