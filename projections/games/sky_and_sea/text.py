"""Each event's sentence, brief form, story beat and disclosure."""

from collections.abc import Mapping

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from . import story
from .fold import FOLD
from .state import Moment
from .stats import band_name
from .views import features, place, stat_list
from .visibility import betrays_a_hider, disclose_to_beat, may_tell_span, unseen

Disclosures = Mapping[str, kit.Disclosure]

WORDS = kit.Words(FOLD, unseen=betrays_a_hider)
WORDS.ignore(kit.Joined, e.TurnUsed, e.AmbushUsed, e.CounterOpened, e.CounterClosed)
WORDS.ignore(e.ObserverLost, e.SearchEnded)

PURPOSES = {
    "initiative": "initiative",
    "attack": "the attack on {about}",
    "free-attack": "the free attack on {about}",
    "evade": "evading {about}'s attack",
    "outflank": "outflanking {about}",
    "hide": "hiding",
    "struggle": "whether to spend {house.struggle_cost} Awareness to foil {about}",
}


# Rolls


def tell_roll(moment: Moment, who: str, total: kit.Tally) -> str:
    if not moment.shows(who):
        return f"{moment.name(who)} rolls"
    die, others = total.base, total.modifiers
    note = f" ({die.what})" if die.rule == "sky-and-sea.advantage" else ""
    rest = f"{''.join(map(_tell_term, others))} = {kit.number(total)}" if others else ""
    return f"{moment.name(who)} rolls {kit.number(die)}{note}{rest}"


def _tell_term(term: kit.Term) -> str:
    return f" {'−' if term.amount < 0 else '+'} {kit.unsigned(term)} ({term.what})"


def tell_to_beat(moment: Moment, foe: str, stats: Mapping[str, kit.Tally]) -> str:
    numbers = f"'s {_stat_totals(stats)}" if moment.shows(foe) else ""
    return f"against {moment.name(foe)}{numbers}"


def brief_roll(
    moment: Moment, who: str, total: kit.Tally, foe: str, stats: Mapping[str, kit.Tally]
) -> str:
    parts = []
    if moment.shows(who):
        parts.append(kit.addition(total) if total.modifiers else kit.number(total))
    if moment.shows(foe):
        parts.append(f"against {_stat_totals(stats)}")
    return f"{' '.join(parts)}, " if parts else ""


def _stat_totals(stats: Mapping[str, kit.Tally]) -> str:
    return kit.listed(f"{stat} {kit.number(tally)}" for stat, tally in stats.items())


@WORDS.on(kit.Rolled, beat=None)
def _tell_dice(moment: Moment, rolled: kit.Rolled) -> str | None:
    """The core would tell an opponent what the roll is for."""
    if moment.shows(who := rolled.slot.who):
        return None
    return f"{moment.name(who)} rolls." if rolled.source == "typed" else ""


# Setting up, and `set`


@WORDS.on(e.Entered, beat=None)
def _tell_entered(moment: Moment, entered: e.Entered) -> str:
    who, fight = entered.who, moment.after
    hero = " as a hero" if entered.sheet.hero else ""
    where = f", {place(entered.sheet)}" if may_tell_span(moment, who) else ""
    known = f", with {stat_list(fight.game.fighters[who])}" if moment.shows(who) else ""
    return f"{moment.name(who)} joins the side {fight.roster[who].side}{hero}{where}{known}."


@WORDS.on(e.TerrainLaid, beat=None)
def _tell_terrain(_: Moment, ground: e.TerrainLaid) -> str:
    has = features(ground)
    return f"Span {kit.number(ground.span)} {f'has {has}' if has else 'is open ground'}."


@WORDS.on(kit.Adjusted, beat=story.restraint)
def _tell_adjusted(moment: Moment, event: kit.Adjusted) -> str | None:
    """The core would tell an ally the new span."""
    if {"span", "threshold"} & event.changes.keys() and not may_tell_span(moment, event.who):
        return f"The referee changes something about {moment.name(event.who)}."
    return None


# Initiative and bands


def _disclose_initiative(moment: Moment, roll: e.InitiativeRolled) -> Disclosures:
    to_beat = kit.Disclosure.in_part((), "the foes' Awareness or the referee's target")
    shown = {"total": kit.Disclosure.whole(roll.total), "to_beat": to_beat}
    return shown if moment.shows(roll.who) else {}


