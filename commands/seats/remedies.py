"""Turning an error's advice and remedies into sentences and buttons, for users who tap."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from sandlog.commands.assist.forms import VerbForm, form_with
from sandlog.commands.assist.gestures import caption
from sandlog.commands.assist.preview import clock_advance_for, try_out
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.answers import Answering
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.rules.command import Attacking, Command
from sandlog.commands.rules.rule import Refusal, Remedy
from sandlog.events.base import Data
from sandlog.events.errors import SandlogError
from sandlog.events.storage.seats import Seat

_DETAILS = ("mod", "defense", "inflicts", "cost")
_NOTATION = re.compile("[`=|]|--")


class Button(Data, frozen=True, omit_defaults=True):
    """Lines to play in order, or else a form to finish."""

    label: str
    lines: list[str] = []
    form: VerbForm | None = None


class RefusalWithRemedies(Refusal):
    def __init__(self, refusal: Refusal, advice: list[str], remedies: list[Button]) -> None:
        super().__init__(refusal.breaches, refusal.line)
        self.advice, self.remedies = advice, remedies


def advice_in(parts: Iterable[str | Remedy]) -> list[str]:
    """Keep the whole, plain sentences of a hint. Any other text is for those who type."""
    texts = (each.lead if isinstance(each, Remedy) else each for each in parts)
    lines = dict.fromkeys(line for text in texts for line in text.splitlines())
    return [line for line in lines if line.endswith((".", "?")) and not _NOTATION.search(line)]


def with_remedies(
    engine: Engine, seat: Seat, refusal: Refusal, command: Command
) -> RefusalWithRemedies:
    """A player's refusal must be redacted already, and so hold only remedies that they may send."""
    remedies = (each for each in refusal.parts if isinstance(each, Remedy))
    offered = {it: button for it in remedies if (button := _button(engine, it, command))}
    buttons = list({each.label: each for each in offered.values()}.values())
    # The command may hold a secret, but then no later phase would help it.
    if seat.role == "referee" and (advance := clock_advance_for(engine, command)):
        lines = [engine.grammar.line(each) for each in (*advance.commands, command)]
        buttons.append(Button(f"Go on to {advance.when}, and play it there", lines))
    buttons.sort(key=lambda each: each.form is not None)
    advice = advice_in(each for each in refusal.parts if each not in offered)
    return RefusalWithRemedies(refusal, advice, buttons)


def _button(engine: Engine, remedy: Remedy, refused: Command) -> Button | None:
    with suppress(SandlogError):
        if remedy.blanks:
            form = form_with(engine, tokens(remedy.line))
            blanks = [replace(b, value="") if b.key in remedy.blanks else b for b in form.blanks]
            label = remedy.lead.removeprefix("To ").removesuffix(".")
            return Button(f"{label[:1].upper()}{label[1:]}…", form=replace(form, blanks=blanks))
        for command in _with_details(engine.read(tokens(remedy.line)), refused):
            # A question has its own buttons.
            if not isinstance(command, Answering) and _is_legal(engine, command):
                is_anothers = command.actor != refused.actor
                is_named = is_anothers and engine.game.is_for_players(type(command))
                whose = f"{command.actor}: " if is_named else ""
                return Button(whose + caption(engine, command), [engine.grammar.line(command)])
    return None


def _with_details(command: Command, refused: Command) -> Iterator[Command]:
    """An attack in place of an attack keeps its modifiers and, if that is legal, its weapon."""
    attacks = isinstance(command, Attacking) and isinstance(refused, Attacking)
    if not attacks or command.actor != refused.actor:
        yield command
        return
    for keys in (*_DETAILS, "with_"), _DETAILS:
        unsaid = (key for key in keys if hasattr(command, key) and not getattr(command, key))
        yield replace(command, **{k: getattr(refused, k) for k in unsaid if hasattr(refused, k)})


def _is_legal(engine: Engine, command: Command) -> bool:
    with suppress(SandlogError):
        try_out(engine, command)
        return True
    return False
