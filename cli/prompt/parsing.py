"""Parsing a line typed at the prompt, and finding any secret in it that must be masked."""

import re
from typing import NamedTuple

from sandlog.cli.shell.command_group import COMMAND_NAMES
from sandlog.commands.assist.shorthand import bare_answer, verb_meant, whole_paste, with_prefix
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.answers import answer_line, first_answer
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import Token, text_of, tokens
from sandlog.commands.rules.pasted_rolls import is_a_roll
from sandlog.events.asks import Pick, Roll
from sandlog.events.errors import InputError
from sandlog.projections.state.fight import Question
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, match, nearest
from .lookups import LOOKUPS

QUIT_WORDS = ("quit", "exit")
KEEP = "keep"
_OWN = (*LOOKUPS, *QUIT_WORDS)
_OPTION = re.compile(r"\s--[a-z]")
# Entries are shown as #47, but in the notation that would start a comment.
_NUMBERED = re.compile(r"^(\s*(?:wh?y?|(?:am|sw|uns|ret)\w*)\s+)#(?=[0-9])", re.IGNORECASE)
_SEALING = re.compile(r"""\s*n\w*\s.*\s(?:s|se|sea\w*)\b[^"”]*$""", re.IGNORECASE)


class ParsedLine(NamedTuple):
    """A line with its verb expanded, and the pending question that it answers, if any."""

    verb: str
    words: list[Token]
    question: Question | None = None


class SubcommandCall(NamedTuple):
    """A subcommand, with the text that follows its name."""

    name: str
    rest: str


def parse_line(engine: Engine, text: str) -> ParsedLine | SubcommandCall | None:
    """Parse a line as a verb or an answer, or as a subcommand. A blank line is None."""
    if call := _explicit_call(engine, text):
        return call
    if not (line := tokens(_NUMBERED.sub(r"\1", text))):
        return None
    fight, first = engine.current_state(), verb_of(line)
    if first == "?":
        return ParsedLine("help", line[1:])
    whole = first in _verbs(engine) and not match(first, fight.roster) and len(line) > 1
    alone = len(line) == 1 and first in (*_OWN, "undo", "redo", "end")
    answering = first in (Roll.verb, Pick.verb, "choose") or not (whole or alone)
    if answering and (answer := bare_answer(fight, line)):
        return ParsedLine(answer[1][0].value, answer[1][1:], answer[0])
    if (
        not whole
        and (pasted := whole_paste(engine, fight, line))
        and (answer := bare_answer(fight, [pasted]))
    ):
        return ParsedLine(answer[1][0].value, answer[1][1:], answer[0])
    if secret_start(engine, text) is not None:
        names_someone = line[1:] and with_prefix(line[1].value, fight.roster)
        if names_someone and with_prefix(first, [Pick.verb]):
            return ParsedLine(Pick.verb, line[1:])
        raise _bad_pick_error(engine)
    verb = verb_meant(line, engine.grammar, _OWN, [*COMMAND_NAMES, KEEP])
    if verb is None:
        raise _unknown_verb_error(engine, line)
    if verb not in _verbs(engine):
        return SubcommandCall(verb, "".join(text.split(maxsplit=1)[1:]))
    if len(line) == 1 and verb in (Roll.verb, Pick.verb):
        for question in fight.questions:
            if question.ask.verb == verb:
                return ParsedLine(verb, [Token(question.ask.slot.who)], question)
    return ParsedLine(verb, line[1:])


def _explicit_call(engine: Engine, text: str) -> SubcommandCall | None:
    """Recognise a subcommand by its full name. One that is also a verb needs an option."""
    name, rest = [*text.split(maxsplit=1), "", ""][:2]
    if spelled_out := folded(name) == "sandlog":
        name, rest = [*rest.split(maxsplit=1), "", ""][:2]
    if (name := folded(name)) not in COMMAND_NAMES:
        return None
    has_option = name != "odds" and _OPTION.search(f" {rest}")
    is_plain = rest and not with_prefix(name, _verbs(engine)) and not _is_an_answer(engine, text)
    return SubcommandCall(name, rest) if spelled_out or has_option or is_plain else None


def _is_an_answer(engine: Engine, text: str) -> bool:
    """Say whether a line is a bare answer: `do 5` is Dora's roll, if she owes one."""
    try:
        return bool(bare_answer(engine.current_state(), tokens(text)))
    except InputError:
        return False


def secret_start(engine: Engine, text: str) -> int | None:
    """Give the offset from which a line would reveal a pick, even a mistyped one."""
    words = list(re.finditer(r"\S+", text))
    if not words:
        return None
    first, roster, picks = words[0][0], engine.replay.fight.roster, _picks(engine)
    options = [option for ask in picks for option in ask.options]
    if len(words) > 1 and with_prefix(first, [Pick.verb]):
        named = with_prefix(words[1][0], roster)
        if named and len(words) > 2:
            return words[2].start()
        may_be_option = not named or with_prefix(words[1][0], options)
        return words[1].start() if picks and may_be_option else None
    if not picks:
        return None
    verbs = with_prefix(first, [*_verbs(engine), *COMMAND_NAMES, KEEP, "sandlog"])
    if len(words) > 1 and with_prefix(first, roster) and folded(first) not in verbs:
        return words[1].start()
    if len(words) == 1 and with_prefix(first, options):
        return words[0].start()
    known = verbs or with_prefix(first, [*roster, "random"]) or not first[0].isalpha()
    return None if known else words[0].start()


def is_sealed_note(text: str) -> bool:
    """Say whether a line is a sealed note, or looks like an attempt at one."""
    return bool(_SEALING.match(text))


def _verbs(engine: Engine) -> list[str]:
    return [*(syntax.verb for syntax in engine.grammar), *ASSERTIONS, *_OWN]


def _picks(engine: Engine) -> list[Pick]:
    return [each.ask for each in engine.current_state().questions if isinstance(each.ask, Pick)]


def _bad_pick_error(engine: Engine) -> InputError:
    hints = (
        f"Type `{answer_line(ask)}`, and then {listed(ask.options, 'or')}."
        for ask in _picks(engine)
    )
    return InputError(
        "That is not a pick that is owed. It is not repeated, in case it was meant for one.",
        next(hints, "Declare an action first."),
    )


def _unknown_verb_error(engine: Engine, line: list[Token]) -> InputError:
    word, fight = line[0].key or line[0].value, engine.current_state()
    if folded(word) == "sandlog":
        return InputError("This is sandlog's own prompt.", "Type the line without `sandlog`.")
    not_a_verb = f'"{word}" is not a verb of {engine.game.model.title}.'
    if hint := engine.grammar.hint_for(word):
        return InputError(not_a_verb, hint)
    if folded(word) == "none" and not fight.questions:
        return InputError("Nobody owes a choice.", "Declare an action first. Tab shows what fits.")
    meant = nearest(word, [*_verbs(engine), *COMMAND_NAMES])
    if fight.questions and not meant:
        return InputError(
            "That is neither a verb nor an answer that is owed.",
            f"Answer like this: {first_answer(engine.game, engine.replay.history, fight)}",
        )
    if word[:1].isdigit() or is_a_roll(text_of(line)):
        return InputError("Nobody owes a roll.", "Declare an action first. Tab shows what fits.")
    hint = f"Did you mean {meant}?" if meant else "A line starts with a verb. Tab shows what fits."
    return InputError(not_a_verb, hint)
