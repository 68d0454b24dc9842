"""Judging a command: correcting its names, checking the rules, and emitting its events."""

from collections.abc import Iterable, Iterator
from typing import Any

from sandlog.commands.engine.verbs.answers import RollDice, answer_line, first_answer
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.fight import Open
from sandlog.commands.engine.verbs.notes import Describe
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules import core_rules as core
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach, Refusal
from sandlog.commands.rules.typed_rolls import faces_in
from sandlog.events import limits
from sandlog.events.core import Excused, Ruled
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import apply
from sandlog.projections.text.spelling import match
from sandlog.projections.text.value_type import COMBATANT
from sandlog.projections.views.sentences import demand
from .draft import CoreVerb, Draft
from .names import known_words, unknown_combatant
from .resolve import ask_lost_picks_again, resolve
from .verbs import grammar_of


def judge(draft: Draft, command: Command) -> Command:
    """Emit a command's events into the draft and give the command to store, or raise `Refusal`."""
    house = draft.fight.settings
    try:
        return _judge(draft, command)
    except Refusal as refusal:
        raise draft.game.rules.restated(refusal, house) from None


def clarified(draft: Draft, command: Command) -> Command:
    """Make a newly typed command explicit, or refuse it if it is ambiguous or misleading.

    This is separate from `judge`, because a stored line must keep the meaning that it had when
    typed.
    """
    command, unknown_names = _respelled(draft, command)
    if unknown_names and not isinstance(command, Describe):  # Its names may be ranges.
        return command
    try:
        if isinstance(command, CoreVerb):
            command = command.clarified(draft)
        command = command if unknown_names else clarified_by_game(draft, command)
    except Refusal as refusal:
        breaches = [*core_breaches(draft, command), *refusal.breaches]
        refusal = Refusal(breaches, grammar_of(draft.game).line(command.recorded()))
        raise draft.game.rules.restated(refusal, draft.fight.settings) from None
    _check_gear_limits(draft, command)
    return command


def clarified_by_game(draft: Draft, command: Command) -> Command:
    """Run the game's clarify hooks. As in `judge`, a ruling or a disabled rule waives a refusal."""
    fight = draft.fight
    for clarify in (_clarified_by_action, draft.game.clarify):
        try:
            command = clarify(fight, command)
        except Refusal as refusal:
            ruled = bool(command.ruling)
            if not all(b.waivable and (ruled or b.is_excused(fight)) for b in refusal.breaches):
                raise
    return command


def core_breaches(draft: Draft, command: Command) -> Iterator[Breach]:
    fight, history = draft.fight, draft.history
    if fight.ended and not command.aside:
        yield core.ENDED.broken("The fight is over.", "To take the ending back: undo")
    lenient = command.aside or command.interrupts or draft.game.interrupts(fight, command)
    if fight.questions and (command.always_waits or not lenient):
        owed = "; ".join(demand(draft.game.model, fight, each.ask) for each in fight.questions[:5])
        hint = f"Answer first, like this: {first_answer(draft.game, history, fight)}"
        yield core.WAITING.broken(f"The fight waits for {owed}.", hint)
    if command.needs_ruling and not command.ruling:
        line = grammar_of(draft.game).line(command)
        yield core.NEEDS_RULING.broken("That needs a reason.", f'Give one: {line} ruling="WHY"')
    if command.label and (seq := history.labelled(command.label)) and history.is_live(seq):
        message = f"#{seq} is labelled {history[seq].label} already."
        yield core.DUPLICATE_NAME.broken(message, f"Use another: label={command.label}-{draft.seq}")
    if (command.aside or command.secretive) and command.typed():
        yield core.NOT_ASKED.broken("This command takes no roll.", "Leave the roll off the line.")


