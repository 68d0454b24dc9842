"""What a player's `why` shows of each sum."""

from sandlog.events.games import dying_sun as e
from sandlog.kit import Disclosure, Moment, Tally, Term
from .state import State


def disclose(moment: Moment[State]) -> dict[str, Disclosure]:
    state, seq = moment.before.game, moment.entry.seq
    match moment.event:
        case e.AttackRolled(action, total):
            return {"total": _combat_roll(moment, state.attacks[action].declared, total)}
        case e.AttackResolved(degree=Tally() as degree, damage=Tally() as damage) as hit:
            return _hit(moment, hit, degree, damage)
        case e.Damaged(who, hp) | e.Mended(who, hp) if moment.entry.verb in ("hurt", "heal"):
            return {"hp": Disclosure.whole(hp)} if moment.shows(who) else {}
        case e.Damaged(who, hp) if moment.shows(who) and state.last:
            attacker = state.last.resolved.attacker
            if moment.shows(attacker):
                return {"hp": Disclosure.whole(hp)}
            # The hit's own sums say whether its reckoning is hidden.
            lumped = Disclosure.lumped(hp, _blow(moment, attacker), seq, [hp.base])
            return {"hp": Disclosure(lumped.terms)}
        case e.Bled(who, hp) if moment.shows(who):
            return {"hp": Disclosure.whole(hp)}
        case e.Bled(who, hp):
            return {"hp": Disclosure.in_part(hp.modifiers, f"{moment.name(who)}'s hit points")}
        case e.ThrowMade(who=who, total=total) if moment.shows(who):
            return {"total": Disclosure.whole(total)}
        case e.ThrowMade(who=who, total=total):
            return {"total": Disclosure.in_part([total.base], f"{moment.name(who)}'s bonus")}
        case e.HalfMovesSpent(who, move=Tally() as move) if moment.shows(who):
            return {"move": Disclosure.whole(move)}
    return {}


def _combat_roll(moment: Moment[State], attack: e.AttackDeclared, total: Tally) -> Disclosure:
    """Everyone sees the dice. Each other term is the attacker's or the target's."""
    sides = {
        attack.attacker: f"{moment.name(attack.attacker)}'s bonuses",
        attack.target: f"{moment.name(attack.target)}'s defences",
    }
    if not (hidden := [words for who, words in sides.items() if not moment.shows(who)]):
        return Disclosure.whole(total)
    own = (term for term in total.modifiers if moment.shows(_owner(attack, term)))
    return Disclosure.in_part([total.base, *own], " and ".join(hidden))


def _owner(attack: e.AttackDeclared, term: Term) -> str:
    return attack.attacker if term.what.split()[0] in ("attack", "mod") else attack.target


def _hit(
    moment: Moment[State], hit: e.AttackResolved, degree: Tally, damage: Tally
) -> dict[str, Disclosure]:
    shown = {"multiplier": Disclosure.whole(hit.multiplier)}
    if moment.shows(hit.attacker, hit.target):
        return shown | {"degree": Disclosure.whole(degree), "damage": Disclosure.whole(damage)}
    # A weapon's size is told to all, and a spell's is not.
    spell = moment.before.game.attacks[hit.action].declared.kind == "spell"
    seq = moment.entry.seq
    if spell and not moment.shows(hit.attacker):
        shown = {}
    elif hit.multiplier.amount >= 1:
        # Then no two degrees round to the same damage.
        term = Term(degree.amount, "as the damage and multiplier show", degree.base.rule, (seq,))
        return shown | {"degree": Disclosure([term]), "damage": Disclosure.whole(damage)}
    return shown | {"damage": Disclosure.lumped(damage, _blow(moment, hit.attacker), seq)}


def _blow(moment: Moment[State], attacker: str) -> str:
    return f"damage from {moment.name(attacker)}'s blow"
