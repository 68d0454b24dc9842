"""Each event's sentence, brief form, story beat and disclosure."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from .fold import FOLD
from .state import Moment, State
from .stats import band_name
from .views import features, place, stat_list
from .visibility import betrays_a_hider, disclose_to_beat, may_tell_span, rolls_unseen, unseen

Moments = Sequence[Moment]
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
    rest = f"{''.join(map(_tell_term, others))} = {kit.number(total.total)}" if others else ""
    return f"{moment.name(who)} rolls {die.amount}{note}{rest}"


def _tell_term(term: kit.Term) -> str:
    return f" {'−' if term.amount < 0 else '+'} {abs(term.amount)} ({term.what})"


def tell_to_beat(moment: Moment, foe: str, stats: Mapping[str, kit.Tally]) -> str:
    numbers = f"'s {_stat_totals(stats)}" if moment.shows(foe) else ""
    return f"against {moment.name(foe)}{numbers}"


def brief_roll(
    moment: Moment, who: str, total: kit.Tally, foe: str, stats: Mapping[str, kit.Tally]
) -> str:
    parts = []
    if moment.shows(who):
        parts.append(kit.addition(total) if total.modifiers else kit.number(total.total))
    if moment.shows(foe):
        parts.append(f"against {_stat_totals(stats)}")
    return f"{' '.join(parts)}, " if parts else ""


def _stat_totals(stats: Mapping[str, kit.Tally]) -> str:
    return kit.listed(f"{stat} {kit.number(tally.total)}" for stat, tally in stats.items())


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


def _restraint_beat(moment: Moment, event: kit.Adjusted, _: Moments) -> kit.Deed | None:
    who, was_held = event.who, moment.before.game.fighters[event.who].restrained
    if event.changes.get("restrained", was_held) == was_held or not moment.shows(who):
        return None
    if was_held:
        return kit.Deed.by(who, moment, ("{a breaks} free", "{a is} free to move again"))
    return kit.Deed.by(who, moment, ("{a is} held fast", "{a is} pinned in place"))


@WORDS.on(kit.Adjusted, beat=_restraint_beat)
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
    against = f", against {kit.number(call.to_beat.total)} ({call.to_beat.base.what})"
    return f"Initiative is called{against if moment.viewer == kit.REFEREE else ''}."


@WORDS.on(e.InitiativeRolled, beat=None, disclose=_disclose_initiative)
def _tell_initiative(moment: Moment, roll: e.InitiativeRolled) -> str:
    order = "before" if roll.result == "success" else "after"
    return f"{tell_roll(moment, roll.who, roll.total)} for initiative, and acts {order} the foes."


def _first_band_beat(moment: Moment, *_: object) -> kit.Deed | None:
    if moment.before.game.in_combat:
        return None
    quick, slow = moment.after.game.members("first"), moment.after.game.members("last")
    if quick:
        ways = (
            "as battle is joined, {a is} first to move",
            "the fight begins with {a} a step ahead",
        )
    elif slow:
        ways = ("battle is joined before {a is} ready", "the fight begins with {a} a step behind")
    else:
        ways = ("then the fight is on in earnest", "all at once, battle is joined")
    fields = {"a": kit.People(*quick or slow)} if quick or slow else {}
    return kit.Deed(moment, kit.Wording(ways, fields), turning=True)


@WORDS.on(e.BandAssigned, beat=None)
def _tell_band_assigned(moment: Moment, event: e.BandAssigned) -> str:
    told = f"{moment.name(event.who)} acts in the {band_name(event.band)}."
    return told if moment.after.game.in_combat and not moment.after.game.rolls_initiative else ""


@WORDS.on(e.BandBegan, beat=_first_band_beat)
def _tell_band_began(moment: Moment, began: e.BandBegan) -> str:
    members = kit.listed(map(moment.name, moment.after.game.members(began.band)))
    return f"Round {began.round}, {band_name(began.band)}: {members or 'nobody'}."


# Life, Guard and Awareness


def _tell_change(level: kit.Tally) -> str:
    before, after = level.base.amount, level.total
    return f"stays at {after}" if before == after else f"goes from {before} to {after}"


def _brief_loss(moment: Moment, lost: e.Lost) -> str:
    if not moment.shows(lost.who):
        return ""
    maneuver = moment.before.game.maneuver
    if lost.stat == "awareness" and maneuver and not maneuver.rolled:
        return f", leaving Awareness {lost.left.total}."
    return f"{moment.name(lost.who)} is on {lost.stat.title()} {lost.left.total}."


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
    extra = lost.left.under("sky-and-sea.margin").total
    margin = f", with {-extra} more damage for the margin" if extra else ""
    return f"{moment.name(lost.who)}'s {lost.stat.title()} {_tell_change(lost.left)}{margin}."


_RECOVERS = {
    "guard": ("{a settles} back into a fighting stance", "{a finds} firmer footing"),
    "awareness": ("{a takes} a breath and {a:looks} around", "{a pauses} to watch and listen"),
}


def _recovery_beat(moment: Moment, event: e.Recovered, _: Moments) -> kit.Deed | None:
    ways = _RECOVERS.get(event.stat)
    return kit.Deed.by(event.who, moment, ways, minor=True) if ways else None


@WORDS.on(e.Recovered, beat=_recovery_beat, disclose=kit.to_own_side)
def _tell_recovery(moment: Moment, event: e.Recovered) -> str:
    name, stat, change = moment.name(event.who), event.stat.title(), _tell_change(event.level)
    known = moment.shows(event.who)
    if event.stat == "life":
        return f"{name}'s Life {change}." if known else ""
    return f"{name} recovers: {stat} {change}." if known else f"{name} recovers {stat}."


# Leaving the fight, and coming back


def _flight_beat(moment: Moment, fled: e.Fled, _: Moments) -> kit.Deed | None:
    fighter = moment.before.game.fighters[fled.who]
    if not fighter.on_field:  # A `set` gave the status, and the narrator tells of that.
        return None
    openly = ("{a turns} and {a:flees}", "{a breaks} off and {a:flees}", "{a flees} the field")
    hidden = ("{a bolts} from hiding and {a:flees}", "{a gives} up hiding and {a:flees}")
    return kit.Deed.by(fled.who, moment, hidden if fighter.hidden_from else openly)


WORDS.add(e.Fled, "{who} flees the field.", beat=_flight_beat)
WORDS.add(e.Abandoned, "{who}'s attempt comes to nothing.", beat=None)
WORDS.add(e.WentOut, "{who} is out.", beat=None)
WORDS.add(e.Revived, "{who} is back in the fight.", beat=None)
WORDS.add(e.Returned, "{who} is back in the fight.", beat=None)


# Running


def _run_beat(moment: Moment, ran: e.Ran, _: Moments) -> kit.Deed:
    exposed = moment.before.game.fighters[ran.who].source("hidden_from") == moment.entry.seq
    openly = ("{a runs} {where}", "{a dashes} {where}", "{a hurries} {where}")
    hidden = ("{a comes} out of hiding and {a:runs} {where}", "{a sprints} out of hiding, {where}")
    ways = hidden if exposed else openly
    return kit.Deed.by(ran.who, moment, ways, minor=not exposed, where=_course(moment, ran))


def _course(moment: Moment, ran: e.Ran) -> kit.Wording:
    """Describe a run by what it makes for or, failing that, by whom it leaves."""
    fight, state = moment.before, moment.before.game
    start = state.sheet(ran.who).span

    def foes_in(span: int) -> kit.People:
        foes = (who for who in state.active() if fight.opposed(ran.who, who))
        there = (who for who in foes if state.sheet(who).span == span)
        return kit.People(*(who for who in there if not state.hidden(who, ran.who)))

    if moment.viewer != kit.REFEREE:  # Any course may give away someone who hides later.
        return kit.Wording(["to a new spot"])
    if ran.threshold:
        return kit.Wording(["to hold the threshold"])
    if ran.span == start:
        held = state.sheet(ran.who).threshold
        return kit.Wording(["clear of the threshold" if held else "to a new spot"])
    if ahead := foes_in(ran.span):
        return kit.Wording(["towards {t:him}"], {"t": ahead})
    if behind := foes_in(start):
        return kit.Wording(["to get some distance from {t:him}"], {"t": behind})
    return kit.Wording(["to fresh cover" if state.ground(ran.span).cover else "across open ground"])


@WORDS.on(e.Ran, beat=_run_beat)
def _tell_run(moment: Moment, ran: e.Ran) -> str:
    if not may_tell_span(moment, ran.who):
        return f"{moment.name(ran.who)} runs."
    start = moment.before.game.sheet(ran.who).span
    course = "within" if start == ran.span else f"from span {kit.number(start)} to"
    held = ", and occupies its threshold" if ran.threshold else ""
    return f"{moment.name(ran.who)} runs {course} span {kit.number(ran.span)}{held}."


_RANGE_PENALTY = "sky-and-sea.range-penalty"
_CRUSHING = 5
"""By how much the best of hits beats Guard."""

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


def _pending_blow(moment: Moment, attack: e.AttackDeclared, action: Moments) -> kit.Blow | None:
    if any(isinstance(each.event, e.AttackResolved | e.Abandoned) for each in action):
        return None
    return kit.Blow(moment, attack.attacker, attack.target, "unsettled", _arm(attack))


def _arm(attack: e.AttackDeclared) -> kit.Arm:
    return kit.Arm(style="shot" if attack.kind == "ranged" else "")


WORDS.add(e.AttackDeclared, _tell_attack, beat=_pending_blow, brief=_tell_attack)


def _declared(moment: Moment) -> e.AttackDeclared:
    attack = moment.before.game.attack
    assert attack
    return attack


def _attack_targets(hit: e.AttackResolved) -> dict[str, kit.Tally]:
    return {"Guard": hit.guard_to_beat, "Agility": hit.agility_to_beat}


def _visible_total(moment: Moment, hit: e.AttackResolved) -> kit.Tally:
    """Leave out an opponent's Evade roll, and the range to a target whose span is hidden."""
    total, evasion = hit.total, _declared(moment).evasion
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
    if hit.result != "blocked" or hit.blocking or _declared(moment).kind != "ranged":
        return None
    cause = kit.Cause("sky-and-sea.ranged-block", moment.before.game.house.source("ranged-block"))
    return kit.Because("Anyone can block a shot.", cause)


