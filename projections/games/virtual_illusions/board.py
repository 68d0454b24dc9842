"""The state table, and the lines under it for whatever would not fit in a column."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from sandlog.kit import Row, counted, listed, number, signed
from .cards import Card

_EDGES = {"defense": "def", "hit": "hit", "outcome": "outcome"}


def row(card: Card) -> Row:
    out = card.status == "out"
    damage = f"{card.damage}/{card.health}" if card.health else str(card.damage)
    bonuses = (
        f"{signed(bonus)}\u00a0{_EDGES[edge]}" if isinstance(bonus, int) else _EDGES[edge]
        for edge, bonus in asdict(card.advantage).items()
        if bonus
    )
    cells = {
        "Damage": damage,
        "Dodge": "" if card.dodge is None else number(card.dodge),
        "Area": card.area,
        "Advantage": ", ".join(bonuses),
        "State": ", ".join(["out", *card.aspects] if out else card.aspects),
    }
    return Row(cells, "out" if out else "plain" if card.damage in (0, "unhurt") else "hurt")


def remarks(cards: Mapping[str, Card]) -> Iterator[str]:
    if not cards:
        return
    yield ""
    for who, card in cards.items():
        yield from (_block(who, card, name) for name in card.blocks)
    for who, card in cards.items():
        for bearer, aspects in card.tags_on.items():
            yield f"{who} can tag {listed(aspects)} on {bearer}."
    for who, card in cards.items():
        for tool in card.denied:
            actions = card.recovery.get(tool)
            cost = f" ({counted(actions, 'action')} to recover)" if actions else ""
            yield f"{who} is denied {tool}{cost}."
    yield _turns(cards)


def _block(who: str, card: Card, name: str) -> str:
    strength = card.blocks[name]
    parts = [f"{who} blocks {name}" + (f" at {strength}" if isinstance(strength, int) else "")]
    if name in card.guards:
        parts.append(f"guarding {card.guards[name]}")
    if name in card.extended:
        parts.append(f"until exchange {card.extended[name]} ends")
    return f"{', '.join(parts)}."


def _turns(cards: Mapping[str, Card]) -> str:
    left = {who: c.initiative for who, c in cards.items() if c.status == "active" and not c.acted}
    in_order = sorted((place, who) for who, place in left.items() if place)
    queue = ", then ".join(who for _, who in in_order)
    others = listed(who for who, place in left.items() if not place)
    if queue and others:
        return f"To act: {queue}; at any time, {others}."
    return f"To act: {queue or others}." if left else "Nobody is left to act in this exchange."
