"""Combatants and places in words: who they are, where things stand, and how each came out."""

from collections import defaultdict
from collections.abc import Iterator

from sandlog.events.games.dying_sun import Point, Readiness, Sheet, Weapon, Wound
from sandlog.projections.fight import Fight
from sandlog.projections.games.dying_sun.state import Fighter, State
from sandlog.projections.text.english import article, counted, listed, number, signed, spaced


def introduce(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    weapons = [equipment(held.weapon, held.state) for held in fighter.weapons.values()]
    scars = [f"an old wound, {wound(injury.wound)}" for injury in fighter.injuries]
    return f"{'; '.join([stats(fighter.sheet), listed(weapons) or 'unarmed', *scars])}."


def summary(fight: Fight[State]) -> Iterator[str]:
    state, places, gone = fight.game, defaultdict(list), []
    for who, fighter in state.fighters.items():
        if fighter.status == "fled":
            gone.append(fight.name(who))
        else:
            places[fighter.sheet.at].append(f"{fight.name(who)} {fate(fight, who)}")
    for at in sorted(places, key=lambda at: (at is None, at)):
        if at:
            yield f"At {place(at)}: {'; '.join(places[at])}."
        else:
            yield from (f"{each}." for each in places[at])
    if gone:
        yield f"Gone from the field: {listed(gone)}."
    pairs = [pair for pair in state.pairs if all(standing(fight, who) for who in pair)]
    if pairs:
        yield f"Engaged: {'; '.join(f'{fight.name(a)} with {fight.name(b)}' for a, b in pairs)}."


def standing(fight: Fight[State], who: str) -> bool:
    return fight.game.fighters[who].status == "active"


def fate(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    if fighter.status == "dead":
        return "is dead"
    hp, most = fighter.sheet.hp, fighter.max_hp
    health = hit_points(hp) if hp > most else f"{number(hp)} of {hit_points(most)}"
    conditions = [spaced(condition) for condition in fighter.conditions]
    if fighter.status == "fled":
        state = f"has fled, on {health}"
    elif words := ["down"] * (fighter.status == "down") + conditions:
        state = f"is {listed(words)}, on {health}"
    else:
        state = f"is {'unhurt, ' * (hp >= most and not fighter.injuries)}on {health}"
    return f"{state}, with {troubles}" if (troubles := listed(_troubles(fighter))) else state


def stats(sheet: Sheet) -> str:
    most = f"{number(sheet.hp)} of {hit_points(sheet.max_hp)}" if sheet.max_hp else ""
    parts = [
        most if most and sheet.max_hp != sheet.hp else hit_points(sheet.hp),
        f"attack {signed(sheet.attack)}",
    ]
    guards = {
        "Defense": sheet.defense,
        "shield": sheet.shield,
        "parry": sheet.parry,
        "armour": sheet.armor,
    }
    parts += [f"{guard} {number(amount)}" for guard, amount in guards.items() if amount]
    return ", ".join(parts + ([f"at {place(sheet.at)}"] if sheet.at else []))


def equipment(weapon: Weapon, state: Readiness) -> str:
    marks = [
        weapon.size,
        *[weapon.material] * (weapon.material != "metal"),
        *["missile"] * weapon.missile,
        *["artifact"] * weapon.artifact,
        *[state] * (state != "ready"),
    ]
    return f"{article(spaced(weapon.name))} ({', '.join(marks)})"


def wound(suffered: Wound, with_penalties: bool = True) -> str:
    penalties = _penalties(suffered) if with_penalties else ""
    return f"{spaced(suffered.location)}{penalties}"


def hit_points(amount: int) -> str:
    return counted(amount, "hit point")


def place(at: Point) -> str:
    return f"({number(at[0])}, {number(at[1])}) ft" if at[1] else f"{number(at[0])} ft"


def _penalties(suffered: Wound) -> str:
    each = [f"{signed(amount)} {stat.upper()}" for stat, amount in suffered.penalties.items()]
    return f" ({', '.join(each)})" if each else ""


def _troubles(fighter: Fighter) -> Iterator[str]:
    for injury in fighter.injuries:
        yield f"a {'permanent ' * injury.permanent}wound to the {wound(injury.wound)}"
    for name, held in fighter.weapons.items():
        if held.state in ("broken", "dropped", "drained"):
            yield f"a {held.state} {spaced(name)}"