@WORDS.on(e.InitiativeCalled, beat=None, disclose=None)
def _tell_call(moment: Moment, call: e.InitiativeCalled) -> str:
    against = f", against {kit.number(call.to_beat)} ({call.to_beat.base.what})"
    return f"Initiative is called{against if moment.viewer == kit.REFEREE else ''}."


@WORDS.on(e.InitiativeRolled, beat=None, disclose=_disclose_initiative)
def _tell_initiative(moment: Moment, roll: e.InitiativeRolled) -> str:
    order = "before" if roll.result == "success" else "after"
    return f"{tell_roll(moment, roll.who, roll.total)} for initiative, and acts {order} the foes."


@WORDS.on(e.BandAssigned, beat=None)
def _tell_band_assigned(moment: Moment, event: e.BandAssigned) -> str:
    told = f"{moment.name(event.who)} acts in the {band_name(event.band)}."
    return told if moment.after.game.in_combat and not moment.after.game.rolls_initiative else ""


@WORDS.on(e.BandBegan, beat=story.first_band)
def _tell_band_began(moment: Moment, began: e.BandBegan) -> str:
    members = kit.listed(map(moment.name, moment.after.game.members(began.band)))
    return f"Round {began.round}, {band_name(began.band)}: {members or 'nobody'}."


# Life, Guard and Awareness


def _tell_change(level: kit.Tally) -> str:
    before, after = kit.number(level.base), kit.number(level)
    stays = level.base.amount == level.total
    return f"stays at {after}" if stays else f"goes from {before} to {after}"


def _brief_loss(moment: Moment, lost: e.Lost) -> str:
    if not moment.shows(lost.who):
        return ""
    maneuver = moment.before.game.maneuver
    if lost.stat == "awareness" and maneuver and not maneuver.rolled:
        return f", leaving Awareness {kit.number(lost.left)}."
    return f"{moment.name(lost.who)} is on {lost.stat.title()} {kit.number(lost.left)}."


def _disclose_loss(moment: Moment, lost: e.Lost) -> Disclosures:
    """Life stops at 0, so a foe's damage can be more than the Life lost, and is kept hidden."""
    state, left = moment.before.game, lost.left
    hit = state.last_attack if lost.stat == "life" and left.base.rule != kit.HURT.id else None
    if not moment.shows(lost.who):
        return {}
    if not hit or (moment.shows(hit.attacker) and not unseen(state, lost.who, moment.viewer)):
        return {"left": kit.Disclosure.whole(left)}
    blow = f"loss to {moment.name(hit.attacker)}'s blow"
    return {"left": kit.Disclosure.lumped(left, blow, moment.entry.seq, [left.base])}


@WORDS.on(e.Lost, beat=None, brief=_brief_loss, disclose=_disclose_loss)
def _tell_loss(moment: Moment, lost: e.Lost) -> str:
    if not moment.shows(lost.who):
        return ""
    extra = lost.left.under("sky-and-sea.margin")
    margin = f", with {kit.unsigned(extra)} more damage for the margin" if extra.total else ""
    return f"{moment.name(lost.who)}'s {lost.stat.title()} {_tell_change(lost.left)}{margin}."


@WORDS.on(e.Recovered, beat=story.recovery, disclose=kit.to_own_side)
def _tell_recovery(moment: Moment, event: e.Recovered) -> str:
    name, stat, change = moment.name(event.who), event.stat.title(), _tell_change(event.level)
    known = moment.shows(event.who)
    if event.stat == "life":
        return f"{name}'s Life {change}." if known else ""
    return f"{name} recovers: {stat} {change}." if known else f"{name} recovers {stat}."


# Leaving the fight, and coming back


WORDS.add(e.Fled, "{who} flees the field.", beat=story.flight)
WORDS.add(e.Abandoned, "{who}'s attempt comes to nothing.", beat=None)
WORDS.add(e.WentOut, "{who} is out.", beat=None)
WORDS.add(e.Revived, "{who} is back in the fight.", beat=None)
WORDS.add(e.Returned, "{who} is back in the fight.", beat=None)


# Running


