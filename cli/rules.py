"""The games, their lines and the texts of their rules."""

from collections.abc import Iterable
from typing import Annotated

import typer

from sandlog.cli.output import say
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.registry import find_game, game_names
from sandlog.commands.rules.rule import Rule
from sandlog.events.errors import InputError
from sandlog.projections.spelling import folded, match, suggestion


def rules(name: Annotated[str | None, typer.Argument(metavar="[GAME|RULE]")] = None) -> None:
    """List the games, or show a game's lines and rules, or one rule.

    \b
    sandlog rules GAME
    sandlog rules core.waiting
    """
    if name is None:
        column = max(map(len, game_names()), default=0) + 2
        for each in game_names():
            say(find_game(each).model.title, each.ljust(column))
        say("The rules of every game", "core".ljust(column))
        say("")
        say("`sandlog rules GAME` shows a game's lines and rules.")
    elif folded(name) == "core":
        _show(CORE_RULES)
    elif match(name, game_names()):
        _show_game(name)
    else:
        _show(_rules_named(name))


def _show_game(name: str) -> None:
    game = find_game(name)
    say(game.credit)
    say("")
    for syntax in grammar_of(game):
        say(syntax.usage())
        say(syntax.help, "    ")
    say("")
    _show(game.rules)


def _rules_named(name: str) -> list[Rule]:
    """Find a rule by its id or, in every game, by the part after the dot."""
    every = [*CORE_RULES, *(rule for each in game_names() for rule in find_game(each).rules)]
    if found := [rule for rule in every if folded(name) in (rule.id, rule.id.partition(".")[2])]:
        return found
    known = [*game_names(), *(rule.id for rule in every)]
    raise InputError(
        f"There is no game or rule {name}.", suggestion(name, known, "games and rules")
    )


def _show(some: Iterable[Rule]) -> None:
    for rule in some:
        say(f"{rule.id} ({rule.standing})")
        say(rule.text, "    ")
