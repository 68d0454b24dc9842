"""An attack as a `Blow` for the story, and the grading of margins and blocks in words."""

from collections.abc import Sequence
from math import sqrt
from typing import Literal

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Adjusted, Arm, Blow, Deed, Dice, Harm, People, Result, Wording, deed, listed
from .settings import HouseRules
from .state import Check, Moment
from .stats import as_blocked, as_condition, as_tried, place, the
from .visibility import visible

Moments = Sequence[Moment]

# These thresholds suit the default dice.
_NARROW, _WIDE = 1, 6
_FAIR, _STRONG = 5, 10

_USUAL_HEALTH = 12
"""What damage is measured against when someone's health has no limit."""
_MISSES: dict[str, Result] = {"narrow": "near", "plain": "miss", "wide": "wide"}
_ROLLS = {"narrow": 0.1, "plain": 0.4, "wide": 0.8}
_AT_RANGE = ("ranged", "shoot", "gun", "firearm", "archery", "marksman")
_HAND_TO_HAND = ("combat", "fight", "melee", "brawl", "martial", "wrestl", "unarmed", "sword")

_OUTGUESSES = {
    "probe": ("{a sees} through {t:his} feint", "{a is} too patient to be drawn by {t:his} feint"),
    "feint": ("{a feints} to draw a wasted smash from {t:him}", "{t is} taken in by {a:his} feint"),
    "smash": ("{a smashes} through {t:his} cautious guard", "{a catches} {t:him} still probing"),
}
"""By the attacker's maneuver, when that wins and the attack hits."""
_OUTGUESSED = {
    "probe": (
        "{t beats} {a:his} probing {noun} aside",
        "{t stops} {a:his} careful {noun} by brute force",
    ),
    "feint": (
        "{t reads} {a:his} feint and {t:avoids} the {noun}",
        "{a attacks} with a feint but {a:fails} to fool {t:him}",
    ),
    "smash": (
        "{t lures} {a:him} into smashing at empty air",
        "{t:his} feint draws {a:his} {noun} off line",
    ),
}
"""By the attacker's maneuver, when that loses and the attack misses."""
_TAGS = ("{t is} still {x}", "{a makes} the most of finding {t:him} {x}")
_PAST_GUARD = ("{b is} too late to shield {t:him}", "{a gets} past {b:his} guard")
_STOPPED = ("{b stops} {a:his} {noun} short of {t:him}", "{b shields} {t:him} from {a:his} {noun}")
_GETS_AT = (
    "{a outmanoeuvres} {mark}",
    "{a gets} the better of {mark}",
    "{a is} too quick for {mark}",
)
_CATCHES = ("{a:his} {w catches} {mark}", "{a brings} {a:own} {w} to bear on {mark}")
_DENIED = ("{t:loses} the use of {x}", "must do without {x}")
_PLACED = ("{t:ends} up {x}", "{t:is} now {x}")
_NOT_DENIED = ("{a tries} in vain to deprive {t:him} of {x}", "{a fails} to take {x} from {t:him}")
_NOT_PLACED = (
    "{a tries} in vain to put {t:him} at a disadvantage",
    "{a fails} to get the better of {t:him}",
)


def closeness(moment: Moment, check: Check) -> Literal["narrow", "plain", "wide"]:
    """Grade a check's margin by the dice in force: 6 is wide on 4dF, and narrow on 1d100."""
    if not visible(moment, check).outcome:
        return "plain"
    margin, dice = abs(check.total.total - check.difficulty.total), moment.before.game.house.check
    scale = sqrt(Dice.parse(dice).variance / Dice.parse(HouseRules().check).variance)
    if margin <= max(_NARROW, round(_NARROW * scale)):
        return "narrow"
    return "wide" if margin >= round(_WIDE * scale) else "plain"


def firmness(house: HouseRules, strength: int) -> Literal["weak", "fair", "strong"]:
    """Grade a block by the AV that it takes to pass it on an average roll."""
    needed = strength - Dice.parse(house.check).mean
    return "weak" if needed < _FAIR else "fair" if needed < _STRONG else "strong"


def _arm(attack: e.AttackDeclared) -> Arm:
    """An attack with a non-combat skill, such as Persuade, is told without wounds."""
    if any(word in attack.skill.lower() for word in _AT_RANGE):
        return Arm(attack.tool or "", style="shot")
    if attack.tool or any(word in attack.skill.lower() for word in _HAND_TO_HAND):
        return Arm(attack.tool or "")
    return Arm(style="pressure")


def _attackers_maneuver(action: Moments) -> e.Maneuver | None:
    return next((m.event.attack for m in action if isinstance(m.event, e.ManeuversCompared)), None)


def unsettled_blow(moment: Moment, attack: e.AttackDeclared, action: Moments) -> Blow | None:
    if _attackers_maneuver(action):
        return None
    return Blow(moment, attack.attacker, attack.target, "unsettled", _arm(attack))


