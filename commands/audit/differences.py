"""How a log's entries and roll results would differ under today's rules, or a what-if."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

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


class Difference(Data, frozen=True):
    """`today` is how the entry would come out now or, if it would be refused, why."""

    seq: int
    line: str
    recorded: list[str]
    today: list[str]
    refused: bool


def differences(
    engine: Engine, findings: list[Finding], what_if: WhatIf | None
) -> list[Difference]:
    """List the entries that differ under a what-if, or else under their own edition or today's."""
    if what_if:
        return list(_supposed_differences(engine, what_if))
    found = {each.seq: each for each in _mismatches(engine, findings)}
    first = engine.replay.history[1].edition
    if first != engine.game.edition and engine.game.plays(first):
        found = {e.seq: e for e in _supposed_differences(engine, AlternativeRules(engine))} | found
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


def _supposed_differences(engine: Engine, what_if: AlternativeRules) -> Iterator[Difference]:
    history = engine.replay.history
    for entry in map(history.__getitem__, tracked(history.line[1:], "Judging")):
        # The other rules apply throughout, whatever the fight's own `house` lines say.
        if entry.house_rule or entry.is_opening:
            continue
        if found := _compare(engine, entry, what_if):
            yield found


def _compare(engine: Engine, entry: Entry, what_if: AlternativeRules) -> Difference | None:
    replay, view = engine.replay, engine.view(at=entry.seq)
    try:
        draft = rejudge(engine, entry, what_if)
    except SandlogError as error:
        reasons = error.message.split("\n")
        return Difference(entry.seq, entry.line, view.outcome(entry), reasons, True)
    if (supposed := without_seeds(draft.events)) == without_seeds(entry.events):
        return None
    start, real = what_if.applied(replay.at(entry.parent)), replay.at(entry.seq)
    before = view.outcome(entry) + _extra_questions(engine, real, draft.fight)
    after = view.outcome(replace(entry, events=tuple(supposed)), start)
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


def recount(engine: Engine, what_if: WhatIf) -> Recount:
    """Count the results of the finished actions that have odds, as recorded and under a what-if.

    A result is `uncertain` if it would depend on a roll that nobody made, or on faces that nobody
    typed.
    """
    if not (chances := engine.game.chances):
        return Recount(what_if.line, [], 0, {})
    recorded, supposed, replaced = Counter[str](), Counter[str](), []
    for entries in tracked(list(_actions(engine, chances)), "Counting"):
        events = [event for entry in entries for event in entry.events]
        if outcome := chances.outcome(events, entries[0].seq, True):
            recorded[outcome.result] += 1
            supposed[_supposed_result(engine, chances, entries, what_if) or outcome.result] += 1
            replaced.append(what_if.replaces(engine.replay.at(entries[0].parent)))
    results = {
        result: Count(recorded[result], supposed[result])
        for result in (*chances.results, UNCERTAIN, REFUSED)
        if recorded[result] or supposed[result]
    }
    instead_of = list(dict.fromkeys(filter(None, replaced)))
    return Recount(what_if.line, instead_of, recorded.total(), results)


def _actions(engine: Engine, chances: Chances) -> Iterator[list[Entry]]:
    """For each finished action with odds, give the live entries that declare, ask or answer."""
    history, actions = engine.replay.history, defaultdict[int, list[Entry]](list)
    for entry in history.live():
        slots = (event.slot for event in entry.events if isinstance(event, Ask | Answer))
        for action in {entry.seq, *(slot.action for slot in slots)}:
            actions[action].append(entry)
    for action, entries in actions.items():
        if entries[0].verb in engine.game.odds_verbs and not open_asks(engine.replay.fight, action):
            yield entries


def _supposed_result(
    engine: Engine, chances: Chances, entries: list[Entry], what_if: WhatIf
) -> str | None:
    """Give an action's result under a what-if, played out from the first entry that differs."""
    action, earlier = entries[0].seq, list[Event]()
    for entry in entries:
        try:
            draft = rejudge(engine, entry, what_if)
        except SandlogError:
            return REFUSED
        if without_seeds(draft.events) != without_seeds(entry.events):
            draft.events[:0] = earlier
            if open_asks(draft.fight, action) or chances.outcome(draft.events, action, True):
                return _played_out(draft, chances, entries, what_if)
        earlier += entry.events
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
        outcomes = OutcomeTree(draft, entries[0].seq, known).distribution({}, _MOST_BRANCHES)
    except SandlogError:
        return UNCERTAIN
    results = {each.outcome.result for each in outcomes}
    return results.pop() if len(results) == 1 else UNCERTAIN
