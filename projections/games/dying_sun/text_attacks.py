"""The words for an attack, and for what its Special Maneuver or its fumble does."""

from collections.abc import Iterator

from sandlog import kit
from sandlog.events.games import dying_sun as e
from .state import Moment
from .stats import GEAR, fraction
from .story import Moments, arm, blow, has_event
from .text import WORDS

# Declaring an attack, or a dodge

_DECLARES = {
    "melee": "attacks",
    "charge": "charges",
    "shot": "shoots at",
    "spell": "casts a spell at",
    "parting-shot": "takes a parting shot at",
}


def _who_attacks_whom(moment: Moment, attack: e.AttackDeclared) -> str:
    return f"{moment.name(attack.attacker)} {_DECLARES[attack.kind]} {moment.name(attack.target)}"


def _brief_declared(moment: Moment, attack: e.AttackDeclared) -> str:
    means = kit.spaced(attack.weapon.name) if attack.weapon else "unarmed"
    told = _who_attacks_whom(moment, attack)
    return f"{told}." if attack.kind == "spell" or means == "weapon" else f"{told} ({means})."


def _declared_beats(
    moment: Moment, attack: e.AttackDeclared, action: Moments
) -> Iterator[kit.Beat]:
    if attack.kind == "charge":
        ways = ("{a charges} {t:him}", "{a bears} down on {t:him}", "{a rushes} at {t:him}")
        mutual = ("{a} and {t} charge each other", "{a} and {t} come at each other at a run")
        people = {"a": kit.People(attack.attacker), "t": kit.People(attack.target)}
        yield kit.Deed(moment, kit.Wording(ways, people), mutual=mutual)
    if not has_event(action, e.AttackResolved):
        yield kit.Blow(moment, attack.attacker, attack.target, "unsettled", arm(attack))


@WORDS.on(e.AttackDeclared, beat=_declared_beats, brief=_brief_declared)
def _tell_declared(moment: Moment, attack: e.AttackDeclared) -> str:
    unarmed = "" if attack.kind == "spell" else " unarmed"
    means = f" with the {kit.spaced(attack.weapon.name)}" if attack.weapon else unarmed
    return f"{_who_attacks_whom(moment, attack)}{means}."


_DODGES = ("{a thinks} only of dodging", "{a ducks} and {a:weaves}", "{a concentrates} on dodging")

WORDS.add(e.Dodged, "{who} dodges.", beat=kit.deed(*_DODGES, minor=True))

# The Combat Roll

_RESULTS = {"critical": "critical hit", "automatic-hit": "automatic hit"}


def _roll(total: kit.Tally, shown: bool) -> str:
    return kit.addition(total) + kit.modifiers(total) if shown else kit.number(total.base.amount)


def _brief_rolled(moment: Moment, event: e.AttackRolled) -> str:
    attack = moment.before.game.attacks[event.action].declared
    known, total = moment.shows(attack.attacker, attack.target), event.total
    roll = kit.addition(total) if known else f"{kit.number(total.base.amount)} on the dice"
    return f": {roll}, {_RESULTS.get(event.result, event.result)}."


def _disclose_rolled(moment: Moment, event: e.AttackRolled) -> dict[str, kit.Disclosure]:
    attack, what = moment.before.game.attacks[event.action].declared, ("bonuses", "defences")
    attacker, target = attack.attacker, attack.target
    if attacker == target and not moment.shows(target):
        attacker = ""  # A foe who is both, by a ruling, is named once.
    return {"total": kit.Disclosure.by_owner(moment, event.total, attacker, target, what)}


def _explain_rolled(moment: Moment, event: e.AttackRolled) -> kit.Because | None:
    """Cite the `house` entry that kept a hit from being critical, since no term or cause does."""
    if event.result == "hit" and (entries := moment.before.game.house.source("critical")):
        return kit.Because("It is not critical.", kit.Cause("dying-sun.critical", entries))
    return None


@WORDS.on(
    e.AttackRolled,
    beat=None,
    brief=_brief_rolled,
    disclose=_disclose_rolled,
    explain=_explain_rolled,
)
def _tell_rolled(moment: Moment, event: e.AttackRolled) -> str:
    """The natural roll is named where that decided the result."""
    state, dice = moment.before.game, int(event.total.base.amount)
    attack = state.attacks[event.action].declared
    roll = _roll(event.total, moment.shows(attack.attacker, attack.target))
    verdict = kit.article(_RESULTS.get(event.result, event.result))
    natural_critical = event.result == "critical" and state.house.triggers.by_dice(dice)
    if natural_critical or event.result in ("fumble", "automatic-hit"):
        verdict = f"a natural {dice} and {verdict}"
    if event.action == moment.entry.seq:
        return f"The roll is {roll}, {verdict}."
    attacker, target = moment.name(attack.attacker), moment.name(attack.target)
    return f"{attacker} rolls {roll} against {target}, {verdict}."


# Damage


def _special(hit: e.AttackResolved) -> str:
    if hit.special is None:
        return "no Special Maneuver"
    return hit.special if hit.special.startswith("knock-") else kit.spaced(hit.special)


def _damage(moment: Moment, hit: e.AttackResolved) -> tuple[str, int | None]:
    """Give the damage as the viewer may see it, and its total if that was rounded up from there."""
    assert hit.degree and hit.damage
    if not moment.shows(hit.attacker, hit.target):
        return str(hit.damage.total), None
    product = f"{hit.degree.total}×{fraction(hit.multiplier.amount)}"
    rounded = hit.damage.total if hit.damage.modifiers else None
    return f"{product}={fraction(hit.damage.base.amount)}", rounded


