"""`amend`: correct one old entry, and see what follows."""

import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING

import typer

from sandlog.cli.render.entries import INDENT, show_changes, show_comparison
from sandlog.cli.render.output import already_stored, fail, say, section, warn, write_json
from sandlog.cli.shell.options import JSON, REF, RULING, argument, flag, open_repo, option
from sandlog.commands.assist.shorthand import expanded_amendment
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.errors import SandlogError
from sandlog.projections.text.english import counted, listed

if TYPE_CHECKING:
    from sandlog.commands.amend.amend import AmendmentRequest, AmendmentResult, ChangedEntry

_HEADINGS = {
    "replace": "With #{seq} as: {line}",
    "insert": "With this before #{seq}: {line}",
    "drop": "Without #{seq}, {line}",
}
_UNNARRATED = "The outcome changes, so the write-up leaves out your narration of:"
_WITH_KEEP = "The engine makes that roll only with --keep, and then goes on."


def amend(
    context: typer.Context,
    ref: str = REF,
    words: list[str] | None = argument("[LINE]", "One argument, or several.", None),
    insert: bool = flag("--insert", "Put LINE before REF."),
    drop: bool = flag("--drop", "Leave REF out."),
    skip: bool = flag("--skip", "Leave out later lines that are no longer legal."),
    answers: list[str] | None = option("--answer LINE", "Answer a new question. Repeat for more."),
    keep: bool = flag("--keep", "Make the result the live line."),
    partial: bool = flag("--partial", "Keep it even if it stopped early."),
    ruling: str | None = RULING,
    json: bool = JSON,
) -> None:
    """Correct, insert or drop an old entry, and play the rest again with the same dice.

    Nothing is stored without --keep, and the old line of play is never lost.

    \b
    sandlog amend keendo-stabbed "attack WM3 Keendo charge mod=-1"
    sandlog amend first-blood "house KEY=VALUE" --insert --skip
    sandlog amend 12 --drop --skip --keep
    """
    from sandlog.commands.amend.amend import AmendmentRequest, amend_stored

    repo = open_repo(context)
    line = repo.line_of(words) if words else None
    if line and context.obj.prompt:
        line = expanded_amendment(repo.head(), ref, line, insert=insert)
    request = AmendmentRequest(ref, line, insert, drop, skip, answers or (), ruling)
    if not json and sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        request = _with_answers(repo, request)
    result = amend_stored(repo, request, keep=keep, partial=partial)
    with already_stored() if keep else nullcontext():
        to_ask = () if context.obj.prompt else result.reasons_due  # The prompt asks for them.
        warn([*result.warnings, *(due.warning for due in to_ask)])
        if json:
            write_json(result)
        else:
            _show_amendment(result, spare=len(request.answers) - result.answered)
            if not keep and len(request.answers) > len(answers or ()):
                say("It will ask the same questions again.")
            if not keep and context.obj.prompt and not result.stopped:
                say("Or, at this prompt, type: keep")


def _with_answers(repo: FightRepository, request: "AmendmentRequest") -> "AmendmentRequest":
    """Ask for answers to new questions between previews, so that the write lock is not held."""
    from sandlog.cli.shell.keyboard import Keyboard
    from sandlog.commands.amend.amend import amend_stored

    preview = amend_stored(repo, request, keep=False, partial=False)
    while (question := preview.waits_for) and len(request.answers) == preview.answered:
        if question.engines:
            break
        say(f"A new question: {question.text}.")
        engine = ", `roll` for the engine's dice" if question.asked == "roll" else ""
        try:
            typed = Keyboard().ask(
                f"Answer (Enter to stop{engine}): ", unseen=question.asked == "pick"
            )
        except EOFError:
            break
        if not typed.strip():
            break
        longer = request._replace(answers=(*request.answers, typed))
        try:
            preview, request = amend_stored(repo, longer, keep=False, partial=False), longer
        except SandlogError as error:
            fail(error)
    return request


def _show_amendment(result: "AmendmentResult", spare: int) -> None:
    """Print the result. `spare` counts unused answers, such as an engine roll in a preview."""
    from sandlog.commands.amend.amend import remedy

    question = result.waits_for
    engine_rolls = question and (question.engines or (spare and question.asked == "roll"))
    say(_HEADINGS[result.how].format(seq=result.seq, line=result.line))
    if names := [f"{old} is {new}" for old, new in result.renamed.items()]:
        say(f"In the later lines, {listed(names, most=8)}.")
    inserted = int(result.how == "insert")
    _show_new(result.added[:inserted])
    for entry in result.changed:
        say("")
        show_comparison(entry.seq, entry.line, ("was", entry.before), ("now", entry.after))
    _show_new(result.added[inserted:])
    for skipped in section("Skipped, as no longer legal:", result.skipped):
        say(skipped.line, f"  #{skipped.seq} ")
        say(" ".join(skipped.reason.split()), " " * 6)
    for unused in section("No longer used:", result.dropped):
        say(unused.text, f"  #{unused.seq} ")
    for words in section(_UNNARRATED, result.unnarrated):
        say(f"“{words.text}”", f"  #{words.action} ")
    if result.unnarrated:
        say('To tell it anew: narrate REF "TEXT"', "  ")
    say("")
    if stop := result.stopped:
        say(f"It stops at #{stop.seq}, {stop.line}")
        for reason in stop.reason.split("\n"):
            say(reason.strip(), "  ")
        say(f"{counted(stop.left, 'entry is', 'entries are')} not played again.", "  ")
        say(_WITH_KEEP if engine_rolls else remedy(result), "  ")
        say("")
    elif result.waits_for:
        say(f"It ends with a new question open: {result.waits_for.text}.")
        say("")
    if _is_the_same(result):
        say("No change in play: every entry reads as it did.")
    say(f"After #{result.reached}:" if stop else "In the end:")
    show_changes(result.differences)
    say("")
    if result.kept:
        say(f"This is now the live line. To go back: sandlog switch {result.old_head}")
    else:
        options = "--keep --partial" if stop and not engine_rolls else "--keep"
        say(f"Nothing is stored. To keep this, add {options}")


def _is_the_same(result: "AmendmentResult") -> bool:
    """Say whether nothing changed. That cannot be known of a pick, which may be sealed."""
    told = result.changed, result.added, result.skipped, result.dropped, result.differences
    return result.how == "replace" and not (
        any(told) or result.stopped or result.line.startswith("pick ")
    )


def _show_new(entries: "list[ChangedEntry]") -> None:
    for entry in entries:
        say("")
        say(entry.line, "new  ")
        say(" ".join(entry.after), INDENT)
