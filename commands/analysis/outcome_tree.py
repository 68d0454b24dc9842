"""Playing an action out with every answer that it could get.

The game's own steps judge each answer, so there is no second copy of any rule.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.resolve import resolve
from sandlog.commands.rules.game import Outcome
from sandlog.commands.rules.typed_rolls import TypedRoll
from sandlog.events.asks import Ask, Choice, Pick, Roll, Rolled, Slot
from sandlog.events.base import Event
from sandlog.events.errors import GameError, InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.views.sentences import purpose
from .enumeration import Enumeration, Policy

_SUMS_A_BRANCH = 10
"""How many chances can be added up in the time that one branch takes to play."""


def open_asks(fight: Fight, action: int) -> list[Ask]:
    return [each.ask for each in fight.questions if each.ask.slot.action == action]


class Ending(NamedTuple):
    """The action's outcome, and whether its target is out of the fight."""

    outcome: Outcome
    target_down: bool


@dataclass
class _Leaf:
    draft: Draft
    outcome: Outcome
    chance: Fraction


def _chances() -> dict[Any, Fraction]:
    return defaultdict(Fraction)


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
        self._left = 0.0
        self._results_only = False
        self.target: str | None = None
        """The combatant that `target_down` is about."""

    def picks(self) -> list[Pick]:
        return [ask for ask in open_asks(self._start.fight, self._action) if isinstance(ask, Pick)]

    def distribution(
        self, policy: Policy, most: int, *, results_only: bool = False
    ) -> dict[Ending, Fraction]:
        """Give the probability of each ending. An action with over `most` branches is refused.

        Of several attacks, each is played once for each position that the earlier ones can leave.
        With `results_only`, nothing is played after the best result, which it could not change.
        """
        self._left, self._results_only = most, results_only
        found, before = _chances(), defaultdict[Hashable, dict[Outcome | None, Fraction]](_chances)
        starts: dict[Hashable, Draft] = {None: self._start}
        before[None][None] = Fraction(1)
        while starts:
            start, earlier = starts.pop(position := next(iter(starts))), before.pop(position)
            for leaf in self._leaves(start, len(start.events) if position else 0, policy):
                down = self._is_target_down(leaf.draft)
                is_settled = results_only and leaf.outcome.result == self.chances.results[0]
                if rest := not is_settled and self.chances.remainder(leaf.draft.fight.game):
                    starts.setdefault((rest, down), leaf.draft)
                for outcome, chance in earlier.items():
                    both = self._together(outcome, leaf.outcome)
                    if rest:
                        before[rest, down][both] += chance * leaf.chance
                    else:
                        found[Ending(both, down)] += chance * leaf.chance
        return found

    def _together(self, earlier: Outcome | None, later: Outcome) -> Outcome:
        """Give the better result of two attacks, and the damage of both."""
        if earlier is None:
            return later
        best = min(earlier.result, later.result, key=self.chances.results.index)
        return Outcome(best, (earlier.damage or 0) + (later.damage or 0))

    def _leaves(self, start: Draft, since: int, policy: Policy) -> list[_Leaf]:
        """Expand the tree breadth first, as far as the first outcomes after so many events.

        Branches are counted when their question comes up, so that too many are refused early.
        """
        leaves, settled = list[_Leaf](), dict[Hashable, _Leaf]()
        waiting = deque[tuple[Draft, list[Ask], Fraction]]()

        def visit(draft: Draft, chance: Fraction) -> None:
            asks = self._after_known_answers(draft)
            outcome = self.chances.outcome(draft.events[since:], self._action, not asks)
            # An outcome with no damage yet may be a hit whose damage is still to be rolled.
            if outcome and (
                outcome.damage is not None
                or (self._results_only and outcome.result == self.chances.results[0])
                or not any(isinstance(a, Roll) for a in asks)
            ):
                if outcome.result not in self.chances.results:
                    raise GameError(f"{outcome.result} is not among the results of its Chances.")
                for branch, share in (later := list(self._aftermath(draft, asks))):
                    visit(branch, chance * share)
                leaves.extend(() if later else [_Leaf(draft, outcome, chance)])
            elif asks:
                self._count(asks)
                waiting.append((draft, asks, chance))
            else:
                hint = "Give an action that needs a roll."
                raise InputError("That line leaves nothing to chance.", hint)

        visit(start, Fraction(1))
        while waiting:
            draft, asks, chance = waiting.popleft()
            if isinstance(ask := asks[0], Choice):
                reason = purpose(draft.game.model, draft.fight, ask.slot)
                self.choices[ask.slot] = reason, ask.options
            for answers, share in self.source.answers(asks, policy):
                if (key := self._settled_by(draft, answers[0])) in settled:
                    settled[key].chance += chance * share
                    continue
                branch, known = draft.fork(), len(leaves)
                branch.emit(*answers)
                resolve(branch)
                visit(branch, chance * share)
                if key and len(leaves) == known + 1:
                    settled[key] = leaves[-1]
        return leaves

    def _settled_by(self, draft: Draft, answer: Event) -> tuple[str, int] | None:
        """Give all that the ending depends on, if this answer settles the action."""
        if not isinstance(answer, Rolled) or answer.successes is None:
            return None
        if (reason := answer.slot.purpose) in self.chances.opposing:
            before = next((each for each in reversed(draft.events) if type(each) is Rolled), None)
            if before and before.successes is not None:
                return reason, before.successes - answer.successes
        return (reason, answer.successes) if reason in self.chances.settling else None

    def _count(self, asks: list[Ask]) -> None:
        is_cheap = asks[0].slot.purpose in self.chances.settling
        self._left -= self.source.cost(asks) / (_SUMS_A_BRANCH if is_cheap else 1)
        if self._left < 0:
            hint = "Try it with fewer dice, or smaller ones."
            raise InputError("That action has too many futures to count.", hint)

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
