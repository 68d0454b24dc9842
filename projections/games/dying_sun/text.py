"""The table of every event's words, with those for set-up, the clock, health and wounds."""

from sandlog import kit
from sandlog.events.games import dying_sun as e
from .fold import FOLD
from .state import Moment
from .stats import hit_points
from .story import Moments, has_event, wound_location
from .summary import equipment, stats, wound

WORDS = kit.Words(FOLD)
WORDS.ignore(kit.Joined, e.ThrowCalled, e.ThrowCancelled, e.Engaged)

PURPOSES: dict[str, str | kit.Purpose] = {
    "attack": "the attack on {about}",
    "special": "a Special Maneuver against {about}",
    "artifact": kit.Purpose("what the fumble does to the artifact", for_referee=True),
    "parting-shot": kit.Purpose("whether to take a parting shot at {about}", starts_action=True),
    "stun": "the INT throw against being stunned",
    "morale": "the Morale throw",
    "special-wound": "a temporary wound",
    "wound": "the Wounds Table",
    "permanence": "the wound's permanence",
}

# Set-up


@WORDS.on(e.Entered, beat=None)
def _tell_entered(moment: Moment, event: e.Entered) -> str:
    who = event.who
    known = f", with {stats(moment.after.game.fighters[who])}" if moment.shows(who) else ""
    return f"{moment.name(who)} joins the side {moment.after.roster[who].side}{known}."


@WORDS.on(e.Equipped, beat=None)
def _tell_equipped(moment: Moment, event: e.Equipped) -> str:
    return f"{moment.name(event.who)} has {equipment(event.weapon, event.state)}."


@WORDS.on(e.Scarred, beat=None)
def _tell_scarred(moment: Moment, event: e.Scarred) -> str:
    who, age = event.who, "a fresh" if event.temporary else "an old"
    return f"{moment.name(who)} bears {age} wound: {wound(event.wound, moment.shows(who))}."


@WORDS.on(e.SpecialAdded, beat=None)
def _tell_special_added(_: Moment, event: e.SpecialAdded) -> str:
    return kit.full_stop(f"A further Special Maneuver, {kit.spaced(event.name)}: {event.text}")


@WORDS.on(e.WoundRowReplaced, beat=None)
def _tell_rows_replaced(moment: Moment, replaced: e.WoundRowReplaced) -> str:
    """All the rows that an entry gives the same wound are told with the first of them."""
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
    named = kit.listed(" to ".join(f"{first},{second}" for first, second in run) for run in runs)
    noun, verb = ("Row", "is") if len(rows) == 1 else ("Rows", "are")
    return f"{noun} {named} of the Wounds Table {verb} now {wound(replaced.wound)}."


# The clock, and intentions


def _explain_phase(moment: Moment, _: e.PhaseBegan) -> kit.Because | None:
    state = moment.before.game
    if moment.after.game.pairs or not state.pairs:
        return None
    cause = kit.Cause("dying-sun.engagement", ())
    return kit.Because(f"Every engagement of round {state.round} ends with it.", cause)


@WORDS.on(e.PhaseBegan, beat=None, explain=_explain_phase)
def _tell_phase(_: Moment, event: e.PhaseBegan) -> str:
    return f"Round {event.round}, {event.phase.capitalize()}."


def _intended_beat(moment: Moment, event: e.Intended, _: Moments) -> kit.Deed:
    if plan := kit.infinitive(event.text):
        aims = ("{a means} to", "{a resolves} to", "{a hopes} to", "{a has} one aim: to")
        return kit.Deed.by(event.who, moment, tuple(aim + " {plan}" for aim in aims), plan=plan)
    ways = ("{a has} a plan: “{plan}”", "{a makes} a decision: “{plan}”")
    return kit.Deed.by(event.who, moment, ways, plan=event.text)


@WORDS.on(e.Intended, beat=_intended_beat)
def _tell_intended(moment: Moment, event: e.Intended) -> str:
    return kit.full_stop(f"{moment.name(event.who)} announces an intention: {event.text}")


# Hit points


def _brief_damaged(moment: Moment, event: e.Damaged) -> str:
    who, falls = event.who, (each for each in moment.entry.events if isinstance(each, e.Fell))
    dies = any((fell.who, fell.status) == (who, "dead") for fell in falls)
    if dies or moment.before.game.fighters[who].status == "dead" or not moment.shows(who):
        return ""
    return f"{moment.name(who)} is on {hit_points(event.hp.total)}."


def _disclose_damaged(moment: Moment, event: e.Damaged) -> dict[str, kit.Disclosure]:
    last = moment.before.game.last
    if moment.entry.verb == "hurt" or not last or moment.shows(last.attacker):
        return kit.to_own_side(moment, event)
    if not moment.shows(event.who):
        return {}
    # The hit's own sums say whether its reckoning is hidden.
    what = f"damage from {moment.name(last.attacker)}'s blow"
    lumped = kit.Disclosure.lumped(event.hp, what, moment.entry.seq, [event.hp.base])
    return {"hp": kit.Disclosure(lumped.terms)}


