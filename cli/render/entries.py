"""Log entries, pending questions and state changes, as terminal text."""

from collections.abc import Iterable

from sandlog.commands.engine.engine import Engine, Played
from sandlog.commands.repository.fights import Stored
from sandlog.events.chain import short
from sandlog.events.entry import REFEREE_NAME
from sandlog.projections.history.fates import Provenance
from sandlog.projections.text.english import counted, shown
from sandlog.projections.views.paths import Change
from sandlog.projections.views.view import Line, View
from .output import already_stored, say, warn

INDENT = " " * 5
"""The width of the margin that holds an entry's number."""


@already_stored()
def show_played(engine: Engine, played: Played) -> None:
    view, entry = engine.view(), played.entry
    line = view.line(entry)
    show_line(line)
    chapter = engine.view(at=entry.parent).when.chapter if entry.parent else view.when.chapter
    if not entry.aside and (view.ended or view.when.chapter != chapter):
        say(f"Fingerprint after #{entry.seq}: {short(engine.fingerprint)}")
    show_waiting(view)
    warn(played.warnings)


def margin(seq: int) -> str:
    return f"#{seq} ".ljust(len(INDENT))


def numbered(seq: int, was: int | None) -> str:
    return f"#{seq}, was #{was}:" if was else f"#{seq}"


def bracketed(marks: Iterable[str]) -> str:
    return "".join(f"  ({mark})" for mark in marks)


def show_line(line: Line, *marks: str) -> None:
    author = [f"by {line.by}"] if line.by != REFEREE_NAME else []
    show_heading(line.seq, line.line, line, *author, *marks)
    for text in line.text:
        say(text, _indent(line.seq))


def show_heading(seq: int, line: str, origin: Provenance, *marks: str) -> None:
    say(
        line + bracketed([*marks, *origin.marks]),
        f"{numbered(seq, origin.was)} ".ljust(len(INDENT)),
    )
    for words, other in (("It was", origin.was_line), ("It is now", origin.now_line)):
        if other:
            say(other, f"{_indent(seq)}Amended. {words}: ")


def show_waiting(view: View) -> None:
    for owed in view.waiting():
        say(f"{owed.text} (#{owed.entry})", "Waiting for ")


def show_comparison(seq: int, line: str, *sides: tuple[str, list[str]]) -> None:
    """Print two versions of an entry's text, without the leading sentences that they share."""
    say(line, margin(seq))
    (_, old), (_, new) = sides
    same = next(
        (n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
        min(len(old), len(new)),
    )
    column = max(len(word) for word, _ in sides)
    for word, told in sides:
        say(" ".join(told[same:]) or "nothing more.", f"{INDENT}{word:<{column}}  ")


def show_changes(some: list[Change]) -> None:
    """Print a state diff. A removed combatant takes one line, not one for each field."""
    lost = {change.path for change in some if change.after is None}
    owners = dict.fromkeys(change.path.split(".")[0] for change in some)
    gone = [who for who in owners if {f"{who}.name", f"{who}.side"} <= lost]
    for who in gone:
        say(f"{who} is not in the fight.", "  ")
    rest = [change for change in some if change.path.split(".")[0] not in gone]
    column = max((len(change.path) for change in rest), default=0)
    for change in rest:
        say(f"{shown(change.before)} → {shown(change.after)}", f"  {change.path:<{column}}  ")
    if not some:
        say("The state is the same.", "  ")


def show_stored(stored: Stored) -> None:
    engine = stored.ran.engine
    fight = f"Fight {stored.fight}, {engine.replay.fight.title},"
    entries = counted(len(engine.links), "entry", "entries")
    warn(stored.ran.warnings)
    if stored.added:
        say("It adds:")
    for entry in stored.added:
        say(entry.line, f"  #{entry.seq} ")
    match stored.change:
        case "new":
            say(f"{fight} is stored with {entries}, and is now the current fight.")
        case "extended":
            say(f"{fight} now has {entries}.")
        case "unchanged":
            say(f"{fight} holds all of that already. To select it: sandlog use {stored.fight}")


def _indent(seq: int) -> str:
    return " " * len(margin(seq))
