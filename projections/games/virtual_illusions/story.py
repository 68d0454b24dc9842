"""The story's beats: the out-guessing and the Advantage, and tries and blocks."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Adjusted, Arm, Blow, Deed, Dice, Harm, People, Result, Wording, deed, listed
from .settings import HouseRules
from .state import Check, Fight, Moment
from .stats import as_blocked, as_condition, as_tried, place, the
from .visibility import visible

Moments = Sequence[Moment]

# These thresholds suit the default dice.
_NARROW, _WIDE = 1, 6

_USUAL_HEALTH = 12
"""What damage is measured against when someone's health has no limit."""
_MISSES: dict[str, Result] = {"narrow": "near", "plain": "miss", "wide": "wide"}
_ROLLS = {"narrow": 0.1, "plain": 0.4, "wide": 0.8}
_AT_RANGE = ("ranged", "shoot", "gun", "firearm", "archery", "marksman")
_HAND_TO_HAND = ("combat", "fight", "melee", "brawl", "martial", "wrestl", "unarmed", "sword")

_OUTGUESSES = {
    "probe": ("{a sees} through {t:his} feint", "{a probes} past {t:his} feint"),
    "feint": ("{a feints} {t:him} into a wasted smash", "{a baits} a wild smash from {t:him}"),
    "smash": ("{a bursts} through {t:his} probe with a smash", "{a catches} {t:him} still probing"),
}
"""By the attacker's maneuver, when that wins."""
_OUTGUESSED = {
    "probe": ("{t outguesses} {a:him}, smashing a probing {noun} aside",),
    "feint": ("{t reads} {a:his} feint, avoiding the {noun} behind it",),
    "smash": ("{t feints}, drawing {a:his} smashing {noun} off line",),
}
"""The same, when it loses and misses."""
_MATCHED = ("{t matches} {a:him} {x} for {x}", "{a meets} {t:his} {x} with another")
_SAVED = ("{t escapes} the {noun} thanks only to {t:own} advantage",)
_ADVANTAGE = {
    "gains": ("{x gains} the advantage", "{x takes} the upper hand"),
    "builds": ("{x builds} on {x:own} advantage", "{x presses} {x:own} advantage further"),
    "wrests": ("{x wrests} the advantage away",),
    "loses": ("{x loses} the upper hand",),
}
_TAGS = ("{t is} still {x}", "{a makes} the most of finding {t:him} {x}")
_PAST_GUARD = ("{b is} too late to shield {t:him}", "{a gets} past {b:his} guard")
_STOPPED = ("{b stops} {a:his} {noun} short of {t:him}", "{b shields} {t:him} from {a:his} {noun}")
_GETS_AT = ("{a outmanoeuvres} {mark}", "{a gets} the better of {mark}")
_CATCHES = ("{a:his} {w catches} {mark}", "{a brings} {a:own} {w} to bear on {mark}")
_DENIED = ("{t:loses} the use of {x}", "must do without {x}")
_PLACED = ("{t:ends} up {x}", "{t:is} now {x}")
_NOT_DENIED = ("{a tries} in vain to deprive {t:him} of {x}", "{a fails} to take {x} from {t:him}")
_NOT_PLACED = ("{a fails} to get the better of {t:him}", "{a fails} to outmanoeuvre {t:him}")


def closeness(moment: Moment, check: Check) -> Literal["narrow", "plain", "wide"]:
    """Grade a check's margin by the dice in force: 6 is wide on 4dF, and narrow on 1d100."""
    if not visible(moment, check).outcome:
        return "plain"
    margin, dice = abs(check.total.total - check.difficulty.total), moment.before.game.house.check
    scale = sqrt(Dice.parse(dice).variance / Dice.parse(HouseRules().check).variance)
    if margin <= max(_NARROW, round(_NARROW * scale)):
        return "narrow"
    return "wide" if margin >= round(_WIDE * scale) else "plain"


def _arm(attack: e.AttackDeclared) -> Arm:
    """An attack with a non-combat skill, such as Persuade, is told without wounds."""
    if any(word in attack.skill.lower() for word in _AT_RANGE):
        return Arm(attack.tool or "", style="shot")
    if attack.tool or any(word in attack.skill.lower() for word in _HAND_TO_HAND):
        return Arm(attack.tool or "")
    return Arm(style="pressure")


def _maneuvers(action: Moments) -> e.ManeuversCompared | None:
    return next((m.event for m in action if isinstance(m.event, e.ManeuversCompared)), None)


def unsettled_blow(moment: Moment, attack: e.AttackDeclared, action: Moments) -> Blow | None:
    told = Blow(moment, attack.attacker, attack.target, "unsettled", _arm(attack))
    return None if _maneuvers(action) else told


