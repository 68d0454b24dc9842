"""`undo`, `redo`, `retract`, `switch`, `branches` and `diff`: the tree of play."""

import typer

from sandlog.cli.render.entries import bracketed, numbered, show_changes
from sandlog.cli.render.output import say
from sandlog.cli.shell.options import REF, RULING, argument, open_repo, option
from sandlog.commands.rules.value_types import quoted
from sandlog.projections.history.fates import marks_of
from sandlog.projections.history.tree import History, runs
from sandlog.projections.text.english import counted
from sandlog.projections.views.paths import changes
from .lines import play_line

_COUNT = argument("[N]", "How many entries.", "1")


def undo(
    context: typer.Context,
    n: str = _COUNT,
    to: str | None = option("--to REF", "Make this earlier entry the head."),
    ruling: str | None = RULING,
) -> None:
    """Take back the last entry of play, or the last N. The engine's dice are kept for the retry.

    \b
    sandlog undo 2
    sandlog undo --to first-blood
    sandlog undo --ruling "The die was cocked."
    """
    play_line(open_repo(context), f"undo {quoted(n)}{_options(to=to, ruling=ruling)}")


def _options(**given: str | None) -> str:
    return "".join(f" {key}={quoted(text)}" for key, text in given.items() if text is not None)


def redo(context: typer.Context, n: str = _COUNT) -> None:
    """Play again what was last taken back, with the dice that it had.

    \b
    sandlog redo
    """
    play_line(open_repo(context), f"redo {quoted(n)}")


def retract(context: typer.Context, ref: str = REF) -> None:
    """Withdraw a note, a describe or a narrate. The log keeps it, and write-ups leave it out.

    \b
    sandlog retract 54
    """
    play_line(open_repo(context), f"retract {quoted(ref)}")


def switch(context: typer.Context, ref: str = REF, ruling: str | None = RULING) -> None:
    """Make an entry the head, on whichever line of play it is.

    \b
    sandlog switch 54
    """
    play_line(open_repo(context), f"switch {quoted(ref)}{_options(ruling=ruling)}")


def branches(context: typer.Context) -> None:
    """Draw every line of play as a tree. A filled dot is live.

    \b
    sandlog branches
    """
    history = open_repo(context).read().replay.history
    for lead, entries in runs(history):
        first, last = entries[0], entries[-1]
        dot = "●" if history.is_live(last) else "○"
        head = "  ← head" if last == history.head else ""
        rail = lead.replace("├─", "│ ")
        if len(entries) > 1:
            say(_node(history, first), f"{lead}{dot} ")
            lead = rail
        if len(entries) > 2:
            say(counted(len(entries) - 2, "more entry", "more entries"), f"{rail}┊ ")
        say(f"{_node(history, last)}{head}", f"{lead}{dot} ")


def _node(history: History, seq: int) -> str:
    entry = history[seq]
    amends = [f"amends #{entry.amends}"] if entry.amends else []
    # The hollow dot already shows "undone".
    marks = [mark for mark in marks_of(history, seq) if mark != "undone"]
    return f"{numbered(seq, entry.copies)} {entry.line}{bracketed([*amends, *marks])}"


def diff(context: typer.Context, first: str = REF, second: str = REF) -> None:
    """Compare the fight after one entry with the fight after another.

    \b
    sandlog diff first-blood 54
    """
    from difflib import SequenceMatcher

    engine = open_repo(context).read()
    history = engine.replay.history
    old, new = (history.node(engine.find(ref)) for ref in (first, second))
    left, entered = history.route(new, old)
    sides = [[history[seq] for seq in sorted(side)] for side in (left, entered)]
    matcher = SequenceMatcher(None, [e.line for e in sides[0]], [e.line for e in sides[1]])
    say(f"Lines on the way to #{old} (-) and to #{new} (+):")
    for kind, start, end, other_start, other_end in matcher.get_opcodes():
        if kind == "equal":
            say(f"{counted(end - start, 'line')} alike", "    ")
            continue
        for sign, entries in (("-", sides[0][start:end]), ("+", sides[1][other_start:other_end])):
            for entry in entries:
                say(entry.line, f"  {sign} #{entry.seq} ")
    say(f"The state after #{old} → after #{new}:")
    show_changes(changes(engine.view(at=old).state(), engine.view(at=new).state()))
