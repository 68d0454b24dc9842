"""Combatants in words: their stats and gear, the state at a chapter's end, and their fates."""

from collections import defaultdict
from collections.abc import Iterator

from sandlog.events.games.dying_sun import Readiness, Weapon, Wound
from sandlog.kit import REFEREE, Viewer, article, figure, joined, listed, number, signed, spaced
from .state import Fight, Fighter
from .stats import hit_points, place

_GUARDS = {"defense": "Defense", "shield": "shield", "parry": "parry", "armor": "armour"}


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    weapons = [equipment(held.weapon, held.state) for held in fighter.weapons.values()]
    parts = [stats(fighter), listed(weapons) or "unarmed"]
    for old in fighter.injuries:
        age = "an old" if old.permanent else "a fresh"
        parts.append(figure(f"{age} wound, {wound(old.wound)}", who, old.entry))
    return joined("; ", parts) + "."


def summary(fight: Fight, viewer: Viewer = REFEREE) -> Iterator[str]:
    state, places = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        if told := fate(fight, who, viewer):
            yield f"{fight.name(who)} " + told + "."
        if fighter.sheet.at and not fighter.gone:
            places[fighter.sheet.at].append(who)
    spots = [
        f"{listed(map(fight.name, there))} " + figure(f"at {place(at)}", there[0], "place")
        for at, there in sorted(places.items())
    ]
    if spots:
        yield "Places: " + joined("; ", spots) + "."
    pairs = [pair for pair in state.pairs if all(state.fighters[who].active for who in pair)]
    if pairs:
        yield f"Engaged: {'; '.join(f'{fight.name(a)} with {fight.name(b)}' for a, b in pairs)}."


def fate(fight: Fight, who: str, viewer: Viewer = REFEREE) -> str:
    fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
    if fighter.status == "dead":
        return "is dead"
    words = [spaced(condition) for condition in fighter.conditions]
    if fighter.status == "down":
        words.insert(0, "down")
    elif fighter.hurt and not known:
        words.insert(0, "wounded")
    parts = ["has fled"] if fighter.status == "fled" else [f"is {listed(words)}"] if words else []
    if known and (hp := fighter.sheet.hp) != (most := fighter.max_hp):
        health = hit_points(hp) if hp > most else f"{number(hp)} of {hit_points(most)}"
        parts.append(("on " if parts else "is on ") + figure(health, who, "hp"))
    if troubles := listed(_troubles(fighter, known)):
        parts.append(("with " if parts else "has ") + troubles)
    return joined(", ", parts)


def stats(fighter: Fighter) -> str:
    sheet, stated = fighter.sheet, fighter.stated
    health = stated("hp", hit_points(sheet.hp))
    if sheet.max_hp and sheet.max_hp != sheet.hp:
        most = stated("max-hp", hit_points(sheet.max_hp))
        health = stated("hp", f"{number(sheet.hp)} of ") + most
    parts = [health, stated("attack", f"attack {signed(sheet.attack)}")]
    for field, guard in _GUARDS.items():
        if amount := getattr(sheet, field):
            parts.append(stated(field, f"{guard} {number(amount)}"))
    if sheet.at:
        parts.append(stated("at", f"at {place(sheet.at)}"))
    return joined(", ", parts)


def equipment(weapon: Weapon, state: Readiness) -> str:
    marks = [
        weapon.size,
        "" if weapon.material == "metal" else weapon.material,
        "missile" if weapon.missile else "",
        "artifact" if weapon.artifact else "",
        "" if state == "ready" else state,
    ]
    return f"{article(spaced(weapon.name))} ({', '.join(filter(None, marks))})"


def wound(suffered: Wound, with_penalties: bool = True) -> str:
    penalties = _penalties(suffered) if with_penalties else ""
    fatal = ", which is fatal" if suffered.deadly else ""
    return f"{spaced(suffered.location)}{penalties}{fatal}"


def _penalties(suffered: Wound) -> str:
    each = [f"{signed(amount)} {stat.upper()}" for stat, amount in suffered.penalties.items()]
    return f" ({', '.join(each)})" if each else ""


def _troubles(fighter: Fighter, known: bool) -> Iterator[str]:
    for injury in fighter.injuries:
        kind = "permanent wound" if injury.permanent else "wound"
        where = spaced(injury.wound.location) + (_penalties(injury.wound) if known else "")
        yield figure(f"a {kind} to the {where}", fighter.who, injury.entry)
    for name, held in fighter.weapons.items():
        if held.state in ("broken", "dropped", "drained"):
            yield article(f"{held.state} {spaced(name)}")