def blow(moment: Moment, resolved: e.AttackResolved, action: Moments) -> Blow | None:
    if not (picks := _maneuvers(action)):
        return None
    state, margin = moment.before.game, closeness(moment, resolved)
    attack = state.underway.declared if state.underway else None
    assert isinstance(attack, e.AttackDeclared)
    sequel = _advantage(moment, picks, action)
    # A tie is news only in a duel, or if it costs someone their Advantage.
    guess = _guess(picks) if picks.winner or sequel or len(state.fighters) == 2 else None
    told = Blow(moment, picks.attacker, picks.target, _MISSES[margin], _arm(attack), sequel=sequel)
    if resolved.result == "miss":
        if (clause := _why_it_missed(moment, attack, resolved)) or picks.winner != attack.target:
            return told._replace(lead=guess, clause=clause)
        return told._replace(clause=Wording(_OUTGUESSED[picks.attack]))
    told = told._replace(result="hit", lead=_why_it_hit(attack, resolved) or guess)
    if effect := _effect(attack, _DENIED, _PLACED):
        ways = _CATCHES if attack.tool else _GETS_AT
        return told._replace(clause=Wording(ways), effects=[effect])
    if not moment.shows(attack.target):
        return told
    victim, damage = state.fighters[attack.target], resolved.damage.total if resolved.damage else 0
    health = victim.sheet.health
    left = health - victim.damage - damage if health else _USUAL_HEALTH
    return told._replace(harm=Harm(damage, health or _USUAL_HEALTH, left, _ROLLS[margin]))


def _effect(
    attack: e.AttackDeclared, denying: Sequence[str], placing: Sequence[str]
) -> Wording | None:
    if attack.deny:
        return Wording(denying, {"x": the(attack.deny)})
    return Wording(placing, {"x": as_condition(attack.aspect)}) if attack.aspect else None


def _guess(picks: e.ManeuversCompared) -> Wording:
    if picks.winner == picks.attacker:
        return Wording(_OUTGUESSES[picks.attack])
    if picks.winner:
        return Wording(["{t outguesses} {a:him} with a {x}"], {"x": picks.defense}, "t")
    return Wording(_MATCHED, {"x": picks.attack}, favours="")


def _advantage(moment: Moment, picks: e.ManeuversCompared, action: Moments) -> Wording | None:
    events = [each.event for each in action]
    losers = People(*(each.who for each in events if isinstance(each, e.AdvantageLost)))
    for gain in (each for each in events if isinstance(each, e.AdvantageGained)):
        if gain.advantage.total:
            held = moment.before.game.fighters[gain.who].advantage
            how = "wrests" if losers else "builds" if held else "gains"
            return Wording(_ADVANTAGE[how], {"x": People(gain.who)}, "x")
    other = "t" if picks.attacker in losers else "a"
    return Wording(_ADVANTAGE["loses"], {"x": losers}, other) if losers else None


def _why_it_hit(attack: e.AttackDeclared, hit: e.AttackResolved) -> Wording | None:
    if attack.tags:
        conditions = dict.fromkeys(as_condition(tag.aspect) for tag in attack.tags)
        return Wording(_TAGS, {"x": listed(conditions)})
    guard = hit.blocker if hit.blocker != hit.target else None
    return Wording(_PAST_GUARD, {"b": People(guard)}) if guard else None


def _why_it_missed(
    moment: Moment, attack: e.AttackDeclared, miss: e.AttackResolved
) -> Wording | None:
    if (failed := _effect(attack, _NOT_DENIED, _NOT_PLACED)) or not visible(moment, miss).outcome:
        return failed
    total, edge = miss.total.total, miss.defense.under("virtual-illusions.advantage").total
    if total >= miss.defense.total and miss.blocker and miss.blocker != miss.target:
        return Wording(_STOPPED, {"b": People(miss.blocker)})
    is_saved = miss.counted == "defense" and total >= miss.defense.total - edge
    return Wording(_SAVED) if is_saved else None


def vigour(fight: Fight, who: str) -> float:
    fighter = fight.game.fighters[who]
    return 1 - fighter.damage / fighter.sheet.health if fighter.sheet.health else 1


def moved(moment: Moment, event: e.Moved | Adjusted, _: object) -> Deed | None:
    was, now = (fight.game.fighters[event.who] for fight in (moment.before, moment.after))
    if now.area == was.area:
        return None
    walked = now.active and moment.entry.verb != "set"
    walks = ("{a moves} to {x}", "{a crosses} to {x}", "{a makes} for {x}")
    ways = walks if walked else ("{a is} moved to {x}",)
    return Deed.by(event.who, moment, ways, x=place(now.area))


def adjusted(moment: Moment, event: Adjusted, action: object) -> Deed | None:
    was, now = (fight.game.fighters[event.who] for fight in (moment.before, moment.after))
    if lost := [the(tool) for tool in now.denied if tool not in was.denied]:
        return Deed.by(event.who, moment, ("{a loses} the use of {x}",), x=listed(lost))
    return moved(moment, event, action)


