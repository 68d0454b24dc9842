"""A run's inputs: its starting state, its variant, and the `--tactic` and `--always` orders."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.resolve import ask_lost_picks_again
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.engine.verbs.fight import side_or_name
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.newcomers import NEWCOMERS, newcomers
from sandlog.commands.rules.tactics import Tactics
from sandlog.events import limits
from sandlog.events.chain import Secret
from sandlog.events.core import HEALTH
from sandlog.events.errors import InputError, located, option
from sandlog.projections.state.fight import Fight, Thrown
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import match, suggestion


class Later(NamedTuple):
    """A variant's line that waits for the clock."""

    clock: int
    command: Command
    text: str


class Start(NamedTuple):
    fight: Fight
    secrets: dict[str, Secret]
    """The secrets of a variant's picks. The real fight's secrets are never used."""
    later: tuple[Later, ...] = ()
    rehearsal: Fight | None = None
    """The fight as it would be if the later lines were played at once."""

    @property
    def whole(self) -> Fight:
        """The fight with everyone who may take part."""
        return self.rehearsal or self.fight


class Order(NamedTuple):
    """A tactic or an option, for a side or for one combatant."""

    who: str
    is_side: bool
    what: str

    def __str__(self) -> str:
        return f"{self.who}={self.what}"


class Orders(NamedTuple):
    tactics: Sequence[Order] = ()
    always: Sequence[Order] = ()


def tactics_of(game: Game) -> Tactics:
    if game.tactics is None:
        raise InputError(
            f"{game.model.title} gives no tactics, so there is nobody to play its fights.",
            "Its author can add `tactics` to its manifest: see docs/writing-a-game.md.",
        )
    return game.tactics


def time_of(tactics: Tactics, fight: Fight) -> int:
    """Give the last round, exchange or tick that has begun."""
    return tactics.clock(fight.game) - (not tactics.has_begun(fight.game))


def owes_only_health(fight: Fight) -> bool:
    return all(question.ask.slot.purpose == HEALTH for question in fight.questions)


def start_at(engine: Engine, seq: int) -> Start:
    """Start from an entry. No secrets are used, so every sealed pick is owed again."""
    fight = engine.replay.at(seq)
    if by_post := {slot.action for slot, pick in fight.sealed_picks() if pick.posted}:
        # The action's roll comes after its picks, and so is made again too.
        rolled = [
            s for s, a in fight.answers.items() if s.action in by_post and isinstance(a, Thrown)
        ]
        fight = replace(fight, answers={s: a for s, a in fight.answers.items() if s not in rolled})
    ask_lost_picks_again(draft := draft_of(engine, fight, {}), posted_too=True)
    return Start(draft.fight, {})


def active_sides(game: Game, fight: Fight) -> list[str]:
    return list(dict.fromkeys(fight.roster[who].side for who in _active(game, fight)))


def check_can_end(game: Game, fight: Fight) -> None:
    immortal = immortals(game, fight)
    if len({fight.roster[who].side for who in immortal}) > 1:
        hint = "Give each of them some"
        if key := game.rolled_health:
            hint += f': {key}=N on the `join` line, or set {immortal[0]} {key}=N ruling="WHY"'
        raise InputError(
            f"This fight cannot end: {listed(immortal, most=5)} have no health to lose.", hint
        )


def immortals(game: Game, fight: Fight) -> list[str]:
    vitality = tactics_of(game).vitality
    return [who for who in _active(game, fight) if vitality(fight.game, who) is None]


def _active(game: Game, fight: Fight) -> Iterator[str]:
    return (who for who in fight.roster if game.model.presenter.is_active(fight, who))


def draft_of(engine: Engine, fight: Fight, secrets: dict[str, Secret]) -> Draft:
    fight = replace(fight, head=max(fight.head, len(engine.links)) + 1)
    return Draft(engine.game, engine.replay, fight, AnswerSource(secrets), engine.others)


def orders_for(orders: Iterable[Order], fight: Fight, who: str) -> list[Order]:
    """Give the orders that apply to a combatant, their own before their side's."""
    side = fight.roster[who].side
    fitting = (order for order in orders if order.who == (side if order.is_side else who))
    return sorted(fitting, key=lambda order: order.is_side)


def read_orders(
    game: Game, fights: Sequence[Fight], tactics: Sequence[str], always: Sequence[str]
) -> Orders:
    """Parse the orders. `fights` are all the starts, since a variant may add a combatant."""
    limits.ORDERS.check(len(tactics) + len(always))
    known, roster = tactics_of(game), {w: m for f in fights for w, m in f.roster.items()}
    everyone = replace(fights[0], roster=roster)
    options = known.options and list(
        dict.fromkeys(o for f in fights for o in known.options(f.game))
    )
    chosen: dict[tuple[str, bool], Order] = {}
    with located(option("tactic")):
        for order in (o for text in tactics for o in _read(everyone, text, "tactic", known.names)):
            if (other := chosen.setdefault((order.who, order.is_side), order)) != order:
                message = f"{order.who} is given both {other.what} and {order.what}."
                raise InputError(message, "Keep the one that you mean.")
    with located(option("always")):
        if always and options == []:
            hint = f"Leave it out. {option('tactic')} changes what a combatant does."
            raise InputError(f"{game.model.title} has no choices and no picks.", hint)
        taken = [order for text in always for order in _read(everyone, text, "option", options)]
    return Orders(list(chosen.values()), list(dict.fromkeys(taken)))


def _read(fight: Fight, text: str, noun: str, known: Sequence[str] | None) -> list[Order]:
    limits.LINE.check(len(text))
    limits.check_text(text)
    word, _, typed = (part.strip() for part in text.rpartition("="))
    sides = fight.sides
    if not (word and typed):
        example = f"{word or sides[0]}={match(typed, known or ()) or (known or [noun.upper()])[0]}"
        message = f'"{text}" does not give both a side or combatant and its {noun}.'
        raise InputError(message, f"Write it like {example}")
    if not (what := typed if known is None else match(typed, known)):
        raise InputError(f"There is no {noun} {typed}.", suggestion(typed, known or (), f"{noun}s"))
    return [Order(who, who in sides, what) for who in _named(fight, word)]


def _named(fight: Fight, word: str) -> Iterator[str]:
    """Read one name, or a list as `join` takes it, like `Ana,WM2..6`."""
    several = not fight.called(word) and ("," in word or ".." in word)
    for name in (each.who for each in newcomers(NEWCOMERS.read(word))) if several else [word]:
        # Beside a side called `ana`, only the exact spelling `Ana` means the combatant.
        is_combatant = name in fight.roster and name not in fight.sides
        yield name if is_combatant else side_or_name(fight, name)
