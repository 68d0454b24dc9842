"""Resolving an attack: the secret maneuvers, the roll, the damage, and Advantage."""

from collections.abc import Iterator
from typing import cast, get_args

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from sandlog.projections.games.virtual_illusions.settings import HouseRules
from sandlog.projections.games.virtual_illusions.state import Aspect, Fight, Fighter, State
from . import rules
from .checks import check, check_roll, outcome_of, raises, skill_bonuses, skill_term, strongest
from .consequences import end_aspect, take_damage, take_effect

MANEUVERS = get_args(e.Maneuver)
BEATS: dict[e.Maneuver, e.Maneuver] = {"probe": "feint", "feint": "smash", "smash": "probe"}
EARNS: dict[e.Maneuver, e.Edge] = {"probe": "defense", "feint": "hit", "smash": "outcome"}
_NOTHING = rules.MODIFIER.term(0, "nothing")


def attack_steps(fight: Fight, action: int, attack: e.AttackDeclared) -> Iterator[kit.Step]:
    picks = (
        kit.Pick(kit.Slot(attack.attacker, action, "attack-maneuver", attack.target), MANEUVERS),
        kit.Pick(kit.Slot(attack.target, action, "defense-maneuver", attack.attacker), MANEUVERS),
    )
    attacking, defending = map(fight.decided, picks)
    roll = check_roll(fight.game, kit.Slot(attack.attacker, action, "attack", attack.target))
    if not (attacking and defending):
        yield from (pick for pick in picks if not fight.decided(pick))
    elif not (thrown := fight.thrown(roll)):
        yield roll
    elif attacking.sealed:
        yield kit.Reveal(picks)
    else:
        maneuvers = _compare(action, attack, attacking, defending)
        yield list(_play_out(fight, attack, maneuvers, thrown))


def _play_out(
    fight: Fight, attack: e.AttackDeclared, maneuvers: e.ManeuversCompared, thrown: kit.Thrown
) -> Iterator[kit.Event]:
    effects = kit.bonuses(fight, maneuvers.action, attack.attacker, attack.target, attack.tool)
    resolved = _resolve(fight, attack, maneuvers, thrown, effects)
    yield maneuvers
    yield resolved
    if resolved.damage:
        damage = rules.DAMAGE.term(resolved.damage.total, "this hit", fight.head)
        yield from take_damage(fight, attack.target, damage)
    for aspect in _tagged(fight.game, attack):
        yield end_aspect(aspect, "tagged", fight.head)
    if resolved.result == "hit":
        yield from take_effect(fight, maneuvers.action, attack)
        yield from effects.on_hit(attack.target)
    yield from _settle_advantage(fight, maneuvers, resolved, effects)


def _resolve(
    fight: Fight,
    attack: e.AttackDeclared,
    maneuvers: e.ManeuversCompared,
    thrown: kit.Thrown,
    effects: kit.Bonuses,
) -> e.AttackResolved:
    state = fight.game
    modifiers = _modifiers(state, attack, maneuvers, effects)
    total = check(state, effects, attack.attacker, attack.skill, thrown, *modifiers)
    defense = _defense(state, attack, maneuvers, effects)
    guards = (block for block in state.blocks.values() if block.guard == attack.target)
    block = strongest(guards, against=attack.attacker) if state.blocks else None
    # An effect's `defense` adds to the difficulty, whichever of the two that is.
    blocked, added = raises(block, defense), effects.of(attack.target, "defense")
    strength = kit.Tally((*block.strength.terms, *added)) if block else None
    defense = kit.Tally((*defense.terms, *added)) if added else defense
    difficulty = strength if strength and blocked else defense

    hit = total.total >= difficulty.total
    outcome = outcome_of(total, difficulty, rules.GUARD if blocked else rules.DEFENSE)
    extra = _advantage(state.fighters[attack.attacker], "outcome")
    harmful = hit and not (attack.deny or attack.aspect)
    return e.AttackResolved(
        action=maneuvers.action,
        attacker=attack.attacker,
        target=attack.target,
        skill=attack.skill,
        winner=maneuvers.winner,
        result="hit" if hit else "miss",
        total=total,
        defense=defense,
        block=strength,
        blocker=block.maker if block else None,
        counted="block" if blocked else "defense",
        outcome=kit.Tally((*outcome.terms, extra)) if hit and extra.amount else outcome,
        damage=_damage(fight, attack, outcome.total, effects) if harmful else None,
    )


def _modifiers(
    state: State, attack: e.AttackDeclared, maneuvers: e.ManeuversCompared, effects: kit.Bonuses
) -> Iterator[kit.Term]:
    house = effects.house_of(attack.attacker, state.house)
    yield rules.MODIFIER.term(attack.mod, "modifier", maneuvers.action)
    yield _winning_bonus(house, maneuvers, attack.attacker)
    yield _advantage(state.fighters[attack.attacker], "hit")
    yield from effects.of(attack.attacker, "attack")
    for tag in _tagged(state, attack):
        entries = tag.placed, *tag.given, *house.source("tag-bonus")
        yield rules.TAG.term(house.tag_bonus, kit.spaced(tag.name), *entries)


