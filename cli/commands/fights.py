"""`new`, `fights` and `use`: opening, listing and selecting fights."""

from typing import Annotated

import typer

from sandlog.cli.render.entries import show_played
from sandlog.cli.render.output import already_stored, say
from sandlog.cli.shell.options import Db, House, house_line, open_repo
from sandlog.commands.repository.series import earlier_fight
from sandlog.commands.rules.game import game_names
from sandlog.commands.rules.value_types import quoted
from sandlog.events.errors import InputError
from sandlog.events.storage.database import NoDatabase
from sandlog.projections.text.english import listed


def new(
    context: typer.Context,
    title: Annotated[str, typer.Argument(metavar="TITLE")],
    rules: Annotated[
        str | None, typer.Option(metavar="GAME", help="`sandlog rules` lists the games.")
    ] = None,
    dice: Annotated[
        str | None,
        typer.Option(metavar="engine|table", help="With table, every roll waits to be typed."),
    ] = None,
    after: Annotated[
        str | None, typer.Option(metavar="ID", help="Take this fight's game, dice and house rules.")
    ] = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO,…", help="Its sides or combatants that come along."),
    ] = None,
    rested: Annotated[bool, typer.Option("--rested", help="They have rested since.")] = False,
    house: House = None,
    db: Db = None,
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
    repo = open_repo(context, db)
    if dice is None and after is None and repo.fight:  # At the prompt, keep the kind of dice.
        dice = repo.head().replay.fight.dice
    options = {"rules": rules, "dice": dice, "after": after, "keep": keep and ",".join(keep)}
    given = (f"{key}={quoted(value)}" for key, value in options.items() if isinstance(value, str))
    line = " ".join(["fight", quoted(title), *given, *(["rested"] if rested else [])])
    engine, entries = repo.open(line, house_line(house))
    for played in entries:
        show_played(engine, played)


def fights(context: typer.Context, db: Db = None) -> None:
    """List the fights, and which follows which. A star marks the current one.

    \b
    sandlog fights --db campaign.db
    """
    try:
        with open_repo(context, db).store.reading() as store:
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
    context: typer.Context,
    fight: Annotated[str, typer.Argument(metavar="ID", help="The fight's id, or its title.")],
    db: Db = None,
) -> None:
    """Make a fight the current one.

    \b
    sandlog use 2
    """
    with open_repo(context, db, fight).store.writing() as store:
        store.use(found := store.find(fight))
        title = store.listing(found).title
    with already_stored():
        say(f"The current fight is {found}, {title}.")
