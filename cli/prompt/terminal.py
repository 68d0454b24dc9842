"""The prompt_toolkit interface: completion, the status bar, history, and masking of secrets."""

import asyncio
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, WordCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples, fragment_list_to_text
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import Processor, Transformation, TransformationInput
from prompt_toolkit.styles import Style

from sandlog.cli.shell.command_group import COMMAND_NAMES
from sandlog.cli.shell.keyboard import Keyboard
from sandlog.commands.assist.completion import Suggestion, suggestions
from sandlog.commands.assist.shorthand import verbs_for, with_prefix
from sandlog.commands.engine.engine import Engine
from sandlog.commands.notation.lexer import Token
from sandlog.events.errors import SandlogError
from sandlog.events.storage.database import LogReplaced
from sandlog.projections.text.english import article
from .lookups import LOOKUPS
from .parsing import is_sealed_note, secret_start
from .repl import Repl

_POLL_SECONDS = 0.3
_OF_ANOTHER_FIGHT = re.compile(r"\s(from|after|keep)=([^\s=,]*)$")
_NAME_FIGHTS = ("join", "house", "fight")
_STYLE = Style.from_dict({"prompt": "bold", "owed": "bold", "bottom-toolbar": "reverse"})
_KEYS = KeyBindings()


@_KEYS.add("tab")
def _complete(event: KeyPressEvent) -> None:
    """Apply a single completion at once. The default Tab is lost if the menu is not open yet."""
    buffer = event.current_buffer
    menu = list(buffer.completer.get_completions(buffer.document, CompleteEvent()))
    if buffer.complete_state and len(buffer.complete_state.completions) > 1:
        buffer.complete_next()
    elif len(menu) == 1:
        buffer.apply_completion(menu[0])
    else:
        buffer.start_completion()


@contextmanager
def echoing(shown: bool) -> Iterator[None]:
    """Turn the terminal's own echo on or off. It shows keys that are typed between prompts."""
    if sys.platform == "win32":
        yield
        return
    import termios

    before, during = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
    during[3] = before[3] | termios.ECHO if shown else before[3] & ~termios.ECHO
    termios.tcsetattr(sys.stdin, termios.TCSANOW, during)
    try:
        yield
    finally:
        with suppress(termios.error):  # The terminal may have been closed.
            termios.tcsetattr(sys.stdin, termios.TCSANOW, before)


class Terminal(Keyboard):
    def __init__(self) -> None:
        super().__init__()
        self._history = _History()
        self._pasted: list[str] = []

    def line(self, repl: Repl) -> str:
        self._pasted = self._pasted or self._read(repl).splitlines() or [""]
        return self._pasted.pop(0)

    def _read(self, repl: Repl) -> str:
        prompt = PromptSession[str](
            [("class:prompt", "> ")],
            history=self._history,
            completer=_Completer(repl),
            bottom_toolbar=lambda: _status_bar(repl.engine),
            input_processors=[_MaskSecrets(repl)],
            key_bindings=_KEYS,
            reserve_space_for_menu=6,
            style=_STYLE,
        )
        # Not every terminal answers the cursor position request that the status bar makes.
        prompt.app.renderer.cpr_not_supported_callback = None
        return prompt.prompt(pre_run=lambda: _watch(repl))

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str:
        prompt = PromptSession[str]()
        prompt.app.renderer.cpr_not_supported_callback = None
        return prompt.prompt(
            question,
            completer=WordCompleter(list(choices), WORD=True),
            input_processors=[_HideInput()] if unseen else None,
        )

    def remember(self, line: str) -> None:
        InMemoryHistory.append_string(self._history, line)

    def released(self) -> AbstractContextManager[None]:
        return echoing(True)


class _History(InMemoryHistory):
    def append_string(self, string: str) -> None:
        """Ignore typed lines, which may hold secrets. `Repl` adds the safe ones by `remember`."""


class _Completer(Completer):
    def __init__(self, repl: Repl) -> None:
        self._repl = repl

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if "\n" in typed or secret_start(self._repl.engine, typed) is not None:
            return
        for text, replaces, note in _suggestions_for(self._repl, typed.lstrip()):
            space = "" if text.endswith(("=", ".")) else " "
            yield Completion(text + space, -replaces, display=text, display_meta=note)


class _HideInput(Processor):
    def apply_transformation(self, given: TransformationInput) -> Transformation:
        return Transformation([], lambda _: 0, lambda _: 0)


class _MaskSecrets(Processor):
    """Masks a pick with one bullet, whatever its length, and a sealed note once it is entered."""

    def __init__(self, repl: Repl) -> None:
        self._repl = repl

    def apply_transformation(self, given: TransformationInput) -> Transformation:
        text = fragment_list_to_text(given.fragments)
        start = secret_start(self._repl.engine, text)
        if start is None and get_app().is_done and is_sealed_note(text):
            start = len(text) - len(text.split(maxsplit=1)[1])
        if start is None:
            return Transformation(given.fragments)
        return Transformation(
            [("", f"{text[:start]}•")], lambda at: min(at, start + 1), lambda at: at
        )


def _status_bar(engine: Engine) -> StyleAndTextTuples:
    view = engine.view()
    owed = "; ".join(
        f"{each.who} owes {article(each.asked) if each.options else each.asked}"
        for each in view.waiting()
    )
    clock = f"{view.when.brief}, ended" if view.ended else view.when.brief
    return [("", f" {clock} · #{view.head} · "), ("class:owed", owed or "nothing owed")]


def _watch(repl: Repl) -> None:
    async def poll() -> None:
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            try:
                if repl.has_updates():
                    await run_in_terminal(repl.show_updates)
            except LogReplaced as error:
                return get_app().exit(exception=error)
            except SandlogError:
                pass  # A file that is busy or broken is reported when a line is typed.

    get_app().create_background_task(poll())


def _suggestions_for(repl: Repl, typed: str) -> list[Suggestion]:
    engine = repl.engine
    first, space, rest = typed.partition(" ")
    if not space:
        commands = _starting(typed, COMMAND_NAMES) if typed else []
        return suggestions(engine, typed, LOOKUPS) or commands
    verbs = verbs_for([Token(first)], engine.grammar, LOOKUPS)
    command = verbs[0] if len(verbs) == 1 else None
    if command == "odds":
        lines = suggestions(engine, rest)
        return [each for each in lines if " " in rest or each.text in engine.game.odds_verbs]
    if command in _NAME_FIGHTS and (found := _OF_ANOTHER_FIGHT.search(typed)):
        return _of_another_fight(repl, *found.groups())
    if command not in LOOKUPS:
        return suggestions(engine, typed)
    known = {
        "help": [each.verb for each in engine.grammar],
        "state": list(engine.replay.fight.roster),
        "why": engine.replay.history.labels(),
    }.get(command, [])
    return _starting(rest, known)


def _starting(start: str, words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(w, len(start)) for w in (with_prefix(start, words) if start else words)]


def _of_another_fight(repl: Repl, key: str, start: str) -> list[Suggestion]:
    """Complete `keep=`, `from=` or `after=`. A fight matches by id or title, and gives its id."""
    if key == "keep":
        roster = repl.engine.replay.fight.roster
        words = dict.fromkeys([*(member.side for member in roster.values()), *roster])
        return _starting(start, words)
    return [
        Suggestion(str(each.id), len(start), each.title)
        for each in repl.fights
        if each.rules == repl.engine.game.name
        and (not start or with_prefix(start, [str(each.id), each.title]))
    ]
