"""An attack for the story: what opened it, and how near or how hard it came."""

from collections.abc import Sequence

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Arm, Blow, Harm, Moment, Result, Wording
from . import phrases
from .state import State

_CRUSHING = 5
"""By how much the best of hits beats Guard."""


def blow(moment: Moment[State], hit: e.AttackResolved, action: Sequence[Moment[State]]) -> Blow:
    attack = moment.before.game.attack
    assert attack
    known, lands = moment.shows(hit.attacker, hit.target), hit.result == "hit"
    clause = None
    if attack.kind == "counter":
        clause = Wording(phrases.COUNTERS[lands])
    elif hit.blocking and not lands:
        clause = Wording(phrases.SHIELDED)
    lead = _lead(action[0].before.game, attack, hit)
    return Blow(
        moment,
        hit.attacker,
        hit.target,
        _result(attack, hit, known),
        arm(attack),
        _harm(moment, hit, known) if lands and moment.shows(hit.target) else None,
        lead=Wording(lead) if lead else None,
        clause=clause,
    )


def arm(attack: e.AttackDeclared) -> Arm:
    return Arm(style="shot" if attack.kind == "ranged" else "")


def _lead(start: State, attack: e.AttackDeclared, hit: e.AttackResolved) -> Sequence[str]:
    if attack.kind == "flanking":
        unseen = start.hidden(attack.attacker, attack.target)
        return phrases.FLANKS_UNSEEN if unseen else phrases.FLANKS
    if attack.kind == "provoked":
        return phrases.PROVOKED[hit.result == "hit"]
    if attack.advantage:
        return phrases.SPRINGS
    return phrases.UNSHIELDED if hit.blocking and hit.result == "hit" else ()


def _result(attack: e.AttackDeclared, hit: e.AttackResolved, known: bool) -> Result:
    if hit.result != "miss":
        return hit.result
    if attack.evasion:
        return "dodged"
    short_by = min(hit.guard_to_beat.total, hit.agility_to_beat.total) - hit.total.total
    return "miss" if not known or short_by == 1 else "wide" if short_by else "near"


def _harm(moment: Moment[State], hit: e.AttackResolved, known: bool) -> Harm | None:
    victim = moment.before.game.fighters[hit.target]
    losses = (each for each in moment.entry.events if isinstance(each, e.Lost))
    left = next((lost.left.total for lost in losses if lost.stat == "life"), victim.sheet.life)
    margin = hit.total.total - hit.guard_to_beat.total
    roll = min(max(margin - 1, 0) / (_CRUSHING - 1), 1) if known else 0.5
    health = max(victim.first_sheet.life, victim.sheet.life)
    return Harm(victim.sheet.life - left, health, left, roll) if victim.sheet.life else None
