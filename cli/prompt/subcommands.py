"""The commands of sandlog, such as `amend` and `report`, run from the prompt."""

import re
from contextvars import copy_context

import typer
from typer.exceptions import TyperException

from sandlog.cli.shell.command_group import command_named, usage_error
from sandlog.cli.shell.options import Outer, subcommands
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.errors import InputError

_NOT_HERE = {
    "play": "This is the prompt already. To go to another fight: use ID",
    "serve": "Run `sandlog serve` in another terminal. This prompt shows what the players send.",
}
# As in a shell, but an apostrophe in a word is part of it, and a backslash is part of a path.
_ARGUMENT = re.compile(r"""'([^']*)'(?=\s|\Z)|((?:["“](?:\\"|[^"”])*["”]|[^\s"“”])+)""")
_QUOTED = re.compile(r'["“]((?:\\"|[^"”])*)["”]')


class Commands:
    def __init__(self, context: typer.Context) -> None:
        self._context = context
        self.names = subcommands(context)

    def help_of(self, name: str) -> str:
        command = command_named(self._context, name)
        return str(command.get_help(typer.Context(command, self._context.parent, name)))

    def run(self, name: str, arguments: list[str], repo: FightRepository) -> int:
        """Run one on the prompt's own file and fight, and give its exit status."""
        if name in _NOT_HERE:
            raise InputError(f"{name} is not run from this prompt.", _NOT_HERE[name])
        outer = Outer(str(repo.path), seated=repo.fight)
        try:
            copy_context().run(self._invoke, name, arguments, outer)
        except typer.Exit as leaving:
            return leaving.exit_code
        except TyperException as error:
            raise usage_error(error) from None
        return 0

    def _invoke(self, name: str, arguments: list[str], outer: Outer) -> None:
        command = command_named(self._context, name)
        with command.make_context(name, arguments, self._context.parent, obj=outer) as context:
            command.invoke(context)


def arguments_in(text: str) -> list[str]:
    """Split what follows a command's name. An entry may be written as it is shown: #12."""
    if _ARGUMENT.sub("", text).strip():
        raise InputError("A quote is never closed.", 'Close it with ".')
    arguments = []
    for found in _ARGUMENT.finditer(text):
        if found[1] is not None:
            arguments.append(found[1])
        elif re.fullmatch(r"#[0-9]+", found[2]) and not _ends_a_line(arguments):
            arguments.append(found[2][1:])
        else:
            arguments.append(_QUOTED.sub(lambda part: part[1].replace('\\"', '"'), found[2]))
    return arguments


def _ends_a_line(arguments: list[str]) -> bool:
    """After `amend 5 attack Ila Eel`, #2 is no entry's number."""
    return len(arguments) > 2 and not arguments[-1].startswith("--")
