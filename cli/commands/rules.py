"""`rules`: the games, their verbs, their settings and the texts of their rules."""

from collections.abc import Iterable

import typer

from sandlog.cli.render.output import say, warn
from sandlog.cli.render.settings import show_setting, show_settings
from sandlog.cli.shell.options import argument, open_repo
from sandlog.commands.engine.verbs import grammar_of
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.game import Game, find_game, game_names
from sandlog.commands.rules.rule import Rule
from sandlog.events.errors import InputError, SandlogError
from sandlog.events.storage.database import NoDatabase
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, match, suggestion


def rules(context: typer.Context, name: str | None = argument("[GAME|RULE]", default=None)) -> None:
    """List the games, or show a game's lines, settings and rules, or one rule or setting.

    For the game of the current fight, it shows the values and the texts that are in force.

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
        say("`sandlog rules GAME` shows a game's lines, settings and rules.")
    elif folded(name) == "core":
        _show(CORE_RULES, None)
    elif match(name, game_names()):
        _show_game(name, _current(open_repo(context)))
    else:
        _show_named(name, _current(open_repo(context)))


def _current(repo: FightRepository) -> Fight | None:
    """Give the current fight, or None: `rules` must work with a missing or damaged log."""
    try:
        return repo.head().replay.fight
    except SandlogError as error:
        if repo.fight is not None:
            raise
        if not isinstance(error, NoDatabase):
            warn([f"{error.message} These are the rules by default."])
        return None


def _show_game(name: str, current: Fight | None) -> None:
    game = find_game(name)
    fight = _if_playing(game, current)
    say(game.credit)
    say("")
    for syntax in grammar_of(game):
        say(syntax.usage())
        say(syntax.help, "    ")
    say("")
    if game.effects:
        numbers = (key if key.islower() else f"any {key.lower()}" for key in game.effects)
        say(f"An effect can add to {listed(numbers)}.")
        say("")
    if game.rules.declared():
        show_settings(game, fight)
        say("")
    _show(game.rules, fight)


def _show_named(name: str, current: Fight | None) -> None:
    """Show a rule by its id or, in every game, the rules and settings that have that name."""
    games = list(map(find_game, game_names()))
    every = [*CORE_RULES, *(rule for game in games for rule in game.rules)]
    found = [rule for rule in every if folded(name) in (rule.id, rule.id.partition(".")[2])]
    owners = [game for game in games if folded(name) in game.rules.declared()]
    if not (found or owners):
        keys = (key for game in games for key in game.rules.declared())
        known = [*game_names(), *(rule.id for rule in every), *keys]
        raise InputError(
            f"There is no game or rule {name}.", suggestion(name, known, "games and rules")
        )
    _show(found, current)
    for game in owners:
        show_setting(game, _if_playing(game, current), folded(name), f"{game.name}: house ")


def _if_playing(game: Game, fight: Fight | None) -> Fight | None:
    return fight if fight and fight.rules == game.name else None


def _show(some: Iterable[Rule], fight: Fight | None) -> None:
    for rule in some:
        if fight:
            rule = find_game(fight.rules).rules.in_force(rule, fight.settings)
        off = f", off since #{fight.off[rule.id]}" if fight and rule.id in fight.off else ""
        say(f"{rule.id} ({rule.standing}{off})")
        say(rule.text, "    ")
