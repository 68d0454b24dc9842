"""`audit`: check a log, and list what a doubting player would ask about."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, TypeVar

import typer

from sandlog.cli.render.entries import INDENT, margin, show_comparison
from sandlog.cli.render.output import printable, say, warn, write, write_json
from sandlog.cli.shell.options import FILE, HOUSE, JSON, flag, house_line, load_from, open_repo
from sandlog.projections.history.replay import Replay
from sandlog.projections.text.english import counted, listed, number, signed

if TYPE_CHECKING:
    from sandlog.commands.audit.audit import Audit
    from sandlog.commands.audit.differences import Recount
    from sandlog.commands.audit.luck import DiceSummary, Faces

T = TypeVar("T")
_WIDEST_HEADS = 56
_MOST_CONCERNS = 20


def audit(
    context: typer.Context,
    file: str | None = FILE,
    house: list[str] | None = HOUSE,
    strict: bool = flag("--strict", "Exit with 1 for a doubtful log too."),
    json: bool = JSON,
) -> None:
    """Make every entry again, and say whether the log is sound; or replay under other rules.

    It lists rulings, house rules, amendments, undos, second chances and luck.

    \b
    sandlog audit
    sandlog audit ambush.jsonl --strict
    sandlog audit --house "KEY=VALUE"
    """
    from sandlog.commands.services import auditing

    repo = open_repo(context, file)
    loaded = load_from(repo, file)
    result, warnings = auditing.audit(repo, loaded, house_line(house))
    warn(warnings)
    if json:
        write_json(result)
    elif result.what_if:
        say(f"{loaded.engine.replay.fight.title}, supposing {result.what_if.house}")
        _show_what_if(result, result.what_if)
    else:
        say(f"Audit of {loaded.engine.replay.fight.title}")
        if result.after:
            say(result.after.text)
        if result.edition:
            say(result.edition.text)
        _show_verdict(result)
        _show_sections(result, loaded.engine.replay)
    raise typer.Exit(int(result.verdict == "unsound" or (strict and result.verdict != "sound")))


def _show_verdict(result: "Audit") -> None:
    say("")
    say(result.text)
    for concern in result.concerns[:_MOST_CONCERNS]:
        say(concern.text, "  - ")
    if (more := len(result.concerns) - _MOST_CONCERNS) > 0:
        say(f"And {more} more, which --json lists.", "  ")
    if result.verdict == "doubtful" and (owed := result.unjustified):
        say(f'The referee can give a reason, which is then listed: justify {owed[0]} "WHY"', "  ")
    if result.verdict == "sound" and any(luck.source == "typed" for luck in result.dice):
        say("Dice that were typed in are taken on the typist's word.", "  ")


def _show_amendments(result: "Audit") -> None:
    for each in _section("Amendments", result.amendments):
        now = f"#{each.replacement}"
        what = {
            "replace": f"#{each.entry} is replaced by {now}",
            "insert": f"{now} is put before #{each.entry}",
            "drop": f"#{each.entry} is dropped",
        }[each.how]
        say(f"{what}{'' if each.live else ' (since taken back)'}.", margin(each.seq))
        for word, line in (("was", each.was), ("now", each.now)):
            if line:
                say(line, f"{INDENT}{word}  ")
        if each.left_out:
            say(f"Not played again: {listed(f'#{seq}' for seq in each.left_out)}.", INDENT)


def _show_what_if(result: "Audit", recount: "Recount") -> None:
    if result.house:
        _show_house_rules(result)
    for each in _section("Entries that would have gone otherwise", result.differences):
        other = "refused" if each.refused else "supposed"
        show_comparison(each.seq, each.line, ("recorded", each.recorded), (other, each.today))
    if result.differences:
        say("Each is judged from the state that it really met, so no change carries on.", "  ")
    if not recount.rolls:
        return
    say("")
    say(f"Results of the {counted(recount.rolls, 'roll')}:")
    heads = ", then ".join(recount.instead_of) or "as played", recount.house
    if sum(map(len, heads)) > _WIDEST_HEADS:
        heads = "as played", "supposed"
    column = max(map(len, recount.results))
    rows = [(name, c.recorded, c.supposed) for name, c in recount.results.items()]
    for name, old, new in ("", *heads), *rows:
        write(f"  {name:<{column}}  {old:>{len(heads[0])}}  {new:>{len(heads[1])}}\n")
    if "uncertain" in recount.results:
        say(
            "An uncertain result would hang on a roll that nobody made, or faces nobody typed.",
            "  ",
        )


def _show_house_rules(result: "Audit") -> None:
    for rule in _section("House rules", result.house):
        say(rule.text, margin(rule.seq))


def _show_sections(result: "Audit", replay: Replay) -> None:
    _show_house_rules(result)
    for ruling in _section("Rulings", result.rulings):
        say(replay.declaration(replay.history[ruling.seq]).without_ruling, margin(ruling.seq))
        say(f"{listed(ruling.rules)}: {ruling.reason}" if ruling.rules else ruling.reason, INDENT)
    for decree in _section("Changes by decree", result.adjustments):
        say(decree.line, margin(decree.seq))
    _show_amendments(result)
    for undone in _section("Undone", [each for each in result.undone if not each.amended]):
        say(undone.line, margin(undone.seq))
        for seen in undone.seen:
            say(f"The table had seen {seen}.", INDENT)
    for reroll in _section("Undone and made again", result.rerolls):
        sides = [
            f"#{each.seq} {each.shows} ({each.source}{', live' if each.live else ''})"
            for each in (reroll.undone, reroll.again)
        ]
        what = "roll" if reroll.kind == "roll" else "pick"
        say(f"{reroll.who}'s {what} for {reroll.purpose}: {' → '.join(sides)}", "  ")
        if reroll.ruling:
            say(f"By a ruling: {reroll.ruling}", INDENT)
    forged = {concern.seq for concern in result.concerns if concern.kind == "forged"}
    for each in _section("Differences from today's rules", result.differences):
        today = "refused" if each.refused else "today"
        show_comparison(each.seq, each.line, ("recorded", each.recorded), (today, each.today))
        if each.seq in forged:
            say("No change in the rules explains that: sandlog did not write it.", INDENT)
    _show_dice(result)


def _show_dice(result: "Audit") -> None:
    rows = [("Who", "Dice", "Rolls", "Sum", "Expected", "Deviation")]
    for luck in _section("Dice on the live line", result.dice):
        figures = (number(luck.sum), number(luck.expected), f"{signed(round(luck.deviation, 1))}σ")
        read = luck.rolls > luck.unread
        rows.append((luck.who, luck.source, str(luck.rolls), *(figures if read else ("", "", ""))))
    column = max(len(row[0]) for row in rows)
    for who, source, *cells in rows if result.dice else ():
        say(f"{who:<{column}}  {source:<6}{''.join(f'{f:>10}' for f in cells)}".rstrip(), "  ")
    if unread := sum(luck.unread for luck in result.dice):
        say(f"The sums leave out {unread} typed as a total or as successes.", "  ")
    if result.luck:
        say("One roller's fair dice stay within 2σ of the expected sum about 19 times in 20.", "  ")
        say(result.luck.text, "  ")
    if result.seed:
        say(f'The seed "{result.seed}" was public, so engine dice could be foreseen.', "  ")
    if counts := [(each, faces) for each in result.dice for faces in each.faces]:
        _show_faces(counts, column)


def _show_faces(rows: "list[tuple[DiceSummary, Faces]]", column: int) -> None:
    say("")
    say("How often each face came up. A * marks a count outside the range that is usual.")
    width = 1 + max(len(str(each)) for _, faces in rows for each in (*faces.counts, faces.sides))
    for die, some in groupby(sorted(rows, key=lambda row: row[1].sides), lambda row: row[1].die):
        alike = list(some)
        numbers = (-1, 0, 1) if die == "dF" else range(1, alike[0][1].sides + 1)
        write(f"  {die:<{column + 8}}{''.join(f'{n:>{width}} ' for n in numbers)}  Usual\n")
        for roller, faces in alike:
            fair = range(faces.least, faces.most + 1)
            counts = "".join(f"{n:>{width}}{' ' if n in fair else '*'}" for n in faces.counts)
            row = (
                f"{roller.who:<{column}}  {roller.source:<6}{counts}  {faces.least} to {faces.most}"
            )
            write(f"  {printable(row)}\n")


def _section(title: str, items: Sequence[T]) -> Iterator[T]:
    say("")
    say(f"{title}:{'' if items else ' none.'}")
    yield from items
