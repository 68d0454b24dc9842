"""Playing an action out with every answer that it could get.

The game's own steps judge each answer, so there is no second copy of any rule.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.resolve import resolve
from sandlog.commands.rules.game import Outcome
from sandlog.commands.rules.typed_rolls import TypedRoll
from sandlog.events.asks import Ask, Choice, Pick, Roll, Slot
from sandlog.events.base import Event
from sandlog.events.errors import GameError, InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.views.sentences import purpose
from .enumeration import Enumeration, Policy


def open_asks(fight: Fight, action: int) -> list[Ask]:
    return [each.ask for each in fight.questions if each.ask.slot.action == action]


class Ending(NamedTuple):
    """A leaf of the tree: the action's outcome, and whether its target is out of the fight."""

    outcome: Outcome
    target_down: bool


class OutcomeTree:
    """Every way that an action can go on, from a draft whose source is an `Enumeration`."""

    def __init__(
        self, start: Draft, action: int, known: Callable[[Ask], Event | None] = lambda _: None
    ) -> None:
        """`known` gives the answer to a question that is not left to chance."""
        assert isinstance(start.source, Enumeration) and start.game.chances
        self.source = start.source
        self.choices: dict[Slot, tuple[str, tuple[str, ...]]] = {}
        self.chances = start.game.chances
        self._start = start
        self._action = action
        self._known = known
        self.target: str | None = None
        """The combatant that `target_down` is about."""

    def picks(self) -> list[Pick]:
        return [ask for ask in open_asks(self._start.fight, self._action) if isinstance(ask, Pick)]

    def distribution(self, policy: Policy, most: int) -> dict[Ending, Fraction]:
        """Give the probability of each ending, expanding the tree breadth first.

        Branches are counted when their question comes up, before they are played. So an action with
        more than `most` is refused early.
        """
        found = defaultdict[Ending, Fraction](Fraction)
        waiting = deque[tuple[Draft, list[Ask], Fraction]]()

        def visit(draft: Draft, chance: Fraction) -> int:
            asks = self._after_known_answers(draft)
            outcome = self.chances.outcome(draft.events, self._action, not asks)
            # An outcome with no damage yet may be a hit whose damage is still to be rolled.
            if outcome and (
                outcome.damage is not None or not any(isinstance(a, Roll) for a in asks)
            ):
                if outcome.result not in self.chances.results:
                    raise GameError(f"{outcome.result} is not among the results of its Chances.")
                if later := list(self._aftermath(draft, asks)):
                    return sum(visit(branch, chance * share) for branch, share in later)
                found[Ending(outcome, self._is_target_down(draft))] += chance
                return 0
            if not asks:
                hint = "Give an action that needs a roll."
                raise InputError("That line leaves nothing to chance.", hint)
            waiting.append((draft, asks, chance))
            return self.source.cost(asks)

        def check(counted: int) -> int:
            if counted > most:
                hint = "Try it with fewer dice, or smaller ones."
                raise InputError("That action has too many futures to count.", hint)
            return counted

        counted = check(visit(self._start, Fraction(1)))
        while waiting:
            draft, asks, chance = waiting.popleft()
            if isinstance(ask := asks[0], Choice):
                reason = purpose(draft.game.model, draft.fight, ask.slot)
                self.choices[ask.slot] = reason, ask.options
            for answers, share in self.source.answers(asks, policy):
                branch = draft.fork()
                branch.emit(*answers)
                resolve(branch)
                counted = check(counted + visit(branch, chance * share))
        return found

    def _aftermath(self, draft: Draft, asks: list[Ask]) -> Iterator[tuple[Draft, Fraction]]:
        """Branch on the first open roll that can still add to a known outcome."""
        ways_of = self.chances.aftermath
        for ask in asks:
            if ways_of and isinstance(ask, Roll) and (ways := ways_of(draft.fight.game, ask)):
                for faces, share in ways.items():
                    branch = draft.fork()
                    branch.emit(TypedRoll(faces).answer(ask))
                    resolve(branch)
                    yield branch, share
                return

    def _is_target_down(self, draft: Draft) -> bool:
        is_active = draft.game.model.presenter.is_active
        return self.target is not None and not is_active(draft.fight, self.target)

    def _after_known_answers(self, draft: Draft) -> list[Ask]:
        while (asks := open_asks(draft.fight, self._action)) and (answer := self._known(asks[0])):
            draft.emit(answer)
            resolve(draft)
        return asks
