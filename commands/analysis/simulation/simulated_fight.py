"""One simulated fight. Its lines are judged and folded, but never parsed, encoded or hashed."""

from collections import deque
from collections.abc import Hashable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import asdict, replace

from sandlog.commands.engine.actions import breaches_of, play_action
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.resolve import advance_actions
from sandlog.commands.rules.command import Action
from sandlog.commands.rules.game import Game
from sandlog.events.asks import Choice, Chosen, Picked, Roll
from sandlog.events.errors import InputError
from sandlog.projections.state.effects import EffectTable, effects_of
from .answers import Answerer, AnsweringFight, OpenPicks
from .start import Orders, Start, orders_for, tactics_of

_MOST_STEPS_EACH = 1_000
"""More than any house rule lets one combatant take without the clock moving."""


class Setup:
    """What all the fights of a run share."""

    def __init__(self, game: Game, start: Start, orders: Orders) -> None:
        fight = replace(start.fight, is_new=True)
        self.game, self.tactics, self.fight = game, tactics_of(game), fight
        self.engine, self.source = Engine(game), OpenPicks(start.secrets)
        self.always = {who: orders_for(orders.always, fight, who) for who in fight.roster}
        self.tactic = {
            who: next((o.what for o in orders_for(orders.tactics, fight, who)), None)
            or self.tactics.names[0]
            for who in fight.roster
        }
        self.is_plain = effects_of(fight.game) == EffectTable()
        """Whether nothing is invented here, so that no action needs to be checked for effects."""
        self.memo: dict[Hashable, Any] = {}
        presenter = game.model.presenter
        self.blows_to_come = presenter.when(fight).section in presenter.simultaneous


class SimulatedFight(Draft):
    """One draft that spans a whole fight, and is never stored. It is the kit's `Playout`."""

    def __init__(self, setup: Setup, seed: str, number: int) -> None:
        engine = setup.engine
        super().__init__(setup.game, engine.replay, setup.fight, setup.source, engine.others)
        self.memo = setup.memo if setup.is_plain else {}
        self._setup = setup
        self._tactics = setup.tactics
        self._tactic = setup.tactic
        # Of a `Random`, only `random()` gives the same numbers in every version of Python.
        self._random = Random(f"{seed}:{number}").random
        self._answerer = Answerer(self._random, setup.always, setup.tactics.choose)
        self.lines, self.obeyed = self._answerer.lines, self._answerer.obeyed
        self._last: dict[str | None, Action] = {}
        self._draw_lots()

    def _draw_lots(self) -> None:
        roster = self.fight.roster
        self.order = list(roster)
        self._foes: dict[str, list[str]] = {}
        self._foes_of_side: dict[str, list[str]] = {}
        self._sides: dict[str, deque[str]] = {}
        for who, member in roster.items():
            self._sides.setdefault(member.side, deque()).append(who)

    def _shuffled(self, names: Sequence[str]) -> list[str]:
        random = self._random
        return [name for _, name in sorted([(random(), name) for name in names])]

    def finish(self) -> tuple[list[str], int]:
        """Give the sides still active, and the length. With several sides, it is unfinished."""
        tactics = self._tactics
        self._answer()
        if tactics.answers_at_once and self._setup.is_plain:
            self.fight = AnsweringFight(**asdict(self.fight), answerer=self._answerer)
        first = now = tactics.clock(self.fight.game)
        steps, most_steps = 0, _MOST_STEPS_EACH * len(self.fight.roster)
        if self._setup.blows_to_come and not self.fight.ended:
            tactics.play(self)
        while len(sides := self._active_sides()) > 1 and not self.fight.ended:
            if (clock := tactics.clock(self.fight.game)) != now:
                if clock - first >= tactics.longest:
                    return sides, tactics.longest
                now, steps = clock, 0
            played, steps = self.fight.head, steps + 1
            tactics.play(self)
            if self.fight.head == played or steps > most_steps:
                raise InputError(
                    f"The tactics do not get past {tactics.unit} {now}.",
                    f"This is a fault in the game {self.game.name}.",
                )
        return sides, now - first + 1

    def play(self, *actions: Action) -> bool:
        fight, plain = self.fight, self._setup.is_plain
        fight = replace(fight, head=fight.head + 1, answers={})
        for action in actions:
            for breach in (
                action.breaches(fight) if plain else breaches_of(self.game, fight, action)
            ):
                if not (fight.off and breach.is_excused(fight)):
                    break
            else:
                self.fight = fight
                self.lines.append(action)
                self._last[action.actor] = action
                if plain:
                    self.emit(*action.events(fight))
                else:
                    play_action(self, action)
                    self.memo = {}
                if advance_actions(self):
                    self._answer()
                return True
        return False

    def tactic(self, who: str) -> str:
        return self._tactic[who]

    def is_wary(self, who: str) -> bool:
        if self._tactic[who] != "careful":
            return False
        health = self._tactics.vitality(self.fight.game, who)
        return health is not None and 2 * health.left <= health.full

    def last(self, who: str) -> Action | None:
        return self._last.get(who)

    def foes(self, who: str) -> Sequence[str]:
        """Give the foes in a random order that lasts all fight, so that attacks spread evenly.

        Combatants with the `focus` tactic must agree on a target, so they share their side's order.
        """
        if who not in self._foes:
            roster = self.fight.roster
            side, shares = roster[who].side, self._tactic[who] == "focus"
            if not (shares and (foes := self._foes_of_side.get(side))):
                foes = self._shuffled([foe for foe in roster if roster[foe].side != side])
            if shares:
                self._foes_of_side[side] = foes
            self._foes[who] = foes
        return self._foes[who]

    def targets(self, who: str, distances: Mapping[str, float]) -> list[str]:
        nearest = sorted(distances, key=distances.__getitem__)
        return sorted(nearest, key=self._left) if self._tactic[who] == "focus" else nearest

    def _left(self, who: str) -> float:
        health = self._tactics.vitality(self.fight.game, who)
        return health.left if health else float("inf")

    def _active_sides(self) -> list[str]:
        """This runs after every step, so each side keeps someone active at its front."""
        fight, footing, sides = self.fight, self.game.model.presenter.footing, []
        for side, members in self._sides.items():
            if footing(fight, members[0]) == "active":
                sides.append(side)
                continue
            for _ in range(len(members)):
                members.rotate()
                if footing(fight, members[0]) == "active":
                    sides.append(side)
                    break
        return sides

    def _answer(self) -> None:
        """Give each answer an entry. The oldest comes first, so that a script needs no `for=`."""
        while (fight := self.fight).questions:
            self.fight, ask = replace(fight, head=fight.head + 1), fight.questions[0].ask
            if isinstance(ask, Roll):
                self.emit(self._answerer.roll(ask))
            elif isinstance(ask, Choice):
                self.emit(Chosen(ask.slot, self._answerer.decide(self.fight, ask)))
            else:
                option = self._answerer.decide(self.fight, ask)
                self.emit(Picked(ask.slot, self.source.seal(option)))
            advance_actions(self)
