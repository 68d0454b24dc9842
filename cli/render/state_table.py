"""The state as a table. Cells are Rich `Text`, so that nobody's name is read as markup."""

from collections.abc import Mapping

from rich import box
from rich.table import Table
from rich.text import Text

from sandlog.commands.repository.series import Predecessor
from sandlog.projections.text.english import listed
from sandlog.projections.views.effect_words import with_details
from sandlog.projections.views.view import Combatant, View
from .console import draw
from .output import write

_STYLES = {"plain": "", "hurt": "yellow", "out": "dim"}


def show_state(view: View, earlier: Predecessor | None = None) -> None:
    presenter, combatants = view.model.presenter, view.combatants()
    rows = {who: presenter.row(each.card) for who, each in combatants.items()}
    shown = {who: f"{option} (shown)" for who, option in view.shown_picks().items()}
    extras = {
        who: {
            "Picked": shown.get(who) or each.picked or "",
            "Owes": each.asked or "",
        }
        for who, each in combatants.items()
    }
    cells = {who: {**row.cells, **extras[who]} for who, row in rows.items()}
    named = dict.fromkeys(column for each in cells.values() for column in each)
    columns = [c for c in named if any(each.get(c) for each in cells.values())]

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column in ("Side", "Who", *columns):
        table.add_column(Text(column), overflow="fold")
    for side in dict.fromkeys(each.side for each in combatants.values()):
        members = [who for who, each in combatants.items() if each.side == side]
        for who in members:
            style = _STYLES[rows[who].tone]
            table.add_row(
                Text(side if who == members[0] else ""),
                Text(who, style=f"bold {style}"),
                *(
                    Text(cells[who].get(c, ""), "bold cyan" if c == "Owes" else style)
                    for c in columns
                ),
                end_section=who == members[-1],
            )

    when = f"{view.when.brief} · ended" if view.ended else view.when.brief
    remarks = presenter.remarks({who: each.card for who, each in combatants.items()})
    draw(
        Text.assemble((view.title, "bold"), f" ({view.model.title})"),
        Text(f"{when} · #{view.head}"),
        *([Text(earlier.text, "yellow")] if earlier and earlier.changed else []),
        Text(),
        table if combatants else Text("Nobody has joined yet."),
        *(Text(f"{who} is now called {name}.") for who, name in view.renamed().items()),
        *map(Text, [*_effects_and_counters(view, combatants), *remarks]),
    )
    if view.waiting():
        write("\n")


def _effects_and_counters(view: View, combatants: Mapping[str, Combatant]) -> list[str]:
    """These are too long for a cell. Those who have the same share a line."""
    alike: dict[str, list[str]] = {}
    for who, each in combatants.items():
        parts = ["unseen"] * each.unseen + with_details(view.effects(who)) + view.counters(who)
        alike.setdefault("; ".join(parts), []).append(who)
    lines = [f"{listed(names)}: {told}." for told, names in alike.items() if told]
    return ["", *lines] if lines else []
