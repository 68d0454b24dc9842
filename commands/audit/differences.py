"""How a log's entries and roll results would differ under today's rules, or a what-if."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from sandlog.commands.amend.rejudge import RecordedAnswer, RecordedAnswers, rejudge, without_seeds
from sandlog.commands.analysis.enumeration import Enumeration
from sandlog.commands.analysis.outcome_tree import OutcomeTree, open_asks
from sandlog.commands.analysis.what_if import AlternativeRules, WhatIf
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.commands.rules.game import Chances
from sandlog.events.asks import Answer, Ask, Choice, Chosen
from sandlog.events.base import Data, Event, tag_of
from sandlog.events.entry import Entry
from sandlog.events.errors import SandlogError
from sandlog.projections.state.fight import Fight
from sandlog.projections.views.sentences import demand, typed_as
from .remake import Finding, Mismatch

UNCERTAIN, REFUSED = "uncertain", "refused"
_MOST_BRANCHES = 1_000

_Verdict = Draft | SandlogError | None
"""An entry under other rules: its other events, its refusal, or None if it is the same."""


class Difference(Data, frozen=True):
    """`today` is how the entry would come out now or, if it would be refused, why."""

    seq: int
    line: str
    recorded: list[str]
    today: list[str]
    refused: bool


def differences(engine: Engine, findings: list[Finding]) -> list[Difference]:
    """List the entries that differ under their own edition, or under today's."""
    found = {each.seq: each for each in _mismatches(engine, findings)}
    first = engine.replay.history[1].edition
    if first != engine.game.edition and engine.game.plays(first):
        today = AlternativeRules(engine)
        compared = (_compare(engine, *each, today) for each in _rejudged(engine, today))
        found = {each.seq: each for each in compared if each} | found
    return [found[seq] for seq in sorted(found)]


def _mismatches(engine: Engine, findings: Iterable[Finding]) -> Iterator[Difference]:
    """Describe the entries whose events differ from those that `remake` gave."""
    for entry, made, refusal in (each for each in findings if isinstance(each, Mismatch)):
        if made and made.events == entry.events:
            continue
        view = engine.view()
        before = view.outcome(entry)
        after = view.outcome(made) if made else refusal.split("\n")
        if made and before == after:
            unlike = ", ".join(_differing_tags(entry.events, made.events))
            after = [f"The same in words, but not in {unlike}."]
        yield Difference(entry.seq, entry.line, before, after, made is None)


def _rejudged(engine: Engine, what_if: AlternativeRules) -> Iterator[tuple[Entry, _Verdict]]:
    history = engine.replay.history
    for entry in map(history.__getitem__, tracked(history.line[1:], "Judging")):
        if entry.is_opening:
            continue
        try:
            draft = rejudge(engine, entry, what_if)
        except SandlogError as error:
            yield entry, error
        else:
            is_same = without_seeds(draft.events) == without_seeds(entry.events)
            yield entry, None if is_same else draft


def _compare(
    engine: Engine, entry: Entry, draft: _Verdict, what_if: AlternativeRules
) -> Difference | None:
    # The other rules apply throughout, whatever the fight's own `house` lines say.
    if draft is None or entry.house_rule:
        return None
    replay, view = engine.replay, engine.view(at=entry.seq)
    if isinstance(draft, SandlogError):
        reasons = draft.message.split("\n")
        return Difference(entry.seq, entry.line, view.outcome(entry), reasons, True)
    start, real = what_if.applied(replay.at(entry.parent)), replay.at(entry.seq)
    before = view.outcome(entry) + _extra_questions(engine, real, draft.fight)
    after = view.outcome(replace(entry, events=tuple(without_seeds(draft.events))), start)
    after += [
        f"It is uncertain: {roll.slot.who} gave {typed_as(roll)}, and no faces to count again."
        for roll in what_if.unreadable(entry)
    ] or _extra_questions(engine, draft.fight, real)
    # Events can differ and read the same: a miss holds a multiplier that it never used.
    return None if before == after else Difference(entry.seq, entry.line, before, after, False)


def _extra_questions(engine: Engine, fight: Fight, other: Fight) -> list[str]:
    """Describe the questions that are open in `fight` but not in `other`."""
    asks = (each.ask for each in fight.questions if each not in other.questions)
    return [f"It waits for {demand(engine.game.model, fight, ask)}." for ask in asks]


