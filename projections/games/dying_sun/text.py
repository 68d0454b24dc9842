"""Each event in a sentence, with its arithmetic."""

from collections import defaultdict
from collections.abc import Mapping

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    Chosen,
    Joined,
    Moment,
    Purpose,
    Slot,
    Tally,
    addition,
    full_stop,
    listed,
    modifiers,
    number,
    spaced,
)
from .state import State
from .stats import hit_points, place
from .summary import equipment, fraction, stats, wound

PURPOSES: dict[str, str | Purpose] = {
    "attack": "the attack on {about}",
    "special": "a Special Maneuver against {about}",
    "artifact": Purpose("what the fumble does to the artifact", for_referee=True),
    "parting-shot": Purpose("whether to take a parting shot at {about}", starts_action=True),
    "stun": "the INT throw against being stunned",
    "morale": "the Morale throw",
    "special-wound": "a temporary wound",
    "wound": "the Wounds Table",
    "permanence": "the wound's permanence",
}

DECLARES = {
    "melee": "attacks",
    "charge": "charges",
    "shot": "shoots at",
    "spell": "casts a spell at",
    "parting-shot": "takes a parting shot at",
}
_LOST = {"dropped": "loses the {}", "broken": "breaks the {}", "drained": "drains the {}"}


def tell(moment: Moment[State]) -> str | None:
    told = (each(moment) for each in (_tell_attack, _tell_harm, _tell_movement, _tell_rest))
    return next((text for text in told if text is not None), None)


def _tell_attack(moment: Moment[State]) -> str | None:
    name, state = moment.name, moment.before.game
    match moment.event:
        case e.AttackDeclared(attacker, target, kind, _, weapon):
            unarmed = "" if kind == "spell" else " unarmed"
            means = f" with the {spaced(weapon.name)}" if weapon else unarmed
            return f"{name(attacker)} {DECLARES[kind]} {name(target)}{means}."
        case e.AttackRolled(action, total, result):
            attacker, target = (
                state.attacks[action].declared.attacker,
                state.attacks[action].declared.target,
            )
            roll = _roll(total, moment.shows(attacker, target))
            verdict = _verdict(state, result, total)
            if action == moment.entry.seq:
                return f"The roll is {roll}, {verdict}."
            return f"{name(attacker)} rolls {roll} against {name(target)}, {verdict}."
        case e.AttackResolved(
            action, attacker, target, result, Tally() as degree, multiplier, Tally() as damage
        ) as resolved:
            chosen, it = "", "it"
            if result == "critical":
                chosen, it = f"{name(attacker)} chooses {special(resolved.special)}. ", "the hit"
            if not moment.shows(attacker, target):
                return f"{chosen}{it.capitalize()} does {damage.total} damage."
            product = f"{degree.total}×{fraction(multiplier.amount)}={fraction(damage.base.amount)}"
            charging = multiplier.under("dying-sun.charge").terms
            lead = f"With the charge, {it}" if charging else it.capitalize()
            rounded = f", rounded up to {damage.total}" if damage.modifiers else ""
            return f"{chosen}{lead} does {product} damage{rounded}."
        case Chosen(Slot(who, action, "artifact"), "none") if weapon := state.attacks[
            action
        ].declared.weapon:
            return f"The referee spares {name(who)}'s {spaced(weapon.name)}."
        case e.Dodged(who):
            return f"{name(who)} dodges."
    return None


