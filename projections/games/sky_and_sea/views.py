"""A fight's state as it is shown: cards, table rows, the picture and the write-up's summaries."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple, get_args

from sandlog import kit
from sandlog.events.games import sky_and_sea as e
from .state import Fight, Fighter, State
from .stats import STATS, STATUSES
from .visibility import unseen

_SECTIONS = {"first": "First band", "foes": "Foes' band", "last": "Last band", None: ""}
_MOST_SPANS = 8


class Turns(NamedTuple):
    """What a card shows that only the rules can say."""

    to_act: Callable[[State, str], bool]
    may_counter: Callable[[State, str], str | None]


class Clock(kit.Data, frozen=True):
    round: int
    band: e.Band | None


class Card(kit.Data, frozen=True):
    """To an opponent, `life` is a word and the fields after `threshold` are blank.

    To someone who is unaware of the combatant, `span`, `cover` and `threshold` are blank. Once the
    combatant is off the field, they are blank to all but its player and the referee.
    """

    status: e.Status
    hero: bool
    shield: bool
    band: e.Band | None
    to_act: bool
    may_counter: str | None
    restrained: bool
    evading: bool
    hidden_from: list[str]
    life: int | str
    span: int | None
    cover: bool | None
    threshold: bool | None
    guard: int | None = None
    awareness: int | None = None
    intellect: int | None = None
    agility: int | None = None
    maneuver: str | None = None
    attack: str | None = None
    damage: int | None = None
    starting_life: int | None = None
    starting_guard: int | None = None
    starting_awareness: int | None = None

    @property
    def on_field(self) -> bool:
        return STATUSES[self.status].on_field


class Last(kit.Data, frozen=True):
    maneuver: e.Tier | None
    attack: e.AttackResult | None = None
    attacker: str | None = None
    target: str | None = None
    total: int | None = None


DEPENDENCE = kit.Dependence(
    by_name=("fighters",),
    never=(
        *("initiative", "attack", "maneuver", "search"),
        *("last_attack", "last_maneuver", "last_rehiding"),
    ),
)


def clock(fight: Fight) -> Clock:
    return Clock(fight.game.round, fight.game.band)


def when(fight: Fight) -> kit.When:
    if fight.game.in_combat and fight.game.rolls_initiative:
        return kit.When(f"Round {fight.game.round + 1}", "Initiative")
    chapter = f"Round {fight.game.round}" if fight.game.in_combat else "The approach"
    return kit.When(chapter, _SECTIONS[fight.game.band])


def card(turns: Turns, fight: Fight, who: str, viewer: kit.Viewer) -> Card:
    state, fighter = fight.game, fight.game.fighters[who]
    sheet, first, seen = fighter.sheet, fighter.first_sheet, not unseen(state, who, viewer)
    return STATS.card(
        Card,
        fight,
        who,
        viewer,
        shield=sheet.has_shield,
        to_act=not fight.ended and turns.to_act(state, who),
        may_counter=None if fight.ended else turns.may_counter(state, who),
        hidden_from=state.unaware_of(who),
        span=sheet.span if seen else None,
        cover=state.ground(sheet.span).cover if seen else None,
        threshold=sheet.threshold if seen else None,
        starting_life=first.life,
        starting_guard=first.guard,
        starting_awareness=first.awareness,
    )


def last(fight: Fight, viewer: kit.Viewer) -> Last:
    maneuver, attack = fight.game.last_maneuver, fight.game.last_attack
    if (forced := fight.game.last_rehiding) and (viewer.eyes is None or viewer.plays(forced.who)):
        maneuver = forced.result
    if attack is None:
        return Last(maneuver)
    total = attack.total.total if viewer.knows(fight, attack.attacker, attack.target) else None
    return Last(maneuver, attack.result, attack.attacker, attack.target, total)


# The state table


def row(card: Card) -> kit.Row:
    banes_last = sorted(STATS.conditions(card), key=lambda stat: stat.condition == "bane")
    notes = {
        card.status: card.status != "active",
        "to\u00a0act": card.to_act,
        "hidden": card.hidden_from,
        **{condition.key: True for condition in banes_last},
        "threshold": card.threshold,
        "shield": card.shield,
    }
    cells = {
        "Band": card.band or "",
        "Span": _span_cell(card) if card.on_field else "",
        "Life": _stat_cell(card.life, card.starting_life),
        "Guard": _stat_cell(card.guard, card.starting_guard),
        "Aware": _stat_cell(card.awareness, card.starting_awareness),
        "Int": _stat_cell(card.intellect),
        "Agi": _stat_cell(card.agility),
        "State": ", ".join(note for note, holds in notes.items() if holds),
    }
    if card.status != "active":
        return kit.Row(cells, "out")
    life, full = card.life, card.starting_life or 0
    hurt = life == "wounded" if isinstance(life, str) else life < full
    return kit.Row(cells, "hurt" if hurt else "plain")


def remarks(cards: Mapping[str, Card]) -> Iterator[str]:
    for who, each in cards.items():
        if each.hidden_from:
            yield f"{who} is hidden from {kit.listed(each.hidden_from)}."
        if each.may_counter:
            yield f"{who} may counter {each.may_counter}."


def _span_cell(card: Card) -> str:
    if card.span is None:
        return "?"
    return kit.number(card.span) + ("\u00a0cover" if card.cover else "")


def _stat_cell(now: int | str | None, start: int | None = None) -> str:
    if not isinstance(now, int):
        return now or ""
    return kit.number(now) if start is None else f"{now}/{start}"


# The picture


def picture(fight: Fight, cards: Mapping[str, Card]) -> kit.Picture:
    present = {who: card for who, card in cards.items() if card.on_field}
    spans = _spans(fight.game, present)
    zones = [_zone(fight.game, span, present) for span in spans]
    if unplaced := [who for who, card in present.items() if card.span is None]:
        zones.append(kit.Zone("Unseen", unplaced))
    gaps = [
        kit.Gap(index, index + 1, kit.counted(far - near, "span"), reach=0.25)
        for index, (near, far) in enumerate(pairwise(spans))
        if far - near > 1
    ]
    counters = {who: card.may_counter for who, card in cards.items() if card.may_counter}
    links = [kit.MapLink(who, foe, "arrow", "may counter") for who, foe in counters.items()]
    return kit.Picture(_tokens(fight, cards), zones=zones, gaps=gaps, links=links)


def _spans(state: State, cards: Mapping[str, Card]) -> list[int]:
    """Take places from the cards alone: even the number of spans drawn could betray a hider."""
    spans = sorted({*state.terrain, *(c.span for c in cards.values() if c.span is not None)})
    if spans and spans[-1] - spans[0] < _MOST_SPANS:
        return list(range(spans[0], spans[-1] + 1))
    return spans


def _zone(state: State, span: int, cards: Mapping[str, Card]) -> kit.Zone:
    ground = state.ground(span)
    return kit.Zone(
        f"Span {kit.number(span)}",
        [who for who, card in cards.items() if card.span == span],
        note=", ".join(each for each in ("cover", "threshold") if getattr(ground, each)),
        shaded=ground.cover,
    )


@kit.Tokens
def _tokens(card: Card) -> kit.Looks:
    return {
        "health": _health(card),
        "badges": sorted(_badges(card), key=lambda badge: badge.kind == "bane"),
        "out": card.status != "active",
        "due": card.to_act,
        "hidden": bool(card.hidden_from),
        "facts": {"span": kit.number(card.span)} if card.on_field and card.span is not None else {},
    }


def _health(card: Card) -> kit.Health:
    if isinstance(card.life, str) or card.starting_life is None:
        return kit.Health(str(card.life), "life")
    full = max(card.starting_life, card.life)
    text = f"{kit.number(card.life)}/{card.starting_life}"
    return kit.Health(text, "life", full - card.life, full)


def _badges(card: Card) -> Iterator[kit.Badge]:
    if card.status != "active":
        yield kit.Badge(card.status, "bane")
        return
    for pool, level in (("Guard", card.guard), ("Awareness", card.awareness)):
        if level is not None:
            yield kit.Badge(f"{pool} {kit.number(level)}", topic=pool)
    if card.shield:
        yield kit.Badge("shield")
    if card.hidden_from:
        yield kit.Badge(f"hidden from {kit.listed(card.hidden_from)}", "boon", "hiding", "hidden")
    for each in STATS.conditions(card):
        yield kit.Badge(each.key, each.condition or "plain", brief=each.key)
    if card.threshold:
        yield kit.Badge("in the threshold", "boon", brief="threshold")


# The write-up


def introduce(fight: Fight, who: str) -> str:
    fighter = fight.game.fighters[who]
    told = stat_list(fighter) + "; " + fighter.stated("span", place(fighter.sheet)) + "."
    return "a hero; " + told if fighter.sheet.hero else told


def summary(fight: Fight, viewer: kit.Viewer) -> Iterator[str]:
    state, spans = fight.game, defaultdict(list)
    for who, fighter in state.fighters.items():
        if told := fate(fight, who, viewer):
            yield f"{fight.name(who)} " + told + "."
        if fighter.on_field and not unseen(state, who, viewer):
            spans[fighter.sheet.span].append(who)
    for span, names in sorted(spans.items()):
        where = f"Span {kit.number(span)} ({features(state.ground(span)) or 'open ground'})"
        yield kit.figure(where, names[0], "span") + f": {kit.listed(map(fight.name, names))}."


def fate(fight: Fight, who: str, viewer: kit.Viewer = kit.REFEREE) -> str:
    fighter, known = fight.game.fighters[who], viewer.knows(fight, who)
    status = STATUSES[fighter.status].says
    if not (fighter.active or fighter.withdrawn):
        return status
    levels = kit.listed(_changed_levels(fighter)) if known else ""
    if fighter.withdrawn:
        return f"{status}, with " + levels if levels else status
    unaware = kit.listed(map(fight.name, fight.game.unaware_of(who)))
    notes = {
        "wounded": fighter.hurt and not known,
        **{condition.key: True for condition in STATS.conditions(fighter)},
        "in the threshold": fighter.sheet.threshold and not unseen(fight.game, who, viewer),
        f"hidden from {unaware}": unaware,
    }
    doing = kit.listed(note for note, holds in notes.items() if holds)
    return ", and ".join(filter(None, [levels and "has " + levels, doing and f"is {doing}"]))


def _changed_levels(fighter: Fighter) -> Iterator[str]:
    for pool, topic in {"life": "life", "guard": "Guard", "awareness": "Awareness"}.items():
        level, start = getattr(fighter.sheet, pool), getattr(fighter.first_sheet, pool)
        if level != start:
            out_of = f"of {start}" if level < start else f"(up from {start})"
            yield kit.figure(f"{pool.title()} {level} {out_of}", fighter.who, topic)


def stat_list(fighter: Fighter) -> str:
    sheet, stated = fighter.sheet, fighter.stated
    parts = []
    for stat in ("life", "guard", "awareness", "intellect", "agility"):
        now, first = getattr(sheet, stat), getattr(fighter.first_sheet, stat)
        most = f" of {first}" if now < first and stat in get_args(e.Pool) else ""
        parts.append(stated(stat, f"{stat.capitalize()} {kit.number(now)}{most}"))
    attack = f"attack {sheet.attack} for " + stated("damage", f"{sheet.damage} damage")
    parts += [f"Maneuver {sheet.maneuver}", attack]
    if sheet.has_shield:
        parts.append("a shield")
    return ", ".join(parts)


def place(sheet: e.Sheet) -> str:
    span = f"span {kit.number(sheet.span)}"
    return f"in the threshold of {span}" if sheet.threshold else f"in {span}"


def features(ground: e.TerrainLaid) -> str:
    has = {"cover": ground.cover, "a threshold": ground.threshold}
    return kit.listed(feature for feature, present in has.items() if present)
