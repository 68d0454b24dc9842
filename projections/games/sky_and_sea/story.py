"""The story's beats: ambushes, flanks and counters, and a Guard that wears thin."""

from collections.abc import Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import REFEREE, Adjusted, Arm, Blow, Deed, Harm, People, Result, Wording, deed
from .state import Moment, State
from .visibility import rolls_unseen

Moments = Sequence[Moment]


def restraint(moment: Moment, event: Adjusted, _: Moments) -> Deed | None:
    who, was_held = event.who, moment.before.game.fighters[event.who].restrained
    if event.changes.get("restrained", was_held) == was_held or not moment.shows(who):
        return None
    if was_held:
        return Deed.by(who, moment, ("{a breaks} free", "{a is} free to move again"))
    return Deed.by(who, moment, ("{a is} held fast", "{a is} pinned in place"))


def first_band(moment: Moment, *_: object) -> Deed | None:
    if moment.before.game.in_combat:
        return None
    quick, slow = moment.after.game.members("first"), moment.after.game.members("last")
    ways = ("as battle is joined, {a is} first to move", "the fight begins with {a} a step ahead")
    if slow and not quick:
        ways = ("battle is joined before {a is} ready", "the fight begins with {a} a step behind")
    elif not quick:
        ways = ("then the fight is on in earnest", "all at once, battle is joined")
    fields = {"a": People(*quick or slow)} if quick or slow else {}
    return Deed(moment, Wording(ways, fields), turning=True)


_RECOVERS = {
    "guard": ("{a settles} back into a fighting stance", "{a finds} firmer footing"),
    "awareness": ("{a takes} a breath and {a:looks} around", "{a pauses} to watch and listen"),
}


def recovery(moment: Moment, event: e.Recovered, _: Moments) -> Deed | None:
    ways, exposed = _RECOVERS.get(event.stat), _is_exposed(moment, event.who)
    told = ["{a comes} out of hiding to recover"] if ways and exposed else ways
    return Deed.by(event.who, moment, told, minor=not exposed, wary=True) if told else None


def _is_exposed(moment: Moment, who: str) -> bool:
    return any(isinstance(each, e.HidingEnded) and each.who == who for each in moment.entry.events)


def flight(moment: Moment, fled: e.Fled, _: Moments) -> Deed | None:
    fighter = moment.before.game.fighters[fled.who]
    if not fighter.on_field:  # A `set` gave the status, and the narrator tells of that.
        return None
    openly = ("{a turns} and {a:flees}", "{a breaks} off and {a:flees}", "{a flees} the field")
    hidden = ("{a bolts} from hiding and {a:flees}", "{a gives} up hiding and {a:flees}")
    return Deed.by(fled.who, moment, hidden if fighter.hidden_from else openly, wary=True)


def run(moment: Moment, ran: e.Ran, _: Moments) -> Deed:
    exposed = _is_exposed(moment, ran.who)
    openly = ("{a runs} {where}", "{a dashes} {where}", "{a hurries} {where}")
    hidden = ("{a comes} out of hiding and {a:runs} {where}", "{a sprints} out of hiding, {where}")
    ways = hidden if exposed else openly
    return Deed.by(ran.who, moment, ways, minor=not exposed, where=_course(moment, ran))


def _course(moment: Moment, ran: e.Ran) -> Wording:
    """Describe a run by what it makes for or, failing that, by whom it leaves."""
    fight, state = moment.before, moment.before.game
    start = state.sheet(ran.who).span

    def foes_in(span: int) -> People:
        foes = (who for who in state.active() if fight.opposed(ran.who, who))
        there = (who for who in foes if state.sheet(who).span == span)
        return People(*(who for who in there if not state.hidden(who, ran.who)))

    if moment.viewer != REFEREE:  # Any course may give away someone who hides later.
        return Wording(["to a new spot"])
    if ran.threshold:
        return Wording(["to hold the threshold"])
    if ran.span == start:
        held = state.sheet(ran.who).threshold
        return Wording(["clear of the threshold" if held else "to a new spot"])
    if ahead := foes_in(ran.span):
        return Wording(["towards {t:him}"], {"t": ahead})
    if behind := foes_in(start):
        return Wording(["away from {t:him}"], {"t": behind})
    return Wording(["to fresh cover" if state.ground(ran.span).cover else "across open ground"])


def pending_blow(moment: Moment, attack: e.AttackDeclared, action: Moments) -> Blow | None:
    if any(isinstance(each.event, e.AttackResolved | e.Abandoned) for each in action):
        return None
    return Blow(moment, attack.attacker, attack.target, "unsettled", _arm(attack))


def _arm(attack: e.AttackDeclared) -> Arm:
    return Arm(style="shot" if attack.kind == "ranged" else "")


def declared(moment: Moment) -> e.AttackDeclared:
    attack = moment.before.game.attack
    assert attack
    return attack


