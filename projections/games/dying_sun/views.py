"""A fight's state as it is shown: cards, table rows, the picture and the write-up's summaries."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from sandlog import kit
from sandlog.events.games import dying_sun as e
from .state import Fight, Fighter, State
from .stats import STATS, coordinates, hit_points, place


class Clock(kit.Data, frozen=True):
    round: int
    phase: e.Phase


class Card(kit.Data, frozen=True):
    """The other stats follow these. To an opponent, `hp` is a word and the numbers are blank."""

    hp: int | str
    status: e.Status
    conditions: list[str]
    weapons: dict[str, e.Readiness]
    engaged: list[str]
    at: e.Point | None
    half_moves: int | None
    charging: str | None
    dodging: bool
    wounds: list[str]
    permanent_wounds: list[str]
    npc: bool
    penalties: dict[str, int] = {}
    max_hp: int | None = None


class LastRoll(kit.Data, frozen=True):
    result: e.Result | None = None
    attacker: str | None = None
    target: str | None = None
    dice: int | None = None
    total: int | None = None
    degree: int | None = None
    multiplier: kit.Number | None = None
    damage: int | None = None
    special: str | None = None


_LAST = ("last", "last_roll")
DEPENDENCE = kit.Dependence(
    by_name=("fighters", "opening", "pairs", "charges"),
    never=("attacks", "throws", "retreat", "knock_backs", "rolled_against", "carried", *_LAST),
)


def card(
    half_moves: Callable[[State, str], int], fight: Fight, who: str, viewer: kit.Viewer
) -> Card:
    state, fighter = fight.game, fight.game.fighters[who]
    numbers: dict[str, Any] = {}
    if viewer.knows(fight, who):
        numbers = {"max_hp": fighter.max_hp, "penalties": _total_penalties(fighter)}
        for stat in filter(fighter.follows_house, e.USUAL):
            numbers[stat] = state.house.default_of(stat)
    return STATS.card(
        Card,
        fight,
        who,
        viewer,
        conditions=list(fighter.conditions),
        weapons={name: held.state for name, held in fighter.weapons.items()},
        engaged=state.engaged_with(who),
        half_moves=half_moves(state, who) if state.phase == "movement" else None,
        charging=state.charges[who].target if who in state.charges else None,
        dodging=fighter.deeds.dodge is not None,
        wounds=[injury.wound.location for injury in fighter.injuries],
        permanent_wounds=[each.wound.location for each in fighter.injuries if each.permanent],
        **numbers,
    )


def _total_penalties(fighter: Fighter) -> dict[str, int]:
    added: dict[str, int] = {}
    for injury in fighter.injuries:
        for stat, amount in injury.wound.penalties.items():
            added[stat] = added.get(stat, 0) + amount
    return added


def last(fight: Fight, viewer: kit.Viewer) -> LastRoll:
    rolled, resolved = fight.game.last_roll, fight.game.last
    if not (rolled and resolved):
        return LastRoll()
    known = viewer.knows(fight, resolved.attacker, resolved.target)
    return LastRoll(
        result=resolved.result,
        attacker=resolved.attacker,
        target=resolved.target,
        dice=int(rolled.total.base.amount),
        total=rolled.total.total if known else None,
        degree=(resolved.degree.total if resolved.degree else 0) if known else None,
        multiplier=resolved.multiplier.amount,
        damage=resolved.damage.total if resolved.damage else 0,
        special=resolved.special,
    )


def row(card: Card) -> kit.Row:
    active = card.status == "active"
    weapons = (name if at == "ready" else f"{name} ({at})" for name, at in card.weapons.items())
    cells = {
        "HP": _health(card).text,
        "At": ",".join(map(kit.number, coordinates(card.at))) if card.at else "",
        "State": ", ".join(_notes(card)),
        "Weapons": ", ".join(weapons),
        "Engaged": ", ".join(card.engaged),
        "Moves": "" if card.half_moves is None or not active else _moves(card.half_moves),
    }
    hurt = card.hp == "wounded" or (isinstance(card.hp, int) and card.hp < (card.max_hp or 0))
    if card.status in ("dead", "fled"):
        return kit.Row(cells, "out")
    return kit.Row(cells, "hurt" if hurt or not active else "plain")


def _moves(halves: int) -> str:
    return {0: "0", 1: "half", 2: "full"}.get(halves, f"{halves} halves")


def _notes(card: Card) -> Iterator[str]:
    if card.status != "active":
        yield card.status
    elif card.charging:
        yield f"charging {card.charging}"
    if card.dodging:
        yield "dodging"
    yield from (*STATS.condition_names(card), *card.conditions, *card.wounds)
    yield from (f"{stat}{kit.signed(amount)}" for stat, amount in card.penalties.items())


def picture(fight: Fight, cards: Mapping[str, Card]) -> kit.Picture:
    tokens = _tokens(fight, cards)
    unplaced = (t for t in tokens if t.at is None and cards[t.who].status != "fled")
    scale = _scale(fight.game)
    note = ", with no place yet" if scale else ""
    zones = kit.zones_of((each.side + note, each.who) for each in unplaced)
    return kit.Picture(tokens, scale=scale, zones=zones, links=list(_links(cards)))


@kit.Tokens
def _tokens(card: Card) -> kit.Looks:
    return {
        "health": _health(card),
        "badges": list(_badges(card)),
        "at": None if card.status == "fled" else card.at,
        "out": card.status != "active",
        "facts": {"place": f"{', '.join(map(kit.number, coordinates(card.at)))} ft"}
        if card.at
        else {},
    }


def _health(card: Card) -> kit.Health:
    if isinstance(card.hp, str) or card.max_hp is None:
        return kit.Health(str(card.hp), "hp")
    lost = card.max_hp - card.hp
    return kit.Health(f"{kit.number(card.hp)}/{card.max_hp}", "hp", lost, card.max_hp)


def _badges(card: Card) -> Iterator[kit.Badge]:
    if card.status != "active":
        yield kit.Badge(card.status, "bane", "status")
    if card.status in ("dead", "fled"):
        return
    if card.dodging:
        yield kit.Badge("dodging", "boon")
    yield from kit.condition_badges(STATS, card)
    yield from (kit.Badge(kit.spaced(harm), "bane") for harm in (*card.conditions, *card.wounds))
    for weapon, readiness in card.weapons.items():
        if readiness != "ready":
            yield kit.Badge(f"{kit.spaced(weapon)} {readiness}", topic=kit.spaced(weapon))


def _scale(state: State) -> kit.Scale | None:
    """Include the starting places, so that the scale stays the same as combatants close in."""
    sheets = (sheet for f in state.fighters.values() for sheet in (f.first_sheet, f.sheet))
    if not (places := [sheet.at for sheet in sheets if sheet.at]):
        return None
    xs, ys = zip(*places, strict=True)
    return kit.Scale("ft", (min(xs), min(ys)), (max(xs), max(ys)))


def _links(cards: Mapping[str, Card]) -> Iterator[kit.MapLink]:
    for who, card in cards.items():
        for other in card.engaged:
            if who < other:
                yield kit.MapLink(who, other, "bond", "engaged")
        if card.charging and card.status == "active":
            yield kit.MapLink(who, card.charging, "arrow", "charging")


_GUARDS = {"defense": "Defense", "shield": "shield", "parry": "parry", "armor": "armour"}


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    weapons = [equipment(held.weapon, held.state) for held in fighter.weapons.values()]
    parts = [stats(fighter), kit.listed(weapons) or "unarmed"]
    for old in fighter.injuries:
        age = "an old" if old.permanent else "a fresh"
        parts.append(f"{age} wound, {kit.figure(wound(old.wound), who, old.entry)}")
    return "; ".join(parts) + "."


def summary(fight: Fight, viewer: kit.Viewer) -> Iterator[str]:
    state, places = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        if told := fate(fight, who, viewer):
            yield f"{fight.name(who)} " + told + "."
        if fighter.sheet.at and not fighter.gone:
            places[fighter.sheet.at].append(who)
    spots = [
        f"{kit.listed(map(fight.name, there))} " + kit.figure(f"at {place(at)}", there[0], "place")
        for at, there in sorted(places.items())
    ]
    if spots:
        yield "Places: " + "; ".join(spots) + "."
    pairs = [pair for pair in state.pairs if all(state.fighters[who].active for who in pair)]
    if pairs:
        yield f"Engaged: {'; '.join(f'{fight.name(a)} with {fight.name(b)}' for a, b in pairs)}."


def fate(fight: Fight, who: str, viewer: kit.Viewer = kit.REFEREE) -> str:
    fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
    if fighter.status == "dead":
        return "is dead"
    built_in = (name for name in fighter.conditions if name not in fight.game.specials)
    words = [*STATS.condition_names(fighter), *map(kit.spaced, built_in)]
    if fighter.status == "down":
        words.insert(0, "down")
    elif fighter.hurt and not known:
        words.insert(0, "wounded")
    parts = (
        ["has fled"] if fighter.status == "fled" else [f"is {kit.listed(words)}"] if words else []
    )
    if known and (hp := fighter.sheet.hp) != (most := fighter.max_hp):
        health = hit_points(hp) if hp > most else f"{kit.number(hp)} of {hit_points(most)}"
        parts.append(("on " if parts else "is on ") + kit.figure(health, who, "hp"))
    if troubles := kit.listed(_troubles(fighter, known)):
        parts.append(("with " if parts else "has ") + troubles)
    return ", ".join(parts)


def stats(fighter: Fighter) -> str:
    sheet, stated = fighter.sheet, fighter.stated
    health = stated("hp", hit_points(sheet.hp))
    if sheet.max_hp and sheet.max_hp != sheet.hp:
        most = stated("max-hp", hit_points(sheet.max_hp))
        health = stated("hp", f"{kit.number(sheet.hp)} of ") + most
    parts = [health, stated("attack", f"attack {kit.signed(sheet.attack)}")]
    for field, guard in _GUARDS.items():
        if amount := getattr(sheet, field):
            parts.append(stated(field, f"{guard} {kit.number(amount)}"))
    if sheet.at:
        parts.append(stated("at", f"at {place(sheet.at)}"))
    return ", ".join(parts)


def equipment(weapon: e.Weapon, state: e.Readiness) -> str:
    marks = [
        weapon.size,
        "" if weapon.material == "metal" else weapon.material,
        "missile" if weapon.missile else "",
        "artifact" if weapon.artifact else "",
        "" if state == "ready" else state,
    ]
    return f"{kit.article(kit.spaced(weapon.name))} ({', '.join(filter(None, marks))})"


def wound(suffered: e.Wound, with_penalties: bool = True) -> str:
    penalties = _penalties(suffered) if with_penalties else ""
    fatal = ", which is fatal" if suffered.deadly else ""
    return f"{kit.spaced(suffered.location)}{penalties}{fatal}"


def _penalties(suffered: e.Wound) -> str:
    each = [f"{kit.signed(amount)} {stat.upper()}" for stat, amount in suffered.penalties.items()]
    return f" ({', '.join(each)})" if each else ""


def _troubles(fighter: Fighter, known: bool) -> Iterator[str]:
    for injury in fighter.injuries:
        kind = "permanent wound" if injury.permanent else "wound"
        where = kit.spaced(injury.wound.location) + (_penalties(injury.wound) if known else "")
        yield f"a {kind} to the {kit.figure(where, fighter.who, injury.entry)}"
    for name, held in fighter.weapons.items():
        if held.state in ("broken", "dropped", "drained"):
            yield kit.article(f"{held.state} {kit.spaced(name)}")
