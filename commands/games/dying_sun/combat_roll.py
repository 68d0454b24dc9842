"""The Combat Roll, from the dice to the damage, and what `odds` reads from it."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import ceil
from typing import get_args

from msgspec.structs import replace

from sandlog import kit
from sandlog.events.games import dying_sun as e
from sandlog.projections.games.dying_sun.settings import SIZES, HouseRules
from sandlog.projections.games.dying_sun.state import Fight, Fighter, PendingAttack, State
from . import rules
from .specials import condition_terms, find_special, specials_against
from .turn import stat_or_default
from .weapons import name_of
from .wounds import harm
from .wounds_table import TABLE, wound_terms


def next_step(fight: Fight, action: int, attack: PendingAttack) -> kit.Step:
    """Say what this attack still needs, or how it ends."""
    state, declared, rolled = fight.game, attack.declared, attack.rolled
    who, target = declared.attacker, declared.target
    if rolled is None:
        roll = kit.Roll(kit.Slot(who, action, "attack", target), "2d6")
        dice = fight.thrown(roll)
        return [combat_roll(fight, action, declared, dice)] if dice else roll
    if rolled.result == "fumble" and declared.weapon and declared.weapon.artifact:
        choice = kit.Choice(kit.Slot(who, action, "artifact", target), ("break", "drain", "none"))
    elif rolled.result == "critical":
        choice = kit.Choice(
            kit.Slot(who, action, "special", target), specials_against(state, target)
        )
    else:
        return list(resolve(fight, declared, rolled, None))
    chosen = fight.decided(choice)
    return list(resolve(fight, declared, rolled, chosen)) if chosen else choice


def combat_roll(
    fight: Fight, action: int, attack: e.AttackDeclared, dice: kit.Thrown
) -> e.AttackRolled:
    state, who, bonuses = fight.game, attack.attacker, _bonuses(fight, action, attack)
    attacker = state.fighters[who]
    total = kit.tally(
        rules.COMBAT_ROLL.term(dice.sum, "dice", dice.entry),
        rules.COMBAT_ROLL.term(attacker.sheet.attack, "attack", attacker.source("attack")),
        *wound_terms(state, attack.attacker, "attack", "attack"),
        rules.COMBAT_ROLL.term(attack.mod, "mod", action),
        *_modifiers(state, action, attack),
        *(_effect_terms(state, attack, bonuses) if bonuses.counting else ()),
    )
    house = bonuses.house_of(who, state.house)
    return e.AttackRolled(action, total, *_result(house, dice, total.total))


def _bonuses(fight: Fight, action: int, attack: e.AttackDeclared) -> kit.Bonuses:
    return kit.bonuses(fight, action, attack.attacker, attack.target, name_of(attack.weapon))


def _effect_terms(
    state: State, attack: e.AttackDeclared, bonuses: kit.Bonuses
) -> Iterator[kit.Term]:
    """An effect's `defense` may be cover or a ward, so it counts even for the prone."""
    yield from bonuses.of(attack.attacker, "attack")
    dodging = ["dodge"] if state.fighters[attack.target].deeds.dodge else []
    for key in ("defense", "armor", *dodging):
        yield from bonuses.of(attack.target, key, -1)


def resolve(
    fight: Fight, attack: e.AttackDeclared, rolled: e.AttackRolled, chosen: kit.Decided | None
) -> Iterator[kit.Event]:
    state, action, result = fight.game, rolled.action, rolled.result
    special = chosen if chosen and result == "critical" and chosen.option != "none" else None
    bonuses = _bonuses(fight, action, attack)
    house = bonuses.house_of(attack.attacker, state.house)
    multiplier = _multiplier(state, house, action, attack, special)
    if result in ("fumble", "miss"):
        yield e.AttackResolved(action, attack.attacker, attack.target, result, None, multiplier)
        if result == "fumble":
            yield from _fumble(attack, rolled, chosen)
        return
    degree = _degree(house, rolled)
    damage = bonuses.added_to(_damage(degree, multiplier, fight.head), attack.attacker, "damage")
    option = special.option if special else None
    yield e.AttackResolved(
        action, attack.attacker, attack.target, result, degree, multiplier, damage, option
    )
    # The special's roll is queued before the wound's, but the damage is told first.
    loss = rules.DAMAGE.term(-damage.total, "damage", fight.head)
    blow, wound_rolls = harm(fight, action, attack.target, loss)
    yield from blow
    yield from bonuses.on_hit(attack.target, waits=True)
    if special:
        effects = find_special(state, special.option).effects
        yield from effects(action, attack.attacker, state.fighters[attack.target], special.entry)
    yield from wound_rolls


def _result(house: HouseRules, dice: kit.Thrown, total: int) -> tuple[e.Result, kit.Cause]:
    if house.fumble and dice.sum <= house.fumble:
        return "fumble", rules.FUMBLE.cause(dice.entry, *house.source("fumble"))
    if total >= house.to_hit:
        if house.triggers.by_dice(dice.sum) or house.triggers.by_total(total):
            return "critical", rules.CRITICAL.cause(dice.entry, *house.source("critical"))
        return "hit", rules.TO_HIT.cause(dice.entry, *house.source("to-hit"))
    if house.automatic_hit and dice.sum >= house.automatic_hit:
        entries = house.source("automatic-hit", "to-hit")
        return "automatic-hit", rules.AUTOMATIC_HIT.cause(dice.entry, *entries)
    return "miss", rules.TO_HIT.cause(dice.entry, *house.source("to-hit"))


