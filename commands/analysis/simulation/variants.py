"""Reading a variant: its range, as in `house KEY=9..13`, its lines, and when each is played."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from sandlog.commands.analysis.what_if import with_house
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified, judge
from sandlog.commands.engine.resolve import advance_actions
from sandlog.commands.engine.verbs.answers import Answering, PickOption
from sandlog.commands.engine.verbs.fight import End, Open
from sandlog.commands.engine.verbs.house import House, check_settings
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import Token, text_of, tokens
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.core_rules import UNKNOWN_NAME, WAITING
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.tactics import Tactics
from sandlog.commands.rules.value_types import plain_minus
from sandlog.events import limits
from sandlog.events.errors import InputError, option
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.spelling import folded
from .start import Later, Start, draft_of, owes_only_health, tactics_of, time_of

_LINE = re.compile(r'(?:["“](?:\\.|[^"”\\])*["”]|[^;\r\n])+')
_WHEN = re.compile(r"\s*([^\W\d]+)\s*([-+−–]?[0-9]+)([-–][0-9]+)?\s*(:?)")
_NUMBER = "([-+−–]?[0-9]+)"
_RANGE = re.compile(
    r'["“”„](?:\\.|[^"“”\\])*["“”]?'  # Quoted text and comments are passed over.
    r"|(?<!\S)#[^;\r\n]*"
    rf"|(?<=[\s=,]){_NUMBER}\.\.{_NUMBER}(?![.0-9])"
)


def expanded(text: str) -> dict[int | None, str]:
    """Give the line for each value. With no range, the text itself is given under None."""
    limits.LINE.check(len(text))
    if not (ranges := [each for each in _RANGE.finditer(text) if each[1]]):
        return {None: text}
    found, *others = ranges
    if others:
        hint = "Keep one, and give a variant for each value of the other."
        raise InputError("A variant can have only one range.", hint)
    ends = [plain_minus(end) for end in found.groups()]
    limits.NUMBER.check(max(abs(float(end)) for end in ends))
    first, last = (int(float(end)) for end in ends)
    limits.VARIANTS.check(abs(last - first) + 1)
    step, sign = 1 if first <= last else -1, "+" if "+" in found[0] else ""
    before, after = text[: found.start()], text[found.end() :]
    return {n: f"{before}{n:{sign}}{after}" for n in range(first, last + step, step)}


def varied(engine: Engine, start: Start, text: str) -> Start:
    """Apply a variant's lines to a start. Those after a heading such as `round 3:` wait for it."""
    limits.LINE.check(len(text))
    tactics = tactics_of(engine.game)
    clock = now = time_of(tactics, start.fight)
    is_unfinished, verbs = True, {verb.verb() for verb in engine.game.commands}
    for line in _LINE.findall(text):
        heading = _WHEN.match(line)
        if heading and (heading[4] or folded(heading[1]) in {tactics.unit} - verbs):
            clock = _clock_of(tactics, heading, now, clock)
            line, is_unfinished = line[heading.end() :], True
        if words := tokens(line):
            later = Later(clock, _command(engine, words), text_of(words))
            # Health is rolled as each fight starts, and most lines have to wait for that.
            is_unrolled = start.fight.unrolled() and not isinstance(later.command, House)
            waits = clock > now or start.later or (is_unrolled and owes_only_health(start.fight))
            start = _queued(engine, start, later) if waits else played_at_once(engine, start, later)
            is_unfinished = False
    if is_unfinished:
        raise InputError("The line is empty.", "Give one, like this: house KEY=VALUE")
    return start


