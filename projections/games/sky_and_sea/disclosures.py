"""What a player's `why` shows of each sum."""

from msgspec.structs import replace

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Disclosure, Moment, Tally
from .state import State
from .text import RANGE_PENALTY, betrays_a_hider
from .visibility import unseen

_EVADE = "sky-and-sea.evade"


def disclose(moment: Moment[State]) -> dict[str, Disclosure]:
    if betrays_a_hider(moment):
        return {}
    match moment.event:
        case e.InitiativeRolled(_, who, total) if moment.shows(who):
            hidden = Disclosure.in_part((), "the foes' Awareness or the referee's target")
            return {"total": Disclosure.whole(total), "to_beat": hidden}
        case e.AttackResolved(attacker=attacker, target=target) as attack if moment.shows(
            attacker
        ) or moment.shows(target):
            return {
                "total": _attack_total(moment, attack),
                "guard_to_beat": _owned(moment, target, "Guard", attack.guard_to_beat),
                "agility_to_beat": _owned(moment, target, "Agility", attack.agility_to_beat),
            }
        case e.ManeuverDeclared(_, _, "outflank", foe, awareness) if moment.shows(foe):
            return {"awareness_to_beat": Disclosure.whole(awareness)}
        case e.ManeuverRolled(_, who, foe, total, awareness, intellect) if moment.shows(
            who
        ) or moment.shows(foe):
            return {
                "total": _owned(moment, who, "roll", total),
                "awareness_to_beat": _owned(moment, foe, "Awareness", awareness),
                "intellect_to_beat": _owned(moment, foe, "Intellect", intellect),
            }
        case e.Lost(who) as lost if moment.shows(who):
            return {"left": _left(moment, lost)}
        case e.Recovered(who, _, level) if moment.shows(who):
            return {"level": Disclosure.whole(level)}
    return {}


def _owned(moment: Moment[State], who: str, what: str, tally: Tally) -> Disclosure:
    if moment.shows(who):
        return Disclosure.whole(tally)
    return Disclosure.in_part((), f"{moment.name(who)}'s {what}")


def _attack_total(moment: Moment[State], attack: e.AttackResolved) -> Disclosure:
    state, total, hidden = moment.before.game, attack.total, []
    if not moment.shows(attack.attacker):
        rest = f"{moment.name(attack.attacker)}'s roll"
        return Disclosure.in_part(total.under(_EVADE).terms, rest)
    if total.under(_EVADE).terms and not moment.shows(attack.target):
        total = total.without(_EVADE)
        hidden.append(f"{moment.name(attack.target)}'s Evade")
    ranged = state.attack and state.attack.kind == "ranged"
    if ranged and unseen(state, attack.target, moment.viewer):
        total = total.without(RANGE_PENALTY)
        hidden.append("the range")
    # The entry that placed someone may be a `set`, whose fields are not told.
    terms = [replace(t, entries=()) if t.rule == RANGE_PENALTY else t for t in total.terms]
    return Disclosure.in_part(terms, " and ".join(hidden)) if hidden else Disclosure(terms)


def _left(moment: Moment[State], lost: e.Lost) -> Disclosure:
    """Life stops at 0, so what is lost need not give away the damage, and neither may its terms."""
    state, left = moment.before.game, lost.left
    if lost.stat != "life" or moment.entry.verb == "hurt" or not (hit := state.last_attack):
        return Disclosure.whole(left)
    if moment.shows(hit.attacker) and not unseen(state, lost.who, moment.viewer):
        return Disclosure.whole(left)
    blow = f"loss to {moment.name(hit.attacker)}'s blow"
    return Disclosure.lumped(left, blow, moment.entry.seq, [left.base])
