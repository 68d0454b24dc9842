"""The `fight` line with which the prompt opens a fight: asked for, or completed."""

from sandlog.cli.prompt.reading import LEAVING
from sandlog.cli.render.output import say
from sandlog.cli.shell.keyboard import Keyboard
from sandlog.commands.assist.shorthand import by_prefix
from sandlog.commands.notation.grammar import verb_of
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.rules.game import find_game, game_names
from sandlog.commands.rules.value_types import quoted


def show_games() -> None:
    say("The games are:")
    for name in game_names():
        say(find_game(name).model.title, f"  {name:<20}")


def asked_for(keyboard: Keyboard) -> list[Token]:
    """Ask for a game and a title. A whole `fight` line will do instead."""
    line = tokens(keyboard.ask("Game: ", game_names()))
    if verb_of(line) in LEAVING:
        raise EOFError
    if not line or verb_of(line) == "fight":
        return line
    name = "-".join(token.value for token in line)
    game = find_game(by_prefix(name, game_names()) or name)
    title = keyboard.ask("Title: ").strip() or "Untitled fight"
    # Whoever types at a prompt has dice on the table. A bare `roll` still has the engine roll.
    return tokens(f"fight {quoted(title)} rules={game.name} dice=table")
