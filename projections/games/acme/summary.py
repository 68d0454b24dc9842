"""Combatants in words: who they are, where things stand, and how each came out."""

from collections.abc import Iterator

from msgspec import to_builtins

from sandlog.events.games.acme import Band, Sheet, Weapon
from sandlog.projections.fight import Fight
from sandlog.projections.games.acme.layout import layout
from sandlog.projections.games.acme.state import State
from sandlog.projections.games.acme.words import doing, levels, titled
from sandlog.projections.text.english import article, listed, number, signed, spaced

_LABELS = {"dv": "DV", "soak": "soak"}


def introduce(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    parts = [
        stats(fighter.sheet),
        listed(equipment(held.weapon) for held in fighter.weapons.values()) or "unarmed",
        *(charm(name, known.reach) for name, known in fighter.charms.items()),
        *[f"{levels(fighter.wounds)} lost already"] * bool(fighter.wounds),
    ]
    return f"{'; '.join(parts)}."


def summary(fight: Fight[State]) -> Iterator[str]:
    state = fight.game
    for who in state.fighters:
        yield f"{fight.name(who)} {listed([fate(fight, who), *_prospects(fight, who)])}."
    present = (who for who, fighter in state.fighters.items() if fighter.status != "withdrawn")
    yield from layout({who: state.around(who) for who in present}, fight.name)


def standing(fight: Fight[State], who: str) -> bool:
    return fight.game.fighters[who].active


def fate(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    if fighter.status == "incapacitated":
        return "is incapacitated"
    if fighter.status == "withdrawn":
        health = f"with {levels(fighter.wounds)} lost" if fighter.wounds else "unhurt"
        return f"has withdrawn, {health}"
    return f"has lost {levels(fighter.wounds)}" if fighter.wounds else "is unhurt"


def stats(sheet: Sheet) -> str:
    """List what differs from an ordinary sheet."""
    given = (f"{_LABELS.get(t) or titled(t)} {dots}" for t, dots in to_builtins(sheet).items())
    return ", ".join(given) or "ordinary traits"


def equipment(weapon: Weapon, with_numbers: bool = True) -> str:
    marks = [titled(weapon.ability)]
    if with_numbers:
        bonuses = {"accuracy": weapon.accuracy, "damage": weapon.damage, "defense": weapon.defense}
        marks.append(f"Speed {number(weapon.speed)}")
        marks += [f"{bonus} {signed(amount)}" for bonus, amount in bonuses.items() if amount]
    if weapon.reach != "melee":
        marks.append(f"reaching {titled(weapon.reach)}")
    return f"{article(spaced(weapon.name))} ({', '.join(marks)})"


def charm(name: str, reach: Band) -> str:
    return f"the Charm {titled(name)} (reaching {titled(reach)})"


def _prospects(fight: Fight[State], who: str) -> Iterator[str]:
    state, fighter = fight.game, fight.game.fighters[who]
    if fight.ended or not fighter.active:
        return
    yield f"has DV {fighter.dv}"
    for move in (each.declared for each in state.moves_of(who)):
        yield f"is {doing(move.kind, move.target and fight.name(move.target))}"
    if fighter.aim:
        yield f"is aiming at {fight.name(fighter.aim.target)}"
    for each in state.hindrances.values():
        if each.who == who:
            yield f"is at −{each.penalty} against {fight.name(each.holder)}"
    if fighter.next_tick:
        yield f"acts on tick {fighter.next_tick.number}"
