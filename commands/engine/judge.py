"""Judging one command against the fight as it stands."""

from collections.abc import Iterable, Iterator
from typing import Any

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.names import known_words, stranger
from sandlog.commands.engine.resolve import ask_lost_picks_again, resolve
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.engine.verbs.answers import Answering, RollDice, answer_line
from sandlog.commands.engine.verbs.base import CoreVerb
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.rules import core_rules as core
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.faces import faces_in
from sandlog.commands.rules.rule import Breach, Refusal
from sandlog.commands.rules.value_types import COMBATANT
from sandlog.events.asks import Roll
from sandlog.events.core import Excused, Ruled
from sandlog.projections.fight import Fight, Question
from sandlog.projections.settings import settings_of
from sandlog.projections.spelling import match
from sandlog.projections.text.sentences import demand


def judge(draft: Draft[Any], command: Command) -> Command:
    """Fill the draft with what a command causes and give it as the log keeps it, or refuse it."""
    house = settings_of(draft.fight.game)
    try:
        return _judge(draft, command)
    except Refusal as refusal:
        raise draft.game.rules.restated(refusal, house) from None


def clarified(draft: Draft[Any], command: Command) -> Command:
    """Write out what a newly typed command leaves unsaid.

    It is no part of judging, for a stored line must keep the meaning that it had when it was typed.
    """
    if isinstance(command, CoreVerb):
        return command.clarified(draft)
    return command.clarified(draft.fight) if isinstance(command, Action) else command


def _judge(draft: Draft[Any], command: Command) -> Command:
    if not command.aside:
        ask_lost_picks_again(draft)
    command, strangers = _respelled(draft, command)
    breaches = [*core_breaches(draft, command), *(strangers or _own_breaches(draft, command))]
    breaches = _after_excuses(draft, breaches)
    if not all(breach.waivable for breach in breaches):
        raise Refusal(breaches)

    standing = [] if command.ruling else breaches
    if command.ruling:
        draft.emit(Ruled(command.ruling, tuple(dict.fromkeys(b.rule.id for b in breaches))))
    # A command that will be refused is tried too, so that a fault in its roll is named as well.
    try:
        _apply(draft, command)
    except Refusal as refusal:
        raise Refusal([*standing, *refusal.breaches]) from None
    if standing:
        raise Refusal(standing, grammar_of(draft.game).line(command.recorded()))
    if not command.aside:
        draft.warnings.extend(draft.game.advise(draft.fight, command))
    if command.interrupts and not isinstance(command, Answering):
        draft.warnings.extend(_about_older_rolls(draft))
    return command.recorded()


def _about_older_rolls(draft: Draft[Any]) -> Iterator[str]:
    """A throw in the midst of an attack is likely to be rolled first, but is answered second."""
    oldest: dict[str, Question] = {}
    for question in draft.fight.questions:
        if isinstance(ask := question.ask, Roll):
            first = oldest.setdefault(ask.slot.who, question)
            if first.entry < question.entry == draft.seq:
                yield (
                    f"{ask.slot.who}'s next roll goes to #{first.entry}, which asked first. "
                    f"Answer this one like so: {answer_line(ask)} for={draft.seq}"
                )


def _after_excuses(draft: Draft[Any], breaches: list[Breach]) -> list[Breach]:
    """Record the breaches of rules that are off, and give the others."""
    off = draft.fight.off
    if causes := [b.rule.cause(off[b.rule.id]) for b in breaches if b.is_excused(draft.fight)]:
        draft.emit(Excused(tuple(dict.fromkeys(causes))))
    return [breach for breach in breaches if not breach.is_excused(draft.fight)]


def _own_breaches(draft: Draft[Any], command: Command) -> Iterable[Breach]:
    if isinstance(command, Action):
        return command.breaches(draft.fight)
    assert isinstance(command, CoreVerb)
    return command.check(draft)


def _apply(draft: Draft[Any], command: Command) -> None:
    if not command.aside and not isinstance(command, Open):
        draft.emit(*draft.source.new_seed())
    if isinstance(command, CoreVerb):
        command.apply(draft)
    elif isinstance(command, Action):
        draft.emit(*command.events(draft.fight))
    if not command.aside:
        resolve(draft, command.actor, command.typed())
    if draft.fight.ended:
        draft.emit(*draft.source.reveal_seeds())


def _respelled(draft: Draft[Any], command: Command) -> tuple[Command, list[Breach]]:
    """Turn `admago` and "Admago the Bold" into `Admago`, and refuse those who are not there."""
    fight, strangers = draft.fight, []

    def respell(kind: str, word: str) -> str:
        if kind != COMBATANT:
            return match(word, known_words(draft.game, fight, kind)) or word
        if len(found := fight.called(word)) == 1:
            return found[0]
        strangers.append(_with_example(stranger(fight, word), fight, command))
        return word

    return grammar_of(draft.game).syntax(type(command)).respelled(command, respell), strangers


def _with_example(breach: Breach, fight: Fight[Any], command: Command) -> Breach:
    """`roll 9` has left out whose roll it is."""
    if isinstance(command, RollDice) and faces_in(command.who):
        for ask in fight.rolls_owed():
            return breach._replace(hint=f"Name who rolls, like this: {answer_line(ask)}")
    return breach


def core_breaches(draft: Draft[Any], command: Command) -> Iterator[Breach]:
    fight, history = draft.fight, draft.history
    if fight.ended and not command.aside:
        yield core.ENDED.broken("The fight is over.", "To take the ending back: undo")
    lenient = command.aside or command.interrupts or draft.game.interrupts(fight, command)
    if fight.questions and (command.always_waits or not lenient):
        owed = "; ".join(demand(draft.game.model, fight, each.ask) for each in fight.questions[:5])
        hint = f"Answer first, like this: {answer_line(fight.questions[0].ask)}"
        yield core.WAITING.broken(f"The fight waits for {owed}.", hint)
    if command.needs_ruling and not command.ruling:
        line = grammar_of(draft.game).line(command)
        yield core.NEEDS_RULING.broken("That needs a reason.", f'Give one: {line} ruling="WHY"')
    if command.label and (seq := history.labelled(command.label)) and history.is_live(seq):
        message = f"#{seq} is labelled {history[seq].label} already."
        yield core.DUPLICATE_NAME.broken(message, f"Use another: label={command.label}-{draft.seq}")
    if (command.aside or command.secretive) and command.typed():
        yield core.NOT_ASKED.broken("This command takes no roll.", "Leave the roll off the line.")
