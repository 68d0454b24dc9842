"""What Tab offers at the prompt: the game's lines, the prompt's own, and the file's fights."""

import re

from sandlog.cli.prompt.lookups import LOOKUPS
from sandlog.cli.prompt.repl import Repl
from sandlog.commands.assist.completion import Suggestion, suggestions
from sandlog.commands.assist.shorthand import begins
from sandlog.commands.assist.verb_prefixes import verbs_for
from sandlog.commands.notation.lexer import Token

_OF_ANOTHER_FIGHT = re.compile(r"\s(from|after|keep)=([^\s=,]*)$")
_NAME_FIGHTS = ("join", "house", "fight")


def offers(repl: Repl, typed: str) -> list[Suggestion]:
    engine = repl.engine
    first, space, rest = typed.partition(" ")
    if not space:
        commands = [Suggestion(name, len(typed)) for name in begins(typed, repl.commands.names)]
        return suggestions(engine, typed, LOOKUPS) or commands
    verbs = verbs_for([Token(first)], engine.grammar, LOOKUPS)
    command = verbs[0] if len(verbs) == 1 else None
    if command == "odds":
        chances = engine.game.chances
        lines = suggestions(engine, rest)
        return [each for each in lines if " " in rest or (chances and each.text in chances.verbs)]
    if command in _NAME_FIGHTS and (found := _OF_ANOTHER_FIGHT.search(typed)):
        return _of_another_fight(repl, *found.groups())
    if command not in LOOKUPS:
        return suggestions(engine, typed)
    known = {
        "help": [each.verb for each in engine.grammar],
        "state": list(engine.replay.fight.roster),
        "why": engine.replay.history.labels(),
    }.get(command, [])
    return [Suggestion(each, len(rest)) for each in known if not rest or begins(rest, [each])]


def _of_another_fight(repl: Repl, key: str, start: str) -> list[Suggestion]:
    """A fight is offered by its id, whether that or its title was begun."""
    if key == "keep":
        roster = repl.engine.replay.fight.roster
        words = dict.fromkeys([*(member.side for member in roster.values()), *roster])
        return [
            Suggestion(each, len(start)) for each in words if not start or begins(start, [each])
        ]
    return [
        Suggestion(str(each.id), len(start), each.title)
        for each in repl.fights
        if each.rules == repl.engine.game.name
        and (not start or begins(start, [str(each.id), each.title]))
    ]
