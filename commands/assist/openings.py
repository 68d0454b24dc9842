"""The short form of a `fight` line, which is typed in the midst of another fight."""

from collections.abc import Sequence

from sandlog.commands.assist.shorthand import expanded
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.opening import options_in, with_defaults
from sandlog.commands.notation.lexer import Token


def completed(line: Sequence[Token], engine: Engine, fight: str) -> list[Token]:
    """What a line leaves out is as in the fight being played. A seed asks for engine dice."""
    if "rules" not in options_in(line):
        line = expanded(engine, line)
    given = options_in(line)
    if "after" in given or "keep" in given:
        return with_defaults(line, {"after": fight})
    dice = {} if "seed" in given else {"dice": engine.replay.fight.dice}
    return with_defaults(line, {"rules": engine.game.name, **dice})
