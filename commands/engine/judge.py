"""Judging a command: correcting its names, checking the rules, and emitting its events."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.verbs.answers import Answering, RollDice, answer_line, first_answer
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.effects import check_terms
from sandlog.commands.engine.verbs.fight import End, Open
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules import core_rules as core
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach, Refusal, Remedy
from sandlog.commands.rules.typed_rolls import faces_in
from sandlog.events import limits
from sandlog.events.core import Excused, Grouped, Ruled
from sandlog.projections.state.fight import REFEREE, Fight, Viewer
from sandlog.projections.state.fold import apply
from sandlog.projections.state.unseen import as_known_to
from sandlog.projections.text.spelling import match
from sandlog.projections.text.value_type import COMBATANT
from sandlog.projections.views.sentences import demand
from .actions import breaches_of, check_uses, play_action
from .draft import CoreVerb, Draft
from .names import group_of, known_words, members, unknown_combatant
from .resolve import ask_lost_picks_again, resolve
from .typed_dice import with_pastes_read
from .verbs import grammar_of


def judge(draft: Draft, command: Command) -> Command:
    """Emit a command's events into the draft and give the command to store, or raise `Refusal`."""
    house = draft.fight.settings
    try:
        return _judge(draft, command)
    except Refusal as refusal:
        raise draft.game.rules.restated(refusal, house) from None


def clarified(draft: Draft, command: Command, viewer: Viewer = REFEREE) -> Command:
    """Make a newly typed command explicit, or refuse it if it is ambiguous or misleading.

    This is separate from `judge`, because a stored line must keep the meaning that it had when
    typed. Whoever typed it is answered only from what they can see.
    """
    if (known := as_known_to(viewer, draft.fight)) is not draft.fight:
        draft = Draft(draft.game, draft.replay, known, draft.source, draft.others)
    command, unknown_names = _respelled(draft, command)
    if unknown_names:
        return command
    lines = for_each_member(draft, command)
    try:
        if command.takes_terms and not command.ruling:
            check_terms(draft.game, draft.fight, command, draft.warnings)
        if isinstance(command, Action) and not command.ruling:
            check_uses(draft.fight, command)
        explicit = [_clarified_for_one(draft, line) for line in lines]
    except Refusal as refusal:
        breaches = [*core_breaches(draft, command), *refusal.breaches]
        refusal = Refusal(breaches, grammar_of(draft.game).line(command.recorded()))
        raise draft.game.rules.restated(refusal, draft.fight.settings) from None
    if lines == [command]:
        return explicit[0]
    # A group's line gets each key that any member's would.
    values = {key: v for line in explicit for key, v in getattr(line, "values", {}).items()}
    return replace(command, values=values) if values else command


def _clarified_for_one(draft: Draft, command: Command) -> Command:
    if isinstance(command, CoreVerb):
        command = command.clarified(draft)
    if isinstance(command, Join) and (rolled := command.unrolled(draft.game)) is not command:
        dice = {draft.game.rolled_health: command.values[draft.game.rolled_health]}
        command = clarified_by_game(draft, rolled)
        command = replace(command, values=getattr(command, "values", {}) | dice)
    else:
        command = clarified_by_game(draft, command)
    _check_gear_limits(draft, command)
    return command


def for_each_member(draft: Draft, command: Command) -> list[Command]:
    """Give a respelled command for each member of its group, or else the command itself."""
    who, fight = command.actor, draft.fight
    if not who or who in fight.roster or not grammar_of(draft.game).syntax(type(command)).group:
        return [command]
    names = members(draft.game, fight, command, who.split(","))
    return [command.for_member(each, names[0]) for each in names]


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
        yield core.ENDED.broken("The fight is over.", Remedy("To take the ending back", "undo"))
    lenient = command.aside or command.interrupts or draft.game.interrupts(fight, command)
    if fight.throws and (unrolled := fight.unrolled()):
        prepares = command.setup and getattr(command, "like", None) not in unrolled
        lenient = lenient or len(fight.questions) == len(unrolled)
        lenient = lenient and (prepares or command.aside or isinstance(command, Answering | End))
    if fight.questions and (command.always_waits or not lenient):
        owed = "; ".join(demand(draft.game.model, fight, each.ask) for each in fight.questions[:5])
        hint = Remedy("Answer first, like this", first_answer(draft.game, history, fight))
        yield core.WAITING.broken(f"The fight waits for {owed}.", hint)
    if command.needs_ruling and not command.ruling:
        line = grammar_of(draft.game).line(command)
        yield core.NEEDS_RULING.broken("That needs a reason.", Remedy.by_ruling("Give one", line))
    if command.label and (seq := history.labelled(command.label)) and history.is_live(seq):
        message = f"#{seq} is labelled {history[seq].label} already."
        yield core.DUPLICATE_NAME.broken(message, f"Use another: label={command.label}-{draft.seq}")
    if (command.aside or command.secretive) and command.typed():
        yield core.NOT_ASKED.broken("This command takes no roll.", "Leave the roll off the line.")


