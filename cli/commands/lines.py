"""`do`, `run` and `check`: playing one line, or a script."""

import os
from contextlib import suppress
from itertools import chain

import typer

from sandlog.cli.render.entries import show_played, show_stored, show_waiting
from sandlog.cli.render.output import already_stored, fail, say, warn
from sandlog.cli.shell.options import FORCE, LINE, file_argument, flag, open_repo
from sandlog.commands.engine.verbs.answers import PickNeeded
from sandlog.commands.notation.source import read_source
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.errors import SandlogError
from sandlog.projections.text.english import counted


def do(context: typer.Context, words: list[str] = LINE) -> None:
    """Play one line, and say what happened and what is owed.

    \b
    sandlog do attack Admago WM4 charge roll=9
    sandlog do note "The sun is in their eyes."
    """
    repo = open_repo(context)
    play_line(repo, repo.line_of(words))


def play_line(repo: FightRepository, line: str) -> None:
    try:
        done = repo.do(line)
    except PickNeeded as needed:
        # Ask between two transactions, so that the write lock is free while a player thinks.
        done = repo.do(needed.line_with(_ask_for_pick(needed)))
    if done is not None:
        engine, played = done
        if played:
            show_played(engine, played)
        else:
            say("That holds.")


def _ask_for_pick(needed: PickNeeded) -> str:
    from sandlog.cli.shell.keyboard import Keyboard, ask_for_pick

    with suppress(EOFError):
        if option := ask_for_pick(Keyboard(), needed.ask):
            return option
    raise needed


def run(
    context: typer.Context,
    file: str = file_argument("FILE"),
    append: bool = flag("--append", "Go on with the current fight."),
    force: bool = FORCE,
) -> None:
    """Play a script into the log: all of it, or nothing.

    \b
    sandlog run ambush.fight
    sandlog run round-two.fight --append
    """
    from sandlog.commands.services.transfer import store  # `do` starts sooner without it.

    repo, source = open_repo(context, None if append else file), read_source(file)
    stored = repo.append(source) if append else store(repo, source, force=force)
    with already_stored():
        show_stored(stored)
        show_waiting(stored.ran.engine.view())


def check(context: typer.Context, files: list[str] = file_argument("FILE...")) -> None:
    """Run scripts and their assertions, and store nothing.

    \b
    sandlog check ambush.fight duel.fight
    sandlog check *.fight
    """
    from sandlog.commands.services import transfer

    repo, status = open_repo(context), 0
    for file in chain.from_iterable(map(_expand_wildcards, files)):
        try:
            source = read_source(file)
            ran = transfer.check(repo, source)
        except SandlogError as error:
            status = max(status, fail(error))
            continue
        warn(ran.warnings)
        entries = counted(ran.entries, "entry", "entries")
        say(f"{source.name}: ok, {entries} and {counted(ran.assertions, 'assertion')}")
    raise typer.Exit(status)


def _expand_wildcards(pattern: str) -> list[str]:
    """Expand wildcards, which Windows' shells do not. An existing file name is taken literally."""
    from glob import glob

    if os.path.lexists(pattern):
        return [pattern]
    return sorted(glob(pattern, recursive=True)) or [pattern]  # noqa: PTH207
