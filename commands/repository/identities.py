"""Which combatants of several fights are one person, or of one kind."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules.newcomers import stem_and_number
from sandlog.events.core import Followed, Joined, Opened
from sandlog.projections.text.spelling import folded

Place = tuple[int | str, str]
"""A fight and a short name in it. A fight that is not at hand goes by its title or hash."""


class _Arrival(NamedTuple):
    """`like` is whom they copy. `source` names the fight that they or their model came from."""

    fight: int
    game: str
    joined: Joined
    like: str | None
    source: Followed | str | None


class Identities:
    def __init__(self) -> None:
        self._arrivals: list[_Arrival] = []
        self._titled = defaultdict[tuple[str, str], dict[str | None, int]](dict)
        self._hashes: dict[str, int] = {}

    def add(self, fight: int, engine: Engine) -> None:
        history, state = engine.replay.history, engine.replay.fight
        for title in {state.title, *(opened.title for opened in history[1].every(Opened))}:
            self._titled[state.rules, title][str(fight)] = fight
        for link in engine.links:
            self._hashes.setdefault(link.hash.hex(), fight)
        for seq in dict.fromkeys(member.entry for member in state.roster.values()):
            entry, like = history[seq], None
            source: Followed | str | None = entry.first(Followed)
            # Only the line tells a copy from another fight from someone who is carried on.
            is_foreign = not source and any(each.carried_from for each in entry.every(Joined))
            if is_foreign and isinstance(join := engine.grammar.parse_stored(entry.line), Join):
                like, source = join.like, join.from_
            for joined in entry.every(Joined):
                arrival = _Arrival(fight, state.rules, joined, joined.like or like, source)
                self._arrivals.append(arrival)

    def copied_from(self) -> set[int | str]:
        """Give the fights that are the source of a copy in another."""
        copies = ((self._source(each), each.fight) for each in self._arrivals if each.like)
        return {source for source, fight in copies if source != fight}

    def rows(self, fights: set[int], *, kinds: bool) -> dict[str, list[Place]]:
        """Group the combatants of some fights. Namesakes are told apart by fight, or by game."""
        parents: dict[Place, Place] = {}

        def root(place: Place) -> Place:
            while (parent := parents.get(place, place)) != place:
                parents[place] = parents.get(parent, parent)
                place = parents[place]
            return place

        for each in self._arrivals:
            if kinds or not each.like:
                model = each.like or each.joined.who
                parents[each.fight, each.joined.who] = root((self._source(each), model))
        groups: dict[Place, tuple[str, str, list[Place]]] = {}
        for fight, game, joined, _, _ in (each for each in self._arrivals if each.fight in fights):
            key = root((fight, joined.who))
            name, where = joined.who, f"fight {fight}" if fight else "this fight"
            if kinds:
                name, where = stem_and_number(key[1])[0].rstrip(" -_") or key[1], game
                key = game, folded(name).replace(" ", "")
            groups.setdefault(key, (name, where, []))[2].append((fight, joined.who))
        bearers = Counter(folded(name) for name, _, _ in groups.values())
        return {
            f"{name} ({where})" if bearers[folded(name)] > 1 else name: places
            for name, where, places in groups.values()
        }

    def _source(self, arrival: _Arrival) -> int | str:
        """Find a fight by a fingerprint, or by a title, with an id to settle between namesakes."""
        if (title := arrival.joined.carried_from) is None:
            return arrival.fight
        if isinstance(source := arrival.source, Followed):
            return self._hashes.get(source.fingerprint, source.fingerprint)
        namesakes = self._titled.get((arrival.game, title), {})
        # Only one fight had the title when the line was played, or it would have been refused.
        return namesakes.get(source, next(iter(namesakes.values()), title))