def _defense(
    state: State, attack: e.AttackDeclared, maneuvers: e.ManeuversCompared, effects: kit.Bonuses
) -> kit.Tally:
    target = state.fighters[attack.target]
    return kit.tally(
        skill_term(rules.DEFENSE, state, attack.target, attack.resist)
        if attack.resist
        else rules.DEFENSE.term(target.sheet.dodge, "Dodge", target.source("dodge")),
        *skill_bonuses(effects, attack.target, attack.resist),
        _winning_bonus(effects.house_of(attack.target, state.house), maneuvers, attack.target),
        _advantage(target, "defense"),
    )


def _damage(
    fight: Fight, attack: e.AttackDeclared, beaten_by: int, effects: kit.Bonuses
) -> kit.Tally:
    attacker = fight.game.fighters[attack.attacker]
    terms = [rules.DAMAGE.term(beaten_by, "margin", fight.head), _advantage(attacker, "outcome")]
    if attack.tool:
        held = attacker.tools[attack.tool]
        terms.append(rules.DAMAGE.term(held.tool.damage, kit.spaced(attack.tool), held.entry))
    terms += effects.of(attack.attacker, "damage")
    house = effects.house_of(attack.attacker, fight.game.house)
    least, set_in = house.least_damage, house.source("least-damage")
    what = f"up to {least or 'zero'}"
    return rules.DAMAGE.at_least(least, kit.tally(*terms), what, fight.head, *set_in)


def _tagged(state: State, attack: e.AttackDeclared) -> list[Aspect]:
    """A `set` that parts the combatants can end an aspect before the attack is rolled."""
    if not attack.tags:
        return []
    return [state.aspects[tag.placed] for tag in attack.tags if tag.placed in state.aspects]


def _compare(
    action: int, attack: e.AttackDeclared, attacker: kit.Decided, target: kit.Decided
) -> e.ManeuversCompared:
    attacking, defending = cast("tuple[e.Maneuver, e.Maneuver]", (attacker.option, target.option))
    winner = None
    if attacking != defending:
        winner = attack.attacker if BEATS[attacking] == defending else attack.target
    cause = rules.MANEUVER.cause(attacker.entry, target.entry)
    return e.ManeuversCompared(
        action, attack.attacker, attack.target, attacking, defending, winner, cause
    )


def _winning_bonus(house: HouseRules, maneuvers: e.ManeuversCompared, who: str) -> kit.Term:
    if maneuvers.winner != who:
        return _NOTHING
    entries = *maneuvers.cause.entries, *house.source("win-bonus")
    return rules.MANEUVER.term(house.win_bonus, _pick_of(maneuvers, who).title(), *entries)


def _advantage(fighter: Fighter, edge: e.Edge) -> kit.Term:
    bonus = fighter.advantage.get(edge)
    return rules.ADVANTAGE.term(bonus.amount, "Advantage", *bonus.entries) if bonus else _NOTHING


def _settle_advantage(
    fight: Fight, maneuvers: e.ManeuversCompared, attack: e.AttackResolved, effects: kit.Bonuses
) -> Iterator[kit.Event]:
    """The winner spends Advantage under `advantage=spent`, then gains. Others lose it all."""
    house, picks = fight.game.house, maneuvers.cause.entries
    for who in (maneuvers.attacker, maneuvers.target):
        held = dict(fight.game.fighters[who].advantage)
        if who != maneuvers.winner:
            if held:
                yield e.AdvantageLost(who, rules.ADVANTAGE_LOST.cause(*picks))
            continue
        for edge in _counted(attack, who) if house.advantage == "spent" else ():
            if bonus := held.pop(edge, None):
                entries = *bonus.entries, fight.head, *house.source("advantage")
                yield e.AdvantageSpent(who, edge, rules.ADVANTAGE.cause(*entries))
        pick = _pick_of(maneuvers, who)
        gain = _gain(effects.house_of(who, house), pick, picks, held.get(EARNS[pick], kit.Cited()))
        yield e.AdvantageGained(who, EARNS[pick], gain)


def _counted(attack: e.AttackResolved, who: str) -> tuple[e.Edge, ...]:
    """Give the Advantage that counted: not outcome on a miss, or defense under a block."""
    if who == attack.attacker:
        return ("hit", "outcome") if attack.result == "hit" else ("hit",)
    return ("defense",) if attack.counted == "defense" else ()


def _gain(
    house: HouseRules, pick: e.Maneuver, picks: tuple[int, ...], held: kit.Cited
) -> kit.Tally:
    amount, what = getattr(house, pick), f"{EARNS[pick]}, for winning with {pick.title()}"
    earned = rules.ADVANTAGE.term(amount, what, *picks, *house.source(pick))
    if (cap := house.advantage_cap) is None:
        return kit.tally(earned)
    excess = min(amount, max(0, held.amount + amount - cap))
    entries = *held.entries, *house.source("advantage-cap")
    return kit.tally(earned, rules.ADVANTAGE.term(-excess, f"over the cap of {cap}", *entries))


def _pick_of(maneuvers: e.ManeuversCompared, who: str) -> e.Maneuver:
    return maneuvers.attack if who == maneuvers.attacker else maneuvers.defense
