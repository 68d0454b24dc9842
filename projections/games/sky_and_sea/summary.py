"""Combatants and spans in words: who they are, where things stand, and how each came out."""

from collections import defaultdict
from collections.abc import Iterator

from sandlog.events.games.sky_and_sea import Band, Sheet, TerrainLaid
from sandlog.projections.fight import Fight
from sandlog.projections.games.sky_and_sea.state import State
from sandlog.projections.text.english import listed, number


def introduce(fight: Fight[State], who: str) -> str:
    sheet = fight.game.sheet(who)
    return f"{'a hero; ' * sheet.hero}{stats(sheet)}; {place(sheet)}."


def summary(fight: Fight[State]) -> Iterator[str]:
    state, spans = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        spans[fighter.sheet.span].append(who)
    for span, names in sorted(spans.items()):
        where = f"Span {number(span)} ({features(state.ground(span)) or 'open ground'})"
        yield f"{where}: {listed(map(fight.name, names))}."
    for who in state.fighters:
        yield f"{fight.name(who)} {fate(fight, who)}."


def standing(fight: Fight[State], who: str) -> bool:
    return fight.game.fighters[who].active


def fate(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    if not fighter.active:
        return "is out"
    now, first = fighter.sheet, fighter.first_sheet
    levels = listed(
        f"{name} {_level(level, start)}"
        for name, level, start in (
            ("Life", now.life, first.life),
            ("Guard", now.guard, first.guard),
            ("Awareness", now.awareness, first.awareness),
        )
    )
    unaware = listed(map(fight.name, fight.game.unaware_of(who)))
    notes = {
        "restrained": fighter.restrained,
        "evading": fighter.evading,
        "in the threshold": now.threshold,
        f"hidden from {unaware}": unaware,
    }
    doing = listed(note for note, holds in notes.items() if holds)
    return f"has {levels}, and is {doing}" if doing else f"has {levels}"


def _level(level: int, start: int) -> str:
    if level == start:
        return str(level)
    return f"{level} of {start}" if level < start else f"{level} (up from {start})"


def band_name(band: Band | None) -> str:
    return "foes' band" if band == "foes" else f"{band} band"


def stats(sheet: Sheet) -> str:
    return (
        f"Life {sheet.life}, Guard {sheet.guard}, Awareness {sheet.awareness}, "
        f"Intellect {number(sheet.intellect)}, Agility {number(sheet.agility)}, "
        f"Maneuver {sheet.maneuver}, attack {sheet.attack} for {sheet.damage} damage"
    )


def place(sheet: Sheet) -> str:
    return f"in {'the threshold of ' * sheet.threshold}span {number(sheet.span)}"


def features(ground: TerrainLaid) -> str:
    return listed(["cover"] * ground.cover + ["a threshold"] * ground.threshold)
