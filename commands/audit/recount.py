"""How often each result came up, and how often it would have under supposed rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from sandlog.commands.amend.recorded_dice import Recorded, RecordedAnswers
from sandlog.commands.amend.rejudge import redraft, without_seeds
from sandlog.commands.analysis.futures import Futures, enumeration_for, owed_for
from sandlog.commands.analysis.what_if import WhatIf
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.commands.rules.game import Chances
from sandlog.events.asks import Ask, Choice, Chosen
from sandlog.events.base import Data, Event
from sandlog.events.entry import Entry
from sandlog.events.errors import SandlogError
from sandlog.projections.state.event_search import Answer

UNCERTAIN, REFUSED = "uncertain", "refused"
_MOST_FUTURES = 1_000


class Count(Data, frozen=True):
    recorded: int
    supposed: int


class Recount(Data, frozen=True):
    """`house` is what was supposed, and `instead_of` the values that the rolls were made under."""

    house: str
    instead_of: list[str]
    rolls: int
    results: dict[str, Count]


def recount(engine: Engine, what_if: WhatIf) -> Recount:
    """Count each finished action that has odds, with the dice that it had.

    It is `uncertain` if its result would hang on a roll that nobody made, or on faces that
    nobody typed.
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


def _actions(engine: Engine, chances: Chances[Any]) -> Iterator[list[Entry]]:
    """Give the live entries that declare, ask or answer for each action that is not in flight."""
    history, actions = engine.replay.history, defaultdict[int, list[Entry]](list)
    for entry in history.live():
        slots = (event.slot for event in entry.events if isinstance(event, Ask | Answer))
        for action in {entry.seq, *(slot.action for slot in slots)}:
            actions[action].append(entry)
    for action, entries in actions.items():
        if entries[0].verb in chances.verbs and not owed_for(engine.replay.fight, action):
            yield entries


def _supposed_result(
    engine: Engine, chances: Chances[Any], entries: list[Entry], what_if: WhatIf
) -> str | None:
    """Follow an action to the first entry that goes otherwise, and play it out from there."""
    action, earlier = entries[0].seq, list[Event]()
    for entry in entries:
        try:
            draft = redraft(engine, entry, what_if)
        except SandlogError:
            return REFUSED
        if without_seeds(draft.events) != without_seeds(entry.events):
            draft.events[:0] = earlier
            if owed_for(draft.fight, action) or chances.outcome(draft.events, action, True):
                return _played_out(draft, chances, entries, what_if)
        earlier += entry.events
    return None


def _played_out(
    draft: Draft[Any], chances: Chances[Any], entries: list[Entry], what_if: WhatIf
) -> str:
    answers = RecordedAnswers(entries)
    for entry in entries:
        for roll in what_if.unreadable(entry):
            answers.use(Recorded(entry.seq, roll))

    def known(ask: Ask) -> Event | None:
        answer = found.answer if (found := answers.find(ask)) else None
        if isinstance(ask, Choice) and isinstance(answer, Chosen):
            return answer if answer.option in ask.options else None
        return answer

    draft.source = enumeration_for(chances, draft.fight)
    draft.source.secrets.maps.append(draft.replay.ledger.revealed)
    try:
        outcomes = Futures(draft, entries[0].seq, known).weigh({}, _MOST_FUTURES)
    except SandlogError:
        return UNCERTAIN
    results = {each.outcome.result for each in outcomes}
    return results.pop() if len(results) == 1 else UNCERTAIN
