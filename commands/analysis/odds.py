"""The exact odds of an action, before it is declared or after."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified, core_breaches, judge
from sandlog.commands.engine.resolve import resolve
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import WAITING
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import Chosen, PickRevealed, Roll, Slot
from sandlog.events.base import Data
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.text.english import listed, percent
from .enumeration import Enumeration
from .outcome_tree import Ending, OutcomeTree
from .what_if import WhatIf

# A branch takes a fraction of a millisecond, so this is a few seconds at the table.
_MOST_BRANCHES = 30_000
# An explanation is worth having without its chance, and should not wait long for it.
_MOST_FOR_WHY = 10_000


class Spread(Data, frozen=True):
    """The chance of each result, each amount of damage, and each follow-up effect."""

    results: dict[str, Fraction]
    damage: dict[int, Fraction]
    then: dict[str, Fraction]
    down: Fraction | None
    """The chance that the target goes down, if the action can harm an active one."""
    percents: dict[str, str]
    """Those chances as they are shown, by paths like `results.hit`."""


class ChoiceOdds(Spread, frozen=True):
    """The odds if a choice that may come up is answered in this way."""

    who: str
    choice: str
    option: str


class PickOdds(Spread, frozen=True):
    picks: dict[str, str]


class Odds(Spread, frozen=True, omit_defaults=True):
    """The main figures assume uniformly random picks, and the plain option for each choice."""

    line: str
    options: list[ChoiceOdds]
    picks: list[PickOdds]
    target: str | None = None
    """Whom `down` is about."""
    house: str | None = None
    """The what-if house rules, if any."""
    explosion_depth: int | None = None
    """How many times an exploding die was rolled again at most."""


def odds(engine: Engine, line: str, house: str | None = None) -> Odds:
    if not (words := tokens(line)):
        hint = "Give an action, such as an attack."
        raise InputError("There is no line to give the odds of.", hint)
    if verb_of(words) in ASSERTIONS:
        raise _no_odds(verb_of(words), engine.game.odds_verbs)
    what_if = None if house is None else WhatIf(engine, house)
    line, tree = _tree_of(engine, engine.read(words), what_if=what_if)
    sealed = tree.picks()
    pairs = [
        dict(zip((pick.slot for pick in sealed), options, strict=True))
        for options in product(*(pick.options for pick in sealed))
    ]
    most = _MOST_BRANCHES // len(pairs)
    chances = [tree.distribution(pair, most) for pair in pairs]

    def given(slot: Slot, option: str) -> dict[Ending, Fraction]:
        return _average([tree.distribution({**pair, slot: option}, most) for pair in pairs])

    overall = _spread(tree, _average(chances))
    return Odds(
        *overall,
        line=line,
        target=None if overall[3] is None else tree.target,
        options=[
            ChoiceOdds(*_spread(tree, given(slot, option)), slot.who, reason, option)
            for slot, (reason, options) in list(tree.choices.items())
            for option in options
        ],
        picks=[
            PickOdds(*_spread(tree, each), {slot.who: option for slot, option in pair.items()})
            for pair, each in zip(pairs, chances, strict=True)
            if pair
        ],
        house=what_if.line if what_if else None,
        explosion_depth=tree.source.depth,
    )


def likelihood(engine: Engine, seqs: Sequence[int]) -> tuple[str, Fraction] | None:
    """Give the result of an action, and its chance when it was declared, given the picks made."""
    history, chances = engine.replay.history, engine.game.chances
    entries = [history[seq] for seq in seqs]
    first = next((e for e in entries if e.verb in engine.game.odds_verbs and not e.aside), None)
    if not (chances and first):
        return None
    events = [event for entry in entries if entry.seq >= first.seq for event in entry.events]
    if not (outcome := chances.outcome(events, first.seq, True)):
        return None
    command = engine.grammar.parse_stored(first.line)
    command = replace(command, roll=None, total=None, successes=None, label=None)
    picks = {event.slot: event.value for event in events if isinstance(event, PickRevealed)}
    # A follow-up effect is part of the result, and may have depended on a choice.
    then = outcome.then if chances.aftermath else ""
    picks |= {event.slot: event.option for event in events if then and isinstance(event, Chosen)}
    try:
        _, tree = _tree_of(engine, command, instead_of=first)
        endings = tree.distribution(picks, _MOST_FOR_WHY, results_only=not then)
    except SandlogError:
        return None  # Today's rules refuse it, or it has too many branches.
    alike = (
        e for e in endings if e.outcome.result == outcome.result and then in ("", e.outcome.then)
    )
    chance = sum((endings[each] for each in alike), Fraction())
    result = f"{outcome.result} and {then}" if then else outcome.result
    return (result, chance) if chance else None


def _average(cases: Sequence[Mapping[Ending, Fraction]]) -> dict[Ending, Fraction]:
    overall = defaultdict[Ending, Fraction](Fraction)
    for case in cases:
        for outcome, chance in case.items():
            overall[outcome] += chance / len(cases)
    return overall


def _no_odds(verb: str, verbs: Sequence[str]) -> InputError:
    hint = f"There are odds for {listed(verbs)}." if verbs else "This game gives none."
    return InputError(f"There are no odds for {verb}.", hint)


def _tree_of(
    engine: Engine, command: Command, instead_of: Entry | None = None, what_if: WhatIf | None = None
) -> tuple[str, OutcomeTree]:
    """Give an action's canonical line, and its outcome tree with the clock advanced to its roll."""
    chances, verb = engine.game.chances, command.verb()
    if chances is None or verb not in engine.game.odds_verbs:
        raise _no_odds(verb, engine.game.odds_verbs)
    draft = engine.draft(instead_of=instead_of)
    # `Enumeration` knows no secret, and would ask for picks that have been made.
    waiting = [each for each in core_breaches(draft, command) if each.rule is WAITING]
    if waiting and not instead_of and any(draft.fight.sealed_picks()):
        raise Refusal(waiting)
    if what_if:
        draft.fight = what_if.applied(draft.fight)
    draft.source = Enumeration(chances, draft.fight.game)
    before = draft.fight
    line = engine.grammar.line(judge(draft, command if instead_of else clarified(draft, command)))
    draft.fight = chances.hasten(draft.fight)
    resolve(draft)
    tree = OutcomeTree(draft, draft.seq)
    # A counter or a parting shot names no target on its line, but its roll is about one.
    about = (event.slot.about for event in draft.events if isinstance(event, Roll))
    target = engine.grammar.declaration(line).target or next(about, None)
    if target and engine.game.model.presenter.is_active(before, target):
        tree.target = target
    return line, tree


def _spread(tree: OutcomeTree, found: Mapping[Ending, Fraction]) -> tuple[Any, Any, Any, Any, Any]:
    results, damage, then = (defaultdict[Any, Fraction](Fraction) for _ in range(3))
    for (outcome, _), chance in found.items():
        results[outcome.result] += chance
        if outcome.damage is not None:
            damage[outcome.damage] += chance
        if outcome.then:
            then[outcome.then] += chance
    ordered = {word: results[word] for word in tree.chances.results if word in results}
    falls = (chance for ending, chance in found.items() if ending.target_down)
    down = sum(falls, Fraction()) if tree.target and damage else None
    tables = {"results": ordered, "damage": damage, "then": then}
    shown = {f"{name}.{key}": percent(p) for name in tables for key, p in tables[name].items()}
    shown |= {} if down is None else {"down": percent(down)}
    return ordered, dict(sorted(damage.items())), dict(sorted(then.items())), down, shown