@WORDS.on(e.Damaged, beat=None, brief=_brief_damaged, disclose=_disclose_damaged)
@WORDS.on(e.Mended, beat=None, disclose=kit.to_own_side)
def _tell_hp(moment: Moment, event: e.Damaged | e.Mended) -> str:
    if not moment.shows(event.who):
        return ""
    before, after = kit.number(event.hp.base.amount), hit_points(event.hp.total)
    return f"{moment.name(event.who)} goes from {before} to {after}."


def _disclose_bled(moment: Moment, event: e.Bled) -> dict[str, kit.Disclosure]:
    return {"hp": kit.Disclosure.by_owner(moment, event.hp, event.who, None, ("hit points", ""))}


@WORDS.on(e.Bled, beat=None, disclose=_disclose_bled)
def _tell_bled(moment: Moment, event: e.Bled) -> str:
    name, before, after = moment.name(event.who), int(event.hp.base.amount), event.hp.total
    if moment.shows(event.who):
        return f"{name} bleeds from {kit.number(before)} to {hit_points(after)}."
    return f"{name} loses {hit_points(before - after)} by bleeding."


# Falling, and getting back up

_BLEEDS = {
    "down": ("{a collapses} from loss of blood", "loss of blood brings {a:him} down"),
    "dead": ("{a bleeds} to death", "{a dies} from loss of blood"),
}


def _brief_fell(moment: Moment, event: e.Fell) -> str | None:
    follows_damage = moment.shows(event.who) and moment.entry.verb != "next"
    return ", down and bleeding." if event.status == "down" and follows_damage else None


def _fell_beat(moment: Moment, event: e.Fell, action: Moments) -> kit.Deed | None:
    """The narrator itself tells of a fall to a blow."""
    if event.cause.rule == "dying-sun.wounds-table":
        ways = ("the wound to {a:his} {place} proves mortal, and {a dies}",)
        return kit.Deed.by(event.who, moment, ways, place=kit.Thing(wound_location(action)))
    if moment.entry.verb == "next":
        return kit.Deed.by(event.who, moment, _BLEEDS[event.status])._replace(turning=True)
    return None


@WORDS.on(e.Fell, beat=_fell_beat, brief=_brief_fell)
@WORDS.on(e.Revived, beat=None)
def _tell_status(moment: Moment, event: e.Fell | e.Revived) -> str:
    down = "down and bleeding" if isinstance(event, e.Fell) else "alive, but down"
    now = {"active": "back up", "down": down, "dead": "dead"}[event.status]
    return f"{moment.name(event.who)} is {now}."


# Wounds


def _wound_rolled(moment: Moment, event: e.Wounded) -> str:
    lasting = ", for a time" if event.throw == "special-wound" and not event.wound.deadly else ""
    return wound(event.wound, moment.shows(event.who)) + lasting


def _brief_wounded(moment: Moment, event: e.Wounded) -> str:
    return f"Wound {event.faces[0]},{event.faces[1]}: {_wound_rolled(moment, event)}."


def _wounded_beat(moment: Moment, event: e.Wounded, action: Moments) -> kit.Deed | None:
    if event.wound.deadly or has_event(action, e.AttackResolved):
        return None
    place = kit.Thing(wound_location(action))
    return kit.Deed.by(event.who, moment, ("the wound is in {a:his} {place}",), place=place)


@WORDS.on(e.Wounded, beat=_wounded_beat, brief=_brief_wounded)
def _tell_wounded(moment: Moment, event: e.Wounded) -> str:
    name, (first, second) = moment.name(event.who), event.faces
    return f"{name} rolls {first},{second} on the Wounds Table: {_wound_rolled(moment, event)}."


def _brief_judged(_: Moment, event: e.WoundJudged) -> str:
    return f"; permanence {event.die}: {'permanent' if event.permanent else 'will heal'}."


def _judged_beat(moment: Moment, event: e.WoundJudged, action: Moments) -> kit.Deed | None:
    if not event.permanent:
        return None
    ways = ("{a:his} {place} will never fully mend", "that wound to {a:his} {place} is for life")
    return kit.Deed.by(event.who, moment, ways, place=kit.Thing(wound_location(action)))


@WORDS.on(e.WoundJudged, beat=_judged_beat, brief=_brief_judged)
def _tell_judged(moment: Moment, event: e.WoundJudged) -> str:
    verdict = "is permanent" if event.permanent else "will heal"
    return f"{moment.name(event.who)} rolls {event.die} for permanence: the wound {verdict}."
