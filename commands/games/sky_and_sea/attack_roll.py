"""An attack from its dice to its harm."""

from collections.abc import Iterator

from sandlog.events.games import sky_and_sea as e
from sandlog.kit import Event, Fight, Roll, Slot, Step, Tally, Term, Thrown, tally
from sandlog.projections.games.sky_and_sea.state import State
from . import rules
from .stats import go_out, lose, maneuver_roll, stat


def steps(fight: Fight[State], attack: e.AttackDeclared) -> Iterator[Step]:
    """Ask for the attacker's roll and an evader's at the same time, or say how the attack ends."""
    state = fight.game
    asks = [_attack_roll(state, attack)]
    if attack.evasion:
        slot = Slot(attack.target, attack.action, "evade", attack.attacker)
        asks.append(maneuver_roll(state, slot))
    thrown = [answer for ask in asks if (answer := fight.thrown(ask))]
    if len(thrown) < len(asks):
        yield from (ask for ask in asks if not fight.thrown(ask))
    else:
        yield list(_resolve(fight, attack, _total(state, attack, *thrown)))


def _attack_roll(state: State, attack: e.AttackDeclared) -> Roll:
    sheet, purpose = state.sheet(attack.attacker), "free-attack" if attack.free else "attack"
    slot = Slot(attack.attacker, attack.action, purpose, attack.target)
    if attack.advantage:
        return Roll(slot, f"1{sheet.attack},1{sheet.maneuver}", needs_faces=True)
    return Roll(slot, f"1{sheet.attack}")


def _total(
    state: State, attack: e.AttackDeclared, dice: Thrown, evade: Thrown | None = None
) -> Tally:
    terms = [_die(attack, dice), rules.ROLL.term(attack.mod, "modifier", attack.action)]
    if attack.kind == "flanking":
        terms.append(stat(state, attack.attacker, "agility", rules.OUTFLANK))
    if attack.evasion and evade:
        what = f"{attack.target}'s Evade"
        terms.append(rules.EVADE.term(-evade.sum, what, *attack.evasion.entries, evade.entry))
    return tally(*terms)


def _die(attack: e.AttackDeclared, dice: Thrown) -> Term:
    if not attack.advantage:
        return rules.ROLL.term(dice.sum, "attack die", dice.entry)
    what = "the higher of {} and {}".format(*dice.faces)
    return rules.ADVANTAGE.term(max(dice.faces), what, *attack.advantage.entries, dice.entry)


def _resolve(fight: Fight[State], attack: e.AttackDeclared, total: Tally) -> Iterator[Event]:
    state, seq, attacker, target = fight.game, fight.head, attack.attacker, attack.target
    guard = tally(stat(state, target, "guard", rules.ATTACK))
    agility = tally(stat(state, target, "agility", rules.ATTACK))
    result: e.AttackResult = (
        "hit" if total.total > guard.total else "blocked" if total.total > agility.total else "miss"
    )
    cause = rules.ATTACK.cause(attack.action, seq)
    yield e.AttackResolved(attack.action, attacker, target, total, guard, agility, result, cause)

    if result != "miss":
        yield lose(state, target, "guard", 1, rules.HARM, result, seq)
    if result == "hit":
        yield from _wound(state, attacker, target, seq)
    elif attack.kind not in ("ranged", "counter"):
        yield e.CounterOpened(target, attacker, rules.NO_OPENING.cause(attack.action, seq))


def _wound(state: State, attacker: str, target: str, seq: int) -> Iterator[Event]:
    striker, why = state.fighters[attacker], f"{attacker}'s damage"
    damage, source = striker.sheet.damage, striker.source("damage")
    yield (lost := lose(state, target, "life", damage, rules.HARM, why, source, seq))
    if lost.left.total == 0:
        yield from go_out(state, target, seq)
