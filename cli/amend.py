"""`amend`: correct one old entry, and see what follows."""

from contextlib import nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from sandlog.cli.history import show_changes
from sandlog.cli.options import Db, FightId, Json, Line, Ref, open_repo
from sandlog.cli.output import already_stored, say, write_json
from sandlog.projections.text.english import counted

if TYPE_CHECKING:
    from sandlog.commands.review.amend import Amendment


def amend(
    context: typer.Context,
    ref: Ref,
    words: Line,
    keep: Annotated[bool, typer.Option("--keep", help="Make the result the live line.")] = False,
    partial: Annotated[
        bool, typer.Option("--partial", help="Keep it even if it stopped early.")
    ] = False,
    json: Json = False,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """Correct an old entry, and play the rest again with the same dice.

    Nothing is stored without --keep, and the old line of play is never lost.

    \b
    sandlog amend keendo-stabbed "attack WM3 Keendo charge mod=-1"
    """
    from sandlog.commands.review.amend import amend_stored

    repo = open_repo(context, db, fight)
    result = amend_stored(repo, ref, repo.line_of(words), keep=keep, partial=partial)
    with already_stored() if keep else nullcontext():
        if json:
            write_json(result)
        else:
            show_amendment(result)


def show_amendment(result: "Amendment") -> None:
    say(f"With #{result.seq} as: {result.line}")
    for entry in result.changed:
        say("")
        show_both(entry.seq, entry.line, ("was", entry.before), ("now", entry.after))
    if result.dropped:
        say("")
        say("No longer used:")
    for unused in result.dropped:
        say(unused.text, f"  #{unused.seq} ")
    say("")
    if stop := result.stopped:
        say(f"It stops at #{stop.seq}, {stop.line}")
        for reason in stop.reason.split("\n"):
            say(reason.strip(), "  ")
        say(f"{counted(stop.left, 'entry is', 'entries are')} not played again.", "  ")
        say("")
    say(f"After #{result.reached}:" if stop else "In the end:")
    show_changes(result.differences)
    say("")
    if result.kept:
        say(f"This is now the live line. To go back: sandlog switch {result.old_head}")
    else:
        options = "--keep --partial" if stop else "--keep"
        say(f"Nothing is stored. To keep this, add {options}")


def show_both(seq: int, line: str, *sides: tuple[str, list[str]]) -> None:
    """Show an entry told in two ways, without the sentences with which both begin."""
    say(line, f"#{seq} ".ljust(5))
    (_, old), (_, new) = sides
    same = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
        min(len(old), len(new)),
    )
    column = max(len(word) for word, _ in sides)
    for word, told in sides:
        say(" ".join(told[same:]) or "nothing more.", f"     {word:<{column}}  ")