def blow(moment: Moment, resolved: e.AttackResolved, action: Moments) -> Blow | None:
    if not (maneuver := _attackers_maneuver(action)):
        return None
    state, margin = moment.before.game, closeness(moment, resolved)
    attack = state.underway.declared if state.underway else None
    assert isinstance(attack, e.AttackDeclared)
    told = Blow(moment, attack.attacker, attack.target, _MISSES[margin], _arm(attack))
    if resolved.result == "miss":
        return told._replace(clause=_why_it_missed(moment, attack, resolved, maneuver))
    told = told._replace(result="hit", lead=_why_it_hit(attack, resolved, maneuver))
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


def _why_it_hit(
    attack: e.AttackDeclared, hit: e.AttackResolved, maneuver: e.Maneuver
) -> Wording | None:
    if attack.tags:
        conditions = dict.fromkeys(as_condition(tag.aspect) for tag in attack.tags)
        return Wording(_TAGS, {"x": listed(conditions)})
    if hit.blocker and hit.blocker != hit.target:
        return Wording(_PAST_GUARD, {"b": People(hit.blocker)})
    return Wording(_OUTGUESSES[maneuver]) if hit.winner == hit.attacker else None


def _why_it_missed(
    moment: Moment, attack: e.AttackDeclared, miss: e.AttackResolved, maneuver: e.Maneuver
) -> Wording | None:
    if failed := _effect(attack, _NOT_DENIED, _NOT_PLACED):
        return failed
    beat_defense = visible(moment, miss).outcome and miss.total.total >= miss.defense.total
    if beat_defense and miss.blocker and miss.blocker != miss.target:
        return Wording(_STOPPED, {"b": People(miss.blocker)})
    return Wording(_OUTGUESSED[maneuver]) if miss.winner == miss.target else None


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


_FREED: dict[tuple[e.AspectEnding, bool], tuple[str, ...]] = {
    ("shaken", True): ("{a works} partly free but {a:is} still {x}",),
    ("shaken", False): (
        "{a breaks} free and {a:is} no longer {x}",
        "{a recovers}, and {a:is} no longer {x}",
    ),
    ("parted", False): ("{a is} no longer {x}",),
    ("lifted", False): ("{a is} no longer {x}",),
}
"""By how an aspect ended, and whether its bearer has another of the same name."""


def aspect_ended(moment: Moment, event: e.AspectEnded, _: object) -> Deed | None:
    remains = any(each.name == event.aspect for each in moment.after.game.aspects_on(event.bearer))
    if not (ways := _FREED.get((event.ending, remains))):
        return None
    return Deed.by(event.bearer, moment, ways, x=as_condition(event.aspect))


_VERDICTS = {
    ("success", "narrow"): "only just {a:succeeds}",
    ("success", "plain"): "{a:succeeds}",
    ("success", "wide"): "{a:succeeds} with ease",
    ("failure", "narrow"): "only just {a:fails}",
    ("failure", "plain"): "{a:fails}",
    ("failure", "wide"): "never {a:comes} close",
}


def unhindered(moment: Moment, tried: e.TryUnhindered, _: object) -> Deed:
    ways = (
        "{a tries} {x} and {a:meets} no resistance",
        "unopposed, {a tries} {x} and {a:succeeds}",
    )
    return Deed.by(tried.who, moment, ways, x=as_tried(tried.name))


def tried(moment: Moment, tried: e.TryResolved, _: object) -> Deed:
    foes = People(*filter(None, (tried.against, tried.blocker)))
    way = ("opposed by {t}, " if foes else "") + "{a tries} {x} and {verdict}"
    what, result = as_tried(tried.name), tried.result
    verdict = Wording([_VERDICTS[result, closeness(moment, tried)]])
    return Deed.by(tried.who, moment, (way,), t=foes, x=what, result=result, verdict=verdict)


_FIRMLY = {
    "weak": (", though none too firmly", ", leaving gaps"),
    "fair": ("",),
    "strong": (", firmly planted", ", leaving no gap at all"),
}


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
    who, guard = block.who, block.guard
    if guard == who:
        ways = ("{a goes} on the defensive{firmly}", "{a braces} for trouble{firmly}")
    elif guard:
        ways = ("{a steps} in to shield {t:him}{firmly}", "{a stands} guard over {t:him}{firmly}")
    else:
        ways = ("{a bars} {x}{firmly}", "{a blocks} {x}{firmly}")
    firm = firmness(moment.before.game.house, block.strength.total) if moment.shows(who) else "fair"
    guarded, firmly = People(guard or who), Wording(_FIRMLY[firm])
    raised = Deed.by(who, moment, ways, t=guarded, x=as_blocked(block.name), firmly=firmly)
    return raised._replace(turning=not guard)


def block_lifted(moment: Moment, block: e.BlockEnded, _: object) -> Deed | None:
    if block.ending != "lifted":
        return None
    who, guard = block.who, moment.before.game.blocks[block.who, block.name].guard
    if guard == who:
        return None
    if guard:
        ways = ("{a stops} shielding {t:him}", "{a leaves} {t:him} unguarded")
    else:
        ways = ("{a stops} blocking {x}", "{a gives} up barring {x}")
    guarded = People(guard or who)
    return Deed.by(who, moment, ways, t=guarded, x=as_blocked(block.name), minor=True)


passed = deed("{a waits}", "{a holds} back", "{a lets} the moment pass", minor=True)
block_extended = deed(
    "{a settles} in for a long stand", "{a digs} in to hold for a while", minor=True
)
