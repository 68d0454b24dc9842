"""Each event in a sentence, with its arithmetic."""

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import (
    REFEREE,
    Adjusted,
    Because,
    Cause,
    Joined,
    Moment,
    Rolled,
    Tally,
    Term,
    listed,
    number,
)
from .state import State
from .stats import band_name
from .views import features, place, stats
from .visibility import rolls_unseen, unseen

PURPOSES = {
    "initiative": "initiative",
    "attack": "the attack on {about}",
    "free-attack": "the free attack on {about}",
    "evade": "evading {about}'s attack",
    "outflank": "outflanking {about}",
    "hide": "hiding",
    "struggle": "whether to spend {house.struggle_cost} Awareness to foil {about}",
}

_ATTACKS = {
    "melee": "attacks",
    "ranged": "makes a ranged attack on",
    "flanking": "gets a free attack on",
    "provoked": "is provoked into a free attack on",
    "counter": "counters",
}
_HIDES = {"hide": "tries to hide", "run-and-hide": "tries to hide", "hide-again": "must hide again"}
_RESULTS = {"hit": "a hit", "blocked": "blocked", "miss": "a miss"}
RANGE_PENALTY = "sky-and-sea.range-penalty"


def tell(moment: Moment[State]) -> str | None:
    if betrays_a_hider(moment):
        return ""
    for teller in (_tell_attack, _tell_maneuver, _tell_hiding, _tell_stats, _tell_clock):
        if told := teller(moment):
            return told
    return _tell_shared(moment)


def explain(moment: Moment[State]) -> Because | None:
    """Name the house rule by which anyone blocks a shot, which the event does not cite."""
    state = moment.before.game
    match moment.event, state.attack:
        case e.AttackResolved(result="blocked", blocking=None), e.AttackDeclared(kind="ranged"):
            cause = Cause("sky-and-sea.ranged-block", state.house.source("ranged-block"))
            return Because("Anyone can block a shot.", cause)
    return None


def _tell_attack(moment: Moment[State]) -> str | None:
    name, attack = moment.name, moment.before.game.attack
    match moment.event:
        case e.AttackDeclared(_, attacker, target, kind, advantage=advantage):
            edge = ", with advantage" if advantage else ""
            return f"{name(attacker)} {_ATTACKS[kind]} {name(target)}{edge}."
        case e.AttackResolved(_, attacker, target, total, guard, agility, result, _, blocking):
            against = _against(moment, target, Guard=guard, Agility=agility)
            if attack and attack.evasion and not moment.shows(target):
                total, against = total.without(attack.evasion.rule), f"{against}, who evades"
            if unseen(moment.before.game, target, moment.viewer):
                total = total.without(RANGE_PENALTY)
            why = ", for want of a shield" if blocking and result == "hit" else ""
            return f"{_rolls(moment, attacker, total)} {against}: {_RESULTS[result]}{why}."
        case e.EvadeBegan(who):
            return f"{name(who)} evades."
        case e.EvadeEnded(who) if not moment.after.game.fighters[who].fled:
            return f"{name(who)} is no longer evading."
        case e.Abandoned(_, who):
            return f"{name(who)}'s attempt comes to nothing."
    return None


def _tell_maneuver(moment: Moment[State]) -> str | None:
    name, maneuver = moment.name, moment.before.game.maneuver
    match moment.event:
        case e.ManeuverDeclared(_, who, "outflank", foe, awareness):
            unaware = ", who is unaware" if awareness.modifiers and moment.shows(foe) else ""
            return f"{name(who)} tries to outflank {name(foe)}{unaware}."
        case e.ManeuverDeclared(_, who, kind, observers=observers):
            return f"{name(who)} {_HIDES[kind]} from {listed(map(name, observers))}."
        case e.ManeuverRolled(_, who, foe, total, awareness, intellect, result):
            against = _against(moment, foe, Awareness=awareness, Intellect=intellect)
            return f"{_rolls(moment, who, total)} {against}: a {result}."
        case e.ManeuverSettled(_, who, result, _, choice) if maneuver and choice:
            foe = maneuver.declared.foe
            outcome = "succeeds" if result == "success" else "fails"
            return f"{name(foe)} {_answer(moment, foe, choice)}, so {name(who)} {outcome}."
    return None


def _answer(moment: Moment[State], foe: str, choice: str) -> str:
    if choice == "cannot-pay":
        return "cannot pay" if moment.shows(foe) else "does not pay"
    if moment.before.game.house.struggle_cost == 0:
        return "foils it" if choice == "pay" else "lets it pass"
    return "pays" if choice == "pay" else "declines to pay"


