"""An effect's start and end, in words that fit its name or its text."""

from sandlog.events.effects import Effect
from sandlog.projections.model.beats import Wording
from sandlog.projections.text.english import spaced
from .fitting import DETERMINERS, as_state

_BEARING = {"bane": "suffering from", "boon": "aided by", "plain": "affected by"}


def onset(effect: Effect, kind: str = "bane") -> Wording:
    """Word an effect's start as what a blow does: "is netted", or "is suffering from poison"."""
    state = as_state(effect.text) or as_state(spaced(effect.name))
    return Wording(("{t:is} {x}",), {"x": state or f"{_BEARING[kind]} {_as_thing(effect.name)}"})


def ending(effect: Effect, kind: str) -> Wording:
    state = as_state(spaced(effect.name)) or (as_state(effect.text) or "").partition(" by ")[0]
    told = state or f"{_BEARING[kind]} {_as_thing(effect.name)}"
    return Wording(("{t:is} no longer {x}",), {"x": told})


def as_cause(name: str) -> str:
    """Fit an effect after "is hurt"."""
    return f"while {state}" if (state := as_state(spaced(name))) else f"by {_as_thing(name)}"


def _as_thing(name: str) -> str:
    words = spaced(name)
    return words if words.partition(" ")[0] in DETERMINERS else f"the {words}"
