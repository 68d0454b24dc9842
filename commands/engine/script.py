"""Running a script, or a single line, on an engine in memory."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sandlog.commands.engine.assertions import expect, reject
from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.engine.engine import Engine, Played, no_other_fights
from sandlog.commands.engine.progress import tracked
from sandlog.commands.notation.grammar import game_of, verb_of
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.notation.source import SourceFile
from sandlog.commands.rules.game import find_game
from sandlog.events import limits
from sandlog.events.errors import InputError, located, option
from sandlog.projections.state.settings import settings_of
from sandlog.projections.text.spelling import folded

_ASSERTIONS = {"expect": expect, "reject": reject}
_COMMAND = re.compile(rf"[ \t]*(?!{'|'.join(_ASSERTIONS)})[a-z]", re.IGNORECASE | re.ASCII)


class ScriptRun(NamedTuple):
    engine: Engine
    entries: int
    assertions: int
    warnings: list[str]


def run_line(engine: Engine, line: Sequence[Token]) -> Played | None:
    """Play a command and give its entry, or check an assertion."""
    if assertion := _ASSERTIONS.get(verb_of(line)):
        engine.check_comment(line)
        assertion(engine, line[1:])
        return None
    return engine.play(engine.read(line))


def run_script(
    source: SourceFile, engine: Engine | None = None, others: OtherFights = no_other_fights
) -> ScriptRun:
    """Run a script as a new fight or, given an engine, as the rest of that one."""
    check_size(source, len(engine.links) if engine else 0)
    entries, assertions, warnings = 0, 0, [source.warning] if source.warning else []
    for place, text in tracked(source.lines(), "Playing"):
        with located(place):
            if not (line := tokens(text)):
                continue
            if engine is None and verb_of(line) != "fight":
                raise _no_opening("The script does not start with a `fight` line.")
            if engine is None:
                line = with_inheritance(line, others)
                engine = Engine(game_of(line), others)
            if played := run_line(engine, line):
                entries += 1
                warnings.extend(f"{place}: {warning}" for warning in played.warnings)
            else:
                assertions += 1
    if engine is None:
        with located(source.name):
            raise _no_opening("The script is empty.")
    return ScriptRun(engine, entries, assertions, warnings)


def check_size(source: SourceFile, entries: int = 0) -> None:
    """Refuse a script that is plainly past a limit, before any time is spent on playing it."""
    for place, text in source.lines():
        entries += bool(_COMMAND.match(text))
        if len(text) > limits.LINE.most or entries > limits.ENTRIES.most:
            with located(place):
                limits.LINE.check(len(text))
                limits.ENTRIES.check(entries)


def _no_opening(message: str) -> InputError:
    return InputError(
        message,
        'Start it with: fight "TITLE" rules=GAME\n'
        f"Or, to go on with the current fight, add {option('append')}.",
    )


def options_in(line: Sequence[Token]) -> dict[str, str]:
    return {folded(token.key): token.value for token in line if token.key}


def with_defaults(line: Sequence[Token], defaults: Mapping[str, str]) -> list[Token]:
    given = options_in(line)
    return [*line, *(Token(value, key) for key, value in defaults.items() if key not in given)]


def with_inheritance(line: Sequence[Token], others: OtherFights) -> list[Token]:
    """Add the options that `after=` implies: the game, the kind of dice, and the game's own."""
    if (after := options_in(line).get("after")) is None:
        return list(line)
    earlier = others(after)
    state, game = earlier.state, find_game(earlier.state.rules)
    house, opened_with = settings_of(state.game), options_in(tokens(earlier.opening))
    inherited = {"rules": state.rules, "dice": state.dice}
    for key, value_type in game.settings.items():
        if key in house.changed():
            inherited[key] = value_type.write(house.changed()[key])
        elif key in opened_with and key not in house.by_key():
            inherited[key] = opened_with[key]
    return with_defaults(line, inherited)
