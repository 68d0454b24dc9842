"""The subcommands, each imported only when it is used, and how their arguments are parsed."""

import re
from collections.abc import Iterator, Mapping
from importlib import import_module
from itertools import islice
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption
from typer.exceptions import TyperException

from sandlog.cli.render.output import write
from sandlog.commands.notation.grammar import meaning_hint
from sandlog.events.errors import InputError
from sandlog.projections.text.spelling import nearest
from .options import DB, FIGHT

_MODULES = {
    "demo": "commands.report",
    "new": "commands.fights",
    "fights": "commands.fights",
    "use": "commands.fights",
    "do": "commands.lines",
    "play": "prompt",
    "serve": "serve",
    "odds": "commands.analysis",
    "simulate": "commands.analysis",
    "run": "commands.lines",
    "check": "commands.lines",
    "state": "commands.show",
    "log": "commands.show",
    "undo": "commands.history",
    "redo": "commands.history",
    "retract": "commands.history",
    "branches": "commands.history",
    "switch": "commands.history",
    "diff": "commands.history",
    "why": "commands.show",
    "amend": "commands.amend",
    "audit": "commands.audit",
    "verify": "commands.verify",
    "seal": "commands.seal",
    "report": "commands.report",
    "stats": "commands.stats",
    "rules": "commands.rules",
    "export": "commands.transfer",
    "import": "commands.transfer",
    "backup": "commands.transfer",
    "sql": "commands.show",
    "completion": "commands.completion",
}
COMMAND_NAMES = tuple(_MODULES)
# These take a line of notation, so an unknown `--word` is text and not a mistyped option.
_TAKE_A_LINE = ("do", "odds")
_TAKE_NO_DB = ("demo", "seal", "completion")
_TAKE_NO_FIGHT = (*_TAKE_NO_DB, "new", "fights", "use", "check", "import", "backup")
_LONG_OPTION = re.compile(r"--[a-z][\w-]*(=.*)?", re.IGNORECASE | re.DOTALL)


def _with_safe_output(help_option: Any) -> Any:
    """Print `--help` through `write`, because Typer's own printing fails on a closed pipe."""

    def show(context: typer.Context, _: object, wanted: bool) -> None:
        if wanted:
            write(f"{context.get_help()}\n")
            raise typer.Exit

    help_option.callback = show
    return help_option


class TextCommand(TyperCommand):
    """A command whose arguments may begin with a dash.

    Typer would read "-2 to hit" as a bundle of short options, and find `-h` among them.
    """

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        declared = self.get_params(ctx)
        known = {name: p for p in declared if isinstance(p, TyperOption) for name in p.opts}
        if all(isinstance(each, TyperOption) for each in declared):
            return super().parse_args(ctx, args)
        options: list[str] = []
        text: list[str] = []
        rest = iter(args)
        for word in rest:
            if word == "--":
                text.extend(rest)
            elif word in known and not known[word].is_flag:
                if not (value := list(islice(rest, 1))):
                    return super().parse_args(ctx, [word])  # Typer says that the value is missing.
                options += [word, *value]
            elif word in known or _has_its_value(word, known):
                options.append(word)
            elif _LONG_OPTION.fullmatch(word) and not ctx.ignore_unknown_options:
                options.append(word)  # Typer says which option was probably meant.
            else:
                text.append(word)
        return super().parse_args(ctx, [*options, "--", *text])

    def get_help_option(self, ctx: Any) -> Any:
        return _with_safe_output(super().get_help_option(ctx))


def _has_its_value(word: str, known: dict[str, TyperOption]) -> bool:
    """Say whether a word is an option with its value attached, like `--db=a.db` or `-oa.md`."""
    name = word.partition("=")[0] if word.startswith("--") else word[:2]
    return name in known and not known[name].is_flag


class _Commands(Mapping[str, Any]):
    """The subcommands by name. Looking one up imports its module."""

    def __getitem__(self, name: str) -> Any:
        module = import_module(f"sandlog.cli.{_MODULES[name]}")
        function = getattr(module, "import_" if name == "import" else name)
        alone = typer.Typer(add_completion=False, rich_markup_mode=None)
        settings = {"ignore_unknown_options": name in _TAKE_A_LINE}
        alone.command(name, cls=TextCommand, context_settings=settings)(function)
        command = typer.main.get_command(alone)
        command.params += [] if name in _TAKE_NO_DB else [DB]
        command.params += [] if name in _TAKE_NO_FIGHT else [FIGHT]
        return command

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


COMMANDS = _Commands()


class LazyGroup(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.params[:0] = DB, FIGHT
        self.commands = COMMANDS  # type: ignore[assignment]

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """Replace Typer's suggestions, which include any command that is remotely similar."""
        if (word := args[0]) in _MODULES or word.startswith("-") or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        hint = (
            f"To play a line: sandlog do {' '.join(args[:6])}\n`sandlog --help` lists the commands."
        )
        if meant := nearest(word, _MODULES):
            hint = f"Did you mean {meant}?"
        raise InputError(f"No such command '{word}'.", meaning_hint(word) or hint)

    def list_commands(self, ctx: Any) -> list[str]:
        return list(_MODULES)

    def get_help_option(self, ctx: Any) -> Any:
        return _with_safe_output(super().get_help_option(ctx))


def usage_error(error: TyperException) -> InputError:
    command = getattr(getattr(error, "ctx", None), "command_path", "sandlog")
    hint = f"`{command} --help` shows how to use it."
    # Only a missing argument comes with its parameter; an option with no value gives its name.
    missing = getattr(getattr(error, "param", None), "metavar", None) or ""
    if missing.startswith("REF") or getattr(error, "option_name", "") in ("--at", "--to"):
        hint = f"A shell takes #4 for a comment, so write an entry's number as 4.\n{hint}"
    elif "extra argument" in error.format_message():
        hint = f"Put quotes around anything that has spaces in it.\n{hint}"
    return InputError(error.format_message(), hint)
