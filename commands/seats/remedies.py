"""Turning a refusal's hints into advice and buttons, for users who know no notation.

A hint offers a remedy by ending in a colon and a line, as in "Get clear first: withdraw Ann Bob".
"""

from collections.abc import Iterator
from contextlib import suppress

from sandlog.commands.assist.forms import VerbForm, form_with
from sandlog.commands.assist.gestures import caption
from sandlog.commands.assist.preview import clock_advance_for, try_out
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.answers import Answering
from sandlog.commands.notation.lexer import Token, text_of, tokens
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.rule import Refusal, spoken
from sandlog.events.base import Data
from sandlog.events.errors import SandlogError
from sandlog.events.storage.seats import Seat
from . import permission


class Remedy(Data, frozen=True, omit_defaults=True):
    """Lines to play in order, or else a form to finish."""

    label: str
    lines: list[str] = []
    form: VerbForm | None = None


class RefusalWithRemedies(Refusal):
    def __init__(self, refusal: Refusal, advice: list[str], remedies: list[Remedy]) -> None:
        super().__init__(refusal.breaches, refusal.line)
        self.advice, self.remedies = advice, remedies


def with_remedies(
    engine: Engine, seat: Seat, refusal: Refusal, command: Command
) -> RefusalWithRemedies:
    hints = (hint for breach in refusal.breaches for hint in spoken(breach.hint).splitlines())
    found = [_from_hint(engine, seat, hint, command.actor) for hint in dict.fromkeys(hints)]
    if seat.role == "referee":
        found += _for_the_referee(engine, refusal, command)
    remedies = {each.label: each for each in found if isinstance(each, Remedy)}
    advice = dict.fromkeys(each for each in found if isinstance(each, str))
    return RefusalWithRemedies(refusal, list(advice), list(remedies.values()))


def _from_hint(engine: Engine, seat: Seat, hint: str, actor: str | None) -> Remedy | str | None:
    lead, _, text = hint.partition(": ")
    line = _line_in(engine, text)
    if not line:
        return None if "`" in hint or "=" in hint else hint
    if any(_is_placeholder(engine, token) for token in line):
        if seat.role != "referee":
            return permission.ASK
        return Remedy(f"{lead}…", form=_form_with(engine, line))
    try:
        command = engine.read(line)
        if isinstance(command, Answering):
            return None  # The question has its own buttons.
        permission.check_may_declare(engine, seat, command)
    except SandlogError:
        return permission.ASK if seat.role != "referee" else None
    with suppress(SandlogError):
        try_out(engine, command)
        is_anothers = engine.game.is_for_players(type(command)) and command.actor != actor
        whose = f"{command.actor}: " if is_anothers else ""
        return Remedy(whose + caption(engine, command), [text_of(line)])
    return f"{lead}."


def _for_the_referee(engine: Engine, refusal: Refusal, command: Command) -> Iterator[Remedy]:
    # The command may hold a secret, but then no ruling and no later phase would help it.
    if advance := clock_advance_for(engine, command):
        lines = [engine.grammar.line(each) for each in (*advance.commands, command)]
        yield Remedy(f"Go on to {advance.when}, and play it there", lines)
    if refusal.line and all(breach.waivable for breach in refusal.breaches):
        line = [*tokens(refusal.line), Token("WHY", "ruling")]
        yield Remedy("Allow it by a ruling…", form=_form_with(engine, line))


def _line_in(engine: Engine, text: str) -> list[Token]:
    with suppress(SandlogError):
        line = tokens(text)
        if line and any(syntax.verb == line[0].value for syntax in engine.grammar):
            return line
    return []


def _is_placeholder(engine: Engine, token: Token) -> bool:
    is_in_capitals = token.value.isalpha() and token.value.isupper()
    return is_in_capitals and token.value not in engine.replay.fight.roster


def _form_with(engine: Engine, line: list[Token]) -> VerbForm:
    left_open = [t._replace(value="") if _is_placeholder(engine, t) else t for t in line]
    return form_with(engine, left_open)