def _disclose(moment: Moment, hit: e.AttackResolved) -> Disclosures:
    if not (moment.shows(hit.attacker) or moment.shows(hit.target)):
        return {}
    to_beat = disclose_to_beat(moment, hit.target, _attack_targets(hit))
    return {"total": _disclose_total(moment, hit), **to_beat}


def _disclose_total(moment: Moment, hit: e.AttackResolved) -> kit.Disclosure:
    attack = _declared(moment)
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


# In these templates, `{a}` strikes the blow. Those in a dict are by whether it hits.
_SPRINGS = ("{a bursts} from hiding", "{a breaks} cover without warning")
_FLANKS = (
    "{a darts} round to {t:his} blind side",
    "{a slips} behind {t:him}",
    "{a circles} to {t:his} flank",
)
_FLANKS_UNSEEN = (
    "{a steals} out of hiding behind {t:him}",
    "{t} never sees {a} slip out of cover",
)
_PROVOKED = {
    True: ("{t tries} to slip behind {a:him}", "{t makes} a clumsy try for {a:his} flank"),
    False: (
        "{t is} caught trying to circle {a:him}",
        "{t leaves} an opening while circling {a:him}",
    ),
}
_COUNTERS = {
    True: ("{a lands} a counterstroke on {mark}", "{a:his} counterstroke catches {mark}"),
    False: ("{a:his} counterstroke fails to reach {t:him}", "{t is} ready for {a:his} riposte"),
}
_SHIELDED = ("{t catches} {a:his} shot on a shield", "{a:his} shot thuds into {t:his} shield")


