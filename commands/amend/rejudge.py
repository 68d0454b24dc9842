"""Judging a stored command again, with the answers that it had and never a new roll."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from sandlog.commands.amend.recorded_answers import RecordedAnswer, RecordedAnswers, RecordedDice
from sandlog.commands.analysis.what_if import AlternativeRules
from sandlog.commands.engine.draft import Draft, OtherFight, OtherFights
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.resolve import ask_lost_picks_again
from sandlog.commands.engine.sources import StoredDice
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.engine.verbs.answers import Answering, PickOption, RollDice
from sandlog.commands.engine.verbs.house import rebuilt_house_source
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_ASKED
from sandlog.commands.rules.rule import Refusal
from sandlog.events.asks import Picked, PickWithdrawn, Roll
from sandlog.events.base import Event
from sandlog.events.core import Joined, SeedCommitted, SeedPublished, SeedRevealed
from sandlog.events.entry import Entry
from sandlog.projections.state.event_search import answers_in, followed_in, house_rule_in
from sandlog.projections.state.fight import Fight, Question
from sandlog.projections.state.fold import advance


def rejudge(engine: Engine, entry: Entry, what_if: AlternativeRules) -> Draft[Any]:
    """Judge an entry under other rules, from its stored parent, so that differences do not cascade.

    A roll that those rules cannot read is left unanswered.
    """
    ledger = engine.replay.ledger
    stored = StoredDice(entry, ledger, ledger.revealed, rolls_unasked=False)
    answers, unknown = RecordedAnswers([entry]), what_if.unreadable(entry)
    for roll in unknown:
        answers.use(RecordedAnswer(entry.seq, roll))
    source = RecordedDice(engine, answers, stored, as_stored=True)
    draft = engine.draft(source, instead_of=entry)
    draft.fight = what_if.applied(draft.fight)
    ask_lost_picks_again(draft)
    if unknown and entry.verb == Roll.verb and answers_in(entry)[0] in unknown:
        return draft
    if not (command := stored_command(entry, draft, source)):
        raise Refusal([NOT_ASKED.broken("Nobody is waiting for that answer.")])
    judge(draft, replace(command, label=None))
    return draft


def without_seeds(events: Iterable[Event]) -> list[Event]:
    return [e for e in events if not isinstance(e, SeedCommitted | SeedPublished | SeedRevealed)]


def stored_command(entry: Entry, draft: Draft[Any], source: RecordedDice) -> Command | None:
    """Prepare an entry's command for a new draft. Give None if it answers no open question."""
    command = grammar_of(draft.game).parse_stored(entry.line)
    command = replace(command, roll=None, total=None, successes=None)
    draft.others = rebuilt_other_fights(draft, entry)
    if not isinstance(command, Answering):
        return command
    own, fight = RecordedAnswer(entry.seq, answers_in(entry)[0]), draft.fight
    questions = [*fight.questions]
    if any(isinstance(event, PickWithdrawn) for event in entry.events):
        questions += fight.shown_picks(draft.replay.ledger.revealed)
    question = next((q for q in questions if source.answers.find(q.ask) == own), None)
    if question is None:
        return None
    command = addressed_to(command, question, fight)
    if isinstance(command, RollDice):
        return replace(command, dice=None)
    source.reused.append(own)
    if isinstance(own.answer, Picked):
        secret = source.secrets.get(own.answer.commitment)
        assert isinstance(command, PickOption)
        return replace(command, option=secret.value if secret else "random")
    return command


def addressed_to(command: Answering, question: Question, fight: Fight[Any]) -> Answering:
    """Add `for=` to an answer, unless its question is the one that it would answer anyway."""
    alike = (q for q in fight.owed_by(question.ask.slot.who) if type(q.ask) is type(question.ask))
    if command.for_ or question != next(alike, question):
        return replace(command, for_=str(question.entry))
    return command


def rebuilt_other_fights(draft: Draft[Any], entry: Entry) -> OtherFights:
    """Rebuild an entry's source fight from its events, as the real one may be changed or gone."""

    def other(_: str) -> OtherFight:
        after = advance(draft.game.model.fold, draft.replay.at(entry.parent), entry)
        arrivals = [event for event in entry.events if isinstance(event, Joined)]
        described = {each.who: each.description for each in arrivals if each.description}
        if earlier := followed_in(entry):
            state = replace(after, title=earlier.title, head=earlier.head)
            return OtherFight(state, earlier.entries, earlier.fingerprint, descriptions=described)
        if house_rule_in(entry):
            return OtherFight(rebuilt_house_source(draft.game, entry, after))
        state = replace(after, title=arrivals[0].carried_from or "")
        return OtherFight(state, stand_in=arrivals[0].who, descriptions=described)

    return other
