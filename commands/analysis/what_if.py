"""What-if rules, which are applied to a copy of a state and are never stored."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs import parse_house
from sandlog.commands.engine.verbs.house import House, check_settings
from sandlog.commands.notation.syntax import COMMON
from sandlog.commands.rules.game import Game
from sandlog.events.asks import Rolled
from sandlog.events.base import Term
from sandlog.events.dice import Dice
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError, located, option
from sandlog.projections.state.event_search import find_all
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import apply, in_edition
from sandlog.projections.state.settings import NO_SETTINGS


class AlternativeRules:
    """Rules to rejudge a fight under. The base class is today's edition, with the house rules."""

    def __init__(self, engine: Engine) -> None:
        self._game, self._replay = engine.game, engine.replay

    def applied(self, fight: Fight) -> Fight:
        return in_edition(fight, self._game.edition)

    def unreadable(self, entry: Entry) -> list[Rolled]:
        """Give the rolls that were typed without faces, which these rules would read otherwise."""
        rolls = [each for each in entry.events if isinstance(each, Rolled) and each.sum is None]
        if not rolls:
            return rolls
        real = self._replay.at(entry.parent)
        states = real, self.applied(real)

        def differs(roll: Rolled) -> bool:
            if roll.successes is None:
                pairs = self._rule_texts(entry, roll, states)
            else:
                pairs = self._face_values(roll, states)
            return any(recorded != with_house_rules for recorded, with_house_rules in pairs)

        return list(filter(differs, rolls))

    def _face_values(self, roll: Rolled, states: Sequence[Fight]) -> Iterator[list[Any]]:
        """For each face that could be among the typed successes, give its value in each state."""
        if not (chances := self._game.chances):
            return
        for face in {face for group in Dice.parse(roll.dice).groups for face in group.faces}:
            worths = [chances.worth_in(fight.game, face, roll.slot.purpose) for fight in states]
            if worths[0] <= (roll.successes or 0):
                yield worths

    def _rule_texts(
        self, entry: Entry, roll: Rolled, states: Sequence[Fight]
    ) -> Iterator[list[Any]]:
        """Give the text in each state of the rule under which a typed total was counted."""
        for later in self._replay.history.live(entry.seq - 1):
            for _, term in find_all(later.events, Term):
                is_the_roll = (term.amount, term.entries) == (roll.total, (entry.seq,))
                if is_the_roll and (rule := self._game.rule_named(term.rule)):
                    houses = (fight.settings for fight in states)
                    yield [self._game.rules.in_force(rule, house).text for house in houses]
                    return
            if not self._replay.at(later.seq).questions:
                return


class WhatIf(AlternativeRules):
    def __init__(self, engine: Engine, text: str) -> None:
        super().__init__(engine)
        self._others = cache(engine.others)
        self._last: tuple[Fight, Fight] | None = None
        """A state and what it became, for the next one that has the same rules."""
        syntax = engine.grammar.syntax(House)
        with located(option("house")):
            command = parse_house(engine.game, text)
            if given := [key for key in COMMON if getattr(command, key) is not None]:
                raise InputError(f"A what-if takes no {given[0]}=.", "Leave it out.")
            # In an empty fight, only the line itself can be at fault.
            engine.game.clarify(Fight(engine.game.model.first_state), command)
            self._command = command
            self.applied(engine.replay.fight)
        self.line = syntax.line(command).removeprefix(f"{syntax.verb} ")

    def applied(self, fight: Fight) -> Fight:
        """Give a state with the what-if in force, even one in which an answer is owed."""
        if self._last and (fight.settings, fight.off) == (
            self._last[0].settings,
            self._last[0].off,
        ):
            changed = self._last[1]
            return replace(fight, game=replace(fight.game, house=changed.settings), off=changed.off)
        changed = with_house(self._game, fight, self._command, self._others)
        check_settings(self._game, changed)
        # Without `from=`, which brings tables too, the line reads and changes only those two.
        if not self._command.from_ and changed.settings is not NO_SETTINGS:
            self._last = fight, changed
        return changed

    def replaces(self, fight: Fight) -> str:
        """Write out a state's own values of the settings that the what-if changes."""
        changed = with_house(self._game, fight, self._command, self._others)
        own, other = (each.settings.by_key() for each in (fight, changed))
        return self._game.rules.written({k: v for k, v in own.items() if v != other[k]})


def with_house(game: Game, fight: Fight, house: House, others: OtherFights) -> Fight:
    """Apply a `house` line to a state. The caller checks that the settings do not conflict."""
    # No entry sets them, so there is none for a term to cite.
    changed = apply(game.model.fold, replace(fight, head=0), *house.events(game, fight, others))
    return replace(changed, head=fight.head)