def _blow(moment: Moment, hit: e.AttackResolved, action: Moments) -> kit.Blow:
    attack = _declared(moment)
    known, lands = moment.shows(hit.attacker, hit.target), hit.result == "hit"
    clause = None
    if attack.kind == "counter":
        clause = kit.Wording(_COUNTERS[lands])
    elif hit.blocking and not lands:
        clause = kit.Wording(_SHIELDED)
    ways = _lead(action[0].before.game, attack, hit)
    lead = kit.Wording(ways) if ways else None
    result, arm = _result(attack, hit, known), _arm(attack)
    harm = _harm(moment, hit, known) if lands and moment.shows(hit.target) else None
    return kit.Blow(moment, hit.attacker, hit.target, result, arm, harm, lead=lead, clause=clause)


def _lead(start: State, attack: e.AttackDeclared, hit: e.AttackResolved) -> Sequence[str]:
    if attack.kind == "flanking":
        return _FLANKS_UNSEEN if start.hidden(attack.attacker, attack.target) else _FLANKS
    if attack.kind == "provoked":
        return _PROVOKED[hit.result == "hit"]
    if attack.advantage:
        return _SPRINGS
    return ("{t has} no shield to raise",) if hit.blocking and hit.result == "hit" else ()


def _result(attack: e.AttackDeclared, hit: e.AttackResolved, known: bool) -> kit.Result:
    if hit.result != "miss":
        return hit.result
    if attack.evasion:
        return "dodged"
    short_by = min(hit.guard_to_beat.total, hit.agility_to_beat.total) - hit.total.total
    return "miss" if not known or short_by == 1 else "wide" if short_by else "near"