def _judge(draft: Draft, command: Command) -> Command:
    if not command.aside:
        ask_lost_picks_again(draft)
    command, unknown_names = _respelled(draft, command)
    breaches = [*core_breaches(draft, command), *(unknown_names or _own_breaches(draft, command))]
    breaches = _unexcused(draft, breaches)
    if not all(breach.waivable for breach in breaches):
        raise Refusal(breaches)

    unwaived = [] if command.ruling else breaches
    if command.ruling:
        draft.emit(Ruled(command.ruling, tuple(dict.fromkeys(b.rule.id for b in breaches))))
    # A command that will be refused is tried too, so that a fault in its roll is named as well.
    try:
        _apply(draft, command)
    except Refusal as refusal:
        raise Refusal([*unwaived, *refusal.breaches]) from None
    if unwaived:
        raise Refusal(unwaived, grammar_of(draft.game).line(command.recorded()))
    if not command.aside:
        draft.warnings.extend(draft.game.advise(draft.fight, command))
    return command.recorded()


def _unexcused(draft: Draft, breaches: list[Breach]) -> list[Breach]:
    """Record breaches of disabled rules as excused, and give the remaining breaches."""
    off = draft.fight.off
    if causes := [b.rule.cause(off[b.rule.id]) for b in breaches if b.is_excused(draft.fight)]:
        draft.emit(Excused(tuple(dict.fromkeys(causes))))
    return [breach for breach in breaches if not breach.is_excused(draft.fight)]


def _own_breaches(draft: Draft, command: Command) -> Iterable[Breach]:
    if isinstance(command, Action):
        return command.breaches(draft.fight)
    assert isinstance(command, CoreVerb)
    return command.check(draft)


def _apply(draft: Draft, command: Command) -> None:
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


def _respelled(draft: Draft, command: Command) -> tuple[Command, list[Breach]]:
    """Turn `admago` and "Admago the Bold" into `Admago`. Each unknown name gives a breach."""
    fight, unknown_names = draft.fight, []

    def respell(kind: str, word: str) -> str:
        if kind != COMBATANT:
            return match(word, known_words(draft.game, fight, kind)) or word
        if len(found := fight.called(word)) == 1:
            return found[0]
        unknown_names.append(_with_example(unknown_combatant(fight, word), fight, command))
        return word

    return grammar_of(draft.game).syntax(type(command)).respelled(command, respell), unknown_names


def _with_example(breach: Breach, fight: Fight, command: Command) -> Breach:
    """Improve the hint for a line like `roll 9`, which leaves out who rolls."""
    if isinstance(command, RollDice) and faces_in(command.who):
        for ask in fight.rolls_owed():
            return breach._replace(hint=f"Name who rolls, like this: {answer_line(ask)}")
    return breach


def _clarified_by_action(fight: Fight, command: Command) -> Command:
    return command.clarified(fight) if isinstance(command, Action) else command


def _check_gear_limits(draft: Draft, command: Command) -> None:
    """Refuse a line that puts a combatant over the gear limits, or copies one who is over them."""
    game, fight = draft.game, draft.fight
    if isinstance(command, Join) and (model := command.model(draft)):
        _check_gear(game, model[0].game, model[1])
    elif (
        isinstance(command, Action)
        and command.setup
        and (who := command.actor)
        and all(breach.waivable for breach in command.breaches(fight))
    ):
        after = apply(game.model.fold, fight, *command.events(fight)).game
        if _gear(game, after, who) != _gear(game, fight.game, who):
            _check_gear(game, after, who)


def _gear(game: Game, state: Any, who: str) -> list[Command]:
    return [each for each in game.sheets.outfit(state, who) if not isinstance(each, Set)]


def _check_gear(game: Game, state: Any, who: str) -> None:
    gear = _gear(game, state, who)
    # On a line of only KEY=VALUE pairs, such as one of skills, each pair counts as one piece.
    lists = (getattr(each, "values", ()) if len(each.words) == 1 else () for each in gear)
    limits.GEAR.check(sum(len(each) or 1 for each in lists))
    limits.GEAR_TEXT.check(sum(len(grammar_of(game).line(each)) for each in gear))
