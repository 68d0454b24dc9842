"""For the write-up: each combatant's introduction and fate, and the summary of a chapter."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from sandlog.events.games.virtual_illusions import Tool
from sandlog.kit import REFEREE, Viewer, figure, joined, listed, number, signed, spaced
from .names import as_condition, place, quoted, the
from .state import Block, Fight, Fighter
from .stats import EDGE_WORDS


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    trained = (
        figure(skills({skill: av.amount}), who, av.entries[-1])
        for skill, av in fighter.skills.items()
    )
    tools = (figure(equipment(held.tool), who, held.entry) for held in fighter.tools.values())
    return joined("; ", filter(None, [stats(fighter), joined(", ", trained), listed(tools)])) + "."


def summary(fight: Fight, viewer: Viewer) -> Iterator[str]:
    state, areas = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        areas[fighter.area].append(fight.name(who))
        parts = [fate(fight, who, viewer)]
        if fighter.advantage and viewer.knows(fight, who):
            parts.append("holds Advantage (" + advantage(fighter) + ")")
        if told := joined(", and ", filter(None, parts)):
            yield f"{fight.name(who)} " + told + "."
    if len(areas) > 1:
        spots = (f"{place(area)} ({listed(names)})" for area, names in areas.items())
        yield f"Places: {'; '.join(spots)}."
    yield from (_block(fight, block, viewer) for block in state.blocks.values())
    tags = Counter((each.holder, each.name, each.bearer) for each in state.aspects.values())
    for (holder, aspect, bearer), count in tags.items():
        times = {1: "", 2: " twice"}.get(count, f" {count} times")
        told = f"{fight.name(holder)} can tag {quoted(aspect)} on {fight.name(bearer)}"
        yield told + figure(times, holder, f"can tag {spaced(aspect)}") + "."


def fate(fight: Fight, who: str, viewer: Viewer = REFEREE) -> str:
    fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
    harm = figure(f"{fighter.damage} damage", who, "damage")
    if fighter.sheet.health:
        harm += fighter.stated("health", f" against health {fighter.sheet.health}")
    if fighter.down:
        return "is out, with " + harm if fighter.hurt and known else "is out"
    parts = [("has taken " + harm if known else "is wounded")] if fighter.hurt else []
    troubles = list(dict.fromkeys(as_condition(each.name) for each in fight.game.aspects_on(who)))
    if fighter.denied:
        troubles.append(f"denied {listed(map(the, fighter.denied))}")
    if troubles:
        parts.append(f"is {listed(troubles)}")
    return joined(", and ", parts)


def stats(fighter: Fighter) -> str:
    sheet = fighter.sheet
    health = fighter.stated("health", f", health {sheet.health}") if sheet.health else ""
    if fighter.hurt:
        health += fighter.stated("damage", f", {fighter.damage} damage already")
    area = f", in {place(sheet.area)}" if sheet.area != "here" else ""
    return fighter.stated("dodge", f"Dodge {number(sheet.dodge)}") + health + area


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
    bonuses = (
        figure(f"{signed(bonus.amount)} {EDGE_WORDS[edge]}", fighter.who, f"Advantage to {edge}")
        for edge, bonus in fighter.advantage.items()
    )
    return joined(", ", bonuses)


def guarding(fight: Fight, maker: str, guard: str | None) -> str:
    if guard == maker:
        return ", in self-defense"
    return f", guarding {fight.name(guard)}" if guard else ""


def _block(fight: Fight, block: Block, viewer: Viewer) -> str:
    guard = guarding(fight, block.maker, block.guard)
    until = f", until exchange {block.last_exchange} ends" if block.last_exchange else ""
    told = f" at strength {block.strength.total}{guard}{until}."
    if not viewer.knows(fight, block.maker):
        told = f"{guard}."
    topic = f"block on {spaced(block.name)}"
    return f"{fight.name(block.maker)} blocks {the(block.name)}" + figure(told, block.maker, topic)
