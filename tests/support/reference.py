"""The tables in the docs that are made from the code's own declarations."""

import re

import typer.main

from sandlog.cli.main import app
from sandlog.commands.engine.verbs import CORE_VERBS, EFFECT_VERBS, grammar_of
from sandlog.commands.notation.syntax import Syntax
from sandlog.commands.rules.core_rules import CORE_RULES
from sandlog.commands.rules.game import find_game, game_names
from sandlog.events.base import tag_of
from sandlog.events.entry import SHARED_EVENTS
from support.table import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"(<!-- generated: (\w+) ?([\w-]*) -->\n).*?(<!-- end -->)", re.DOTALL)


def regenerated(page):
    return BLOCK.sub(lambda m: m[1] + _table(*TABLES[m[2]](m[3])) + m[4], page)


def _table(header, rows):
    rows = [header, ["---"] * len(header), *rows]
    return "".join(
        f"| {' | '.join(cell.replace('|', chr(92) + '|') for cell in row)} |\n" for row in rows
    )


def _lines(name):
    if name == "core":
        syntaxes = [Syntax(verb) for verb in CORE_VERBS]
    elif name == "effects":
        syntaxes = [Syntax(verb) for verb in EFFECT_VERBS]
    else:
        game = find_game(name)
        shared = {"join", "set"} | ({"fight"} if game.settings else set())
        syntaxes = [s for s in grammar_of(game) if s.command in game.commands or s.verb in shared]
    return ["Line", "Meaning"], [[f"`{each.usage()}`", each.help] for each in syntaxes]


def _rules(name):
    if name == "core":
        return ["Rule", "Text"], [[f"`{rule.id}`", rule.text] for rule in CORE_RULES]
    rows = [[f"`{r.id.partition('.')[2]}`", r.standing, r.text] for r in find_game(name).rules]
    return ["Rule", "Standing", "Text"], rows


def _settings(name):
    rows = [
        [
            f"`{key}`",
            f"`{each.type.write(each.default)}`",
            each.standing,
            each.type.range,
            each.help,
        ]
        for key, each in find_game(name).rules.declared().items()
    ]
    return ["Setting", "Default", "Standing", "Takes", "Meaning"], rows


def _terms(_):
    rows = []
    for game in map(find_game, game_names()):
        numbers = [f"`{key}`" if key.islower() else f"any {key.lower()}" for key in game.effects]
        personal = (f"`{key}`" for key, each in game.rules.declared().items() if each.personal)
        rows.append([game.model.title, ", ".join(numbers[3:]), ", ".join(personal)])
    return ["Game", "Further numbers", "Personal settings"], rows


def _presets(name):
    rules, rows = find_game(name).rules, []
    for word, preset in rules.presets.items():
        rows.append(
            [f"`{word}`", f"`{rules.written(preset.values)}`", preset.standing, preset.help]
        )
    return ["Preset", "Sets", "Standing", "Meaning"], rows


def _events(name):
    own = [kind for game in game_names() for kind in find_game(game).model.events]
    kinds = SHARED_EVENTS if name == "core" else own
    rows = [[f"`{tag_of(kind)}`", ", ".join(kind.__struct_encode_fields__)] for kind in kinds]
    return ["Type", "Fields"], rows


def _commands(_):
    rows = []
    for name, command in typer.main.get_command(app).commands.items():
        words = [name]
        for parameter in command.params:
            if parameter.param_type_name == "argument":
                words.append(parameter.metavar)
            elif not parameter.hidden and parameter.opts[0] not in ("--db", "--fight"):
                choices = "|".join(getattr(parameter.type, "choices", ()))
                option = f"{parameter.opts[-1]} {parameter.metavar or choices}".strip()
                words.append(option if parameter.required else f"[{option}]")
        rows.append([f"`{' '.join(words)}`", command.help.splitlines()[0]])
    return ["Command", "Does"], rows


def _wounds(_):
    from sandlog.commands.games.dying_sun.wounds_table import TABLE

    def cell(wound):
        return f"{wound.location}, {next(iter(wound.penalties))}"

    rows = [[str(a), *(cell(TABLE[a, b]) for b in range(1, 7))] for a in range(1, 7)]
    return ["First die", *map(str, range(1, 7))], rows


TABLES = {
    "lines": _lines,
    "rules": _rules,
    "settings": _settings,
    "terms": _terms,
    "presets": _presets,
    "events": _events,
    "commands": _commands,
    "wounds": _wounds,
}
