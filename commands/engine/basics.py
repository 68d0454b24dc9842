"""The rules that most games need: health, a turn order and rounds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec.structs import fields, replace

from sandlog.commands.engine.verbs.decree import AUTO, Set
from sandlog.commands.rules.command import Action
from sandlog.commands.rules.controls import Controls
from sandlog.commands.rules.core_rules import HEAL, HURT
from sandlog.commands.rules.game import Changes, Origin, Sheets
from sandlog.commands.rules.rule import Breach, Remedy
from sandlog.commands.rules.rulebook import Rulebook
from sandlog.commands.rules.tactics import Damage, Playout, Tactics
from sandlog.events.base import Data, Event, Tally, Term, tally
from sandlog.events.basics import Entered, HealthChanged, RoundBegan, TurnTaken
from sandlog.projections.model.basics import BasicState, basic_fold, basic_words
from sandlog.projections.model.defaults import health
from sandlog.projections.model.words import Words
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import Fold
from sandlog.projections.state.stats import attribute, stats_of

B = TypeVar("B", bound=BasicState[Any])


class Next(Action, frozen=True, tag="next"):
    """Pass the turn or, once everyone has had theirs, begin the next round."""

    def events(self, fight: Fight) -> Iterator[Event]:
        who = fight.game.turn
        yield TurnTaken(who, passed=True) if who else RoundBegan(fight.game.round + 1)

    def caption(self, fight: Fight) -> str:
        who = fight.game.turn
        return f"Pass {who}'s turn" if who else f"Round {fight.game.round + 1}"


class Basics(Generic[B]):
    """A game adds its own events to `fold` and `words`, and lists `Next` among its commands."""

    def __init__(self, rules: Rulebook[Any], state: type[B], sheet: type[Data]) -> None:
        self._stats, keys = stats_of(state), sheet.__struct_encode_fields__
        self._health = self._stats.health
        if self._health not in keys:
            raise TypeError(f'the stats need a field of {sheet.__name__} with role="health"')
        if strays := [stat.key for stat in self._stats if stat.key not in keys]:
            raise TypeError(f"the stat {strays[0]} is no field of {sheet.__name__}")
        if taken := {"side", "name", "status"}.intersection(keys):
            raise TypeError(f"every combatant has a {min(taken)}, so no sheet may have that field")
        self._out = rules.add("out", "house", "Someone who is out neither acts nor is a target.")
        self._order = rules.add("turn-order", "house", "Everyone has one turn a round, in order.")
        self._harm = rules.define(
            "harm", "house", f"Harm comes off {self._health}. Someone with none left is out."
        )
        self.fold: Fold[B] = basic_fold(sheet)
        self.words: Words[B] = basic_words(self.fold)
        self.sheets = Sheets[B](
            sheet=sheet,
            template=self._template,
            join=self._join,
            outfit=self._outfit,
            status=self._status,
            hurt=lambda fight, who, n: self.harm(fight, who, HURT.term(n, "harm", fight.head)),
            heal=self._heal,
        )

    def may_act(self, fight: Fight[B], who: str, *targets: str) -> Iterator[Breach]:
        """Check that it is someone's turn, and that they and their targets are in the fight."""
        state = fight.game
        for each in (who, *targets):
            if not state.fighters[each].active:
                hint = Remedy("To bring them back", f"heal {each} 1")
                yield self._out.broken(f"{each} is out.", hint)
        if state.turn != who and state.fighters[who].active:
            message = f"It is {state.turn}'s turn." if state.turn else "The round is over."
            yield self._order.broken(message, Remedy("To go on", "next"))

    def take_turn(self, who: str) -> Event:
        return TurnTaken(who)

    def harm(self, fight: Fight[B], who: str, *amounts: Term, by: str | None = None) -> list[Event]:
        """Take the sum of some terms off someone's health, never below 0 and never adding to it."""
        losses = (replace(term, amount=-term.amount) for term in amounts)
        had = self._health_of(fight, who)
        left = self._harm.at_least(min(0, int(had.amount)), tally(had, *losses))
        left = self._harm.at_most(int(had.amount), left, "since no blow heals")
        return [HealthChanged(who, left, _status_after(fight, who, left.total), by)]

    def tactics(self, attack: Callable[[str, str], Action[B]]) -> Tactics[B]:
        """On their turn, everyone makes `attack(who, foe)` on a foe, if they can."""

        def play(table: Playout[B]) -> None:
            state, attacks = table.fight.game, list[Action[B]]()
            if who := state.turn:
                foes = {foe: 0 for foe in table.foes(who) if state.fighters[foe].active}
                attacks += (attack(who, foe) for foe in table.targets(who, foes))
            table.play(*attacks, Next())

        return Tactics(play=play, names=("attack", "focus"), damage=basic_damage)

    def controls(self, attack: Callable[[str, str], Action[B]]) -> Controls[B]:
        """A tap on a foe makes `attack(who, foe)`."""
        return Controls(
            to_act=lambda fight: filter(None, [fight.game.turn]),
            against=lambda _, who, foe: [attack(who, foe)],
            clock=lambda _: [Next()],
        )

    def _health_of(self, fight: Fight[B], who: str) -> Term:
        fighter = fight.game.fighters[who]
        amount = getattr(fighter.sheet, fighter.health_field)
        return self._harm.term(amount, self._health, fighter.source(self._health))

    def _template(self, origin: Origin[B]) -> Data:
        fighter = origin.state.fighters[origin.who]
        full = {fighter.health_field: getattr(fighter.first_sheet, fighter.health_field)}
        sheet: Data = fighter.sheet if origin.carried else fighter.first_sheet
        ended = {attribute(stat.key): False for stat in self._stats if stat.condition}
        return replace(sheet, **full | (ended if origin.carried else {}))

    def _join(self, _: Fight[B], who: str, sheet: Data, origin: Origin[B] | None) -> list[Event]:
        worn = origin.state.fighters[origin.who].sheet if origin and not origin.rested else sheet
        left = getattr(worn, attribute(self._health))
        # Defaults are not stored, so a field that is added later leaves old logs sound.
        values = ((field, getattr(sheet, field.name)) for field in fields(sheet))
        given = {field.encode_name: value for field, value in values if value != field.default}
        return [Entered(who, msgspec.to_builtins(given), _status_at(left), left)]

    def _outfit(self, state: B, who: str) -> Iterator[Set]:
        if (levels := health(state, who)) and levels[0] != levels[1]:
            yield Set(
                who, {self._health: levels[0], "status": AUTO}, ruling="Carried over like this"
            )

    def _status(self, fight: Fight[B], who: str, changes: Changes) -> str | None:
        return _status_after(fight, who, changes[self._health]) if self._health in changes else None

    def _heal(self, fight: Fight[B], who: str, amount: int) -> Iterator[Event]:
        if (fighter := fight.game.fighters[who]).hurt:
            raised = tally(self._health_of(fight, who), HEAL.term(amount, "healing", fight.head))
            left = HEAL.at_most(getattr(fighter.first_sheet, fighter.health_field), raised)
            yield HealthChanged(who, left, _status_after(fight, who, left.total))


def _status_at(left: int) -> str:
    return "active" if left > 0 else "out"


def _status_after(fight: Fight, who: str, left: int) -> str:
    """Health decides only between active and out, so it brings back nobody who has fled."""
    status: str = fight.game.fighters[who].status
    return _status_at(left) if status in ("active", "out") else status


def basic_damage(events: Sequence[Event]) -> Iterable[Damage]:
    for event in events:
        if type(event) is HealthChanged and event.by:
            losses = Tally(tuple(term for term in event.health.modifiers if term.amount < 0))
            yield Damage(event.by, event.who, -losses.total)
