"""`audit`: the page that a doubting player reads first."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import typer

from sandlog.cli.amend import show_both
from sandlog.cli.options import Db, FightId, Json, OptionalFile, engine_of, open_repo
from sandlog.cli.output import say, write_json
from sandlog.projections.replay import Replay
from sandlog.projections.text.english import listed, number, signed

if TYPE_CHECKING:
    from sandlog.commands.review.audit import Audit

T = TypeVar("T")
_INDENT = " " * 5


def audit(
    context: typer.Context,
    file: OptionalFile = None,
    json: Json = False,
    db: Db = None,
    fight: FightId = None,
) -> None:
    """List rulings, changes by decree, undos, rerolls and everyone's luck.

    \b
    sandlog audit
    sandlog audit ambush.jsonl --json
    """
    from sandlog.commands.review.audit import audit as audited

    engine, _ = engine_of(open_repo(context, db, fight), file)
    if json:
        write_json(audited(engine))
    else:
        say(f"Audit of {engine.replay.fight.title}")
        _show(audited(engine), engine.replay)


def _show(page: "Audit", replay: Replay[Any]) -> None:
    for ruling in _section("Rules waived", page.rulings):
        say(replay.declaration(replay.history[ruling.seq]).without_ruling, _lead(ruling.seq))
        say(f"{listed(ruling.rules)}: {ruling.reason}", _INDENT)
    for decree in _section("Changes by decree", page.adjustments):
        say(decree.line, _lead(decree.seq))
    for undone in _section("Undone", page.undone):
        mark = "  (played again by an amendment)" if undone.copied else ""
        say(undone.line + mark, _lead(undone.seq))
        for seen in () if undone.copied else undone.seen:
            say(f"The table had seen {seen}.", _INDENT)
    for reroll in _section("Undone and made again", page.rerolls):
        sides = [
            f"#{each.seq} {each.shows} ({each.source}{', live' if each.live else ''})"
            for each in (reroll.undone, reroll.again)
        ]
        say(f"{reroll.who}'s {reroll.kind} for {reroll.purpose}: {' → '.join(sides)}", "  ")
    for each in _section("Differences from today's rules", page.differences):
        today = "refused" if each.refused else "today"
        show_both(each.seq, each.line, ("recorded", each.recorded), (today, each.today))
    _show_dice(page)


def _show_dice(page: "Audit") -> None:
    rows = [("Who", "Dice", "Rolls", "Sum", "Expected", "Deviation")]
    for luck in _section("Dice on the live line", page.dice):
        figures = (number(luck.sum), number(luck.expected), f"{signed(round(luck.deviation, 1))}σ")
        read = luck.rolls > luck.unread
        rows.append((luck.who, luck.source, str(luck.rolls), *(figures if read else ("", "", ""))))
    column = max(len(row[0]) for row in rows)
    for who, source, *cells in rows if page.dice else ():
        say(f"{who:<{column}}  {source:<6}{''.join(f'{f:>10}' for f in cells)}".rstrip(), "  ")
    if unread := sum(luck.unread for luck in page.dice):
        say(f"The sums leave out {unread} typed as a total or as successes.", "  ")
    if page.dice:
        say("Fair dice stay within 2σ about 19 times in 20.", "  ")
    if page.seed:
        say(f'The seed "{page.seed}" was public, so engine dice could be foreseen.', "  ")


def _section(title: str, items: Sequence[T]) -> Iterator[T]:
    say("")
    say(f"{title}:{'' if items else ' none.'}")
    yield from items


def _lead(seq: int) -> str:
    return f"#{seq} ".ljust(5)