_SPRINGS = ("{a bursts} from hiding", "{a breaks} cover without warning")
_FLANKS = ("{a darts} round to {t:his} blind side", "{a slips} behind {t:him}")
_FLANKS_UNSEEN = ("{a steals} out of hiding behind {t:him}", "{a creeps} up behind {t:him}")
_PROVOKED = ("{t tries} to slip behind {a:him}", "{t makes} a try for {a:his} flank")
_COUNTERS = {
    True: ("{a lands} a counterstroke on {mark}", "{a lands} a quick riposte"),
    False: ("{a:his} counterstroke fails to reach {t:him}", "{t is} ready for {a:his} riposte"),
}
_WORN = ("{t:his} guard is wearing thin", "{t:his} guard begins to fail")
_SHIELDED = ("{t catches} {a:his} shot on a shield", "{a:his} shot thuds into {t:his} shield")


def blow(moment: Moment, hit: e.AttackResolved, action: Moments) -> Blow:
    attack = declared(moment)
    known, lands = moment.shows(hit.attacker, hit.target), hit.result == "hit"
    clause = None
    if attack.kind == "counter":
        clause = Wording(_COUNTERS[lands])
    elif hit.blocking and not lands:
        clause = Wording(_SHIELDED)
    harm = _harm(moment, hit.target) if lands and moment.shows(hit.target) else None
    told = Blow(moment, hit.attacker, hit.target, _result(attack, hit, known), _arm(attack), harm)
    lead = _lead(action[0].before.game, attack, hit)
    return told._replace(lead=lead, clause=clause, sequel=_wear(moment, hit.target))


def _lead(start: State, attack: e.AttackDeclared, hit: e.AttackResolved) -> Wording | None:
    if attack.kind == "flanking":
        return Wording(_FLANKS_UNSEEN if start.hidden(attack.attacker, attack.target) else _FLANKS)
    if attack.kind == "provoked":
        return Wording(_PROVOKED, favours="t")
    if attack.advantage:
        return Wording(_SPRINGS)
    return Wording(["{t has} no shield to raise"]) if hit.blocking and hit.result == "hit" else None


def _wear(moment: Moment, who: str) -> Wording | None:
    """Tell of the blow that leaves someone no more than half of their Guard."""
    fighter = moment.before.game.fighters[who]
    halved = _left(moment, who, "guard") <= fighter.first_sheet.guard / 2 < fighter.sheet.guard
    return Wording(_WORN) if halved and moment.shows(who) else None


def _result(attack: e.AttackDeclared, hit: e.AttackResolved, known: bool) -> Result:
    if hit.result != "miss":
        return hit.result
    if attack.evasion:
        return "dodged"
    short_by = min(hit.guard_to_beat.total, hit.agility_to_beat.total) - hit.total.total
    return "miss" if not known or short_by == 1 else "wide" if short_by else "near"


def _harm(moment: Moment, who: str) -> Harm | None:
    """Damage is fixed, so no hit is strong or weak for its weapon."""
    victim = moment.before.game.fighters[who]
    life, left = victim.sheet.life, _left(moment, who, "life")
    return Harm(life - left, max(victim.first_sheet.life, life), left, 0.5) if life else None


def _left(moment: Moment, who: str, stat: str) -> int:
    losses = (each for each in moment.entry.events if isinstance(each, e.Lost) and each.who == who)
    had: int = getattr(moment.before.game.sheet(who), stat)
    return next((lost.left.total for lost in losses if lost.stat == stat), had)


_FLANKED = ("{a gets} round {t:his} flank",)
_CUT_OFF = ("{t wheels} in time to head {a:him} off", "{t blocks} {a:his} flanking move")
_HIDES = ("{a melts} into cover, unseen by {t:him}", "{a slips} out of {t:his} sight")
_SPOTTED = ("{a tries} in vain to hide from {t:him}", "{t spots} {a:him} trying to hide")
_STAYS_HIDDEN = ("{a stays} out of {t:his} sight", "{a keeps} still and {a:escapes} {t:his} notice")
_FOUND = ("{t uncovers} {a:his} hiding place", "a careless noise gives {a:him} away to {t}")


def maneuver(moment: Moment, event: e.ManeuverSettled, action: Moments) -> Deed | None:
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
    return Deed.by(tried.who, moment, ways, minor=minor, wary=tried.kind == "hide", t=People(*foes))


def search(moment: Moment, search: e.SearchBegan, _: Moments) -> Deed:
    if moment.viewer == REFEREE and not search.hiders:
        in_vain = ("{a searches} and {a:finds} nobody hiding", "{a looks} around in vain")
        return Deed.by(search.who, moment, in_vain, minor=True)
    ways = ("{a searches} the surroundings", "{a combs} the ground", "{a casts} about")
    return Deed.by(search.who, moment, ways, minor=moment.viewer != REFEREE)


evading = deed("{a starts} ducking and weaving", "{a keeps} on the move", minor=True, wary=True)
