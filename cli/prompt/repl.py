"""The prompt's read-eval-print loop, for a keyboard or a pipe."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import typer

from sandlog.cli.render.entries import show_line, show_played, show_waiting
from sandlog.cli.render.output import fail, say, warn
from sandlog.cli.shell.keyboard import Keyboard, ask_for_pick, confirm
from sandlog.commands.assist.preview import ClockAdvance, clock_advance_for
from sandlog.commands.assist.shorthand import by_prefix, use_expanded, with_fight_defaults
from sandlog.commands.engine.engine import Played
from sandlog.commands.engine.script import run_line
from sandlog.commands.engine.verbs.answers import PickNeeded
from sandlog.commands.notation.grammar import ASSERTIONS, verb_of
from sandlog.commands.notation.lexer import Token, text_of, tokens
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import find_game, game_names
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import quoted
from sandlog.events.errors import InputError, SandlogError
from sandlog.events.storage.database import LogReplaced, NoDatabase
from sandlog.events.storage.store import Listing
from sandlog.projections.state.fight import Question
from sandlog.projections.views.doubt_words import reasons_owed
from . import parsing
from .lookups import LOOKUPS, ChoicePreview, look_up, show_start
from .subcommands import arguments_in, run_subcommand

_WHY = "Why? Players can read this (Enter to give no reason): "


class Repl:
    """Each line is committed before its result is printed, so quitting never loses anything."""

    def __init__(
        self, repo: FightRepository, keyboard: Keyboard, context: typer.Context, *, strict: bool
    ) -> None:
        self.fights: list[Listing] = []
        self._repo = repo
        self._keyboard = keyboard
        self._context = context
        self._strict = strict
        self._choices = ChoicePreview()
        self._shown = 0
        self._moved = False
        self._preview: list[str] | None = None
        """The arguments of the `amend` on the line before, which `keep` runs again."""

    def run(self, read_line: Callable[[], str]) -> None:
        """`read_line` raises EOFError when there is no more to read."""
        with suppress(EOFError):
            self._open()
            while True:
                try:
                    self._handle_line(read_line())
                except SandlogError as error:
                    self._fail(error)
                except KeyboardInterrupt:
                    if not self._keyboard.interactive:
                        return
                    say("Everything so far is saved. Ctrl-D or `quit` leaves.")

    def has_updates(self) -> bool:
        self._repo.store.database.checkpoint()
        self._moved = self._repo.move_on() or self._moved
        return self._moved or len(self._repo.head().links) > self._shown

    def show_updates(self) -> None:
        """Show entries that other processes appended, or switch to a next fight that one opened."""
        if self._moved:
            self._move_to(self._repo.fight)
        self.engine = self._repo.head()
        if updates := self.engine.replay.history.entries[self._shown :]:
            view = self.engine.view()
            for entry in updates:
                show_line(view.line(entry), "from elsewhere")
            show_waiting(view)
            self._choices.show(self.engine)
        self._shown = len(self.engine.links)

    def _open(self) -> None:
        try:
            self._select_fight(self._repo.fight)
        except NoDatabase:
            say("There is no fight yet.")
            self._ask_for_fight()
        else:
            if self._keyboard.interactive:
                self._look_up("state", [])
                self._greet()

    def _select_fight(self, fight: str | None) -> None:
        self._repo.go_to(fight)
        self.engine, self.fights = self._repo.head(), self._repo.store.fights()
        self._shown, self._moved = len(self.engine.links), False

    def _move_to(self, fight: str | None) -> None:
        self._select_fight(fight)
        say(f"This prompt now plays fight {self._repo.fight}, {self.engine.replay.fight.title}.")

    def _greet(self) -> None:
        if not self.engine.replay.fight.roster:
            show_start(self.engine)
        say("Tab shows what fits, `help` explains, and Ctrl-D leaves. Each line is saved at once.")

    def _ask_for_fight(self) -> None:
        say("The games are:")
        for name in game_names():
            say(find_game(name).model.title, f"  {name:<20}")
        while True:
            try:
                if line := _ask_for_fight_line(self._keyboard):
                    self._new_fight(line)
                    break
            except SandlogError as error:
                self._fail(error)
        if self._keyboard.interactive:
            self._greet()

    def _new_fight(self, line: list[Token]) -> None:
        if self.fights:
            line = with_fight_defaults(line, self.engine, str(self._repo.fight))
        engine, (played,) = self._repo.open(text_of(line))
        self._repo.store.database.checkpoint()
        self._select_fight(None)
        show_played(engine, played)
        self._ask_for_reasons(0)

    def _ask_for_reasons(self, since: int) -> None:
        """Ask why the entries after `since` threw dice away, made them again or typed them."""
        for due in reasons_owed(self.engine.replay, since):
            if not self._keyboard.interactive:
                warn([due.warning])
                continue
            say(due.text)
            if reason := self._keyboard.ask(_WHY).strip():
                played = self._store(tokens(f"justify {due.seq} {quoted(reason)}"))
                assert played
                show_line(self.engine.view().line(played.entry))

    def _fail(self, error: SandlogError) -> None:
        error.place = error.place or self._keyboard.place
        if isinstance(error, LogReplaced):
            raise error
        self._stop_if_strict(fail(error))

    def _stop_if_strict(self, status: int) -> None:
        if status and self._strict:
            raise typer.Exit(status)

    def _handle_line(self, text: str) -> None:
        if self._repo.move_on() or self._moved:
            self._move_to(self._repo.fight)
        # A line that may hold a secret enters the history only in its stored, redacted form.
        may_be_pick = parsing.secret_start(self.engine, text) is not None
        may_be_secret = may_be_pick or parsing.is_sealed_note(text)
        if text.strip() and not may_be_secret:
            self._keyboard.remember(text)
        if (parsed := parsing.parse_line(self.engine, text)) is None:
            return
        preview, self._preview, before = self._preview, None, self._shown
        if isinstance(parsed, parsing.SubcommandCall):
            self._call(parsed, preview)
        elif parsed.verb in parsing.QUIT_WORDS:
            raise EOFError
        elif parsed.verb == "fight" and parsed.words:
            self._new_fight([Token(parsed.verb), *parsed.words])
        elif parsed.verb == "fight":
            self._ask_for_fight()
        elif parsed.verb in LOOKUPS:
            self.show_updates()
            self._look_up(parsed.verb, parsed.words)
        elif parsed.verb == "end" and not self._may_end():
            say("The fight goes on.")
        elif played := self._play(parsed):
            if may_be_secret:
                self._keyboard.remember(played.entry.line)
            show_played(self.engine, played)
            self._ask_for_reasons(before)
            self._choices.show(self.engine)
        else:
            say("That holds.")

    def _look_up(self, command: str, words: Sequence[Token]) -> None:
        look_up(self._repo, self._context, command, words)
        if command == "state" and not words:
            self._choices.show(self.engine, again=True)

    def _call(self, call: parsing.SubcommandCall, preview: list[str] | None) -> None:
        name, arguments = call.name, arguments_in(call.rest)
        if name == parsing.KEEP:
            if preview is None:
                hint = "It goes straight after a line like: amend REF LINE"
                raise InputError("There is no amendment to keep.", hint)
            name, arguments = "amend", [*preview, "--keep", *arguments]
        self.show_updates()
        current, entries = self._repo.store.find(), self._shown
        with self._keyboard.released():
            status = run_subcommand(self._context, name, arguments, self._repo)
        self._preview = arguments if name == "amend" and "--keep" not in arguments else None
        self._repo.store.database.checkpoint()
        chosen = self._repo.store.find()
        if str(chosen) != self._repo.fight and (chosen != current or name == "use"):
            self._move_to(None)
        self.engine = self._repo.head()
        self._shown = len(self.engine.links)
        if name == "amend":
            self._ask_for_reasons(entries)
        self._stop_if_strict(status)

    def _may_end(self) -> bool:
        fight = self.engine.replay.fight
        if fight.ended or not self._keyboard.interactive:
            return True
        owed = ", and drop what is owed" if fight.questions else ""
        return confirm(self._keyboard, f"End the fight{owed}?", default=False)

    def _play(self, parsed: parsing.ParsedLine) -> Played | None:
        line = [Token(parsed.verb), *parsed.words]
        try:
            return self._store(line, parsed.question)
        except PickNeeded as needed:
            option = ask_for_pick(self._keyboard, needed.ask)
            return self._store(tokens(needed.line_with(option or "-")))
        except Refusal as refusal:
            if not (advance := self._offer_clock_advance(line, refusal)):
                raise
        return self._store(line, before=advance.commands)

    def _offer_clock_advance(self, line: list[Token], refusal: Refusal) -> ClockAdvance | None:
        """Offer to advance the clock, if that alone would make the refused line legal."""
        if not self._keyboard.interactive or line[0].value in ASSERTIONS:
            return None
        advance = clock_advance_for(self.engine, use_expanded(self.engine, line, self.engine.read))
        if not advance:
            return None
        say(str(refusal.breaches[0].message))
        question = f"Go on to {advance.when}, and play it there?"
        return advance if confirm(self._keyboard, question, default=True) else None

    def _store(
        self, line: list[Token], question: Question | None = None, before: Sequence[Command] = ()
    ) -> Played | None:
        with self._repo.writing() as engine:
            if question and len(engine.links) > self._shown:
                # Tie the answer to the question that was on screen, not to a newer one.
                line = [*line, Token(str(question.entry), "for")]
            self.show_updates()
            steps = [engine.play(command) for command in before]
            played = use_expanded(engine, line, partial(run_line, engine))
        self._repo.store.database.checkpoint()
        self._shown = len(engine.links)
        for step in steps:
            show_line(engine.view().line(step.entry))
        return played


def _ask_for_fight_line(keyboard: Keyboard) -> list[Token]:
    """Ask for a game and a title, or accept a whole `fight` line."""
    line = tokens(keyboard.ask("Game: ", game_names()))
    if verb_of(line) in parsing.QUIT_WORDS:
        raise EOFError
    if not line or verb_of(line) == "fight":
        return line
    name = "-".join(token.value for token in line)
    game = find_game(by_prefix(name, game_names()) or name)
    title = keyboard.ask("Title: ").strip() or "Untitled fight"
    # Default to table dice. A bare `roll` still has the engine roll.
    return tokens(f"fight {quoted(title)} rules={game.name} dice=table")