@WORDS.on(e.Ran, beat=story.run)
def _tell_run(moment: Moment, ran: e.Ran) -> str:
    if not may_tell_span(moment, ran.who):
        return f"{moment.name(ran.who)} runs."
    start = moment.before.game.sheet(ran.who).span
    course = "within" if start == ran.span else f"from span {kit.number(start)} to"
    held = ", and occupies its threshold" if ran.threshold else ""
    return f"{moment.name(ran.who)} runs {course} span {kit.number(ran.span)}{held}."


_RANGE_PENALTY = "sky-and-sea.range-penalty"

_VERBS = {
    "melee": "attacks",
    "ranged": "makes a ranged attack on",
    "flanking": "gets a free attack on",
    "provoked": "is provoked into a free attack on",
    "counter": "counters",
}
_RESULTS = {"hit": "a hit", "blocked": "blocked", "miss": "a miss"}


def _tell_attack(moment: Moment, attack: e.AttackDeclared) -> str:
    name, edge = moment.name, ", with advantage" if attack.advantage else ""
    return f"{name(attack.attacker)} {_VERBS[attack.kind]} {name(attack.target)}{edge}."


WORDS.add(e.AttackDeclared, _tell_attack, beat=story.pending_blow, brief=_tell_attack)


def _attack_targets(hit: e.AttackResolved) -> dict[str, kit.Tally]:
    return {"Guard": hit.guard_to_beat, "Agility": hit.agility_to_beat}


def _visible_total(moment: Moment, hit: e.AttackResolved) -> kit.Tally:
    """Leave out an opponent's Evade roll, and the range to a target whose span is hidden."""
    total, evasion = hit.total, story.declared(moment).evasion
    if evasion and not moment.shows(hit.target):
        total = total.without(evasion.rule)
    if unseen(moment.before.game, hit.target, moment.viewer):
        total = total.without(_RANGE_PENALTY)
    return total


def _shield_note(hit: e.AttackResolved) -> str:
    return ", for want of a shield" if hit.blocking and hit.result == "hit" else ""


def _brief_result(moment: Moment, hit: e.AttackResolved) -> str:
    roll = brief_roll(
        moment, hit.attacker, _visible_total(moment, hit), hit.target, _attack_targets(hit)
    )
    return f": {roll}{hit.result}{_shield_note(hit)}."


def _explain_block(moment: Moment, hit: e.AttackResolved) -> kit.Because | None:
    """Name the house rule by which anyone blocks a shot, which the event does not cite."""
    if hit.result != "blocked" or hit.blocking or story.declared(moment).kind != "ranged":
        return None
    cause = kit.Cause("sky-and-sea.ranged-block", moment.before.game.house.source("ranged-block"))
    return kit.Because("Anyone can block a shot.", cause)


def _disclose(moment: Moment, hit: e.AttackResolved) -> Disclosures:
    if not (moment.shows(hit.attacker) or moment.shows(hit.target)):
        return {}
    to_beat = disclose_to_beat(moment, hit.target, _attack_targets(hit))
    return {"total": _disclose_total(moment, hit), **to_beat}


def _disclose_total(moment: Moment, hit: e.AttackResolved) -> kit.Disclosure:
    attack = story.declared(moment)
    # The target's only number is an Evade roll, and everyone knows whether there was one.
    evader = hit.target if attack.evasion else None
    shown = kit.Disclosure.by_owner(moment, hit.total, hit.attacker, evader, ("roll", "Evade"))
    at_unseen = attack.kind == "ranged" and unseen(moment.before.game, hit.target, moment.viewer)
    if at_unseen and moment.shows(hit.attacker):
        evade = f"{moment.name(evader)}'s Evade and " if evader and not moment.shows(evader) else ""
        terms = (term for term in shown.terms if term.rule != _RANGE_PENALTY)
        return kit.Disclosure.in_part(terms, f"{evade}the range")
    # The entry that placed someone may be a `set`, whose fields are not told.
    uncited = [replace(t, entries=()) if t.rule == _RANGE_PENALTY else t for t in shown.terms]
    return shown._replace(terms=uncited)


@WORDS.on(
    e.AttackResolved,
    beat=story.blow,
    brief=_brief_result,
    disclose=_disclose,
    explain=_explain_block,
)
def _tell_result(moment: Moment, hit: e.AttackResolved) -> str:
    roll = tell_roll(moment, hit.attacker, _visible_total(moment, hit))
    against = tell_to_beat(moment, hit.target, _attack_targets(hit))
    evades = (
        ", who evades" if story.declared(moment).evasion and not moment.shows(hit.target) else ""
    )
    return f"{roll} {against}{evades}: {_RESULTS[hit.result]}{_shield_note(hit)}."


