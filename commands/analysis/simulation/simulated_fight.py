"""One simulated fight. Its lines are judged and folded, but never parsed, encoded or hashed."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from sandlog.commands.engine.actions import breaches_of, play_action
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.resolve import advance_actions
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.rules.command import Action
from sandlog.commands.rules.game import Game
from sandlog.events.asks import Answer, Ask, Choice, Chosen, Phrase, Pick, Picked, Roll, Rolled
from sandlog.events.chain import Secret
from sandlog.events.dice import Dice
from sandlog.events.errors import InputError
from sandlog.projections.state.effects import EffectTable, effects_of
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import match
from .start import Order, Orders, Start, orders_for, tactics_of

_MOST_STEPS_EACH = 1_000
"""More than any house rule lets one combatant take without the clock moving."""


class _OpenPicks(AnswerSource):
    """A simulation needs no secrecy, so a pick's value serves as its commitment."""

    def seal(self, value: str) -> str:
        self.sealed[value] = Secret(value, "")
        return value


class Setup:
    """What all the fights of a run share."""

    def __init__(self, game: Game, start: Start, orders: Orders) -> None:
        fight = replace(start.fight, is_new=True)
        self.game, self.tactics, self.fight = game, tactics_of(game), fight
        self.engine, self.source = Engine(game), _OpenPicks(start.secrets)
        self.always = {who: orders_for(orders.always, fight, who) for who in fight.roster}
        self.tactic = {
            who: next((o.what for o in orders_for(orders.tactics, fight, who)), None)
            or self.tactics.names[0]
            for who in fight.roster
        }
        self.sides: dict[str, list[str]] = {}
        for who, member in fight.roster.items():
            self.sides.setdefault(member.side, []).append(who)
        self.foes = {
            side: [who for who, member in fight.roster.items() if member.side != side]
            for side in self.sides
        }
        self.is_plain = effects_of(fight.game) == EffectTable()
        """Whether nothing is invented here, so that no action needs to be checked for effects."""
        presenter = game.model.presenter
        self.blows_to_come = presenter.when(fight).section in presenter.simultaneous


class SimulatedFight(Draft):
    """One draft that spans a whole fight, and is never stored. It is the kit's `Playout`."""

    def __init__(self, setup: Setup, seed: str, number: int) -> None:
        engine = setup.engine
        super().__init__(setup.game, engine.replay, setup.fight, setup.source, engine.others)
        self.lines: list[Action | Answer] = []
        self.obeyed: set[Order] = set()
        self._setup = setup
        self._tactics = setup.tactics
        # Of a `Random`, only `random()` gives the same numbers in every version of Python.
        self._random = Random(f"{seed}:{number}").random
        self._last: dict[str | None, Action] = {}
        self._foes: dict[tuple[str, str | None], list[str]] = {}

    def finish(self) -> tuple[list[str], int]:
        """Give the sides still active, and the length. With several sides, it is unfinished."""
        tactics = self._tactics
        self._answer()
        first = now = tactics.clock(self.fight.game)
        steps, most_steps = 0, _MOST_STEPS_EACH * len(self.fight.roster)
        if self._setup.blows_to_come and not self.fight.ended:
            tactics.play(self)
        while len(sides := self._active_sides()) > 1 and not self.fight.ended:
            if (clock := tactics.clock(self.fight.game)) != now:
                if clock - first >= tactics.longest:
                    return sides, tactics.longest
                now, steps = clock, 0
            played, steps = len(self.lines), steps + 1
            tactics.play(self)
            if len(self.lines) == played or steps > most_steps:
                raise InputError(
                    f"The tactics do not get past {tactics.unit} {now}.",
                    f"This is a fault in the game {self.game.name}.",
                )
        return sides, now - first + 1

    def play(self, *actions: Action) -> bool:
        fight, plain = self._next_entry(), self._setup.is_plain
        for action in actions:
            for breach in (
                action.breaches(fight) if plain else breaches_of(self.game, fight, action)
            ):
                if not breach.is_excused(fight):
                    break
            else:
                self.lines.append(action)
                self._last[action.actor] = action
                if plain:
                    self.emit(*action.events(fight))
                else:
                    play_action(self, action)
                advance_actions(self)
                self._answer()
                return True
        return False

    def tactic(self, who: str) -> str:
        return self._setup.tactic[who]

    def is_wary(self, who: str) -> bool:
        if self._setup.tactic[who] != "careful":
            return False
        health = self._tactics.vitality(self.fight.game, who)
        return health is not None and 2 * health.left <= health.full

    def last(self, who: str) -> Action | None:
        return self._last.get(who)

    def foes(self, who: str) -> Sequence[str]:
        """Give the foes in a random order that lasts all fight, so that attacks spread evenly.

        Combatants with the `focus` tactic must agree on a target, so they share their side's order.
        """
        side = self.fight.roster[who].side
        key = side, None if self._setup.tactic[who] == "focus" else who
        if (foes := self._foes.get(key)) is None:
            foes = self._foes[key] = sorted(self._setup.foes[side], key=lambda _: self._random())
        return foes

    def targets(self, who: str, distances: Mapping[str, float]) -> list[str]:
        nearest = sorted(distances, key=distances.__getitem__)
        return sorted(nearest, key=self._left) if self._setup.tactic[who] == "focus" else nearest

    def _left(self, who: str) -> float:
        health = self._tactics.vitality(self.fight.game, who)
        return health.left if health else float("inf")

    def _active_sides(self) -> list[str]:
        """Like `active_sides`, but quicker, as it runs after every step."""
        fight, footing, sides = self.fight, self.game.model.presenter.footing, []
        for side, members in self._setup.sides.items():
            for who in members:
                if footing(fight, who) == "active":
                    sides.append(side)
                    break
        return sides

    def _next_entry(self) -> Fight:
        """Give each line an entry number, as with table dice: games identify actions by it."""
        fight = self.fight
        answers = fight.answers if fight.questions else {}
        self.fight = replace(fight, head=fight.head + 1, answers=answers)
        return self.fight

    def _answer(self) -> None:
        """The oldest question comes first, so that a script's answers need no `for=`."""
        while self.fight.questions:
            answer = self._answer_to(self._next_entry().questions[0].ask)
            self.lines.append(answer)
            self.emit(answer)
            advance_actions(self)

    def _answer_to(self, ask: Ask) -> Answer:
        if isinstance(ask, Roll):
            return Rolled(ask.slot, ask.dice, "engine", *Dice.parse(ask.dice).throw(self._random))
        assert not isinstance(ask, Phrase), "a posted pick is made again"
        if isinstance(ask, Choice):
            return Chosen(ask.slot, self._ordered(ask) or self._tactics.choose(self.fight, ask))
        by_chance = ask.options[int(self._random() * len(ask.options))]
        return Picked(ask.slot, self.source.seal(self._ordered(ask) or by_chance))

    def _ordered(self, ask: Choice | Pick) -> str | None:
        for order in self._setup.always[ask.slot.who]:
            if option := match(order.what, ask.options):
                self.obeyed.add(order)
                return option
        return None
