"""A fight's state as it is shown: cards, table rows, the picture and the write-up's summaries."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from msgspec.structs import asdict, replace

from sandlog import kit
from sandlog.events.games import virtual_illusions as e
from .state import Block, Fight, Fighter
from .stats import EDGE_WORDS, EDGES, STATS, as_condition, place, quoted, the
from .visibility import roller, visible_to

Masked = int | Literal["held"]
"""A number or, to an opponent, only the fact that there is one."""


class Clock(kit.Data, frozen=True):
    exchange: int


class Advantage(kit.Data, frozen=True):
    defense: Masked | None = None
    hit: Masked | None = None
    outcome: Masked | None = None


class Card(kit.Data, frozen=True):
    """To an opponent, `damage` is a word and the fields after `initiative` are blank.

    A stat that is not named here is added after them.
    """

    status: e.Status
    damage: int | str
    area: str
    advantage: Advantage
    blocks: dict[str, Masked]
    guards: dict[str, str]
    aspects: list[str]
    tags: list[str]
    tags_on: dict[str, list[str]]
    tools: list[str]
    denied: list[str]
    acted: bool
    initiative: int | None
    dodge: int | None = None
    health: int | None = None
    skills: dict[str, int] = {}
    extended: dict[str, int] = {}
    recovery: dict[str, int] = {}


class Last(kit.Data, frozen=True):
    result: str | None = None
    who: str | None = None
    target: str | None = None
    skill: str | None = None
    total: int | None = None
    difficulty: int | None = None
    outcome: int | None = None
    damage: int | None = None
    winner: str | None = None


DEPENDENCE = kit.Dependence(
    by_name=("fighters", "acted", "blocks", "aspects"), never=("fresh", "underway", "last")
)


def card(fight: Fight, who: str, viewer: kit.Viewer) -> Card:
    state, fighter = fight.game, fight.game.fighters[who]
    blocks, tags = state.blocks_of(who), state.tags_of(who)
    numbers: dict[str, Any]
    if viewer.knows(fight, who):
        bonuses = {edge: bonus.amount for edge, bonus in fighter.advantage.items()}
        numbers = {
            "advantage": Advantage(*(bonuses.get(edge, 0) for edge in EDGES)),
            "blocks": {block.name: block.strength.total for block in blocks},
            "skills": fighter.avs,
            "extended": {each.name: each.last_exchange for each in blocks if each.last_exchange},
            "recovery": {tool: actions.amount for tool, actions in fighter.denied.items()},
        }
    else:
        held = Advantage(*("held" if edge in fighter.advantage else None for edge in EDGES))
        numbers = {"advantage": held, "blocks": {block.name: "held" for block in blocks}}
    return STATS.card(
        Card,
        fight,
        who,
        viewer,
        guards={block.name: block.guard for block in blocks if block.guard},
        aspects=[aspect.name for aspect in state.aspects_on(who)],
        tags=[tag.name for tag in tags],
        tags_on={tag.bearer: [t.name for t in tags if t.bearer == tag.bearer] for tag in tags},
        tools=list(fighter.tools),
        denied=list(fighter.denied),
        acted=not state.has_action(who),
        initiative=state.order.index(who) + 1 if who in state.order else None,
        **numbers,
    )


def last(fight: Fight, viewer: kit.Viewer) -> Last:
    match event := fight.game.last:
        case None:
            return Last()
        case e.TryUnhindered():
            return Last("success", event.who)
        case e.BlockResolved():
            difficulty = event.difficulty.total if event.difficulty else 0
            block = Last(event.result, event.who, skill=event.skill, difficulty=difficulty)
            if not viewer.knows(fight, event.who):
                return block
            return replace(block, total=event.total.total, outcome=event.outcome)
    sees = visible_to(viewer, fight, event)
    check = Last(
        result=event.result,
        who=roller(event),
        skill=event.skill,
        total=event.total.total if sees.total else None,
        difficulty=event.difficulty.total if sees.difficulty else None,
        outcome=event.outcome.total if sees.outcome else None,
    )
    if isinstance(event, e.TryResolved):
        return replace(check, target=event.against)
    dealt = event.damage.total if event.damage else 0
    damage = dealt if viewer.knows(fight, event.target) else None
    return replace(check, target=event.target, winner=event.winner, damage=damage)


# The state table

_SHORT_EDGES = {"defense": "def", "hit": "hit", "outcome": "outcome"}


def row(card: Card) -> kit.Row:
    out, notes = card.status == "out", [*STATS.condition_names(card), *card.aspects]
    damage = f"{card.damage}/{card.health}" if card.health else str(card.damage)
    bonuses = (
        f"{kit.signed(bonus)}\u00a0{_SHORT_EDGES[edge]}"
        if isinstance(bonus, int)
        else _SHORT_EDGES[edge]
        for edge, bonus in asdict(card.advantage).items()
        if bonus
    )
    cells = {
        "Damage": damage,
        "Dodge": "" if card.dodge is None else kit.number(card.dodge),
        "Area": card.area,
        "Advantage": ", ".join(bonuses),
        "State": ", ".join(["out", *notes] if out else notes),
    }
    return kit.Row(cells, "out" if out else "plain" if card.damage in (0, "unhurt") else "hurt")


def remarks(cards: Mapping[str, Card]) -> Iterator[str]:
    if not cards:
        return
    yield ""
    for who, card in cards.items():
        yield from (_block_remark(who, card, name) for name in card.blocks)
    for who, card in cards.items():
        for bearer, aspects in card.tags_on.items():
            yield f"{who} can tag {kit.listed(aspects)} on {bearer}."
    for who, card in cards.items():
        for tool in card.denied:
            actions = card.recovery.get(tool)
            cost = f" ({kit.counted(actions, 'action')} to recover)" if actions else ""
            yield f"{who} is denied {tool}{cost}."
    yield _to_act(cards)


def _block_remark(who: str, card: Card, name: str) -> str:
    strength = card.blocks[name]
    parts = [f"{who} blocks {name}" + (f" at {strength}" if isinstance(strength, int) else "")]
    if name in card.guards:
        parts.append(f"guarding {card.guards[name]}")
    if name in card.extended:
        parts.append(f"until exchange {card.extended[name]} ends")
    return f"{', '.join(parts)}."


def _to_act(cards: Mapping[str, Card]) -> str:
    left = {who: c.initiative for who, c in cards.items() if c.status == "active" and not c.acted}
    in_order = sorted((place, who) for who, place in left.items() if place)
    queue = ", then ".join(who for _, who in in_order)
    others = kit.listed(who for who, place in left.items() if not place)
    if queue and others:
        return f"To act: {queue}; at any time, {others}."
    return f"To act: {queue or others}." if left else "Nobody is left to act in this exchange."


# The picture of the field


def picture(fight: Fight, cards: Mapping[str, Card]) -> kit.Picture:
    # An area that someone began in stays on the map, so that the others keep their places.
    began = (fighter.first_sheet.area for fighter in fight.game.fighters.values())
    zones = [
        kit.Zone(_titled(area), [who for who, card in cards.items() if card.area == area])
        for area in dict.fromkeys([*began, *(card.area for card in cards.values())])
    ]
    return kit.Picture(_tokens(fight, cards), zones=zones, links=list(_links(cards)))


def _titled(area: str) -> str:
    return area[0].upper() + kit.spaced(area)[1:]


@kit.Tokens
def _tokens(card: Card) -> kit.Looks:
    return {
        "health": _health(card),
        "badges": list(_badges(card)),
        "out": card.status == "out",
        "facts": {"area": kit.spaced(card.area)},
    }


def _health(card: Card) -> kit.Health:
    if isinstance(card.damage, str):
        return kit.Health(card.damage, "damage")
    limit = f"/{card.health}" if card.health else ""
    return kit.Health(f"{card.damage}{limit} damage", "damage", card.damage, card.health)


def _badges(card: Card) -> Iterator[kit.Badge]:
    if card.status == "out":
        yield kit.Badge("out", "bane")
    yield from kit.condition_badges(STATS, card)
    for edge, bonus in asdict(card.advantage).items():
        if bonus:
            amount = f"{kit.signed(bonus)} " if isinstance(bonus, int) else ""
            brief = f"{amount}{edge}"
            yield kit.Badge(f"Advantage: {brief}", "boon", f"Advantage to {edge}", brief)
    for block, strength in card.blocks.items():
        name, topic = kit.spaced(block), f"block on {kit.spaced(block)}"
        if isinstance(strength, int):
            yield kit.Badge(f"blocks {name} at {strength}", "boon", topic, f"block {strength}")
        else:
            yield kit.Badge(f"blocks {name}", "boon", topic, "block")
    yield from (kit.Badge(aspect, "bane", brief=aspect) for aspect in map(kit.spaced, card.aspects))
    for tool in map(kit.spaced, card.denied):
        yield kit.Badge(f"denied {tool}", "bane", brief=f"no {tool}")
    yield from (kit.Badge(f"can tag {kit.spaced(tag)}") for tag in card.tags)


def _links(cards: Mapping[str, Card]) -> Iterator[kit.MapLink]:
    for who, card in cards.items():
        for guarded in dict.fromkeys(card.guards.values()):
            yield kit.MapLink(who, guarded, "ward", "guarding")
        yield from (kit.MapLink(who, bearer, "arrow", "can tag") for bearer in card.tags_on)


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    trained = (
        kit.figure(skills({skill: av.amount}), who, av.entries[-1])
        for skill, av in fighter.skills.items()
    )
    tools = (kit.figure(equipment(held.tool), who, held.entry) for held in fighter.tools.values())
    parts = stats(fighter), ", ".join(trained), kit.listed(tools)
    return "; ".join(filter(None, parts)) + "."


def summary(fight: Fight, viewer: kit.Viewer) -> Iterator[str]:
    state, areas = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        areas[fighter.area].append(fight.name(who))
        parts = [fate(fight, who, viewer)]
        if fighter.advantage and viewer.knows(fight, who):
            parts.append("holds Advantage (" + advantage(fighter) + ")")
        if told := ", and ".join(filter(None, parts)):
            yield f"{fight.name(who)} " + told + "."
    if len(areas) > 1:
        spots = (f"{place(area)} ({kit.listed(names)})" for area, names in areas.items())
        yield f"Places: {'; '.join(spots)}."
    yield from (_block(fight, block, viewer) for block in state.blocks.values())
    tags = Counter((each.holder, each.name, each.bearer) for each in state.aspects.values())
    for (holder, aspect, bearer), count in tags.items():
        times = {1: "", 2: " twice"}.get(count, f" {count} times")
        told = f"{fight.name(holder)} can tag {quoted(aspect)} on {fight.name(bearer)}"
        yield told + kit.figure(times, holder, f"can tag {kit.spaced(aspect)}") + "."


def fate(fight: Fight, who: str, viewer: kit.Viewer = kit.REFEREE) -> str:
    fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
    harm = kit.figure(f"{fighter.damage} damage", who, "damage")
    if fighter.sheet.health:
        harm += " against " + fighter.stated("health", f"health {fighter.sheet.health}")
    if fighter.down:
        return "is out, with " + harm if fighter.hurt and known else "is out"
    parts = [("has taken " + harm if known else "is wounded")] if fighter.hurt else []
    troubles = list(dict.fromkeys(as_condition(each.name) for each in fight.game.aspects_on(who)))
    troubles += STATS.condition_names(fighter)
    if fighter.denied:
        troubles.append(f"denied {kit.listed(map(the, fighter.denied))}")
    if troubles:
        parts.append(f"is {kit.listed(troubles)}")
    return ", and ".join(parts)


def stats(fighter: Fighter) -> str:
    sheet = fighter.sheet
    health = fighter.stated("health", f", health {sheet.health}") if sheet.health else ""
    if fighter.hurt:
        health += fighter.stated("damage", f", {fighter.damage} damage already")
    area = f", in {place(sheet.area)}" if sheet.area != "here" else ""
    return fighter.stated("dodge", f"Dodge {kit.number(sheet.dodge)}") + health + area


def skills(values: Mapping[str, int]) -> str:
    return ", ".join(f"{kit.spaced(skill)} {kit.number(av)}" for skill, av in values.items())


def equipment(tool: e.Tool) -> str:
    marks = [kit.spaced(tool.skill)]
    if tool.damage:
        marks.append(f"{kit.signed(tool.damage)} damage")
    if tool.denies:
        marks.append(f"denies only {kit.listed(map(kit.spaced, tool.denies), 'or')}")
    return f"{kit.spaced(tool.name)} ({', '.join(marks)})"


def advantage(fighter: Fighter) -> str:
    bonuses = (
        kit.figure(
            f"{kit.signed(bonus.amount)} {EDGE_WORDS[edge]}", fighter.who, f"Advantage to {edge}"
        )
        for edge, bonus in fighter.advantage.items()
    )
    return ", ".join(bonuses)


def guarding(fight: Fight, maker: str, guard: str | None) -> str:
    if guard == maker:
        return ", in self-defense"
    return f", guarding {fight.name(guard)}" if guard else ""


def _block(fight: Fight, block: Block, viewer: kit.Viewer) -> str:
    guard = guarding(fight, block.maker, block.guard)
    until = f", until exchange {block.last_exchange} ends" if block.last_exchange else ""
    told = f" at strength {block.strength.total}{guard}{until}."
    if not viewer.knows(fight, block.maker):
        told = f"{guard}."
    details = kit.figure(told, block.maker, f"block on {kit.spaced(block.name)}")
    return f"{fight.name(block.maker)} blocks {the(block.name)}" + details