def _harm(moment: Moment, hit: e.AttackResolved, known: bool) -> kit.Harm | None:
    victim = moment.before.game.fighters[hit.target]
    losses = (each for each in moment.entry.events if isinstance(each, e.Lost))
    left = next((lost.left.total for lost in losses if lost.stat == "life"), victim.sheet.life)
    margin = hit.total.total - hit.guard_to_beat.total
    roll = min(max(margin - 1, 0) / (_CRUSHING - 1), 1) if known else 0.5
    health = max(victim.first_sheet.life, victim.sheet.life)
    return kit.Harm(victim.sheet.life - left, health, left, roll) if victim.sheet.life else None


@WORDS.on(
    e.AttackResolved, beat=_blow, brief=_brief_result, disclose=_disclose, explain=_explain_block
)
def _tell_result(moment: Moment, hit: e.AttackResolved) -> str:
    roll = tell_roll(moment, hit.attacker, _visible_total(moment, hit))
    against = tell_to_beat(moment, hit.target, _attack_targets(hit))
    evades = ", who evades" if _declared(moment).evasion and not moment.shows(hit.target) else ""
    return f"{roll} {against}{evades}: {_RESULTS[hit.result]}{_shield_note(hit)}."


_EVADES = ("{a starts} ducking and weaving", "{a keeps} moving, ready to dodge")
WORDS.add(e.EvadeBegan, "{who} evades.", beat=kit.deed(*_EVADES, minor=True))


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


_FLANKED = ("{a gets} round {t:his} flank",)
_CUT_OFF = (
    "{t wheels} in time to stop {a:him} slipping past",
    "{t heads} off {a:his} flanking move",
)
_HIDES = (
    "{a melts} into cover, unseen by {t:him}",
    "{a slips} out of {t:his} sight",
    "{a hides} from {t:him}",
)
_SPOTTED = (
    "{a tries} in vain to hide from {t:him}",
    "{a ducks} for cover but {a:fails} to fool {t:him}",
    "{t spots} {a:him} trying to hide",
)
_STAYS_HIDDEN = ("{a stays} out of {t:his} sight", "{a keeps} still and {a:escapes} {t:his} notice")
_FOUND = ("{t uncovers} {a:his} hiding place", "a careless noise gives {a:him} away to {t}")


def _maneuver_beat(moment: Moment, event: e.ManeuverSettled, action: Moments) -> kit.Deed | None:
    """An outflank that leads to a free attack is told with that attack."""
    state, made = moment.before.game, event.result == "success"
    if any(isinstance(each.event, e.AttackDeclared) for each in action):
        return None
    if made and rolls_unseen(moment.before, event.who, moment.viewer):
        return None
    assert state.maneuver
    tried = state.maneuver.declared
    was_hidden, foes = state.hidden(tried.who, tried.foe), [tried.foe]
    if tried.kind == "outflank":
        ways: Sequence[str] = _FLANKED if made else _CUT_OFF
    elif was_hidden:
        ways = _STAYS_HIDDEN if made else _FOUND
    else:
        ways, foes = (_HIDES, [*tried.observers]) if made else (_SPOTTED, foes)
    minor = made == was_hidden or tried.kind == "outflank"
    return kit.Deed.by(tried.who, moment, ways, minor=minor, t=kit.People(*foes))


@WORDS.on(e.ManeuverSettled, beat=_maneuver_beat)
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


def _search_beat(moment: Moment, search: e.SearchBegan, _: Moments) -> kit.Deed:
    if moment.viewer == kit.REFEREE and not search.hiders:
        in_vain = ("{a searches} and {a:finds} nobody hiding", "{a looks} around in vain")
        return kit.Deed.by(search.who, moment, in_vain, minor=True)
    ways = ("{a searches} the surroundings", "{a combs} the ground", "{a casts} about")
    return kit.Deed.by(search.who, moment, ways, minor=moment.viewer != kit.REFEREE)


@WORDS.on(e.SearchBegan, beat=_search_beat)
def _tell_search(moment: Moment, search: e.SearchBegan) -> str:
    if moment.viewer != kit.REFEREE:
        return f"{moment.name(search.who)} searches."
    span = moment.before.game.sheet(search.who).span
    finding = "" if search.hiders else ", and finds nobody"
    return f"{moment.name(search.who)} searches span {kit.number(span)}{finding}."
