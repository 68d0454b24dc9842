"""Unseen combatants: what reveals one, and states and events with them left out.

Combatants are found by the type `Name`, and as the keys of a state's own maps.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from types import GenericAlias
from typing import Any, get_args, get_origin

from msgspec import NODEFAULT, Struct
from msgspec.structs import astuple, fields, replace

from sandlog.events.asks import Ask
from sandlog.events.base import Event, Name, tag_of
from sandlog.events.core import Revealed
from sandlog.events.effects import Effect
from .event_search import holds_names
from .fight import Fight, Viewer

_GONE: Any = object()
_MOST_CACHED = 50_000


def reveals(fight: Fight, events: Iterable[Event]) -> Iterator[Revealed]:
    """Reveal the unseen who act on someone in these events, or whom a seen one's deed involves."""
    found: set[str] = set()
    for event in events:
        is_play = isinstance(event, Ask) or not tag_of(event).startswith("core.")
        if not is_play or getattr(event, "in_passing", False):
            continue
        record = getattr(event, "slot", event)
        values = (
            getattr(record, f) for f, hint, _ in _fields(record.__class__) if holds_names(hint)
        )
        targets = getattr(record, "targets", ())
        named = [who for who in (*values, *targets) if isinstance(who, str)]
        is_aimed = targets or getattr(record, "target", None) or getattr(record, "about", None)
        if named and (is_aimed or named[0] not in fight.unseen):
            found.update(fight.unseen.intersection(named))
    return map(Revealed, sorted(found))


def hidden_from(viewer: Viewer, fight: Fight) -> frozenset[str]:
    return frozenset(who for who in fight.unseen if not viewer.knows(fight, who))


def names_of(fight: Fight, hidden: frozenset[str]) -> frozenset[str]:
    """Give the names, and the first words of names, that none but the hidden go by."""
    names = {who: (who, each.name, *each.name.split()[:1]) for who, each in fight.roster.items()}
    seen = {name for who in names.keys() - hidden for name in names[who]} | {"The", "A", "An"}
    return hidden.union(
        name for who in names.keys() & hidden for name in names[who] if name not in seen
    )


def mask_of(fight: Fight, hidden: frozenset[str]) -> "Mask":
    sides = set(fight.sides) - {it.side for who, it in fight.roster.items() if who not in hidden}
    return _mask(hidden, names_of(fight, hidden) | sides)


def as_known_to(viewer: Viewer, fight: Fight) -> Fight:
    hidden = fight.unseen and hidden_from(viewer, fight)
    return mask_of(fight, hidden).fight(fight) if hidden else fight


def mentions(texts: Iterable[str], names: Iterable[str]) -> bool:
    """Search text for whole names. That is a guess, so use it only to show a viewer less."""
    pattern = "|".join(map(re.escape, names))
    return bool(pattern and re.search(rf"(?<!\w)(?:{pattern})(?!\w)", "\n".join(texts), re.I))


class Mask:
    """Takes some names out of records. States share most of their parts, so results are cached."""

    def __init__(self, names: frozenset[str], words: frozenset[str]) -> None:
        """An effect's text or `against` may not hold any of the `words`."""
        self.names, self.words = names, words
        self._done: dict[int, tuple[object, Any]] = {}
        self._clean: dict[int, object] = {}
        """Those that hold none of the names. Both maps keep their values, so no id is reused."""
        self._last: tuple[Fight, Fight] | None = None

    def fight(self, fight: Fight) -> Fight:
        """Give a fight as it would be if they had never joined it."""
        if not self.names:
            return fight
        if not (last := self._last) or last[0] is not fight:
            known, bearers = (
                self._record(replace(fight, game=None), is_state=True),
                fight.bearers.copy(),
            )
            for who in fight.roster.keys() & self.names:
                bearers[fight.roster[who].name] -= 1
            game = self._record(fight.game, is_state=True)
            last = self._last = fight, replace(known, game=game, bearers=bearers)
        return last[1]

    def events(self, events: Iterable[Event]) -> tuple[Event, ...]:
        """Leave out the events that are about them, and take them off the lists of the rest."""
        pairs = ((event, self._value(event, Event)) for event in events)
        return tuple(it for old, it in pairs if it is old or (it is not _GONE and astuple(it)[0]))

    def _value(self, value: Any, hint: Any) -> Any:
        """Give a value without the names in its maps and lists, or `_GONE` if it is theirs."""
        if isinstance(value, str) and value in self.names:
            return _GONE if holds_names(hint) else value
        if not (done := self._done.get(id(value))):
            if len(self._done) > _MOST_CACHED:
                self._clean, self._done = {}, {}
            kept = self._masked(value, hint) if self.names else value
            done = self._done[id(value)] = value, value if kept == value else kept
            if done[1] is value:
                self._clean[id(value)] = value
        return done[1]

    def _masked(self, value: Any, hint: Any) -> Any:
        if isinstance(value, Effect):
            text, foe = (mentions([it or ""], self.words) for it in (value.text, value.against))
            against = "someone" if foe else value.against
            return replace(value, text="" if text else value.text, against=against)
        if isinstance(value, Struct):
            return self._record(value)
        if isinstance(value, dict):
            return self._map(value, *get_args(hint) if get_origin(hint) is dict else (hint, hint))
        return self._items(value, hint) if isinstance(value, list | tuple | frozenset) else value

    def _map(self, old: dict[Any, Any], keys: Any, values: Any) -> dict[Any, Any]:
        new, clean = old.copy(), self._clean
        for key in [k for k, each in old.items() if id(each) not in clean or id(k) not in clean]:
            new[key] = self._value(old[key], values)
            if new[key] is _GONE or self._value(key, keys) is not key:
                del new[key]
        return new

    def _items(self, value: Any, hint: Any) -> Any:
        hint = Name if hint is Any else hint  # A `set` may list combatants.
        kept = [it for each in value if (it := self._value(each, hint)) is not _GONE]
        is_pair = get_origin(hint) is tuple and ... not in get_args(hint)
        return _GONE if is_pair and len(kept) < len(value) else type(value)(kept)

    def _record(self, record: Any, *, is_state: bool = False) -> Any:
        """A state, or a copy's `like`, is never gone: what is theirs goes back to its default."""
        changes = {}
        for name, hint, default in _fields(record.__class__, is_state):
            changes[name] = self._value(getattr(record, name), hint)
            if changes[name] is _GONE:
                if not (is_state or name == "like"):
                    return _GONE
                changes[name] = default
        return replace(record, **changes)


_mask = lru_cache(8)(Mask)


@cache
def _fields(kind: Any, is_state: bool = False) -> list[tuple[str, Any, Any]]:
    """List the fields that may hold a name, with their types and their defaults."""

    def hint(of: Any) -> Any:
        is_map = is_state and get_origin(of) is dict and get_args(of)[0] is str
        return GenericAlias(dict, (Name, get_args(of)[1])) if is_map else of

    named = (each for each in fields(kind) if each.type not in (int, bool, str))
    return [(f.name, hint(f.type), None if f.default is NODEFAULT else f.default) for f in named]
