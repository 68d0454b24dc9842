"""`stats`: each combatant's attacks, damage and luck, as tables with small bars."""

from collections import Counter
from shutil import get_terminal_size

import typer
from rich.table import Table
from rich.text import Text

from sandlog.cli.render.console import draw
from sandlog.cli.render.output import bar_of, say, warn, write_json
from sandlog.cli.shell.options import FILE, JSON, flag, open_repo, warn_fight_ignored
from sandlog.commands.notation.source import read_source
from sandlog.commands.services import stats as service
from sandlog.projections.text.english import counted, percent

_MOST_ROWS, _BAR, _LONG_BAR, _ROOM_FOR_BARS = 40, 5, 30, 76
_BARRED = ("felled", "dealt", "taken")


def stats(
    context: typer.Context,
    file: str | None = FILE,
    series: bool = flag("--series", "Add the fights that this one comes after."),
    all_: bool = flag("--all", "Count every fight in the file."),
    kinds: bool = flag("--kinds", "Add up the copies of each model, and namesakes."),
    json: bool = JSON,
) -> None:
    """Count each combatant's attacks, results, damage, kills and luck.

    \b
    sandlog stats
    sandlog stats --all --kinds
    sandlog stats ambush.fight --json
    """
    if all_:
        warn_fight_ignored(context, "--all counts every fight")
    repo, source = open_repo(context, file), None if file is None else read_source(file)
    found, warnings = service.stats(repo, source, series=series, all_=all_, kinds=kinds)
    warn(warnings)
    if json:
        write_json(found)
    elif found.combatants:
        _show(found)
    else:
        say("There is nobody to count: nobody has joined, or this is a bestiary.")


def _show(found: service.Stats) -> None:
    ranked = sorted(found.combatants.items(), key=lambda row: (-row[1].felled, -row[1].dealt))
    most = {key: max(getattr(each, key) for _, each in ranked) for key in _BARRED}
    length = _BAR if get_terminal_size().columns >= _ROOM_FOR_BARS else 0
    table = Table(box=None, pad_edge=False, caption_justify="left")
    for column in ("Who", *map(str.title, most), "Rolls", "Luck", "Attacks"):
        is_number = column in ("Rolls", "Luck")
        table.add_column(column, justify="right" if is_number else "left", overflow="fold")
    for who, each in ranked[:_MOST_ROWS]:
        bars = (_with_bar(getattr(each, key), top, length) for key, top in most.items())
        luck = "" if each.luck is None else f"{each.luck:+z.1f}".replace("-", "−")
        attacks = ", ".join(f"{count} {word}" for word, count in each.results.items())
        table.add_row(Text(who), *bars, str(each.rolls), luck, Text(attacks))
    if left_out := ranked[_MOST_ROWS:]:
        table.caption = f"And {len(left_out):,} more: see --json, or try --kinds."
    results = sum((Counter(each.results) for _, each in ranked), Counter[str]())
    draw(table, Text())
    say(f"{counted(attacks_made := results.total(), 'attack')} in {counted(found.fights, 'fight')}")
    for word, count in results.most_common():
        share, words, digits = count / attacks_made, max(map(len, results)), len(str(attacks_made))
        say(f"  {word:{words}}  {count:{digits}}  {percent(share):>6}  {bar_of(share * _LONG_BAR)}")


def _with_bar(amount: int, most: int, length: int) -> str:
    return f"{amount:{len(str(most))}} {bar_of(length * max(amount, 0) / max(most, 1))}".rstrip()
