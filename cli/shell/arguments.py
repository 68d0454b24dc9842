"""Telling a command's text from its options, and reading paths that no shell has expanded."""

import os
import re
from itertools import islice
from typing import Any

from typer.core import TyperCommand, TyperOption

_LONG_OPTION = re.compile(r"--[a-z][\w-]*(=.*)?", re.IGNORECASE | re.DOTALL)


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


def _has_its_value(word: str, known: dict[str, TyperOption]) -> bool:
    """Say whether a word is an option with its value attached, as `--db=a.db` and `-oa.md` are."""
    name = word.partition("=")[0] if word.startswith("--") else word[:2]
    return name in known and not known[name].is_flag


def path(typed: str) -> str:
    """Expand a leading `~/`, which Windows' shells never do, and others not after `--db=`."""
    return os.path.expanduser(typed) if typed.startswith(("~/", "~\\")) else typed  # noqa: PTH111


def matching(pattern: str) -> list[str]:
    """Expand wildcards, which Windows' shells pass on. A file of that very name comes first."""
    from glob import glob

    if os.path.lexists(pattern):
        return [pattern]
    return sorted(glob(pattern, recursive=True)) or [pattern]  # noqa: PTH207
