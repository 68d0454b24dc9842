"""A kind of combatant, and the start of a fight with more or fewer of them."""

from collections.abc import Sequence
from itertools import count, islice
from typing import Any, get_args

from msgspec import Struct
from msgspec.structs import fields, replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.names import find_combatant
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.newcomers import stem_and_number
from sandlog.events.base import Name
from sandlog.events.core import HEALTH, Adjusted, AmountCalled, Joined
from sandlog.events.errors import InputError, option
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.stats import attribute
from sandlog.projections.text.spelling import folded
from .start import Later, Start, owes_only_health
from .variants import played_at_once


class Kind:
    """Those on one side who are linked by `like=`, or whose names differ only in a number."""

    def __init__(self, engine: Engine, at: int, start: Start, word: str) -> None:
        self._engine, self._start, fight = engine, start, start.fight
        self.who = who = find_combatant(fight, word)
        self.side = fight.roster[who].side
        self._values: dict[str, Any] = {}
        self.is_altered = False
        """Whether a `set` gave the model numbers that a copy does not get."""
        game, history = engine.game, engine.replay.history
        linked, links = {folded(_stem(who))}, list[set[str]]()
        kept = {*game.sheets.sheet.__struct_encode_fields__} - {*game.stats.keys("place")}
        for event in (event for seq in history.ancestry(at) for event in history[seq].events):
            if isinstance(event, Joined) and event.like:
                links.append({folded(_stem(event.who)), folded(_stem(event.like))})
            elif isinstance(event, AmountCalled) and event.slot.purpose == HEALTH:
                if event.slot.who == who:
                    self._values[game.rolled_health] = event.amount
            elif isinstance(event, Adjusted) and event.who == who:
                self.is_altered |= not kept.isdisjoint(event.changes)
        while more := [link for link in links if link & linked and link - linked]:
            linked = linked.union(*more)
        self.members = [
            each
            for each, member in fight.roster.items()
            if member.side == self.side
            and folded(_stem(each)) in linked
            and game.model.presenter.is_active(fight, each)
        ]
        if self.members[1:] and not game.stats.statuses:
            raise InputError("The game has no way to leave anyone out.", "Start with just one.")
        hint = f"Start from another entry: {option('at', 'REF')}"
        if not self.members:
            raise InputError(f"Nobody of {who}'s kind is active at #{at}.", hint)
        if not owes_only_health(fight):
            raise InputError(f"Nobody can join or leave at #{at}, as an answer is owed.", hint)

    def left_out(self, number: int) -> list[str]:
        """The last to have joined are the first to be left out, but the model always stays."""
        return sorted(self.members, key=lambda each: each != self.who)[number:]

    def start_with(self, number: int) -> Start:
        """Those who are left out are only put out of the fight, since others may refer to them."""
        start, fight, game = self._start, self._start.fight, self._engine.game
        if number <= len(self.members):
            for who in self.left_out(number):
                start = self._after(start, Set(who, {"status": game.stats.statuses[-1]}))
            return start
        guide = self.who if self.who in self.members else self.members[0]
        taken = {folded(name) for name in (*fight.roster, *fight.sides)}
        names = (f"{_stem(self.who)}{n}" for n in count(2))
        free = (name for name in names if folded(name) not in taken)
        copies = tuple(islice(free, number - len(self.members)))
        place = {
            key: getattr(fight.game.fighters[guide].sheet, attribute(key))
            for key in game.stats.keys("place")
        }
        start = self._after(
            start, Join(copies, self.side, like=self.who, values=self._values | place)
        )
        state = _beside(start.fight.game, guide, copies)
        if borne := (table := effects_of(state)).on(guide):
            own = {who: {n: replace(it, who=who) for n, it in borne.items()} for who in copies}
            state = replace(state, effect_table=replace(table, borne=table.borne | own))
        return start._replace(fight=replace(start.fight, game=state))

    def _after(self, start: Start, command: Command) -> Start:
        # Health that is still to be rolled would bar the line. The engine asks for it again.
        start = start._replace(fight=replace(start.fight, questions=()))
        return played_at_once(self._engine, start, Later(0, command, ""))


def _stem(name: str) -> str:
    return stem_and_number(name)[0] or name


def _beside(state: Any, model: str, copies: Sequence[str]) -> Any:
    """Give copies their model's place in each order of combatants, and in each table of pairs."""

    def mirrored(row: dict[str, Any]) -> dict[str, Any]:
        own = {who: value for who, value in row.items() if value and who not in copies}
        return own | dict.fromkeys(copies, own[model]) if model in own else own

    changes = {}
    for field in fields(state):
        value, hints = getattr(state, field.name), get_args(field.type)
        if isinstance(value, Struct):
            changes[field.name] = _beside(value, model, copies)
        elif hints == (Name, ...) and model in value and copies[0] not in value:
            after = value.index(model) + 1
            changes[field.name] = (*value[:after], *copies, *value[after:])
        elif isinstance(value, dict) and hints[:1] == (Name,) == get_args(hints[1])[:1]:
            changes[field.name] = mirrored({who: mirrored(row) for who, row in value.items()})
    return replace(state, **changes)