WORDS.add(e.EvadeBegan, "{who} evades.", beat=story.evading)


@WORDS.on(e.EvadeEnded, beat=None, brief="")
@WORDS.on(e.HidingEnded, beat=None)
def _tell_end(moment: Moment, event: e.EvadeEnded | e.HidingEnded) -> str:
    if not moment.after.game.fighters[event.who].on_field:
        return ""
    condition = "evading" if isinstance(event, e.EvadeEnded) else "hidden"
    return f"{moment.name(event.who)} is no longer {condition}."


@WORDS.on(e.Hid, beat=None)
def _tell_hid(moment: Moment, hid: e.Hid) -> str:
    return f"{moment.name(hid.who)} is hidden from {kit.listed(map(moment.name, hid.hidden_from))}."


def _tell_try(moment: Moment, tried: e.ManeuverDeclared) -> str:
    name = moment.name
    if tried.kind == "outflank":
        known = tried.awareness_to_beat.modifiers and moment.shows(tried.foe)
        unaware = ", who is unaware" if known else ""
        return f"{name(tried.who)} tries to outflank {name(tried.foe)}{unaware}."
    tries = "must hide again" if tried.kind == "hide-again" else "tries to hide"
    return f"{name(tried.who)} {tries} from {kit.listed(map(name, tried.observers))}."


def _disclose_try(moment: Moment, tried: e.ManeuverDeclared) -> Disclosures:
    if tried.kind != "outflank" or not moment.shows(tried.foe):
        return {}
    return disclose_to_beat(moment, tried.foe, {"Awareness": tried.awareness_to_beat})


WORDS.add(e.ManeuverDeclared, _tell_try, beat=None, brief=_tell_try, disclose=_disclose_try)


def _maneuver_targets(roll: e.ManeuverRolled) -> dict[str, kit.Tally]:
    return {"Awareness": roll.awareness_to_beat, "Intellect": roll.intellect_to_beat}


def _brief_tier(moment: Moment, roll: e.ManeuverRolled) -> str:
    targets = _maneuver_targets(roll)
    return f": {brief_roll(moment, roll.who, roll.total, roll.foe, targets)}{roll.result}."


def _disclose_tier(moment: Moment, roll: e.ManeuverRolled) -> Disclosures:
    if not (moment.shows(roll.who) or moment.shows(roll.foe)):
        return {}
    total = kit.Disclosure.by_owner(moment, roll.total, roll.who, None, ("roll", ""))
    return {"total": total, **disclose_to_beat(moment, roll.foe, _maneuver_targets(roll))}


@WORDS.on(e.ManeuverRolled, beat=None, brief=_brief_tier, disclose=_disclose_tier)
def _tell_tier(moment: Moment, roll: e.ManeuverRolled) -> str:
    against = tell_to_beat(moment, roll.foe, _maneuver_targets(roll))
    return f"{tell_roll(moment, roll.who, roll.total)} {against}: a {roll.result}."


@WORDS.on(e.ManeuverSettled, beat=story.maneuver)
def _tell_struggle(moment: Moment, settled: e.ManeuverSettled) -> str:
    state, choice = moment.before.game, settled.foes_choice
    if not (state.maneuver and choice):
        return ""
    foe = state.maneuver.declared.foe
    if choice == "cannot-pay":
        answer = "cannot pay" if moment.shows(foe) else "does not pay"
    elif state.house.struggle_cost == 0:
        answer = "foils it" if choice == "pay" else "lets it pass"
    else:
        answer = "pays" if choice == "pay" else "declines to pay"
    outcome = "succeeds" if settled.result == "success" else "fails"
    return f"{moment.name(foe)} {answer}, so {moment.name(settled.who)} {outcome}."


@WORDS.on(e.SearchBegan, beat=story.search)
def _tell_search(moment: Moment, search: e.SearchBegan) -> str:
    if moment.viewer != kit.REFEREE:
        return f"{moment.name(search.who)} searches."
    span = moment.before.game.sheet(search.who).span
    finding = "" if search.hiders else ", and finds nobody"
    return f"{moment.name(search.who)} searches span {kit.number(span)}{finding}."
