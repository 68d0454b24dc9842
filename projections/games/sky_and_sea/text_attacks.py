"""The words of an attack: its sentences, what `why` shows of it, and its blow in the story."""

from collections.abc import Sequence

from msgspec.structs import replace

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Arm, Because, Blow, Cause, Disclosure, Harm, Result, Tally, Wording
from .state import Moment, State
from .text import WORDS, Disclosures, Moments, brief_roll, tell_roll, tell_to_beat
from .visibility import disclose_to_beat, unseen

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


def _pending_blow(moment: Moment, attack: e.AttackDeclared, action: Moments) -> Blow | None:
    if any(isinstance(each.event, e.AttackResolved | e.Abandoned) for each in action):
        return None
    return Blow(moment, attack.attacker, attack.target, "unsettled", _arm(attack))


def _arm(attack: e.AttackDeclared) -> Arm:
    return Arm(style="shot" if attack.kind == "ranged" else "")


WORDS.add(e.AttackDeclared, _tell_attack, beat=_pending_blow, brief=_tell_attack)


def _declared(moment: Moment) -> e.AttackDeclared:
    attack = moment.before.game.attack
    assert attack
    return attack


def _attack_targets(hit: e.AttackResolved) -> dict[str, Tally]:
    return {"Guard": hit.guard_to_beat, "Agility": hit.agility_to_beat}


def _visible_total(moment: Moment, hit: e.AttackResolved) -> Tally:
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


def _explain_block(moment: Moment, hit: e.AttackResolved) -> Because | None:
    """Name the house rule by which anyone blocks a shot, which the event does not cite."""
    if hit.result != "blocked" or hit.blocking or _declared(moment).kind != "ranged":
        return None
    cause = Cause("sky-and-sea.ranged-block", moment.before.game.house.source("ranged-block"))
    return Because("Anyone can block a shot.", cause)


def _disclose(moment: Moment, hit: e.AttackResolved) -> Disclosures:
    if not (moment.shows(hit.attacker) or moment.shows(hit.target)):
        return {}
    to_beat = disclose_to_beat(moment, hit.target, _attack_targets(hit))
    return {"total": _disclose_total(moment, hit), **to_beat}


def _disclose_total(moment: Moment, hit: e.AttackResolved) -> Disclosure:
    attack = _declared(moment)
    # The target's only number is an Evade roll, and everyone knows whether there was one.
    evader = hit.target if attack.evasion else None
    shown = Disclosure.by_owner(moment, hit.total, hit.attacker, evader, ("roll", "Evade"))
    at_unseen = attack.kind == "ranged" and unseen(moment.before.game, hit.target, moment.viewer)
    if at_unseen and moment.shows(hit.attacker):
        evade = f"{moment.name(evader)}'s Evade and " if evader and not moment.shows(evader) else ""
        terms = (term for term in shown.terms if term.rule != _RANGE_PENALTY)
        return Disclosure.in_part(terms, f"{evade}the range")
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


def _blow(moment: Moment, hit: e.AttackResolved, action: Moments) -> Blow:
    attack = _declared(moment)
    known, lands = moment.shows(hit.attacker, hit.target), hit.result == "hit"
    clause = None
    if attack.kind == "counter":
        clause = Wording(_COUNTERS[lands])
    elif hit.blocking and not lands:
        clause = Wording(_SHIELDED)
    ways = _lead(action[0].before.game, attack, hit)
    lead = Wording(ways) if ways else None
    result, arm = _result(attack, hit, known), _arm(attack)
    harm = _harm(moment, hit, known) if lands and moment.shows(hit.target) else None
    return Blow(moment, hit.attacker, hit.target, result, arm, harm, lead=lead, clause=clause)


def _lead(start: State, attack: e.AttackDeclared, hit: e.AttackResolved) -> Sequence[str]:
    if attack.kind == "flanking":
        return _FLANKS_UNSEEN if start.hidden(attack.attacker, attack.target) else _FLANKS
    if attack.kind == "provoked":
        return _PROVOKED[hit.result == "hit"]
    if attack.advantage:
        return _SPRINGS
    return ("{t has} no shield to raise",) if hit.blocking and hit.result == "hit" else ()


def _result(attack: e.AttackDeclared, hit: e.AttackResolved, known: bool) -> Result:
    if hit.result != "miss":
        return hit.result
    if attack.evasion:
        return "dodged"
    short_by = min(hit.guard_to_beat.total, hit.agility_to_beat.total) - hit.total.total
    return "miss" if not known or short_by == 1 else "wide" if short_by else "near"


def _harm(moment: Moment, hit: e.AttackResolved, known: bool) -> Harm | None:
    victim = moment.before.game.fighters[hit.target]
    losses = (each for each in moment.entry.events if isinstance(each, e.Lost))
    left = next((lost.left.total for lost in losses if lost.stat == "life"), victim.sheet.life)
    margin = hit.total.total - hit.guard_to_beat.total
    roll = min(max(margin - 1, 0) / (_CRUSHING - 1), 1) if known else 0.5
    health = max(victim.first_sheet.life, victim.sheet.life)
    return Harm(victim.sheet.life - left, health, left, roll) if victim.sheet.life else None


@WORDS.on(
    e.AttackResolved, beat=_blow, brief=_brief_result, disclose=_disclose, explain=_explain_block
)
def _tell_result(moment: Moment, hit: e.AttackResolved) -> str:
    roll = tell_roll(moment, hit.attacker, _visible_total(moment, hit))
    against = tell_to_beat(moment, hit.target, _attack_targets(hit))
    evades = ", who evades" if _declared(moment).evasion and not moment.shows(hit.target) else ""
    return f"{roll} {against}{evades}: {_RESULTS[hit.result]}{_shield_note(hit)}."