def recovering(moment: Moment, event: e.RecoveryAdvanced, _: object) -> Deed:
    ways = ("{a struggles} to get {x} back, so far in vain", "{a is} still working to recover {x}")
    return Deed.by(event.who, moment, ways, x=the(event.tool), minor=True)


def recovered(moment: Moment, event: e.ToolRecovered, _: object) -> Deed:
    ways = ("{a gets} {x} back", "{a has} the use of {x} again")
    return Deed.by(event.who, moment, ways, x=the(event.tool))


def tag_given(moment: Moment, event: e.TagGiven, _: object) -> Deed | None:
    if event.who == event.to:
        return None
    ways = ("{a leaves} the opening to {t:him}", "{a signals} to {t:him} to take the chance")
    return Deed.by(event.who, moment, ways, t=People(event.to), minor=True)


def aspect_ended(moment: Moment, event: e.AspectEnded, _: object) -> Deed | None:
    remains = any(each.name == event.aspect for each in moment.after.game.aspects_on(event.bearer))
    way = "{a is} no longer {x}"
    if event.ending == "shaken":
        way = (
            "{a works} partly free but {a:is} still {x}"
            if remains
            else "{a breaks} free and {a:is} no longer {x}"
        )
    elif remains or event.ending == "tagged":
        return None
    return Deed.by(event.bearer, moment, [way], x=as_condition(event.aspect))


_HOW = {"narrow": "only just ", "plain": "", "wide": "easily "}
_TRIES = {
    ("blocked", "success"): "{tries} and {how}{a:gets} past {t:him}",
    ("blocked", "failure"): "{tries}, but {t:he} {how}{t:holds} firm",
    ("opposed", "success"): "{tries} and {how}{a:gets} the better of {t:him}",
    ("opposed", "failure"): "{tries}, but {t:he} {how}{t:thwarts} the attempt",
    ("", "success"): "{tries} and {how}{a:succeeds}",
    ("", "failure"): "{tries} and {how}{a:fails}",
}


def unhindered(moment: Moment, event: e.TryUnhindered, _: object) -> Deed:
    ways = ("{a tries} {x} and {a:meets} no resistance",)
    return Deed.by(event.who, moment, ways, x=as_tried(event.name))


def tried(moment: Moment, event: e.TryResolved, _: object) -> Deed:
    what, foes = as_tried(event.name), People(*filter(None, (event.against, event.blocker)))
    case = "blocked" if event.blocker else "opposed" if foes else "", event.result
    how = _HOW[closeness(moment, event)]
    how = "utterly " if (case, how) == (("", "failure"), _HOW["wide"]) else how
    is_a_way = event.blocker and not what.startswith("to ")
    tries = ("{a goes} for {x}", "{a makes} a dash for {x}") if is_a_way else ("{a tries} {x}",)
    return Deed.by(event.who, moment, [_TRIES[case]], t=foes, x=what, how=how, tries=Wording(tries))


def block_failed(moment: Moment, block: e.BlockResolved, _: object) -> Deed | None:
    if block.result == "success":
        return None
    underway = moment.before.game.underway
    if underway and isinstance(underway.declared, e.BlockDeclared) and underway.declared.guard:
        ways = ("{a fails} to mount a guard", "{a tries} in vain to set a guard")
    else:
        ways = ("{a fails} to block {x}", "{a tries} in vain to bar {x}")
    return Deed.by(block.who, moment, ways, x=as_blocked(block.name), minor=True)


def block_raised(moment: Moment, block: e.BlockRaised, _: object) -> Deed:
    who, guard, ways = block.who, block.guard, ("{a bars} {x}", "{a blocks} {x}")
    if guard == who:
        ways = ("{a goes} on the defensive", "{a braces} for trouble")
    elif guard:
        ways = ("{a steps} in to shield {t:him}", "{a stands} guard over {t:him}")
    raised = Deed.by(who, moment, ways, t=People(guard or who), x=as_blocked(block.name))
    return raised._replace(turning=not guard, wary=guard == who)


def block_lifted(moment: Moment, block: e.BlockEnded, _: object) -> Deed | None:
    who, guard = block.who, moment.before.game.blocks[block.who, block.name].guard
    way = "{a leaves} {t:him} unguarded" if guard else "{a stops} blocking {x}"
    told = Deed.by(who, moment, [way], t=People(guard or who), x=as_blocked(block.name), minor=True)
    return told if block.ending == "lifted" and guard != who else None


passed = deed("{a waits}", "{a holds} back", "{a lets} the moment pass", minor=True, wary=True)
block_extended = deed("{a settles} in for a long stand", "{a digs} in", minor=True)
