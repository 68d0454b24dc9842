"""Short forms in lines that are not played now: an amendment's, or a new fight's opening."""

from collections.abc import Sequence

from sandlog.commands.assist.shorthand import bare_answer, expanded
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script import options_in, with_defaults
from sandlog.commands.notation.lexer import Token, text_of, tokens, with_last_roll
from sandlog.commands.rules.faces import is_a_roll
from sandlog.events.asks import Roll
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError


def written_out_at(engine: Engine, reference: str, text: str, *, insert: bool) -> str:
    """The text may be just an answer, or just the dice that the old line should have had."""
    history, seq = engine.replay.history, engine.find(reference)
    old = history[history.live_version(seq) or seq]
    if not (line := tokens(text)):
        return text
    roll, *rest = with_last_roll(line, 0)
    if not (rest or roll.key or insert) and is_a_roll(roll.value) and old.verb != Roll.verb:
        return _with_other_dice(old, roll)
    then = engine.replay.at(old.parent)
    answer = bare_answer(then, line)
    return text_of(expanded(engine, answer[1] if answer else line, then=then))


def _with_other_dice(entry: Entry, roll: Token) -> str:
    line = tokens(entry.line)
    if not any(token.key == "roll" for token in line):
        hint = f"Name the entry that holds the roll, or give a whole line: amend {entry.seq} LINE"
        raise InputError(f"#{entry.seq} has no roll= to correct: {entry.line}", hint)
    return text_of(roll._replace(key="roll") if each.key == "roll" else each for each in line)


def completed(line: Sequence[Token], engine: Engine, fight: str) -> list[Token]:
    """What a line leaves out is as in the fight being played. A seed asks for engine dice."""
    if "rules" not in options_in(line):
        line = expanded(engine, line)
    given = options_in(line)
    if "after" in given or "keep" in given:
        return with_defaults(line, {"after": fight})
    dice = {} if "seed" in given else {"dice": engine.replay.fight.dice}
    return with_defaults(line, {"rules": engine.game.name, **dice})