def _modifiers(state: State, action: int, attack: e.AttackDeclared) -> Iterator[kit.Term]:
    """Give the target's armour and Defense, and then what the situation and conditions add."""
    target = state.acting(attack.target)
    yield from _against(state, target, "armor", "armour")
    defense = _against(state, target, "defense", "Defense")
    guards = _against(state, target, "shield", "shield") + _against(state, target, "parry", "parry")
    if dodge := state.fighters[attack.target].deeds.dodge:
        bonus, entries = stat_or_default(state, attack.target, "dodge")
        defense.append(rules.DODGE.term(-bonus, "dodge", dodge, *entries))
        defense += wound_terms(state, attack.target, "dodge", "dodge", -1)
    yield from defense + guards
    # The prone have no shield or parry left to get behind.
    if attack.kind == "parting-shot" and not state.opening[attack.target].prone:
        yield rules.FULL_RETREAT.term(-sum(term.amount for term in guards), "from behind", action)
    if state.opening[attack.attacker].conditions or state.opening[attack.target].conditions:
        yield from condition_terms(state, attack, -sum(term.amount for term in defense + guards))


def _against(state: State, target: Fighter, stat: str, what: str) -> list[kit.Term]:
    terms = wound_terms(state, target.who, stat, what, -1) if target.injuries else []
    if amount := getattr(target.sheet, stat):
        return [rules.COMBAT_ROLL.term(-amount, what, target.source(stat)), *terms]
    return terms


def _multiplier(
    state: State,
    house: HouseRules,
    action: int,
    attack: e.AttackDeclared,
    chosen: kit.Decided | None,
) -> kit.Tally:
    rung, entry = SIZES.index(attack.size), action
    rule = rules.LARGE_WEAPONS if attack.size in ("large", "huge") else rules.MULTIPLIER
    if attack.weapon:
        what = f"{attack.size} weapon"
        entry = state.fighters[attack.attacker].weapons[attack.weapon.name].entry
    else:
        what = f"{attack.size} spell" if attack.kind == "spell" else "unarmed"
    terms = [rule.term(house.ladder[rung], what, entry, *house.source("ladder"))]
    climbs = [(rules.CHARGE, "charge", "charge-steps", action)] if attack.kind == "charge" else []
    if chosen and (special := find_special(state, chosen.option)).steps_setting:
        what = kit.spaced(special.name).title()
        climbs.append((special.rule, what, special.steps_setting, chosen.entry))
    for rule, what, key, entry in climbs:
        start, rung = rung, min(rung + house.cited(key).amount, len(house.ladder) - 1)
        gain = kit.tidy(house.ladder[rung] - house.ladder[start])
        terms.append(rule.term(gain, what, entry, *house.source(key)))
    return kit.tally(*terms)


def _degree(house: HouseRules, rolled: e.AttackRolled) -> kit.Tally:
    dice = rolled.total.base.entries
    if rolled.result == "automatic-hit":
        entries = (*dice, *house.source("automatic-degree"))
        return kit.tally(
            rules.AUTOMATIC_HIT.term(house.automatic_degree, "automatic hit", *entries)
        )
    degree = kit.tally(
        rules.DEGREE.term(rolled.total.total, "total", *dice),
        rules.DEGREE.term(1 - house.to_hit, "the highest miss", *house.source("to-hit")),
    )
    # A what-if can raise `to-hit` between a critical's roll and its choice.
    return rules.DEGREE.at_least(1, degree)


def _damage(degree: kit.Tally, multiplier: kit.Tally, entry: int) -> kit.Tally:
    product = kit.tidy(degree.amount * multiplier.amount)
    return kit.tally(
        rules.DAMAGE.term(product, "degree × multiplier", entry),
        rules.HALVES.term(ceil(product) - product, "rounding up"),
    )


def _fumble(
    attack: e.AttackDeclared, rolled: e.AttackRolled, chosen: kit.Decided | None
) -> Iterator[kit.Event]:
    if attack.weapon is None:
        return
    natural = attack.weapon.material in get_args(e.Natural)
    fate = chosen.option if chosen else "break" if natural else "none"
    if fate != "none":
        cause = rules.FUMBLE.cause(*rolled.cause.entries, *([chosen.entry] if chosen else []))
        yield e.WeaponLost(
            attack.attacker, attack.weapon.name, "broken" if fate == "break" else "drained", cause
        )


def _outcome(events: Sequence[kit.Event], action: int, _: bool) -> kit.Outcome | None:
    for event in events:
        if isinstance(event, e.AttackResolved) and event.action == action:
            wounds = (w.wound for w in events if isinstance(w, e.Wounded) and w.action == action)
            then = "a wound that kills" if any(wound.deadly for wound in wounds) else ""
            return kit.Outcome(event.result, event.damage.total if event.damage else 0, then)
    return None


def _aftermath(state: State, roll: kit.Roll) -> dict[tuple[int, ...], Fraction]:
    """Group the Wounds Table's rows by whether they kill, which is all that `odds` shows."""
    deadly = [faces for faces, row in state.wound_rows.items() if row.wound.deadly]
    if not deadly or roll.slot.purpose not in ("wound", "special-wound"):
        return {}
    others = [faces for faces in TABLE if faces not in deadly]
    return {rows[0]: Fraction(len(rows), len(TABLE)) for rows in (deadly, others) if rows}


def _without_engagements(fight: Fight) -> Fight:
    """Engagements affect no roll, and checking them would slow every outcome that is tried."""
    return replace(fight, game=replace(fight.game, pairs={}))


CHANCES = kit.Chances[State](
    results=get_args(e.Result),
    outcome=_outcome,
    hasten=_without_engagements,
    aftermath=_aftermath,
    plain=("none",),
)
