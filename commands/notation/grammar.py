"""A game's grammar: finding the verb of a line, and hints for unknown verbs."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache

from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Game, find_game, game_names
from sandlog.commands.rules.pasted_rolls import is_pasted
from sandlog.commands.rules.value_types import TEXT, is_bare, quoted
from sandlog.events.errors import InputError
from sandlog.projections.history.replay import Declaration
from sandlog.projections.text.spelling import folded, match, suggestion
from .lexer import Token, tokens
from .syntax import Syntax

ASSERTIONS = ("expect", "reject")
_DECLARATIONS_KEPT = 2048
_OPTION = re.compile(r"""([^\s="“”„]+)=(.+)""", re.DOTALL)
_RELATIVE = re.compile(r"(.*\w)?[-+−–]")
_QUOTED = re.compile(r'"(\\.|[^"\\])*"')
_SYNONYMS = {
    **dict.fromkeys(("delete", "drop", "del", "rm", "erase"), "remove"),
    **dict.fromkeys(("correct", "fix", "edit"), "amend"),
    **dict.fromkeys(("damage", "dmg", "harm", "kill"), "hurt"),
    **dict.fromkeys(("cure", "bind", "revive", "mend"), "heal"),
    "save": "throw",
    "check": "throw",
}
_HINTS = {
    "amend": "It is a command of its own: sandlog amend REF LINE",
    "remove": "To leave out an entry, such as a `join`: sandlog amend REF --drop\n"
    "To take back the last one: undo",
}


class Grammar:
    def __init__(
        self, title: str, verbs: Sequence[type[Command]], declare: Callable[[type[Command]], Syntax]
    ) -> None:
        """A verb is declared only when it is first used, which keeps the start quick."""
        self._title = title
        self._commands = {command.verb(): command for command in verbs}
        self._hints = {word: hint for each in verbs for word, hint in each.hints.items()}
        self.syntax = cache(declare)
        # Every seat's view asks about the same lines, and a long fight repeats many.
        self.declaration = lru_cache(_DECLARATIONS_KEPT)(self._declaration)
        self.parse_stored = lru_cache(_DECLARATIONS_KEPT)(self._parse_stored)

    def __iter__(self) -> Iterator[Syntax]:
        return map(self.syntax, self._commands.values())

    def named(self, verb: str) -> Syntax | None:
        return self.syntax(self._commands[verb]) if verb in self._commands else None

    def _parse_stored(self, line: str) -> Command:
        """Parse an entry's line, without the checks that `Engine.read` makes of a new one."""
        return self.parse(tokens(line))

    def parse(self, tokens: Sequence[Token]) -> Command:
        first = tokens[0]
        typed = first.key or first.value
        if first.key is not None or not (verb := match(typed, self._commands)):
            known = [*self._commands, *ASSERTIONS]
            hint = self.hint_for(typed) or suggestion(typed, known, "verbs")
            raise InputError(f'"{typed}" is not a verb of {self._title}.', hint)
        try:
            return self.syntax(self._commands[verb]).parse(tokens[1:])
        except InputError as error:
            error.hint = "\n".join(filter(None, (error.hint, self._hints.get(verb))))
            raise

    def hint_for(self, word: str) -> str | None:
        """Give a hint for a word that is not a verb of this game, if its meaning can be guessed."""
        meant = _SYNONYMS.get(word := folded(word), word)
        if syntax := self.named(meant):
            return f"The line for that is: {syntax.usage()}"
        return self._hints.get(meant) or meaning_hint(meant)

    def kinds_named(self, verb: str) -> set[str]:
        """Give the kinds of name that a verb's line can hold."""
        if not (syntax := self.named(folded(verb))):
            return set()
        types = (*(field.type for field in syntax.words), *syntax.value_types().values())
        return {each.kind for each in types if each.kind}

    def line(self, command: Command) -> str:
        return self.syntax(type(command)).line(command)

    def _declaration(self, line: str) -> Declaration:
        if not (words := tokens(line)):
            raise InputError("The line is empty.")
        command = self.parse(words)
        return self.syntax(type(command)).declaration(command)

    def text_positions(self, verb: str) -> dict[int, bool]:
        """Say which of a verb's words, counted from 1, are free text, and if each is required."""
        syntax = self.named(folded(verb))
        words = enumerate(syntax.words if syntax else [], 1)
        return {at: field.required for at, field in words if field.type.shape == TEXT.shape}

    def check_signs(self, tokens: Sequence[Token]) -> None:
        """Refuse += and -= for verbs without them, or `dodge+=1` would create the key `dodge+`."""
        command = self._commands.get(verb_of(tokens))
        for key in (token.key for token in tokens if token.key):
            if command and not command.relative and _RELATIVE.fullmatch(key):
                hint = f"Give the new value outright: {key[:-1]}=N"
                raise InputError(f"{verb_of(tokens)} takes no {key[-1]}=.", hint)


def meaning_hint(word: str) -> str | None:
    """Give a hint for a word that is no game's verb, such as `delete` or `fix`."""
    return _HINTS.get(_SYNONYMS.get(folded(word), folded(word)))


def verb_of(tokens: Sequence[Token]) -> str:
    return folded(tokens[0].value) if tokens and tokens[0].key is None else ""


def game_of(opening: Sequence[Token]) -> Game:
    """Find the game that a `fight` line names, which is needed to read the rest of it."""
    for token in opening:
        if folded(token.key or "") == "rules":
            return find_game(token.value)
    raise InputError(
        "fight needs rules=, or after=.",
        f'The line is: fight "TITLE" rules={"|".join(game_names())}\n'
        'Or, to go on from another: fight "TITLE" after=FIGHT keep=SIDE',
    )


def join_arguments(arguments: Sequence[str], text_positions: Mapping[int, bool]) -> str:
    """Make a line of a shell's arguments, putting back the quotes that the shell took off."""

    def value(text: str) -> str:
        return text if is_bare(text.rstrip(",")) or _QUOTED.fullmatch(text) else quoted(text)

    def argument(position: int, text: str) -> str:
        if position in text_positions and (text_positions[position] or not _OPTION.fullmatch(text)):
            return text if _QUOTED.fullmatch(text) else quoted(text)
        text = " ".join(text.split()) if "\n" in text and is_pasted(text) else text
        if option := _OPTION.fullmatch(text):
            return f"{option[1]}={value(option[2])}"
        return text if "=" in text or text.startswith("#") else value(text)

    verb, *rest = arguments
    return " ".join([verb, *(argument(position, text) for position, text in enumerate(rest, 1))])