def _brief_resolved(moment: Moment, hit: e.AttackResolved) -> str | None:
    if not hit.damage:
        return None
    chosen = f", choosing {_special(hit)}" if hit.result == "critical" else ""
    damage, rounded = _damage(moment, hit)
    return f"{chosen}, {damage}{f', so {rounded}' if rounded else ''} damage."


def _disclose_resolved(moment: Moment, hit: e.AttackResolved) -> dict[str, kit.Disclosure]:
    degree, damage, seq = hit.degree, hit.damage, moment.entry.seq
    if not (degree and damage):
        return {}
    whole = kit.Disclosure.whole
    shown = {"multiplier": whole(hit.multiplier)}
    if moment.shows(hit.attacker, hit.target):
        return shown | {"degree": whole(degree), "damage": whole(damage)}
    # A weapon's size is told to all, and a spell's is not.
    spell = moment.before.game.attacks[hit.action].declared.kind == "spell"
    if spell and not moment.shows(hit.attacker):
        shown = {}
    elif hit.multiplier.amount >= 1:
        # Then no two degrees round to the same damage.
        how = "as the damage and multiplier show"
        term = kit.Term(degree.amount, how, degree.base.rule, (seq,))
        return shown | {"degree": kit.Disclosure([term]), "damage": whole(damage)}
    what = f"damage from {moment.name(hit.attacker)}'s blow"
    return shown | {"damage": kit.Disclosure.lumped(damage, what, seq)}


@WORDS.on(e.AttackResolved, beat=blow, brief=_brief_resolved, disclose=_disclose_resolved)
def _tell_resolved(moment: Moment, hit: e.AttackResolved) -> str:
    if not hit.damage:
        return ""
    chosen, it = "", "it"
    if hit.result == "critical":
        chosen, it = f"{moment.name(hit.attacker)} chooses {_special(hit)}. ", "the hit"
    charged = hit.multiplier.under("dying-sun.charge").terms
    known = moment.shows(hit.attacker, hit.target)
    lead = f"With the charge, {it}" if charged and known else it.capitalize()
    damage, rounded = _damage(moment, hit)
    return f"{chosen}{lead} does {damage} damage{f', rounded up to {rounded}' if rounded else ''}."


# A blow's other effects. The story tells them as part of the blow, so they have no beats.

WORDS.add(e.GearBroken, lambda m, ev: f"{m.name(ev.who)}'s {GEAR[ev.gear]} breaks.", beat=None)


@WORDS.on(e.ConditionGained, beat=None)
def _tell_condition(moment: Moment, event: e.ConditionGained) -> str:
    fighter = moment.before.game.fighters[event.who]
    told_with_fall = event.condition == "bleeding" and fighter.source("status") == moment.entry.seq
    if told_with_fall or fighter.status == "dead":
        return ""
    return f"{moment.name(event.who)} is {kit.spaced(event.condition)}."


@WORDS.on(e.Stunned, beat=None)
def _tell_stunned(moment: Moment, event: e.Stunned) -> str:
    first, last = event.loses_round, event.loses_round + event.rounds - 1
    lost = f"round {first}" if first == last else f"rounds {first} to {last}"
    return f"{moment.name(event.who)} is stunned, and loses {lost}."


@WORDS.on(e.WeaponLost, beat=None)
def _tell_weapon_lost(moment: Moment, event: e.WeaponLost) -> str:
    verb = {"dropped": "loses", "broken": "breaks", "drained": "drains"}[event.state]
    return f"{moment.name(event.who)} {verb} the {kit.spaced(event.weapon)}."


@WORDS.on(e.KnockedBack, beat=None)
def _tell_knocked_back(moment: Moment, event: e.KnockedBack) -> str:
    state = moment.before.game
    result = "knocked back" if state.house.knock_back else "rocked, but gives no ground"
    dead = state.fighters[event.who].status == "dead"
    return "" if dead else f"{moment.name(event.who)} is {result}."


# INT and Morale throws


def _throw_beat(moment: Moment, event: e.ThrowMade, action: Moments) -> kit.Deed | None:
    if event.throw != "morale" or has_event(action, e.AttackResolved):
        return None
    holds = ("{a wavers}, but {a:holds}", "{a thinks} of running, and {a:stays}")
    breaks = ("{a loses} heart", "panic takes hold of {a:him}")
    return kit.Deed.by(event.who, moment, holds if event.passed else breaks)


def _disclose_throw(moment: Moment, event: e.ThrowMade) -> dict[str, kit.Disclosure]:
    return {"total": kit.Disclosure.by_owner(moment, event.total, event.who, None, ("bonus", ""))}


def _explain_throw(moment: Moment, _: e.ThrowMade) -> kit.Because | None:
    house = moment.before.game.house
    if entries := house.source("throw"):
        cause = kit.Cause("dying-sun.throw", entries)
        return kit.Because(f"It takes {house.throw} to pass.", cause)
    return None


@WORDS.on(e.ThrowMade, beat=_throw_beat, disclose=_disclose_throw, explain=_explain_throw)
def _tell_throw(moment: Moment, event: e.ThrowMade) -> str:
    roll = _roll(event.total, moment.shows(event.who))
    stat = "INT" if event.throw == "stun" else "Morale"
    result = "passes" if event.passed else "fails"
    return f"{moment.name(event.who)} throws {roll} for {stat}, and {result}."
