"""The field: where everyone stands, who is engaged, and who is charging."""

from collections.abc import Iterator, Mapping

from sandlog.events.games.dying_sun import Point
from sandlog.kit import (
    Badge,
    Fight,
    Health,
    Looks,
    MapLink,
    Number,
    Picture,
    Scale,
    Tokens,
    number,
    spaced,
    zones_of,
)
from .cards import Card
from .state import State


def picture(fight: Fight[State], cards: Mapping[str, Card]) -> Picture:
    tokens = _tokens(fight, cards)
    unplaced = (t for t in tokens if t.at is None and cards[t.who].status != "fled")
    scale = _scale(fight.game)
    note = ", with no place yet" if scale else ""
    zones = zones_of((each.side + note, each.who) for each in unplaced)
    return Picture(tokens, scale=scale, zones=zones, links=list(_links(cards)))


def _place(at: Point) -> tuple[Number, ...]:
    return at if at[1] else at[:1]


@Tokens
def _tokens(card: Card) -> Looks:
    return {
        "health": _health(card),
        "badges": list(_badges(card)),
        "at": None if card.status == "fled" else card.at,
        "out": card.status != "active",
        "facts": {"place": f"{', '.join(map(number, _place(card.at)))} ft"} if card.at else {},
    }


def _health(card: Card) -> Health:
    if isinstance(card.hp, str) or card.max_hp is None:
        return Health(str(card.hp), "hp")
    return Health(f"{number(card.hp)}/{card.max_hp}", "hp", card.max_hp - card.hp, card.max_hp)


def _badges(card: Card) -> Iterator[Badge]:
    if card.status != "active":
        yield Badge(card.status, "bane", "status")
    if card.status in ("dead", "fled"):
        return
    if card.dodging:
        yield Badge("dodging", "boon")
    yield from (Badge(spaced(harm), "bane") for harm in (*card.conditions, *card.wounds))
    for weapon, readiness in card.weapons.items():
        if readiness != "ready":
            yield Badge(f"{spaced(weapon)} {readiness}", topic=spaced(weapon))


def _scale(state: State) -> Scale | None:
    """Take in where everyone began as well, so that the ground holds still as they close."""
    sheets = (sheet for f in state.fighters.values() for sheet in (f.first_sheet, f.sheet))
    if not (places := [sheet.at for sheet in sheets if sheet.at]):
        return None
    xs, ys = zip(*places, strict=True)
    return Scale("ft", (min(xs), min(ys)), (max(xs), max(ys)))


def _links(cards: Mapping[str, Card]) -> Iterator[MapLink]:
    for who, card in cards.items():
        yield from (MapLink(who, other, "bond", "engaged") for other in card.engaged if who < other)
        if card.charging and card.status == "active":
            yield MapLink(who, card.charging, "arrow", "charging")