def _clock_of(tactics: Tactics, heading: re.Match[str], now: int, earliest: int) -> int:
    unit, last = tactics.unit, now + tactics.longest - 1
    if folded(heading[1]) != unit:
        hint = f"Write it like this: {unit} {now + 2}: LINE"
        raise InputError(f"This game's clock counts {unit}s.", hint)
    if heading[3]:
        raise InputError("That is no range.", f"Write it like this: {unit} 2..4: LINE")
    if not earliest <= (clock := float(plain_minus(heading[2]))) <= last:
        fault = (
            f"A run ends after {unit} {last}."
            if clock > last
            else f"By then it is {unit} {earliest}."
        )
        raise InputError(fault, f"Give a number from {earliest} to {last}.")
    return int(clock)


def played_at_once(engine: Engine, start: Start, line: Later) -> Start:
    draft, tactics = draft_of(engine, start.fight, start.secrets), tactics_of(engine.game)
    try:
        play_variant_line(draft, line.command)
    except Refusal as refusal:
        if WAITING.id in refusal.rules:
            refusal.hint = f"Start from an entry at which nothing is owed: {option('at', 'REF')}"
        raise
    _check_clock(tactics, start.fight, draft.fight, line)
    return Start(draft.fight, dict(draft.source.secrets))


def _queued(engine: Engine, start: Start, line: Later) -> Start:
    """Rehearse a line, to find its faults and newcomers. Only play shows if an action is legal."""
    rehearsal, command = replace(start.whole, questions=()), line.command
    draft, when = draft_of(engine, rehearsal, {}), engine.game.model.presenter.when
    if isinstance(command, Answering):
        hint = f"To fix a pick or a choice: {option('always', 'WHO=OPTION')}"
        raise InputError("A line that waits has all its questions answered at once.", hint)
    is_timed = isinstance(command, Action) and not command.setup
    try:
        play_variant_line(draft, command)
    except Refusal as refusal:
        if not is_timed or UNKNOWN_NAME.id in refusal.rules:
            raise
    _check_clock(tactics_of(engine.game), rehearsal, draft.fight, line)
    if is_timed and not command.actor and when(draft.fight) != when(rehearsal):
        hint = "Leave it out. An action waits by itself for the part of the round that allows it."
        raise InputError(f"`{line.text}` would skip what everyone does meanwhile.", hint)
    rehearsal = rehearsal if is_timed else draft.fight
    return start._replace(later=(*start.later, line), rehearsal=rehearsal)


def _check_clock(tactics: Tactics, before: Fight, after: Fight, line: Later) -> None:
    if (passed := tactics.clock(after.game) - tactics.clock(before.game)) > 0:
        later = option("variant", f'"{tactics.unit} {line.clock + passed}: LINE"')
        raise InputError(
            f"`{line.text}` would move the clock on at once, with nobody acting meanwhile.",
            f"To play a line when the fight gets there: {later}",
        )


def _command(engine: Engine, words: Sequence[Token]) -> Command:
    if words[0].key is not None:
        hint = "For a house rule: " + option("variant", f'"house {text_of(words)}"')
        raise InputError("The line has no verb.", hint)
    command = None if verb_of(words) in ASSERTIONS else engine.read(words)
    if command is None or command.aside or isinstance(command, Open | End):
        hint = f"Give a line of play, such as `house`. To start elsewhere: {option('at', 'REF')}"
        raise InputError(f"{verb_of(words)} cannot make a variant.", hint)
    if isinstance(command, PickOption) and folded(command.option or "") == "random":
        raise InputError("Picks are random already.", "Name an option, or leave the variant out.")
    return command


def play_variant_line(draft: Draft, command: Command) -> None:
    """As nothing is stored, no decree or set-up needs a ruling, and `house` waits for no answer."""
    if isinstance(command, House) and draft.fight.questions:
        draft.game.clarify(draft.fight, command)
        draft.fight = with_house(draft.game, draft.fight, command, draft.others)
        check_settings(draft.game, draft.fight)
        advance_actions(draft)
        return
    is_setup = isinstance(command, Action) and command.setup
    if (command.is_decree() or is_setup) and not command.ruling:
        command = replace(command, ruling="A variant")
    judge(draft, clarified(draft, command))
