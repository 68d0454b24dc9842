"""This game's terms and sums, as a reader expects them."""

from collections.abc import Iterable
from functools import lru_cache

from sandlog.events.games.acme import MoveKind
from sandlog.kit import Tally, counted, listed, number, spaced

_MOST_NAMED = 8
_DOING = {"close": "closing on", "withdraw": "withdrawing from", "reposition": "repositioning"}


@lru_cache(256)
def titled(word: str) -> str:
    """Write a trait, a band or a Charm with capitals, as the game does: Martial Arts."""
    return " ".join(part[:1].upper() + part[1:] for part in spaced(word).split())


def named(names: Iterable[str]) -> str:
    return listed(names, most=_MOST_NAMED)


def doing(kind: MoveKind, target: str | None) -> str:
    return f"{_DOING[kind]} {target}" if target else _DOING[kind]


def levels(amount: int) -> str:
    return counted(amount, "health level")


def successes(amount: int) -> str:
    return counted(amount, "success", "successes")


def working(tally: Tally) -> str:
    """Write out a sum, such as `4 Dexterity + 3 Melee − 1 for wounds`."""
    first, others = tally.base, tally.modifiers
    # A tally keeps a later 0 only for an opponent's roll, which is taken away.
    rest = (f"{'+' if t.amount > 0 else '−'} {number(abs(t.amount))} {t.what}" for t in others)
    return " ".join([f"{number(first.amount)} {first.what}", *rest])
