"""The fields of `state --json`, and the columns of the state table."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import asdict, replace

from sandlog.events.games.sky_and_sea import AttackResult, Band, Status, Tier
from sandlog.kit import Data, Dependence, Fight, Row, Viewer, When, listed, number, without
from .sight import unseen
from .state import State

_SECTIONS = {"first": "First band", "foes": "Foes' band", "last": "Last band", None: ""}


class Turns(NamedTuple):
    """What a card shows that only the rules can say."""

    to_act: Callable[[State, str], bool]
    may_counter: Callable[[State, str], str | None]


class Clock(Data, frozen=True):
    round: int
    band: Band | None


class Card(Data, frozen=True):
    """To an opponent, `life` is a word and the fields after `threshold` are blank.

    To someone who is unaware of the combatant, `span`, `cover` and `threshold` are blank. Once the
    combatant has fled, they are blank to all but its player and the referee.
    """

    status: Status
    hero: bool
    shield: bool
    band: Band | None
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


class Last(Data, frozen=True):
    maneuver: Tier | None
    attack: AttackResult | None = None
    attacker: str | None = None
    target: str | None = None
    total: int | None = None


DEPENDENCE = Dependence(
    by_name=("fighters",),
    never=(
        *("initiative", "attack", "maneuver", "search"),
        *("last_attack", "last_maneuver", "last_rehiding"),
    ),
)


def clock(fight: Fight[State]) -> Clock:
    return Clock(fight.game.round, fight.game.band)


def when(fight: Fight[State]) -> When:
    state = fight.game
    return When(
        f"Round {state.round}" if state.in_combat else "The approach", _SECTIONS[state.band]
    )


def card(turns: Turns, fight: Fight[State], who: str, viewer: Viewer) -> Card:
    state, fighter = fight.game, fight.game.fighters[who]
    sheet, first = fighter.sheet, fighter.first_sheet
    seen = Card(
        status=fighter.status,
        hero=sheet.hero,
        shield=sheet.has_shield,
        band=fighter.band,
        to_act=not fight.ended and turns.to_act(state, who),
        may_counter=None if fight.ended else turns.may_counter(state, who),
        restrained=fighter.restrained,
        evading=fighter.evading,
        hidden_from=state.unaware_of(who),
        life=fighter.masked_health,
        span=sheet.span,
        cover=state.ground(sheet.span).cover,
        threshold=sheet.threshold,
    )
    if viewer.knows(fight, who):
        seen = replace(
            seen,
            **without(asdict(sheet), "shield"),
            starting_life=first.life,
            starting_guard=first.guard,
            starting_awareness=first.awareness,
        )
    if unseen(state, who, viewer):
        return replace(seen, span=None, cover=None, threshold=None)
    return seen


def last(fight: Fight[State], viewer: Viewer) -> Last:
    maneuver, attack = fight.game.last_maneuver, fight.game.last_attack
    if (forced := fight.game.last_rehiding) and (viewer.eyes is None or viewer.plays(forced.who)):
        maneuver = forced.result
    if attack is None:
        return Last(maneuver)
    total = attack.total.total if viewer.knows(fight, attack.attacker, attack.target) else None
    return Last(maneuver, attack.result, attack.attacker, attack.target, total)


def row(card: Card) -> Row:
    notes = {
        "out": card.status == "out",
        "fled": card.status == "fled",
        "to\u00a0act": card.to_act,
        "hidden": card.hidden_from,
        "evading": card.evading,
        "restrained": card.restrained,
        "threshold": card.threshold,
        "shield": card.shield,
    }
    cells = {
        "Band": card.band or "",
        "Span": _place(card),
        "Life": _level(card.life, card.starting_life),
        "Guard": _level(card.guard, card.starting_guard),
        "Aware": _level(card.awareness, card.starting_awareness),
        "Int": _level(card.intellect),
        "Agi": _level(card.agility),
        "State": ", ".join(note for note, holds in notes.items() if holds),
    }
    if card.status != "active":
        return Row(cells, "out")
    if isinstance(card.life, str):
        return Row(cells, "hurt" if card.life == "wounded" else "plain")
    return Row(cells, "hurt" if card.life < (card.starting_life or 0) else "plain")


def remarks(cards: Mapping[str, Card]) -> Iterator[str]:
    for who, each in cards.items():
        if each.hidden_from:
            yield f"{who} is hidden from {listed(each.hidden_from)}."
        if each.may_counter:
            yield f"{who} may counter {each.may_counter}."


def _place(card: Card) -> str:
    if card.status == "fled":
        return ""
    if card.span is None:
        return "?"
    return number(card.span) + ("\u00a0cover" if card.cover else "")


def _level(now: int | str | None, start: int | None = None) -> str:
    if not isinstance(now, int):
        return now or ""
    return number(now) if start is None else f"{now}/{start}"
