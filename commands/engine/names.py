"""Resolving typed names to combatants, with hints for unknown and ambiguous ones."""

import re
from collections.abc import Iterable, Sequence

from sandlog.commands.notation.lexer import Token
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import UNKNOWN_NAME
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.newcomers import NEWCOMERS, as_ranges, newcomers
from sandlog.commands.rules.rule import Breach, Refusal
from sandlog.commands.rules.value_types import spelled_out
from sandlog.events.errors import InputError
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, match, nearest, suggestion
from sandlog.projections.text.value_type import COMBATANT


def known_words(game: Game, fight: Fight, kind: str) -> Iterable[str]:
    if kind == COMBATANT:
        return fight.roster
    if kind == "side":
        return fight.sides
    table, own = effects_of(fight.game), game.vocabulary(fight.game, kind)
    if kind == "effect":
        return [*table.defined, *(each.effect.name for each in table.everyone()), *own]
    if kind == "counter":
        return [*(name for held in table.counters.values() for name in held), *own]
    return own


def find_combatant(fight: Fight, word: str, owner: str = "") -> str:
    if len(found := fight.called(word)) != 1:
        raise Refusal([unknown_combatant(fight, word, owner)])
    return found[0]


def group_of(fight: Fight, text: str) -> list[str]:
    """Respell a list of names, ranges and sides. A combatant comes before a side."""
    parts: list[str] = []
    for part in [text] if fight.called(text) else map(str.strip, text.split(",")):
        if ".." in part and not fight.called(part):
            names = [find_combatant(fight, each.who) for each in newcomers(NEWCOMERS.read(part))]
            parts += as_ranges(names) if names[1:] else names
        elif not fight.called(part) and (side := match(part, fight.sides)):
            parts.append(side)
        else:
            parts.append(find_combatant(fight, part))
    return parts


def members(game: Game, fight: Fight, command: Command, parts: Iterable[str]) -> list[str]:
    """List whom the parts that `group_of` gave stand for, each once."""
    found: list[str] = []
    gone = ("dead", "fled") if command.spares_the_gone else ()
    for part in parts:
        if part in fight.roster or ".." in part:
            found += (each.who for each in newcomers([part]))
            continue
        side = [
            who
            for who, member in fight.roster.items()
            if member.side == part
            and game.model.presenter.footing(fight, who) not in gone
            and command.concerns(fight, who)
        ]
        if not side:
            message = f"That {command.verb()} applies to nobody of the side {part}."
            raise UNKNOWN_NAME.refusal(message, "`sandlog state` shows how each of them stands.")
        found += side
    return list(dict.fromkeys(found))


def unknown_combatant(fight: Fight, word: str, owner: str = "") -> Breach:
    """Give the breach for an unknown or ambiguous name. `owner` is the title of another fight."""
    if several := fight.called(word):
        hint = f"Use a short name: {listed(several[:12], 'or')}."
        return UNKNOWN_NAME.broken(f"Several combatants are called {word}.", hint)

    def hint_for_nobody() -> str:
        if "," in word and all(fight.called(each) for each in word.split(",")):
            return "Name one combatant here, and give each of the others a line."
        for who, member in fight.roster.items():
            if folded(member.side) == folded(word) and who not in fight.unseen:
                return f"That is a side. Name one combatant here, such as {who}."
        full_names = {member.name: who for who, member in fight.roster.items()}
        if not nearest(word, fight.roster) and (meant := nearest(word, full_names)):
            return f"Did you mean {full_names[meant]}?"
        return suggestion(word, fight.roster, "combatants")

    there = f"{owner} has" if owner else "There is"
    return UNKNOWN_NAME.broken(f"{there} no combatant {word}.", hint_for_nobody)


def with_short_name(fight: Fight, path: str) -> str:
    """Turn a path like `Marsh Hag.hp` into `Hag.hp`. A full name may hold dots of its own."""
    for dot in re.finditer(r"\.", path):
        if len(found := fight.called(path[: dot.start()])) == 1:
            return found[0] + path[dot.start() :]
    return path


def check_comment(line: Sequence[Token], names: Iterable[str]) -> None:
    """Refuse `Eel #2` where there is an Eel#2. The last word may be only the start of a name."""
    last = folded(line[-1].value.rpartition(",")[2])
    comment = folded(line[-1].comment)
    for name in names:
        start, mark, end = (part.strip() for part in folded(name).partition("#"))
        fits = start.startswith(last) or start.endswith(f" {last}")
        if mark and end and fits and re.match(rf"{re.escape(end)}(?!\w)", comment):
            raise InputError(
                f"#{end} would begin a comment here, but it could be the end of the name {name}.",
                f"Write the name as {spelled_out(name)}. For a comment, put a word after the #.",
            )
