"""A combatant's stats. The card, the forms and `set` all come from these."""

from typing import get_args

from sandlog.events.games.acme import Sheet, Status
from sandlog.kit import Stat, Stats, integer, number, or_none
from .settings import TRACK
from .terms import levels, titled

_KEYS = Sheet.__struct_encode_fields__
ATTRIBUTES = _KEYS[: _KEYS.index("archery")]
ABILITIES = _KEYS[len(ATTRIBUTES) : _KEYS.index("essence")]

_USUAL_ATTRIBUTES = "strength", "dexterity", "stamina", "wits"
_USUAL = *_USUAL_ATTRIBUTES, "melee", "archery", "athletics", "awareness", "dodge"


def _trait_stat(key: str) -> Stat:
    """The card has the traits together, under `traits`."""
    return Stat(key, says=f"has {titled(key)} {{}}", usual=key in _USUAL, on_card=False)


def _usual_or(stat: str, value: int | None) -> str:
    return f"has the usual {stat}" if value is None else f"has {stat} {value}"


def _new_track(track: list[int] | None) -> str:
    if track is None:
        return "has the usual health levels"
    return f"has the wound penalties {', '.join(map(number, track))}"


STATS = Stats(
    Stat("wounds", says=lambda n: f"has {levels(n)} lost", role="health", type=integer(0)),
    *map(_trait_stat, (*ATTRIBUTES, *ABILITIES, "essence")),
    Stat("dv", "DV", lambda n: _usual_or("base DV", n), type=or_none(integer(0))),
    Stat("dv-penalty", "DV penalty"),
    Stat("soak", "", lambda n: _usual_or("soak", n), type=or_none(integer(0)), on_card=False),
    Stat("health", "Health track", _new_track, type=or_none(TRACK)),
    Stat("traits"),
    statuses=get_args(Status),
)
