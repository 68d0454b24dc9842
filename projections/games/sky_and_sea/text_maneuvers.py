"""The words of Evade, Outflank and Hide, and of a search."""

from collections.abc import Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import REFEREE, Deed, Disclosure, People, Tally, deed, listed, number
from .state import Moment
from .text import WORDS, Disclosures, Moments, brief_roll, tell_roll, tell_to_beat
from .visibility import disclose_to_beat, rolls_unseen

_EVADES = ("{a starts} ducking and weaving", "{a keeps} moving, ready to dodge")
WORDS.add(e.EvadeBegan, "{who} evades.", beat=deed(*_EVADES, minor=True))


@WORDS.on(e.EvadeEnded, beat=None, brief="")
@WORDS.on(e.HidingEnded, beat=None)
def _tell_end(moment: Moment, event: e.EvadeEnded | e.HidingEnded) -> str:
    if not moment.after.game.fighters[event.who].on_field:
        return ""
    condition = "evading" if isinstance(event, e.EvadeEnded) else "hidden"
    return f"{moment.name(event.who)} is no longer {condition}."


@WORDS.on(e.Hid, beat=None)
def _tell_hid(moment: Moment, hid: e.Hid) -> str:
    return f"{moment.name(hid.who)} is hidden from {listed(map(moment.name, hid.hidden_from))}."


def _tell_try(moment: Moment, tried: e.ManeuverDeclared) -> str:
    name = moment.name
    if tried.kind == "outflank":
        known = tried.awareness_to_beat.modifiers and moment.shows(tried.foe)
        unaware = ", who is unaware" if known else ""
        return f"{name(tried.who)} tries to outflank {name(tried.foe)}{unaware}."
    tries = "must hide again" if tried.kind == "hide-again" else "tries to hide"
    return f"{name(tried.who)} {tries} from {listed(map(name, tried.observers))}."


def _disclose_try(moment: Moment, tried: e.ManeuverDeclared) -> Disclosures:
    if tried.kind != "outflank" or not moment.shows(tried.foe):
        return {}
    return disclose_to_beat(moment, tried.foe, {"Awareness": tried.awareness_to_beat})


WORDS.add(e.ManeuverDeclared, _tell_try, beat=None, brief=_tell_try, disclose=_disclose_try)


def _maneuver_targets(roll: e.ManeuverRolled) -> dict[str, Tally]:
    return {"Awareness": roll.awareness_to_beat, "Intellect": roll.intellect_to_beat}


def _brief_tier(moment: Moment, roll: e.ManeuverRolled) -> str:
    return f": {brief_roll(moment, roll.who, roll.total, roll.foe, _maneuver_targets(roll))}{roll.result}."


def _disclose_tier(moment: Moment, roll: e.ManeuverRolled) -> Disclosures:
    if not (moment.shows(roll.who) or moment.shows(roll.foe)):
        return {}
    total = Disclosure.by_owner(moment, roll.total, roll.who, None, ("roll", ""))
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


def _maneuver_beat(moment: Moment, event: e.ManeuverSettled, action: Moments) -> Deed | None:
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
    return Deed.by(tried.who, moment, ways, minor=minor, t=People(*foes))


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


def _search_beat(moment: Moment, search: e.SearchBegan, _: Moments) -> Deed:
    if moment.viewer == REFEREE and not search.hiders:
        in_vain = ("{a searches} and {a:finds} nobody hiding", "{a looks} around in vain")
        return Deed.by(search.who, moment, in_vain, minor=True)
    ways = ("{a searches} the surroundings", "{a combs} the ground", "{a casts} about")
    return Deed.by(search.who, moment, ways, minor=moment.viewer != REFEREE)


@WORDS.on(e.SearchBegan, beat=_search_beat)
def _tell_search(moment: Moment, search: e.SearchBegan) -> str:
    if moment.viewer != REFEREE:
        return f"{moment.name(search.who)} searches."
    span = moment.before.game.sheet(search.who).span
    finding = "" if search.hiders else ", and finds nobody"
    return f"{moment.name(search.who)} searches span {number(span)}{finding}."
