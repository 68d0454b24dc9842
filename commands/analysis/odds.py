"""Exact odds, found by playing an action out with every answer that it could get.

The game's own steps judge each answer, so there is no second copy of any rule.
"""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.analysis.enumeration import Enumeration, Policy
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.resolve import resolve
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Chances, Outcome
from sandlog.events.asks import Ask, Choice, Pick, PickRevealed, Slot
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.text.english import listed
from sandlog.projections.text.sentences import purpose

# A future takes a fraction of a millisecond, so this is a few seconds at the table.
_MOST_FUTURES = 30_000
# An explanation is worth having without its chance, and should not wait long for it.
_MOST_FOR_WHY = 10_000


class Spread(Data, frozen=True):
    """The chance of each result, each amount of damage, and each thing that then follows."""

    results: dict[str, Fraction]
    damage: dict[int, Fraction]
    then: dict[str, Fraction]


class Option(Spread, frozen=True):
    """The odds if a choice that may come up is answered in this way."""

    who: str
    choice: str
    option: str


class Pairing(Spread, frozen=True):
    picks: dict[str, str]


class Odds(Spread, frozen=True):
    """The main figures take every pick as equally likely, and each choice at its plainest."""

    line: str
    options: list[Option]
    picks: list[Pairing]


class Likelihood(NamedTuple):
    result: str
    chance: Fraction


def odds(engine: Engine, line: str) -> Odds:
    if not (words := tokens(line)):
        raise InputError(
            "There is no line to give the odds of.", "Give an action, such as an attack."
        )
    if verb_of(words) in ASSERTIONS:
        raise _no_odds(verb_of(words), engine.game.chances)
    futures = _Futures(engine, engine.grammar.parse(words))
    sealed = futures.picks()
    pairs = [
        dict(zip((pick.slot for pick in sealed), options, strict=True))
        for options in product(*(pick.options for pick in sealed))
    ]
    most = _MOST_FUTURES // len(pairs)
    chances = [futures.weigh(pair, most) for pair in pairs]

    def given(slot: Slot, option: str) -> dict[Outcome, Fraction]:
        return _evenly([futures.weigh({**pair, slot: option}, most) for pair in pairs])

    return Odds(
        *futures.spread(_evenly(chances)),
        line=futures.line,
        options=[
            Option(*futures.spread(given(slot, option)), slot.who, reason, option)
            for slot, (reason, options) in list(futures.choices.items())
            for option in options
        ],
        picks=[
            Pairing(*futures.spread(each), {slot.who: option for slot, option in pair.items()})
            for pair, each in zip(pairs, chances, strict=True)
            if pair
        ],
    )


def likelihood(engine: Engine, seqs: Sequence[int]) -> Likelihood | None:
    """Say how likely the result of an action was when it was declared, given the picks made."""
    history, chances = engine.replay.history, engine.game.chances
    entries = [history[seq] for seq in seqs]
    first = next((e for e in entries if chances and e.verb in chances.verbs and not e.aside), None)
    if not (chances and first):
        return None
    events = [event for entry in entries if entry.seq >= first.seq for event in entry.events]
    if not (outcome := chances.outcome(events, first.seq, True)):
        return None
    command = engine.grammar.parse(tokens(first.line))
    command = replace(command, roll=None, total=None, successes=None, label=None)
    picks = {event.slot: event.value for event in events if isinstance(event, PickRevealed)}
    try:
        futures = _Futures(engine, command, instead_of=first)
        chance = futures.spread(futures.weigh(picks, _MOST_FOR_WHY))[0].get(outcome.result)
    except SandlogError:
        return None  # Today's rules refuse it, or it has too many futures.
    return Likelihood(outcome.result, chance) if chance else None


def _evenly(cases: Sequence[Mapping[Outcome, Fraction]]) -> dict[Outcome, Fraction]:
    overall = defaultdict[Outcome, Fraction](Fraction)
    for case in cases:
        for outcome, chance in case.items():
            overall[outcome] += chance / len(cases)
    return overall


def _no_odds(verb: str, chances: Chances[Any] | None) -> InputError:
    hint = f"There are odds for {listed(chances.verbs)}." if chances else "This game gives none."
    return InputError(f"There are no odds for {verb}.", hint)


class _Futures:
    def __init__(self, engine: Engine, command: Command, instead_of: Entry | None = None) -> None:
        chances, verb = engine.game.chances, engine.grammar.syntax(type(command)).verb
        if chances is None or verb not in chances.verbs:
            raise _no_odds(verb, chances)
        self._chances: Chances[Any] = chances
        self._source = Enumeration(chances)
        self._start = draft = engine.draft(self._source, instead_of)
        self.line = engine.grammar.line(judge(draft, command))
        draft.fight = chances.hasten(draft.fight)
        resolve(draft)
        self.choices: dict[Slot, tuple[str, tuple[str, ...]]] = {}

    def picks(self) -> list[Pick]:
        return [ask for ask in self._asks(self._start) if isinstance(ask, Pick)]

    def weigh(self, policy: Policy, most: int) -> dict[Outcome, Fraction]:
        """Play out every future, a question at a time.

        A question's answers are counted as soon as it comes up, and played only after all earlier
        questions' are. So an action with too many is refused before the work on them begins.
        """
        found = defaultdict[Outcome, Fraction](Fraction)
        waiting = deque[tuple[Draft[Any], list[Ask], Fraction]]()

        def meet(draft: Draft[Any], chance: Fraction) -> int:
            asks = self._asks(draft)
            if outcome := self._chances.outcome(draft.events, draft.seq, not asks):
                found[outcome] += chance
                return 0
            if not asks:
                hint = "Give an action that needs a roll."
                raise InputError("That line leaves nothing to chance.", hint)
            waiting.append((draft, asks, chance))
            return self._source.cost(asks)

        def check(counted: int) -> int:
            if counted > most:
                hint = "Try it with fewer dice, or smaller ones."
                raise InputError("That action has too many futures to count.", hint)
            return counted

        counted = check(meet(self._start, Fraction(1)))
        while waiting:
            draft, asks, chance = waiting.popleft()
            if isinstance(ask := asks[0], Choice):
                reason = purpose(draft.game.model, draft.fight, ask.slot)
                self.choices[ask.slot] = reason, ask.options
            for answers, share in self._source.answers(asks, policy):
                future = draft.fork()
                future.emit(*answers)
                resolve(future)
                counted = check(counted + meet(future, chance * share))
        return found

    def spread(self, found: Mapping[Outcome, Fraction]) -> tuple[Any, Any, Any]:
        results, damage, then = (defaultdict[Any, Fraction](Fraction) for _ in range(3))
        for outcome, chance in found.items():
            results[outcome.result] += chance
            if outcome.damage is not None:
                damage[outcome.damage] += chance
            if outcome.then:
                then[outcome.then] += chance
        ordered = {word: results[word] for word in self._chances.results if word in results}
        return ordered, dict(sorted(damage.items())), dict(sorted(then.items()))

    def _asks(self, draft: Draft[Any]) -> list[Ask]:
        return [each.ask for each in draft.fight.questions if each.ask.slot.action == draft.seq]
