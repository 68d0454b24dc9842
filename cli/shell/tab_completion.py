"""Tab completion of a shell's command line, derived from the commands' declarations."""

from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from typing import Any

import typer

from sandlog.commands.assist.completion import suggestions
from sandlog.commands.repository.fights import FightRepository, database_path
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.game import find_game, game_names
from sandlog.events.errors import SandlogError
from sandlog.projections.text.spelling import folded
from .command_group import COMMANDS

Candidates = dict[str, str]
"""Each completion, with a description that may be empty."""


def candidates(context: typer.Context, words: Sequence[str]) -> Candidates | None:
    """Give the completions of the last word, or None if it is a file name."""
    root = context.find_root()
    group = root.command
    *before, typed = words or [""]
    command: Any = group
    given: dict[str, str] = {}
    arguments: list[str] = []
    option = None
    for word in before:
        name, equals, value = word.partition("=")
        if option:
            given[option.opts[0]], option = word, None
        elif found := _option(command, name):
            given[found.opts[0]] = value
            option = None if equals or found.is_flag else found
        elif command is not group:
            arguments.append(word)
        elif (command := COMMANDS.get(word)) is None:
            return {}

    lead = ""
    if not option and "=" in typed and (option := _option(command, typed.partition("=")[0])):
        lead = typed[: typed.index("=") + 1]
    slots = [each for each in command.params if each.param_type_name == "argument"]
    slots += [each for each in slots if each.nargs == -1] * len(arguments)
    if option or (len(arguments) < len(slots) and not typed.startswith("-")):
        parameter = option or slots[len(arguments)]
        line = [] if option else arguments[slots.index(parameter) :]
        values = _values(parameter, given, line, typed.removeprefix(lead))
        return None if values is None else {lead + word: note for word, note in values.items()}
    if command is group and not typed.startswith("-"):
        names = _starting(typed, COMMANDS)
        return {name: (COMMANDS[name].help or "").partition("\n")[0] for name in names}
    notes = {
        name: each.help or ""
        for each in command.get_params(root)
        for name in each.opts
        if name.startswith("--")
        and each.opts[0] not in given
        and not getattr(each, "hidden", False)
    }
    return {name: notes[name] for name in _starting(typed, notes)}


def _option(command: Any, name: str) -> Any:
    options = (each for each in command.params if each.param_type_name == "option")
    return next((each for each in options if name in each.opts), None)


def _starting(typed: str, words: Iterable[str]) -> Candidates:
    return {word: "" for word in words if folded(word).startswith(folded(typed))}


def _values(
    parameter: Any, given: dict[str, str], line: list[str], typed: str
) -> Candidates | None:
    """Complete a parameter's value. Its metavar tells what kind of value it takes."""
    kind = (parameter.metavar or "").strip("[].")
    if kind in ("FILE", "PATH"):
        return None
    if choices := getattr(parameter.type, "choices", None) or (kind.islower() and kind.split("|")):
        return _starting(typed, choices)
    if kind == "NAME":
        from sandlog import fixtures

        return _starting(typed, fixtures.logs())
    if kind.startswith("GAME"):
        rules = [*CORE_RULES, *(rule for game in game_names() for rule in find_game(game).rules)]
        asked = [rule.id for rule in rules if "RULE" in kind and "." in typed]
        return _starting(typed, [*game_names(), *asked])
    path = database_path(given.get("--db"))
    with suppress(SandlogError), closing(FightRepository(path, given.get("--fight"))) as repo:
        return _from_log(repo, kind, line, typed)
    return {}


def _from_log(repo: FightRepository, kind: str, line: list[str], typed: str) -> Candidates:
    if kind == "ID":
        with repo.store.reading() as store:
            return {str(f.id): f.title for f in store.fights() if str(f.id).startswith(typed)}
    if kind == "LINE":
        return {
            typed[: len(typed) - replaces] + text: note
            for text, replaces, note in suggestions(repo.head(), " ".join([*line, typed]))
        }
    if kind == "SETTINGS":
        return _from_log(repo, "LINE", ["house"], typed)
    if kind == "WHO":
        return _starting(typed, repo.head().replay.fight.roster)
    if kind.startswith("REF"):
        engine = repo.head()
        words = engine.replay.history.labels()
        if "FIELD" in kind:
            cards = engine.view().state()["combatants"]
            words = [*words, *(f"{who}.{field}" for who in cards for field in cards[who] if typed)]
        return _starting(typed, words)
    return {}
