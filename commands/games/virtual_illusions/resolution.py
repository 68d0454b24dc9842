"""An attack in flight: two secret picks, the roll, the reveal, and all that follows."""

from collections.abc import Iterator

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Event, Fight, Reveal, Slot, Step, Tally, Thrown, spaced, tally
from sandlog.projections.games.virtual_illusions.state import Aspect, State
from . import maneuvers as maneuvering
from . import rules
from .checks import check, check_roll, margin, raises, skill_term, strongest
from .effects import take_effect
from .endings import end_aspect
from .harm import suffer
from .maneuvers import advantage, winning_bonus


def attack_steps(fight: Fight[State], action: int, attack: e.AttackDeclared) -> Iterator[Step]:
    picks = maneuvering.picks_for(action, attack)
    attacking, defending = map(fight.decided, picks)
    roll = check_roll(fight.game, Slot(attack.attacker, action, "attack", attack.target))
    if not (attacking and defending):
        yield from (pick for pick in picks if not fight.decided(pick))
    elif not (thrown := fight.thrown(roll)):
        yield roll
    elif attacking.sealed:
        yield Reveal(picks)
    else:
        maneuvers = maneuvering.compare(action, attack, attacking, defending)
        yield list(_play_out(fight, attack, maneuvers, thrown))


def _play_out(
    fight: Fight[State], attack: e.AttackDeclared, maneuvers: e.ManeuversCompared, thrown: Thrown
) -> Iterator[Event]:
    resolved = _resolve(fight, attack, maneuvers, thrown)
    yield maneuvers
    yield resolved
    if resolved.damage:
        damage = rules.DAMAGE.term(resolved.damage.total, "this hit", fight.head)
        yield from suffer(fight, attack.target, damage)
    yield from (end_aspect(aspect, "tagged", fight.head) for aspect in _tagged(fight.game, attack))
    if resolved.result == "hit":
        yield from take_effect(fight, maneuvers.action, attack)
    yield from maneuvering.settle_advantage(fight, maneuvers, resolved)


def _resolve(
    fight: Fight[State], attack: e.AttackDeclared, maneuvers: e.ManeuversCompared, thrown: Thrown
) -> e.AttackResolved:
    state = fight.game
    total, defense = _total(state, attack, maneuvers, thrown), _defense(state, attack, maneuvers)
    guards = (block for block in state.blocks.values() if block.guard == attack.target)
    block = strongest(guards, against=attack.attacker)
    blocked = raises(block, defense)
    difficulty = block.strength if block and blocked else defense

    hit = total.total >= difficulty.total
    outcome = Tally(margin(total, difficulty, rules.GUARD if blocked else rules.DEFENSE))
    extra = advantage(state.fighters[attack.attacker], "outcome")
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
        block=block.strength if block else None,
        blocker=block.maker if block else None,
        counted="block" if blocked else "defense",
        outcome=Tally((*outcome.terms, extra)) if hit and extra.amount else outcome,
        damage=_damage(fight, attack, outcome.total) if harmful else None,
    )


def _total(
    state: State, attack: e.AttackDeclared, maneuvers: e.ManeuversCompared, thrown: Thrown
) -> Tally:
    house, set_in = state.house, state.house.source("tag-bonus")
    return check(
        state,
        attack.attacker,
        attack.skill,
        thrown,
        rules.MODIFIER.term(attack.mod, "modifier", maneuvers.action),
        winning_bonus(house, maneuvers, attack.attacker),
        advantage(state.fighters[attack.attacker], "hit"),
        *(
            rules.TAG.term(house.tag_bonus, spaced(tag.name), tag.placed, *tag.given, *set_in)
            for tag in _tagged(state, attack)
        ),
    )


def _defense(state: State, attack: e.AttackDeclared, maneuvers: e.ManeuversCompared) -> Tally:
    target = state.fighters[attack.target]
    return tally(
        skill_term(rules.DEFENSE, state, attack.target, attack.resist)
        if attack.resist
        else rules.DEFENSE.term(target.sheet.dodge, "Dodge", target.source("dodge")),
        winning_bonus(state.house, maneuvers, attack.target),
        advantage(target, "defense"),
    )


def _damage(fight: Fight[State], attack: e.AttackDeclared, beaten_by: int) -> Tally:
    attacker = fight.game.fighters[attack.attacker]
    terms = [rules.DAMAGE.term(beaten_by, "margin", fight.head), advantage(attacker, "outcome")]
    if attack.tool:
        held = attacker.tools[attack.tool]
        terms.append(rules.DAMAGE.term(held.tool.damage, spaced(attack.tool), held.entry))
    least, set_in = fight.game.house.least_damage, fight.game.house.source("least-damage")
    what = f"up to {least or 'zero'}"
    return rules.DAMAGE.at_least(least, tally(*terms), what, fight.head, *set_in)


def _tagged(state: State, attack: e.AttackDeclared) -> list[Aspect]:
    """A `set` that parts the combatants can end an aspect before the attack is rolled."""
    return [state.aspects[tag.placed] for tag in attack.tags if tag.placed in state.aspects]