def _judge(draft: Draft, command: Command) -> Command:
    if not command.aside:
        ask_lost_picks_again(draft)
    command, unknown_names = _respelled(draft, command)
    lines = [] if unknown_names else for_each_member(draft, command)
    breaches = [*core_breaches(draft, command), *unknown_names]
    breaches += (breach for line in lines for breach in _own_breaches(draft, line))
    breaches = _unexcused(draft, breaches)
    if not all(breach.waivable for breach in breaches):
        raise Refusal(breaches)

    unwaived = [] if command.ruling else breaches
    if command.ruling:
        draft.emit(Ruled(command.ruling, tuple(dict.fromkeys(b.rule.id for b in breaches))))
    # A command that will be refused is tried too, so that a fault in its roll is named as well.
    try:
        _apply(draft, command, lines)
    except Refusal as refusal:
        raise Refusal([*unwaived, *refusal.breaches]) from None
    command = with_pastes_read(draft, command)
    if unwaived:
        raise Refusal(unwaived, grammar_of(draft.game).line(command.recorded()))
    for line in () if command.aside else lines:
        draft.warnings.extend(draft.game.advise(draft.fight, line))
    return command.recorded()


def _unexcused(draft: Draft, breaches: list[Breach]) -> list[Breach]:
    """Record breaches of disabled rules as excused, and give the remaining breaches."""
    off = draft.fight.off
    if causes := [b.rule.cause(off[b.rule.id]) for b in breaches if b.is_excused(draft.fight)]:
        draft.emit(Excused(tuple(dict.fromkeys(causes))))
    return [breach for breach in breaches if not breach.is_excused(draft.fight)]


def _own_breaches(draft: Draft, command: Command) -> Iterable[Breach]:
    if isinstance(command, Action):
        return breaches_of(draft.game, draft.fight, command)
    assert isinstance(command, CoreVerb)
    return command.check(draft)


def _apply(draft: Draft, command: Command, lines: list[Command]) -> None:
    draft.source.salt = command.salt
    if not command.aside and not isinstance(command, Open):
        draft.emit(*draft.source.new_seed())
    if lines[0] is not command:
        draft.emit(Grouped(tuple(line.actor or "" for line in lines)))
    for line in lines:
        if isinstance(line, CoreVerb):
            line.apply(draft)
        elif isinstance(line, Action):
            play_action(draft, line)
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

    syntax = grammar_of(draft.game).syntax(type(command))
    if not (typed := syntax.group and getattr(command, syntax.group)) or typed in fight.roster:
        return syntax.respelled(command, respell), unknown_names
    command = syntax.respelled(replace(command, **{syntax.group: ()}), respell)
    texts = [typed] if isinstance(typed, str) else typed
    try:
        parts = [part for text in texts for part in group_of(fight, text)]
        names = members(draft.game, fight, command, parts)
        group = ",".join(parts) if isinstance(typed, str) else tuple(names)
    except Refusal as refusal:
        unknown_names[:0], group = refusal.breaches, typed
    return replace(command, **{syntax.group: group}), unknown_names


def _with_example(breach: Breach, fight: Fight, command: Command) -> Breach:
    """Improve the hint for a line like `roll 9`, which leaves out who rolls."""
    if isinstance(command, RollDice) and faces_in(command.who):
        for ask in fight.rolls_owed():
            return breach._replace(help=Remedy("Name who rolls, like this", answer_line(ask)))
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
        and all(breach.waivable for breach in breaches_of(game, fight, command))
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
