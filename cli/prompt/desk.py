"""What the prompt does with each line, whether it comes from a keyboard or from a pipe."""

import codecs
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Protocol

from sandlog.cli.echo import echo, show_line, show_waiting
from sandlog.cli.output import fail, say
from sandlog.cli.prompt.lookups import LOOKUPS, look_up
from sandlog.commands.core_rules import UNKNOWN_NAME
from sandlog.commands.engine import Engine, Played
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import Token, quoted, tokens
from sandlog.commands.registry import find_game, game_names
from sandlog.commands.rule import Refusal
from sandlog.commands.script import run_line
from sandlog.commands.shelf import Shelf
from sandlog.commands.shorthand import bare_answer, by_prefix, expanded
from sandlog.commands.verbs.answers import PickNeeded
from sandlog.events.database import NoDatabase
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.english import listed

LEAVING = ("quit", "exit")


class Keyboard(Protocol):
    """Each method raises EOFError when there is no more to read."""

    def line(self, desk: "Desk") -> str: ...

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str: ...

    def remember(self, line: str) -> None: ...

    def greet(self) -> None: ...


class Piped:
    def line(self, desk: "Desk") -> str:
        return self.ask("")

    def ask(self, question: str, choices: Sequence[str] = (), *, unseen: bool = False) -> str:
        if not (data := sys.stdin.buffer.readline()):
            raise EOFError
        return data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape").rstrip("\r\n")

    def remember(self, line: str) -> None:
        """A pipe has no history."""

    def greet(self) -> None:
        """Nor anyone to greet."""


class Desk:
    """Every line is stored before it is answered, so leaving at any moment loses nothing."""

    def __init__(self, shelf: Shelf, keyboard: Keyboard) -> None:
        self._shelf = shelf
        self._keyboard = keyboard
        self._shown = 0

    def run(self) -> None:
        with suppress(EOFError):
            self._open()
            while True:
                try:
                    self._take(self._keyboard.line(self))
                except SandlogError as error:
                    fail(error)
                except KeyboardInterrupt:
                    continue

    def has_news(self) -> bool:
        self._shelf.store.database.checkpoint()
        return len(self._shelf.head().links) > self._shown

    def show_news(self) -> None:
        """Show what other processes have appended."""
        self.engine = self._shelf.head()
        if news := self.engine.replay.history.entries[self._shown :]:
            view = self.engine.view()
            for entry in news:
                show_line(view.line(entry), "  (from elsewhere)")
            show_waiting(view)
        self._shown = len(self.engine.links)

    def _open(self) -> None:
        try:
            self._shelf.pin()
        except NoDatabase:
            self._new_fight()
        self.engine = self._shelf.head()
        self._shown = len(self.engine.links)
        if self._shown > 1:
            look_up(self.engine, "state", [])
        self._keyboard.greet()

    def _new_fight(self) -> None:
        say("There is no fight yet. The games are:")
        for name in game_names():
            say(find_game(name).model.title, f"  {name:<20}")
        while True:
            try:
                if done := self._shelf.do(self._opening_line()):
                    assert done[1]
                    echo(done[0], done[1])
                    self._shelf.pin()
                    return
            except InputError as error:
                fail(error)

    def _opening_line(self) -> str:
        typed = self._keyboard.ask("Game: ", game_names())
        if not (line := tokens(typed)) or verb_of(line) == "fight":
            return typed
        game = find_game(by_prefix(line[0].value, game_names()) or line[0].value)
        title = self._keyboard.ask("Title: ").strip() or game.model.title
        # Whoever types at a prompt has dice on the table. A bare `roll` still has the engine roll.
        return f"fight {quoted(title)} rules={game.name} dice=table"

    def _take(self, text: str) -> None:
        if not (line := tokens(text)):
            return
        seen, fight = self.engine, self.engine.standing()
        verbs = [*(syntax.verb for syntax in seen.grammar), *ASSERTIONS, *LOOKUPS, *LEAVING]
        if verb_of(line) == "roll" and len(line) == 1 and fight.questions:
            line = [*line, Token(fight.questions[0].ask.slot.who)]
        whole_word = len(line) == 1 and verb_of(line) in (*LOOKUPS, *LEAVING, "undo", "redo", "end")
        if not whole_word and (answer := bare_answer(fight, line)):
            question, line = answer
            if self.has_news():
                # It answers the question that was on the screen, or nothing.
                line.append(Token(str(question.entry), "for"))
        verb = None if line[0].key else by_prefix(line[0].value, verbs)
        if verb in LEAVING:
            raise EOFError
        # A line that may hold a secret is remembered only as the log has it, once it is stored.
        if verb not in ("pick", "note") and not (verb is None and fight.questions):
            self._keyboard.remember(text)
        self.show_news()
        if verb in LOOKUPS:
            look_up(self.engine, verb, line[1:])
        elif played := self._play([Token(verb), *line[1:]] if verb else line):
            if verb in ("pick", "note"):
                self._keyboard.remember(played.entry.line)
            echo(self.engine, played)
        else:
            say("That holds.")

    def _play(self, line: list[Token]) -> Played | None:
        try:
            return self._store(line)
        except PickNeeded as needed:
            options = listed(needed.ask.options, "or")
            typed = self._keyboard.ask(
                f"{needed.ask.slot.who}, pick {options} (unseen): ", unseen=True
            )
            return self._store(tokens(needed.line_with(typed.strip() or "-")))

    def _store(self, line: list[Token]) -> Played | None:
        with self._shelf.writing() as engine:
            self.show_news()
            played = _run(engine, line)
        self._shown = len(engine.links)
        return played


def _run(engine: Engine, line: list[Token]) -> Played | None:
    try:
        return run_line(engine, expanded(engine, line))
    except Refusal as refusal:
        longer = expanded(engine, line, words=True) if UNKNOWN_NAME.id in refusal.rules else None
        if longer is None or longer == expanded(engine, line):
            raise
        return run_line(engine, longer)
