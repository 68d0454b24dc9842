"""The keyboard and the screen: completion, the bar, the history, and secrets kept off all three."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.styles import Style

from sandlog.cli.output import say
from sandlog.cli.prompt.desk import Desk
from sandlog.cli.prompt.lookups import LOOKUPS
from sandlog.commands.completion import suggestions
from sandlog.commands.engine import Engine
from sandlog.events.asks import Pick
from sandlog.events.errors import SandlogError
from sandlog.projections.spelling import folded

_POLL_SECONDS = 0.3
_STYLE = Style.from_dict({"prompt": "bold", "owed": "bold", "bottom-toolbar": "reverse"})
_PICK = re.compile(r"\s*pi?c?k?\s+\S+\s+(?=\S)", re.IGNORECASE)


class Terminal:
    def __init__(self) -> None:
        self._history = _History()

    def greet(self) -> None:
        say("Tab shows what fits, `help` explains, and Ctrl-D leaves. Each line is saved at once.")

    def line(self, desk: Desk) -> str:
        prompt = PromptSession[str](
            [("class:prompt", "> ")],
            history=self._history,
            completer=_Completer(desk),
            bottom_toolbar=lambda: _bar(desk.engine),
            input_processors=[_Veil(desk)],
            reserve_space_for_menu=6,
            style=_STYLE,
        )
        # The bar would wait for a reply that not every terminal gives.
        prompt.app.renderer.cpr_not_supported_callback = None
        return prompt.prompt(pre_run=lambda: _watch(desk))

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str:
        return PromptSession[str]().prompt(
            question,
            completer=WordCompleter(list(choices), WORD=True),
            input_processors=[_Blank()] if unseen else None,
        )

    def remember(self, line: str) -> None:
        InMemoryHistory.append_string(self._history, line)


class _History(InMemoryHistory):
    def append_string(self, string: str) -> None:
        """Nothing is kept just for having been typed. The desk says what is safe to keep."""


class _Completer(Completer):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        engine, typed = self._desk.engine, document.text_before_cursor
        if _secret_from(engine, typed) is not None:
            return
        first, space, rest = typed.lstrip().partition(" ")
        if space and first in ("odds", "help"):
            typed = rest
        elif space and first in LOOKUPS:
            return
        for text, replaces, note in suggestions(engine, typed, None if space else LOOKUPS):
            yield Completion(text, -replaces, display_meta=note)


class _Blank(Processor):
    def apply_transformation(self, given: TransformationInput) -> Transformation:
        return Transformation([], lambda _: 0, lambda _: 0)


class _Veil(Processor):
    """Shows a pick that is typed on the line as one mark, whatever its length."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        text = given.document.text
        start = _secret_from(self._desk.engine, text)
        if start is None:
            return Transformation(given.fragments)
        return Transformation(
            [("", f"{text[:start]}•")], lambda at: min(at, start + 1), lambda at: at
        )


def _secret_from(engine: Engine, text: str) -> int | None:
    """Find where a line starts to give a pick away: after `pick WHO`, or as a bare answer."""
    picks = [each.ask for each in engine.standing().questions if isinstance(each.ask, Pick)]
    if picks and (found := _PICK.match(text)):
        return found.end()
    *lead, last = text.split() or [""]
    owed = [ask for ask in picks if [folded(each) for each in lead] in ([], [folded(ask.slot.who)])]
    options = (option for ask in owed for option in ask.options)
    if last and any(folded(option).startswith(folded(last)) for option in options):
        # `p` and a space is the start of `pick`, and no secret.
        return text.rindex(last) if lead or len(last) > 1 or text.endswith(last) else None
    return None


def _bar(engine: Engine) -> StyleAndTextTuples:
    view = engine.view()
    owed = "; ".join(
        f"{each.who} owes {'a ' * each.asked.isalpha()}{each.asked}" for each in view.waiting()
    )
    clock = ", ".join(filter(None, view.when)) + ", ended" * view.ended
    return [("", f" {clock} · #{view.head} · "), ("class:owed", owed or "nothing owed")]


def _watch(desk: Desk) -> None:
    async def poll() -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            # A file that is busy or broken is reported when a line is typed.
            with suppress(SandlogError):
                if desk.has_news():
                    await run_in_terminal(desk.show_news)

    get_app().create_background_task(poll())