def _differing_tags(recorded: Sequence[Event], today: Sequence[Event]) -> list[str]:
    odd = [event for event in (*recorded, *today) if (event in recorded) != (event in today)]
    return list(dict.fromkeys(map(tag_of, odd))) or ["the order of its events"]


class Count(Data, frozen=True):
    recorded: int
    supposed: int


class Recount(Data, frozen=True):
    """Roll results under the what-if `house`. `instead_of` are the settings that it replaces."""

    house: str
    instead_of: list[str]
    rolls: int
    results: dict[str, Count]


def under_what_if(engine: Engine, what_if: WhatIf) -> tuple[list[Difference], Recount]:
    """List the entries that differ, and count the results of the finished actions that have odds.

    A result is `uncertain` if it would depend on a roll that nobody made, or on faces that nobody
    typed.
    """
    actions = list(_actions(engine))
    found, changed, replaced = list[Difference](), dict[int, str](), list[str]()
    part_of = defaultdict[int, list[_Action]](list)
    for action in actions:
        for entry in action.entries:
            part_of[entry.seq].append(action)
    for entry, draft in _rejudged(engine, what_if):
        if difference := _compare(engine, entry, draft, what_if):
            found.append(difference)
        for action in part_of.get(entry.seq, ()):
            if action.seq == entry.seq:
                replaced.append(what_if.replaces(engine.replay.at(entry.parent)))
            if action.seq not in changed and (result := _supposed(action, entry, draft, what_if)):
                changed[action.seq] = result
    recorded = Counter(action.result for action in actions)
    supposed = Counter(changed.get(action.seq, action.result) for action in actions)
    usual = engine.game.chances.results if engine.game.chances else ()
    results = {
        result: Count(recorded[result], supposed[result])
        for result in (*usual, UNCERTAIN, REFUSED)
        if recorded[result] or supposed[result]
    }
    instead_of = list(dict.fromkeys(filter(None, replaced)))
    return found, Recount(what_if.line, instead_of, len(actions), results)


class _Action(NamedTuple):
    """A finished action with odds, and the live entries that declare, ask or answer."""

    seq: int
    entries: list[Entry]
    result: str


def _actions(engine: Engine) -> Iterator[_Action]:
    if not (chances := engine.game.chances):
        return
    history, actions = engine.replay.history, defaultdict[int, list[Entry]](list)
    for entry in history.live():
        slots = (event.slot for event in entry.events if isinstance(event, Ask | Answer))
        for action in {entry.seq, *(slot.action for slot in slots)}:
            actions[action].append(entry)
    for action, entries in actions.items():
        if entries[0].verb in engine.game.odds_verbs and not open_asks(engine.replay.fight, action):
            events = [event for entry in entries for event in entry.events]
            if outcome := chances.outcome(events, entries[0].seq, True):
                yield _Action(entries[0].seq, entries, outcome.result)


def _supposed(action: _Action, entry: Entry, draft: _Verdict, what_if: WhatIf) -> str | None:
    """Give an action's result under a what-if, if this entry of it makes a difference."""
    if not isinstance(draft, Draft):
        return REFUSED if draft else None
    draft, chances = draft.fork(), draft.game.chances
    draft.events[:0] = (e for each in action.entries if each.seq < entry.seq for e in each.events)
    assert chances
    if open_asks(draft.fight, action.seq) or chances.outcome(draft.events, action.seq, True):
        return _played_out(draft, chances, action.entries, what_if)
    return None


def _played_out(draft: Draft, chances: Chances, entries: list[Entry], what_if: WhatIf) -> str:
    answers = RecordedAnswers(entries)
    for entry in entries:
        for roll in what_if.unreadable(entry):
            answers.use(RecordedAnswer(entry.seq, roll))

    def known(ask: Ask) -> Event | None:
        answer = found.answer if (found := answers.find(ask)) else None
        if isinstance(ask, Choice) and isinstance(answer, Chosen):
            return answer if answer.option in ask.options else None
        return answer

    draft.source = Enumeration(chances, draft.fight.game)
    draft.source.secrets.maps.append(draft.replay.ledger.revealed)
    try:
        tree = OutcomeTree(draft, entries[0].seq, known)
        outcomes = tree.distribution({}, _MOST_BRANCHES, results_only=True)
    except SandlogError:
        return UNCERTAIN
    results = {each.outcome.result for each in outcomes}
    return results.pop() if len(results) == 1 else UNCERTAIN
