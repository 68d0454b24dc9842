"""`new`, `fights` and `use`: opening, listing and selecting fights."""

import typer

from sandlog.cli.render.entries import show_played
from sandlog.cli.render.output import already_stored, say
from sandlog.cli.shell.options import HOUSE, argument, flag, house_line, open_repo, option
from sandlog.commands.repository.series import earlier_fight
from sandlog.commands.rules.game import game_names
from sandlog.commands.rules.value_types import quoted
from sandlog.events import limits
from sandlog.events.errors import InputError
from sandlog.events.storage.database import NoDatabase
from sandlog.projections.text.english import listed


def new(
    context: typer.Context,
    title: str = argument("TITLE"),
    rules: str | None = option("--rules GAME", "`sandlog rules` lists the games."),
    dice: str | None = option("--dice engine|table", "With table, every roll waits to be typed."),
    after: str | None = option("--after ID", "Take this fight's game, dice and house rules."),
    keep: list[str] | None = option("--keep WHO,…", "Its sides or combatants that come along."),
    rested: bool = flag("--rested", "They have rested since."),
    house: list[str] | None = HOUSE,
) -> None:
    """Open a fight, and make it the current one.

    \b
    sandlog new "Ambush at the well" --rules GAME --dice table
    sandlog new "The rematch" --rules GAME --house "from=1"
    sandlog new "The chase" --after 1 --keep party --rested
    """
    if rules is None and after is None:
        hint = f"The games are {listed(game_names())}."
        raise InputError("new needs --rules GAME, or --after FIGHT.", hint)
    repo = open_repo(context)
    if dice is None and after is None and repo.fight:  # At the prompt, keep the kind of dice.
        dice = repo.head().replay.fight.dice
    options = {"rules": rules, "dice": dice, "after": after, "keep": keep and ",".join(keep)}
    given = (f"{key}={quoted(value)}" for key, value in options.items() if isinstance(value, str))
    line = " ".join(["fight", quoted(title), *given, *(["rested"] if rested else [])])
    engine, entries = repo.open(line, house_line(house))
    for played in entries:
        show_played(engine, played)


def fights(context: typer.Context) -> None:
    """List the fights, and which follows which. A star marks the current one.

    \b
    sandlog fights --db campaign.db
    """
    try:
        with open_repo(context).store.reading() as store:
            listings, current = store.fights(), store.find()
            unsound = {each.id for each in listings if store.is_marked(each.id, "unsound")}
            earlier = {each.id: earlier_fight(store, each.id) for each in listings}
    except NoDatabase as nothing:
        say(f"{nothing.message} {nothing.hint}")
        return
    rows = [(" ", "ID", "Game", "Entries", "Title")]
    for each in listings:
        star = "*" if each.id == current else " "
        after = f"  (after {earlier[each.id]})" if earlier[each.id] else ""
        after += "  (unsound)" if each.id in unsound else ""
        rows.append((star, str(each.id), each.rules, str(each.entries), each.title + after))
    ids, games = (max(len(row[column]) for row in rows) for column in (1, 2))
    for star, number, game, entries, title in rows:
        say(title, f"{star} {number:>{ids}}  {game:<{games}}  {entries:>7}  ")


def use(
    context: typer.Context, fight: str = argument("ID", "The fight's id, or its title.")
) -> None:
    """Make a fight the current one.

    \b
    sandlog use 2
    """
    limits.check_text(fight)
    with open_repo(context).store.writing() as store:
        store.use(found := store.find(fight))
        title = store.listing(found).title
    with already_stored():
        say(f"The current fight is {found}, {title}.")
