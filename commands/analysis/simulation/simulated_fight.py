"""One simulated fight. Its lines are judged and folded, but never parsed, encoded or hashed."""

from collections import deque
from collections.abc import Collection, Hashable, Mapping, Sequence
from itertools import repeat
from math import inf
from random import Random
from typing import Any

from msgspec.structs import asdict, astuple, replace

from sandlog.commands.engine.actions import breaches_of, play_action
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.resolve import advance_actions
from sandlog.commands.rules.command import Action, Attacking, TargetedAction
from sandlog.commands.rules.game import Game
from sandlog.events.asks import Choice, Chosen, Picked, Roll
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.state.effects import EffectTable, effects_of
from sandlog.projections.state.fight import Fight
from .answers import Answerer, AnsweringFight, OpenPicks
from .start import Later, Orders, Start, draft_of, orders_for, owes_only_health, tactics_of, time_of
from .variants import play_variant_line

_MOST_STEPS_EACH = 1_000
"""More than any house rule lets one combatant take without the clock moving."""
_NO_EFFECTS = EffectTable()


class Setup:
    """What all the fights of a run share."""

    def __init__(self, game: Game, start: Start, orders: Orders) -> None:
        fight, whole = replace(start.fight, is_new=True), start.whole
        presenter = game.model.presenter
        self.game, self.tactics, self.fight = game, tactics_of(game), fight
        self.engine, self.source, self.later = Engine(game), OpenPicks(start.secrets), start.later
        self.always = {who: orders_for(orders.always, whole, who) for who in whole.roster}
        self.tactic = {
            who: next((o.what for o in orders_for(orders.tactics, whole, who)), None)
            or self.tactics.names[0]
            for who in whole.roster
        }
        self.gone = {who for who in fight.roster if not presenter.is_active(fight, who)}
        self.memo: dict[Hashable, Any] = {}
        self.blows_to_come = presenter.when(fight).section in presenter.simultaneous
        has_attacks = any(issubclass(verb, Attacking) for verb in game.commands)
        self.blow = Attacking if has_attacks else TargetedAction


class SimulatedFight(Draft):
    """One draft that spans a whole fight, and is never stored. It is the kit's `Playout`."""

    def __init__(self, setup: Setup, seed: str, number: int) -> None:
        engine = setup.engine
        super().__init__(setup.game, engine.replay, setup.fight, setup.source, engine.others)
        self._setup, self._tactics, self._tactic = setup, setup.tactics, setup.tactic
        # Of a `Random`, only `random()` gives the same numbers in every version of Python.
        self._random = Random(f"{seed}:{number}").random
        self._answerer = Answerer(self._random, setup.always, setup.tactics.choose)
        self.lines, self.noted = self._answerer.lines, self._answerer.noted
        self._last: dict[str | None, Action] = {}
        self._has_struck = not owes_only_health(setup.fight)
        self._later: list[tuple[Later, int | None]] = [(line, None) for line in setup.later]
        self.order: list[str] = []
        self._foes: dict[tuple[str, str | None], list[str]] = {}

    def _muster(self, memo: dict[Hashable, Any]) -> None:
        """Get ready to play with whoever is in the fight now."""
        fight = self.fight
        self._is_plain = effects_of(fight.game) == _NO_EFFECTS
        if self._is_plain and self._tactics.answers_at_once:
            self.fight = AnsweringFight(**asdict(fight), answerer=self._answerer)
        self.memo = memo if self._is_plain else {}
        self.order = self._drawn(fight.roster, self.order)
        self._foes = {
            key: self._drawn(self._against(key[0]), old) for key, old in self._foes.items()
        }
        self._sides: dict[str, deque[str]] = {}
        for who, member in fight.roster.items():
            self._sides.setdefault(member.side, deque()).append(who)

    def _drawn(self, names: Collection[str], earlier: Sequence[str] = ()) -> list[str]:
        """Put names in a random order, in which those of an earlier draw keep theirs."""
        order, random = [name for name in earlier if name in names], self._random
        for name in names:
            if name not in earlier:
                order.insert(int(random() * (len(order) + 1)), name)
        return order

    def _against(self, side: str) -> list[str]:
        return [who for who, member in self.fight.roster.items() if member.side != side]

    def finish(self) -> tuple[list[str], int]:
        """Give the sides still active, and the length. With several sides, it is unfinished."""
        tactics = self._tactics
        self._answer()
        self._muster(self._setup.memo)
        self._play_what_is_due()
        first = now = tactics.clock(self.fight.game)
        steps, most_steps = 0, _MOST_STEPS_EACH * len(self._tactic)
        if self._setup.blows_to_come and not self.fight.ended:
            tactics.play(self)
        while len(sides := self._active_sides()) > 1 and not self.fight.ended:
            if (clock := tactics.clock(self.fight.game)) != now:
                if clock - first >= tactics.longest:
                    return sides, tactics.longest
                now, steps = clock, 0
            if self._later and self._play_what_is_due():
                continue
            played, steps = self.fight.head, steps + 1
            tactics.play(self)
            if self.fight.head == played or steps > most_steps:
                raise InputError(
                    f"The tactics do not get past {tactics.unit} {now}.",
                    f"This is a fault in the game {self.game.name}.",
                )
        return sides, now - first + 1

    def _play_what_is_due(self) -> bool:
        """Play a variant's waiting lines. One that is refused is tried until the clock moves on."""
        now, head = time_of(self._tactics, self.fight), self.fight.head
        waiting: list[tuple[Later, int | None]] = []
        for line, since in self._later:
            if line.clock > now:
                waiting.append((line, None))
            elif since in (None, now) and not self._play_line(line):
                waiting.append((line, now))
        self._later = waiting
        return self.fight.head != head

    def _play_line(self, line: Later) -> bool:
        fields = astuple(self.fight)[: len(Fight.__struct_fields__)]
        draft = draft_of(self._setup.engine, replace(Fight(*fields), answers={}), {})
        try:
            play_variant_line(draft, line.command)
        except SandlogError as error:
            self.noted["refused", line.clock, line.text] = 1
            self.noted["because", line.text, error.message.partition("\n")[0]] = 1
            return False
        self.noted.pop(("refused", line.clock, line.text), None)
        if not self._has_struck and isinstance(line.command, self._setup.blow):
            self._note_first_blow(line.command.who)
        self.fight = draft.fight
        self.events += draft.events
        self._answer()
        self._muster({})
        return True

    def play(self, *actions: Action) -> bool:
        fight, plain = self.fight, self._is_plain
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
                if not self._has_struck and isinstance(action, self._setup.blow):
                    self._note_first_blow(action.who)
                if plain:
                    self.emit(*action.events(fight))
                else:
                    play_action(self, action)
                    self.memo = {}
                if advance_actions(self):
                    self._answer()
                return True
        return False

    def _note_first_blow(self, who: str) -> None:
        self._has_struck, presenter = True, self.game.model.presenter
        if presenter.when(self.fight).section not in presenter.simultaneous:
            self.noted["first", who] = 1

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
        key = self.fight.roster[who].side, None if self._tactic[who] == "focus" else who
        if key not in self._foes:
            self._foes[key] = self._drawn(self._against(key[0]))
        return self._foes[key]

    def targets(self, who: str, distances: Mapping[str, float]) -> list[str]:
        nearest = sorted(distances, key=distances.__getitem__)
        if self._tactic[who] != "focus":
            return nearest
        vitalities = map(self._tactics.vitality, repeat(self.fight.game), nearest)
        left = {foe: it.left if it else inf for foe, it in zip(nearest, vitalities, strict=True)}
        return sorted(nearest, key=left.__getitem__)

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
