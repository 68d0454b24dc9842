"""Combatants in words: who they are, where things stand, and how each came out."""

from collections import Counter
from collections.abc import Iterator, Mapping

from sandlog.events.games.virtual_illusions import Edge, Sheet, Tool
from sandlog.projections.fight import Fight
from sandlog.projections.games.virtual_illusions.state import Block, Fighter, State
from sandlog.projections.games.virtual_illusions.words import place, plight, the
from sandlog.projections.text.english import listed, number, signed, spaced

EDGE_WORDS: dict[Edge, str] = {"defense": "defense", "hit": "to hit", "outcome": "outcome"}


def introduce(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    parts = [
        stats(fighter.sheet),
        skills({skill: av.amount for skill, av in fighter.skills.items()}),
        listed(equipment(held.tool) for held in fighter.tools.values()),
    ]
    return f"{'; '.join(filter(None, parts))}."


def summary(fight: Fight[State]) -> Iterator[str]:
    state = fight.game
    scattered = len({fighter.area for fighter in state.fighters.values()}) > 1
    untouched = []
    for who, fighter in state.fighters.items():
        where = f", in {place(fighter.area)}," if scattered and fighter.area != "here" else ""
        edge = f", and holds Advantage ({advantage(fighter)})" if fighter.advantage else ""
        if (told := f"{where} {fate(fight, who)}{edge}") == " is unhurt":
            untouched.append(fight.name(who))
        else:
            yield f"{fight.name(who)}{told}."
    if untouched:
        yield f"{listed(untouched)} {'is' if len(untouched) == 1 else 'are'} unhurt."
    yield from (_block(fight, block) for block in state.blocks.values())
    tags = Counter((each.holder, each.name, each.bearer) for each in state.aspects.values())
    for (holder, aspect, bearer), count in tags.items():
        times = {1: "", 2: " twice"}.get(count, f" {count} times")
        yield f"{fight.name(holder)} can tag “{spaced(aspect)}” on {fight.name(bearer)}{times}."


def standing(fight: Fight[State], who: str) -> bool:
    return fight.game.fighters[who].active


def fate(fight: Fight[State], who: str) -> str:
    fighter = fight.game.fighters[who]
    harm = f"{fighter.damage} damage"
    if fighter.sheet.health:
        harm += f" against health {fighter.sheet.health}"
    if not fighter.active:
        return f"is out, with {harm}" if fighter.damage else "is out"
    troubles = [*dict.fromkeys(plight(aspect.name) for aspect in fight.game.aspects_on(who))]
    if fighter.denied:
        troubles.append(f"denied {listed(map(the, fighter.denied))}")
    if fighter.damage:
        return f"has taken {harm}" + (f", and is {listed(troubles)}" if troubles else "")
    return "is unhurt" + (f", but {listed(troubles)}" if troubles else "")


def stats(sheet: Sheet) -> str:
    health = f", health {sheet.health}" if sheet.health else ""
    area = f", in {place(sheet.area)}" if sheet.area != "here" else ""
    return f"Dodge {number(sheet.dodge)}{health}{area}"


def skills(values: Mapping[str, int]) -> str:
    return ", ".join(f"{spaced(skill)} {number(av)}" for skill, av in values.items())


def equipment(tool: Tool) -> str:
    marks = [spaced(tool.skill)]
    if tool.damage:
        marks.append(f"{signed(tool.damage)} damage")
    if tool.denies:
        marks.append(f"denies only {listed(map(spaced, tool.denies), 'or')}")
    return f"{spaced(tool.name)} ({', '.join(marks)})"


def advantage(fighter: Fighter) -> str:
    bonuses = fighter.advantage.items()
    return ", ".join(f"{signed(bonus.amount)} {EDGE_WORDS[edge]}" for edge, bonus in bonuses)


def _block(fight: Fight[State], block: Block) -> str:
    guard = f", guarding {fight.name(block.guard)}" if block.guard else ""
    if block.guard == block.maker:
        guard = ", in self-defense"
    until = f", until exchange {block.last_exchange} ends" if block.last_exchange else ""
    maker = fight.name(block.maker)
    return f"{maker} blocks {the(block.name)} at strength {block.strength.total}{guard}{until}."
