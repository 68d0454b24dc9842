"""The field: areas, and who holds Advantage, blocks, aspects and tags."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from sandlog.kit import Badge, Fight, Health, Looks, MapLink, Picture, Tokens, Zone, signed, spaced
from .cards import Card
from .state import State


def picture(fight: Fight[State], cards: Mapping[str, Card]) -> Picture:
    tokens = _tokens(fight, cards)
    # An area that someone began in stays on the map, so that the others keep their places.
    began = (fighter.first_sheet.area for fighter in fight.game.fighters.values())
    zones = [
        Zone(_titled(area), [who for who, card in cards.items() if card.area == area])
        for area in dict.fromkeys([*began, *(card.area for card in cards.values())])
    ]
    return Picture(tokens, zones=zones, links=list(_links(cards)))


def _titled(area: str) -> str:
    return area[0].upper() + spaced(area)[1:]


@Tokens
def _tokens(card: Card) -> Looks:
    return {
        "health": _health(card),
        "badges": list(_badges(card)),
        "out": card.status == "out",
        "facts": {"area": spaced(card.area)},
    }


def _health(card: Card) -> Health:
    if isinstance(card.damage, str):
        return Health(card.damage, "damage")
    limit = f"/{card.health}" if card.health else ""
    return Health(f"{card.damage}{limit} damage", "damage", card.damage, card.health)


def _badges(card: Card) -> Iterator[Badge]:
    if card.status == "out":
        yield Badge("out", "bane")
    for edge, bonus in asdict(card.advantage).items():
        if bonus:
            amount = f"{signed(bonus)} " if isinstance(bonus, int) else ""
            brief = f"{amount}{edge}"
            yield Badge(f"Advantage: {brief}", "boon", f"Advantage to {edge}", brief)
    for block, strength in card.blocks.items():
        topic = f"block on {spaced(block)}"
        if isinstance(strength, int):
            yield Badge(f"blocks {spaced(block)} at {strength}", "boon", topic, f"block {strength}")
        else:
            yield Badge(f"blocks {spaced(block)}", "boon", topic, "block")
    yield from (Badge(aspect, "bane", brief=aspect) for aspect in map(spaced, card.aspects))
    for tool in map(spaced, card.denied):
        yield Badge(f"denied {tool}", "bane", brief=f"no {tool}")
    yield from (Badge(f"can tag {spaced(tag)}") for tag in card.tags)


def _links(cards: Mapping[str, Card]) -> Iterator[MapLink]:
    for who, card in cards.items():
        for guarded in dict.fromkeys(card.guards.values()):
            yield MapLink(who, guarded, "ward", "guarding")
        yield from (MapLink(who, bearer, "arrow", "can tag") for bearer in card.tags_on)
