"""Combatants and spans in words: who they are, where things stand, and how each came out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import get_args

from sandlog.events.games.sky_and_sea import Pool, Sheet, TerrainLaid
from sandlog.kit import REFEREE, Fight, Viewer, figure, joined, listed, number
from .sight import unseen
from .state import Fighter, State


def introduce(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    told = stats(fighter) + "; " + fighter.stated("span", place(fighter.sheet)) + "."
    return "a hero; " + told if fighter.sheet.hero else told


def summary(fight: Fight[State], viewer: Viewer = REFEREE) -> Iterator[str]:
    state, spans = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        if told := fate(fight, who, viewer):
            yield f"{fight.name(who)} " + told + "."
        if not fighter.fled and not unseen(state, who, viewer):
            spans[fighter.sheet.span].append(who)
    for span, names in sorted(spans.items()):
        where = f"Span {number(span)} ({features(state.ground(span)) or 'open ground'})"
        yield figure(where, names[0], "span") + f": {listed(map(fight.name, names))}."


def fate(fight: Fight[State], who: str, viewer: Viewer = REFEREE) -> str:
    fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
    if fighter.status == "out":
        return "is out"
    now, first = fighter.sheet, fighter.first_sheet
    pools = {"life": "life", "guard": "Guard", "awareness": "Awareness"}
    levels = listed(
        figure(
            f"{pool.title()} {_out_of_start(getattr(now, pool), getattr(first, pool))}", who, topic
        )
        for pool, topic in pools.items()
        if known and getattr(now, pool) != getattr(first, pool)
    )
    if fighter.fled:
        return "has fled, with " + levels if levels else "has fled"
    unaware = listed(map(fight.name, fight.game.unaware_of(who)))
    notes = {
        "wounded": fighter.hurt and not known,
        "restrained": fighter.restrained,
        "evading": fighter.evading,
        "in the threshold": now.threshold and not unseen(fight.game, who, viewer),
        f"hidden from {unaware}": unaware,
    }
    doing = listed(note for note, holds in notes.items() if holds)
    return joined(", and ", filter(None, [levels and "has " + levels, doing and f"is {doing}"]))


def _out_of_start(level: int, start: int) -> str:
    return f"{level} of {start}" if level < start else f"{level} (up from {start})"


def stats(fighter: Fighter) -> str:
    sheet, stated = fighter.sheet, fighter.stated
    parts = []
    for stat in ("life", "guard", "awareness", "intellect", "agility"):
        now, first = getattr(sheet, stat), getattr(fighter.first_sheet, stat)
        most = f" of {first}" if now < first and stat in get_args(Pool) else ""
        parts.append(stated(stat, f"{stat.capitalize()} {number(now)}{most}"))
    attack = f"attack {sheet.attack} for " + stated("damage", f"{sheet.damage} damage")
    parts += [f"Maneuver {sheet.maneuver}", attack]
    if sheet.has_shield:
        parts.append("a shield")
    return joined(", ", parts)


def place(sheet: Sheet) -> str:
    span = f"span {number(sheet.span)}"
    return f"in the threshold of {span}" if sheet.threshold else f"in {span}"


def features(ground: TerrainLaid) -> str:
    has = {"cover": ground.cover, "a threshold": ground.threshold}
    return listed(feature for feature, present in has.items() if present)
