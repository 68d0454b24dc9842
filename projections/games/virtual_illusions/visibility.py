"""Which numbers of a check a viewer may see, and what a player's `why` shows of them."""

from typing import NamedTuple

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import HURT, Disclosure, Tally, Term, Viewer, to_own_side
from .state import Check, Fight, Moment

Disclosures = dict[str, Disclosure]


class Visible(NamedTuple):
    total: bool
    difficulty: bool

    @property
    def outcome(self) -> bool:
        """With either the total or the difficulty, the outcome would give away the other."""
        return self.total and self.difficulty


def visible_to(viewer: Viewer, fight: Fight, check: Check) -> Visible:
    """A difficulty is the higher of a defense and a block, so the viewer must know both owners."""
    opposer = check.target if isinstance(check, e.AttackResolved) else check.against
    owners = [who for who in (opposer, check.blocker) if who] or [roller(check)]
    return Visible(viewer.knows(fight, roller(check)), viewer.knows(fight, *owners))


def visible(moment: Moment, check: Check) -> Visible:
    return visible_to(moment.viewer, moment.after, check)


def roller(check: Check) -> str:
    return check.attacker if isinstance(check, e.AttackResolved) else check.who


def disclose_try(moment: Moment, tried: e.TryResolved) -> Disclosures:
    shown = _check(moment, tried)
    if tried.own_difficulty and moment.shows(tried.against or tried.who):
        shown["own_difficulty"] = Disclosure.whole(tried.own_difficulty)
    return shown


def disclose_attack(moment: Moment, attack: e.AttackResolved) -> Disclosures:
    shown, damage = _check(moment, attack), attack.damage
    if moment.shows(attack.target):
        shown["defense"] = Disclosure.whole(attack.defense)
        if damage:
            shown["damage"] = _as_target_sees(moment, attack, damage)
    elif damage and moment.shows(attack.attacker):
        own = moment.owned(Tally(damage.modifiers), "actor")
        shown["damage"] = Disclosure.in_part(own, "the margin")
    return shown


def disclose_damaged(moment: Moment, event: e.Damaged) -> Disclosures:
    hit, taken = moment.before.game.last, event.damage_taken
    by_attack = not taken.under(HURT.id).terms
    if by_attack and isinstance(hit, e.AttackResolved) and moment.shows(event.who):
        return {"damage_taken": _as_target_sees(moment, hit, taken, taken.base)}
    return to_own_side(moment, event)


def _check(moment: Moment, check: Check) -> Disclosures:
    sees, outcome, shown = visible(moment, check), check.outcome, {}
    if sees.total:
        shown["total"] = Disclosure.whole(check.total)
    if sees.difficulty and check.block:
        shown["block"] = Disclosure.whole(check.block)
    if sees.outcome:
        shown["outcome"] = Disclosure.whole(outcome)
    elif sees.total:
        shown["outcome"] = Disclosure.in_part(moment.owned(outcome, "actor"), "the difficulty")
    elif sees.difficulty:
        hidden = f"{moment.name(roller(check))}'s total"
        shown["outcome"] = Disclosure.in_part(moment.owned(outcome, "target"), hidden)
    return shown


def _as_target_sees(
    moment: Moment, attack: e.AttackResolved, damage: Tally, *known: Term
) -> Disclosure:
    """Show an attack's damage as one term, unless the viewer may see its outcome."""
    if visible(moment, attack).outcome:
        return Disclosure.whole(damage)
    label = f"damage from {moment.name(attack.attacker)}'s attack"
    return Disclosure.lumped(damage, label, moment.entry.seq, known)
