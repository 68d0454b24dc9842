"""The Combat Roll, from the dice to the damage."""

from collections.abc import Iterator
from math import ceil
from typing import get_args

from sandlog.events.games import dying_sun as e
from sandlog.kit import (
    Choice,
    Decided,
    Event,
    Fight,
    Number,
    Roll,
    Rule,
    Slot,
    Step,
    Tally,
    Term,
    Thrown,
    tally,
    tidy,
)
from sandlog.projections.games.dying_sun.state import PendingAttack, State
from . import rules
from .specials import special_effects, specials_against
from .turn import acting
from .wounds import harm

SNAKE_EYES, BOX_CARS = 2, 12
TO_HIT = 11
AUTOMATIC_DEGREE = 2
LADDER: tuple[Number, ...] = (0.5, 1, 2, 3, 4, 5, 6)
SIZES: tuple[e.Size, ...] = get_args(e.Size)


def next_step(fight: Fight[State], action: int, attack: PendingAttack) -> Step:
    """Say what this attack still needs, or how it ends."""
    state, declared, rolled = fight.game, attack.declared, attack.rolled

    def slot(purpose: str) -> Slot:
        return Slot(declared.attacker, action, purpose, declared.target)

    if rolled is None:
        roll = Roll(slot("attack"), "2d6")
        dice = fight.thrown(roll)
        return [combat_roll(state, action, declared, dice)] if dice else roll
    if rolled.result == "fumble" and declared.weapon and declared.weapon.artifact:
        choice = Choice(slot("artifact"), ("break", "drain", "none"))
    elif rolled.result == "critical":
        choice = Choice(slot("special"), specials_against(state, declared.target))
    else:
        return list(resolve(fight, declared, rolled, None))
    chosen = fight.decided(choice)
    return list(resolve(fight, declared, rolled, chosen)) if chosen else choice


def combat_roll(
    state: State, action: int, attack: e.AttackDeclared, dice: Thrown
) -> e.AttackRolled:
    attacker = state.fighters[attack.attacker]
    total = tally(
        rules.COMBAT_ROLL.term(dice.sum, "dice", dice.entry),
        rules.COMBAT_ROLL.term(attacker.sheet.attack, "attack", attacker.source("attack")),
        rules.COMBAT_ROLL.term(attack.mod, "mod", action),
        *_protection(state, action, attack),
    )
    result, rule = _result(dice.sum, total.total)
    return e.AttackRolled(action, total, result, rule.cause(dice.entry))


def resolve(
    fight: Fight[State], attack: e.AttackDeclared, rolled: e.AttackRolled, chosen: Decided | None
) -> Iterator[Event]:
    state, action, result = fight.game, rolled.action, rolled.result
    special = chosen if chosen and result == "critical" and chosen.option != "none" else None
    multiplier = _multiplier(state, action, attack, special)
    if result in ("fumble", "miss"):
        yield e.AttackResolved(action, attack.attacker, attack.target, result, None, multiplier)
        if result == "fumble":
            yield from _fumble(attack, rolled, chosen)
        return
    degree = _degree(rolled)
    damage = _damage(degree, multiplier, fight.head)
    option = special.option if special else None
    yield e.AttackResolved(
        action, attack.attacker, attack.target, result, degree, multiplier, damage, option
    )
    # The special's roll is queued before the wound's, but the damage is told first.
    blow, wound_rolls = harm(fight, action, attack.target, damage)
    yield from blow
    if special:
        yield from special_effects(state, action, attack, special)
    yield from wound_rolls


def _result(dice: int, total: int) -> tuple[e.Result, Rule]:
    if dice == SNAKE_EYES:
        return "fumble", rules.FUMBLE
    if dice == BOX_CARS:
        return (
            ("critical", rules.CRITICAL)
            if total >= TO_HIT
            else ("automatic-hit", rules.AUTOMATIC_HIT)
        )
    return "hit" if total >= TO_HIT else "miss", rules.TO_HIT


def _protection(state: State, action: int, attack: e.AttackDeclared) -> Iterator[Term]:
    """Give the target's armour and Defense, and then whatever sets part of them aside."""
    target = acting(state, attack.target)
    sheet = target.sheet
    yield rules.COMBAT_ROLL.term(-sheet.armor, "armour", target.source("armor"))
    defense = [rules.COMBAT_ROLL.term(-sheet.defense, "Defense", target.source("defense"))]
    guards = [
        rules.COMBAT_ROLL.term(-sheet.shield, "shield", target.source("shield")),
        rules.COMBAT_ROLL.term(-sheet.parry, "parry", target.source("parry")),
    ]
    if dodge := state.fighters[attack.target].deeds.dodge:
        defense.append(rules.DODGE.term(-sheet.dodge, "dodge", dodge, target.source("dodge")))
    yield from defense + guards
    if fall := state.opening[attack.target].conditions.get("prone"):
        yield rules.KNOCK_DOWN.term(-sum(term.amount for term in defense + guards), "prone", fall)
    elif attack.kind == "parting-shot":
        yield rules.FULL_RETREAT.term(-sum(term.amount for term in guards), "from behind", action)


def _multiplier(
    state: State, action: int, attack: e.AttackDeclared, special: Decided | None
) -> Tally:
    rung, weapon = SIZES.index(attack.size), attack.weapon
    rule = rules.LARGE_WEAPONS if attack.size in ("large", "huge") else rules.MULTIPLIER
    what = f"{attack.size} {'spell' if attack.kind == 'spell' else 'weapon'}"
    if weapon:
        terms = [
            rule.term(
                LADDER[rung], what, state.fighters[attack.attacker].weapons[weapon.name].entry
            )
        ]
    else:
        terms = [rule.term(LADDER[rung], what if attack.kind == "spell" else "unarmed", action)]
    steps = [(rules.CHARGE, "charge", action)] if attack.kind == "charge" else []
    if special and special.option == "extra-damage":
        steps.append((rules.EXTRA_DAMAGE, "Extra Damage", special.entry))
    for step, (rule, what, entry) in enumerate(steps, rung):
        terms.append(rule.term(LADDER[step + 1] - LADDER[step], what, entry))
    return tally(*terms)


def _degree(rolled: e.AttackRolled) -> Tally:
    entries = rolled.cause.entries
    if rolled.result == "automatic-hit":
        return tally(rules.AUTOMATIC_HIT.term(AUTOMATIC_DEGREE, "automatic hit", *entries))
    return tally(
        rules.DEGREE.term(rolled.total.total, "total", *entries),
        rules.DEGREE.term(1 - TO_HIT, "the highest miss"),
    )


def _damage(degree: Tally, multiplier: Tally, entry: int) -> Tally:
    product = tidy(degree.amount * multiplier.amount)
    return tally(
        rules.DAMAGE.term(product, "degree × multiplier", entry),
        rules.HALVES.term(ceil(product) - product, "rounding up"),
    )


def _fumble(
    attack: e.AttackDeclared, rolled: e.AttackRolled, chosen: Decided | None
) -> Iterator[Event]:
    if attack.weapon is None:
        return
    natural = attack.weapon.material in get_args(e.Natural)
    fate = chosen.option if chosen else "break" if natural else "none"
    if fate != "none":
        cause = rules.FUMBLE.cause(*rolled.cause.entries, *([chosen.entry] if chosen else []))
        yield e.WeaponLost(
            attack.attacker, attack.weapon.name, "broken" if fate == "break" else "drained", cause
        )