def _tell_harm(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Damaged(who, hp) | e.Mended(who, hp) if moment.shows(who):
            return f"{name(who)} goes from {number(hp.base.amount)} to {hit_points(hp.total)}."
        case e.Bled(who, hp) if moment.shows(who):
            return f"{name(who)} bleeds from {number(hp.base.amount)} to {hit_points(hp.total)}."
        case e.Bled(who, hp):
            return f"{name(who)} loses {hit_points(int(hp.base.amount) - hp.total)} by bleeding."
        case e.Revived(who, status):
            return f"{name(who)} is {'back up' if status == 'active' else 'alive, but down'}."
        case e.Fell(who, status):
            return f"{name(who)} is {'dead' if status == 'dead' else 'down and bleeding'}."
        case e.ConditionGained(who, "bleeding") if (
            moment.before.game.fighters[who].source("status") == moment.entry.seq
        ):
            return ""
        case e.ConditionGained(who) | e.KnockedBack(who) if (
            moment.before.game.fighters[who].status == "dead"
        ):
            return ""
        case e.ConditionGained(who, condition):
            return f"{name(who)} is {spaced(condition)}."
        case e.Stunned(who, lost, _, 1):
            return f"{name(who)} is stunned, and loses round {lost}."
        case e.Stunned(who, lost, _, rounds):
            return f"{name(who)} is stunned, and loses rounds {lost} to {lost + rounds - 1}."
        case e.WeaponLost(who, weapon, state):
            return f"{name(who)} {_LOST[state].format(spaced(weapon))}."
        case e.GearBroken(who, gear):
            return f"{name(who)}'s {'armour' if gear == 'armor' else gear} breaks."
        case e.KnockedBack(who) if not moment.before.game.house.knock_back:
            return f"{name(who)} is rocked, but gives no ground."
        case e.KnockedBack(who):
            return f"{name(who)} is knocked back."
        case e.ThrowMade(_, who, throw, total, passed):
            roll, stat = _roll(total, moment.shows(who)), "INT" if throw == "stun" else "Morale"
            return f"{name(who)} throws {roll} for {stat}, and {'passes' if passed else 'fails'}."
        case e.Wounded(_, who, throw, (first, second), suffered):
            what = wound(suffered, moment.shows(who))
            lasting = ", for a time" if throw == "special-wound" and not suffered.deadly else ""
            return f"{name(who)} rolls {first},{second} on the Wounds Table: {what}{lasting}."
        case e.WoundJudged(_, who, die, permanent):
            verdict = "is permanent" if permanent else "will heal"
            return f"{name(who)} rolls {die} for permanence: the wound {verdict}."
    return None


def _tell_movement(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Shifted(by, places):
            after = "After the charges" if by == "charge" else "After the knock-backs"
            return f"{after}, {_whereabouts({name(who): at for who, at in places.items()})}."
        case e.Placed(names, at):
            return f"{_whereabouts(dict.fromkeys(map(name, names), at))}."
        case Chosen():
            return _shot_declined(moment).strip() or None
        case e.Moved(who, to):
            start = moment.before.game.place(who)
            origin = f"from {place(start)} " if start else ""
            return f"{_shot_declined(moment)}{name(who)} moves {origin}to {place(to)}."
        case e.Fled(who):
            return f"{_shot_declined(moment)}{name(who)} flees the field."
        case e.Drew(who, weapon):
            return f"{name(who)} readies the {spaced(weapon)}."
        case e.ConditionEnded(who, "prone"):
            return f"{name(who)} stands up."
        case e.RetreatBegan(who, opponents):
            foes = listed(map(name, opponents))
            offer = f", which offers {foes} a parting shot" if foes else ""
            return f"{name(who)} turns to run in Full Retreat{offer}."
        case e.RetreatStopped(who):
            return f"{_shot_declined(moment)}{name(who)} does not get away."
    return None


def _tell_rest(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case Joined():
            return ""
        case e.Entered(who):
            side = moment.after.roster[who].side
            known = f", with {stats(moment.after.game.fighters[who])}" if moment.shows(who) else ""
            return f"{name(who)} joins the side {side}{known}."
        case e.Equipped(who, weapon, state):
            return f"{name(who)} has {equipment(weapon, state)}."
        case e.Scarred(who, old, temporary):
            age = "a fresh" if temporary else "an old"
            return f"{name(who)} bears {age} wound: {wound(old, moment.shows(who))}."
        case e.SpecialAdded(special, text):
            return full_stop(f"A further Special Maneuver, {spaced(special)}: {text}")
        case e.WoundRowReplaced() as replaced:
            return _rows_replaced(moment, replaced)
        case e.PhaseBegan(round_, phase):
            return f"Round {round_}, {phase.capitalize()}."
        case e.Intended(who, text):
            return full_stop(f"{name(who)} announces an intention: {text}")
        case e.ConditionEnded(who, condition):
            return f"{name(who)} is no longer {spaced(condition)}."
    return None


def _verdict(state: State, result: e.Result, total: Tally) -> str:
    """Name a result, and the natural roll if that is what decided it."""
    dice = int(total.base.amount)
    if result == "fumble":
        return f"a natural {dice} and a fumble"
    if result == "automatic-hit":
        return f"a natural {dice} and an automatic hit"
    if result != "critical":
        return f"a {result}"
    if state.house.triggers.by_dice(dice):
        return f"a natural {dice} and a critical hit"
    return "a critical hit"


def _rows_replaced(moment: Moment[State], replaced: e.WoundRowReplaced) -> str:
    """Tell all the rows that an entry gives the same wound at once, with the first of them."""
    rows = [
        event.faces
        for event in moment.entry.events
        if isinstance(event, e.WoundRowReplaced) and event.wound == replaced.wound
    ]
    if replaced.faces != rows[0]:
        return ""
    runs: list[list[tuple[int, int]]] = []
    for first, second in rows:
        if runs and runs[-1][-1] == (first, second - 1):
            runs[-1][1:] = [(first, second)]
        else:
            runs.append([(first, second)])
    named = listed(" to ".join(f"{first},{second}" for first, second in run) for run in runs)
    if len(rows) == 1:
        return f"Row {named} of the Wounds Table is now {wound(replaced.wound)}."
    return f"Rows {named} of the Wounds Table are now {wound(replaced.wound)}."


def special(option: str | None) -> str:
    if option is None:
        return "no Special Maneuver"
    return option if option.startswith("knock-") else spaced(option)


def _shot_declined(moment: Moment[State]) -> str:
    """A choice is not told when more follows it, so whatever a `pass` lets happen says it too."""
    for event in moment.entry.events:
        match event:
            case Chosen(Slot(who, _, "parting-shot"), "pass"):
                return f"{moment.name(who)} takes no parting shot. "
    return ""


def _roll(total: Tally, shown: bool) -> str:
    return f"{addition(total)}{modifiers(total)}" if shown else number(total.base.amount)


def _whereabouts(places: Mapping[str, e.Point]) -> str:
    groups = defaultdict(list)
    for who, at in places.items():
        groups[at].append(who)
    return "; ".join(
        f"{listed(names)} {'is' if len(names) == 1 else 'are'} at {place(at)}"
        for at, names in sorted(groups.items())
    )
