"""`play`: the interactive prompt."""

import os
import sys

import typer

from sandlog.cli.shell.options import flag, open_repo
from sandlog.events.errors import InputError


def play(
    context: typer.Context,
    strict: bool = flag("--strict", "Stop at the first error, even at a keyboard."),
    keep_going: bool = flag("--keep-going", "Go on after an error, even in a pipe."),
) -> None:
    """Run a fight at a prompt, with completion and short forms.

    \b
    sandlog play
    sandlog play --fight 2
    sandlog play < evening.txt
    """
    from sandlog.cli.shell.keyboard import Keyboard
    from .repl import Repl

    if strict and keep_going:
        raise InputError("play takes --strict or --keep-going, not both.", "Keep one of them.")
    repo = open_repo(context)
    plain = Keyboard()
    # Stop a pipe at its first error, since its later lines assume that the earlier ones ran.
    strict = strict or not (plain.interactive or keep_going)
    # On a dumb terminal prompt_toolkit echoes every key, which would show secret picks.
    is_dumb = os.environ.get("TERM") in ("dumb", "unknown")
    if plain.interactive and sys.stdout.isatty() and not is_dumb:
        from .terminal import Terminal, echoing

        with echoing(False):
            repl = Repl(repo, terminal := Terminal(), context, strict=strict)
            repl.run(lambda: terminal.line(repl))
    else:
        Repl(repo, plain, context, strict=strict).run(lambda: plain.ask("> "))
