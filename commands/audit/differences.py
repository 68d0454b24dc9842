"""The entries that come out otherwise under today's rules, or under supposed ones."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from sandlog.commands.amend.rejudge import redraft, without_seeds
from sandlog.commands.analysis.what_if import Supposition
from sandlog.commands.audit.remake import Finding, Mismatch
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.progress import tracked
from sandlog.events.base import Data, Event, tag_of
from sandlog.events.entry import Entry
from sandlog.events.errors import SandlogError
from sandlog.projections.state.event_search import house_rule_in, is_opening
from sandlog.projections.state.fight import Fight
from sandlog.projections.views.sentences import demand, typed_as


class Difference(Data, frozen=True):
    """`today` is how the entry would come out now or, if it would be refused, why."""

    seq: int
    line: str
    recorded: list[str]
    today: list[str]
    refused: bool


def differences(engine: Engine, findings: Iterable[Finding]) -> list[Difference]:
    """Tell the entries that their own edition judges otherwise, or that only today's does."""
    found = {each.seq: each for each in _mismatches(engine, findings)}
    first = engine.replay.history[1].edition
    if first != engine.game.edition and engine.game.plays(first):
        found = {e.seq: e for e in supposed_differences(engine, Supposition(engine))} | found
    return [found[seq] for seq in sorted(found)]


def _mismatches(engine: Engine, findings: Iterable[Finding]) -> Iterator[Difference]:
    """Tell the entries whose events are not those that they were made again with."""
    for entry, made, refusal in (each for each in findings if isinstance(each, Mismatch)):
        if made and made.events == entry.events:
            continue
        view = engine.view()
        before = view.outcome(entry)
        after = view.outcome(made) if made else refusal.split("\n")
        if made and before == after:
            unlike = ", ".join(_unlike(entry.events, made.events))
            after = [f"The same in words, but not in {unlike}."]
        yield Difference(entry.seq, entry.line, before, after, made is None)


def supposed_differences(engine: Engine, what_if: Supposition) -> Iterator[Difference]:
    history = engine.replay.history
    for entry in map(history.__getitem__, tracked(history.line[1:], "Judging")):
        # What is supposed holds throughout, whatever the fight's own `house` lines say.
        if house_rule_in(entry) or is_opening(entry):
            continue
        if found := _compare(engine, entry, what_if):
            yield found


def _compare(engine: Engine, entry: Entry, what_if: Supposition) -> Difference | None:
    replay, view = engine.replay, engine.view(at=entry.seq)
    try:
        draft = redraft(engine, entry, what_if)
    except SandlogError as error:
        reasons = error.message.split("\n")
        return Difference(entry.seq, entry.line, view.outcome(entry), reasons, True)
    if (supposed := without_seeds(draft.events)) == without_seeds(entry.events):
        return None
    start, real = what_if.applied(replay.at(entry.parent)), replay.at(entry.seq)
    before = view.outcome(entry) + _waits(engine, real, draft.fight)
    after = view.outcome(replace(entry, events=tuple(supposed)), start)
    after += [
        f"It is uncertain: {roll.slot.who} gave {typed_as(roll)}, and no faces to count again."
        for roll in what_if.unreadable(entry)
    ] or _waits(engine, draft.fight, real)
    # They may be the same, as for a miss, whose events hold a multiplier that it never used.
    return None if before == after else Difference(entry.seq, entry.line, before, after, False)


def _waits(engine: Engine, fight: Fight[Any], other: Fight[Any]) -> list[str]:
    """Tell the questions that are open in one state and not in the other."""
    asks = (each.ask for each in fight.questions if each not in other.questions)
    return [f"It waits for {demand(engine.game.model, fight, ask)}." for ask in asks]


def _unlike(recorded: Sequence[Event], today: Sequence[Event]) -> list[str]:
    odd = [event for event in (*recorded, *today) if (event in recorded) != (event in today)]
    return list(dict.fromkeys(map(tag_of, odd))) or ["the order of its events"]
