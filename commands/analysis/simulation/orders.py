"""What `--tactic` and `--always` tell each combatant to do."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.analysis.simulation.start import sides_of, tactics_of
from sandlog.commands.engine.verbs.sequel import side_or_name
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.newcomers import NEWCOMERS, newcomers
from sandlog.events import limits
from sandlog.events.errors import InputError, located, option
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import match, suggestion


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


def orders_for(orders: Iterable[Order], fight: Fight[Any], who: str) -> list[Order]:
    """A combatant's own come before their side's."""
    side = fight.roster[who].side
    fitting = (order for order in orders if order.who == (side if order.is_side else who))
    return sorted(fitting, key=lambda order: order.is_side)


def read_orders(
    game: Game[Any], fights: Sequence[Fight[Any]], tactics: Sequence[str], always: Sequence[str]
) -> Orders:
    """`fights` are the starts of the runs, for an order may be about one whom a variant brings."""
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


def _read(fight: Fight[Any], text: str, noun: str, known: Sequence[str] | None) -> list[Order]:
    limits.LINE.check(len(text))
    limits.check_text(text)
    word, _, typed = (part.strip() for part in text.rpartition("="))
    sides = sides_of(fight)
    if not (word and typed):
        example = f"{word or sides[0]}={match(typed, known or ()) or (known or [noun.upper()])[0]}"
        message = f'"{text}" does not give both a side or combatant and its {noun}.'
        raise InputError(message, f"Write it like {example}")
    if not (what := typed if known is None else match(typed, known)):
        raise InputError(f"There is no {noun} {typed}.", suggestion(typed, known or (), f"{noun}s"))
    return [Order(who, who in sides, what) for who in _named(fight, word)]


def _named(fight: Fight[Any], word: str) -> Iterator[str]:
    """Read one name, or a list as `join` takes it, like `Ana,WM2..6`."""
    several = not fight.called(word) and ("," in word or ".." in word)
    for name in (each.who for each in newcomers(NEWCOMERS.read(word))) if several else [word]:
        # Beside a side called `ana`, only the exact spelling `Ana` means the combatant.
        is_combatant = name in fight.roster and name not in sides_of(fight)
        yield name if is_combatant else side_or_name(fight, name)
