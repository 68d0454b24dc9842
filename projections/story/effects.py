"""An effect's start and end, in words that fit its name or its text."""

import re
from collections.abc import Iterable

from sandlog.events.effects import Effect
from sandlog.projections.model.beats import People, Wording
from sandlog.projections.text.english import spaced
from .fitting import DETERMINERS, as_state

_STARTS = {
    "bane": ("{t:suffers} from {x}",),
    "boon": ("{t:has} the benefit of {x}",),
    "plain": ("{t:is} affected by {x}",),
}
_ENDS = {
    "bane": ("{t:is} free of {x}", "{t:is} rid of {x}"),
    "boon": ("{t:loses} the benefit of {x}",),
    "plain": ("{t:is} no longer affected by {x}",),
}


def onset(effect: Effect, kind: str = "bane") -> Wording:
    """Word an effect's start as what a blow does: "is netted", or "suffers from the poison"."""
    if state := as_state(effect.text) or as_state(spaced(effect.name)):
        return Wording(("{t:is} {x}",), {"x": state})
    return Wording(_STARTS[kind], {"x": as_thing(effect.name)})


def ending(effect: Effect, kind: str) -> Wording:
    told = as_state(effect.text)
    if state := as_state(spaced(effect.name)) or (told and told.partition(" by ")[0]):
        return Wording(("{t:is} no longer {x}",), {"x": state})
    return Wording(_ENDS[kind], {"x": as_thing(effect.name)})


def said_of(bearers: Iterable[str], wording: Wording) -> Wording:
    """Make a sentence of such a wording."""
    ways = tuple(re.sub(r"^\{t:", "{a ", way) for way in wording.ways)
    return Wording(ways, {**wording.fields, "a": People(*bearers)})


def as_thing(name: str) -> str:
    words = spaced(name)
    return words if words.partition(" ")[0] in DETERMINERS else f"the {words}"


def as_cause(name: str) -> str:
    """Fit an effect after "is hurt"."""
    return f"while {state}" if (state := as_state(spaced(name))) else f"by {as_thing(name)}"