def _tell_hiding(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Hid(who, observers):
            return f"{name(who)} is hidden from {listed(map(name, observers))}."
        case e.HidingEnded(who) if not moment.after.game.fighters[who].fled:
            return f"{name(who)} is no longer hidden."
        case e.Ran(who) if not _may_place(moment, who):
            return f"{name(who)} runs."
        case e.Ran(who, span, threshold):
            start = moment.before.game.sheet(who).span
            course = "within" if start == span else f"from span {number(start)} to"
            held = ", and occupies its threshold" if threshold else ""
            return f"{name(who)} runs {course} span {number(span)}{held}."
        case e.SearchBegan(_, who) if moment.viewer != REFEREE:
            return f"{name(who)} searches."
        case e.SearchBegan(_, who, hiders):
            span = moment.before.game.sheet(who).span
            finding = "" if hiders else ", and finds nobody"
            return f"{name(who)} searches span {number(span)}{finding}."
        case e.TerrainLaid(span) as ground:
            has = features(ground)
            return f"Span {number(span)} {f'has {has}' if has else 'is open ground'}."
    return None


def _tell_stats(moment: Moment[State]) -> str | None:
    name = moment.name
    match moment.event:
        case e.Entered(who, sheet):
            hero = " as a hero" if sheet.hero else ""
            where = f", {place(sheet)}" if _may_place(moment, who) else ""
            known = f", with {stats(moment.after.game.fighters[who])}" if moment.shows(who) else ""
            return (
                f"{name(who)} joins the side {moment.after.roster[who].side}{hero}{where}{known}."
            )
        case e.Lost(who, stat, left) if moment.shows(who):
            extra = left.under("sky-and-sea.margin").total
            margin = f", with {-extra} more damage for the margin" if extra else ""
            return f"{name(who)}'s {stat.capitalize()} {_change(left)}{margin}."
        case e.Recovered(who, "life", level):
            return f"{name(who)}'s Life {_change(level)}." if moment.shows(who) else None
        case e.Recovered(who, stat, level) if moment.shows(who):
            return f"{name(who)} recovers: {stat.capitalize()} {_change(level)}."
        case e.Recovered(who, stat):
            return f"{name(who)} recovers {stat.capitalize()}."
        case e.WentOut(who):
            return f"{name(who)} is out."
        case e.Fled(who):
            return f"{name(who)} flees the field."
        case e.Revived(who) | e.Returned(who):
            return f"{name(who)} is back in the fight."
    return None


def _tell_clock(moment: Moment[State]) -> str | None:
    name, state = moment.name, moment.after.game
    match moment.event:
        case e.InitiativeCalled(_, to_beat) if moment.viewer == REFEREE:
            return f"Initiative is called, against {number(to_beat.total)} ({to_beat.base.what})."
        case e.InitiativeCalled():
            return "Initiative is called."
        case e.InitiativeRolled(_, who, total, _, result):
            order = "before" if result == "success" else "after"
            return f"{_rolls(moment, who, total)} for initiative, and acts {order} the foes."
        case e.BandAssigned(who, band) if state.in_combat:
            return f"{name(who)} acts in the {band_name(band)}."
        case e.BandBegan(round_, band):
            members = [name(who) for who in state.active() if state.fighters[who].band == band]
            return f"Round {round_}, {band_name(band)}: {listed(members) or 'nobody'}."
    return None


def _tell_shared(moment: Moment[State]) -> str | None:
    """Keep from a viewer what the core would say of a place, or of an opponent's dice."""
    match moment.event:
        case Joined():
            return ""
        case Adjusted(who, changes) if {"span", "threshold"} & changes.keys():
            if not _may_place(moment, who):
                return f"The referee changes something about {moment.name(who)}."
        case Rolled(slot, source=source) if not moment.shows(slot.who):
            return f"{moment.name(slot.who)} rolls." if source == "typed" else ""
    return None


def _may_place(moment: Moment[State], who: str) -> bool:
    """Anyone may hide from the viewer later, an ally too, so only the viewer's own span is told."""
    return moment.viewer == REFEREE or moment.viewer.plays(who)


def betrays_a_hider(moment: Moment[State]) -> bool:
    if isinstance(settled := moment.event, e.ManeuverSettled):
        # A foe who is asked to pay learns of the roll by that, but one who cannot is never asked.
        unasked = settled.foes_choice == "cannot-pay"
        return unasked and rolls_unseen(moment.before, settled.who, moment.viewer)
    maneuver = moment.after.game.maneuver
    return (
        isinstance(moment.event, e.ManeuverDeclared | Rolled | e.ManeuverRolled)
        and maneuver is not None
        and rolls_unseen(moment.after, maneuver.declared.who, moment.viewer)
    )


def _rolls(moment: Moment[State], who: str, total: Tally) -> str:
    if not moment.shows(who):
        return f"{moment.name(who)} rolls"
    die, others = total.base, total.modifiers
    note = f" ({die.what})" if die.rule == "sky-and-sea.advantage" else ""
    rest = f"{''.join(map(_term, others))} = {number(total.total)}" if others else ""
    return f"{moment.name(who)} rolls {die.amount}{note}{rest}"


def _term(term: Term) -> str:
    return f" {'−' if term.amount < 0 else '+'} {abs(term.amount)} ({term.what})"


def _against(moment: Moment[State], who: str, **targets: Tally) -> str:
    if not moment.shows(who):
        return f"against {moment.name(who)}"
    numbers = listed(f"{stat} {number(target.total)}" for stat, target in targets.items())
    return f"against {moment.name(who)}'s {numbers}"


def _change(level: Tally) -> str:
    before, after = level.base.amount, level.total
    return f"stays at {after}" if before == after else f"goes from {before} to {after}"
