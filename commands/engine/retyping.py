"""The lines to type today for a stored one, which `clarified` would now change or refuse."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.judge import clarified
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.mishaps import ThrowDice
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.newcomers import looks_like_a_range
from sandlog.events.errors import SandlogError

_WHY = "As it was played"


def retyped(draft: Draft[Any], stored: Command) -> Iterator[Command]:
    """The draft holds the fight that the line met. The line takes nothing from another fight."""
    if isinstance(stored, Set):
        yield stored.with_status_kept(draft.game, draft.fight)
    elif isinstance(stored, ThrowDice):
        yield allowed(draft, stored.as_a_sum(draft.game))
    elif isinstance(stored, Join):
        yield from (allowed(draft, line) for line in _joins(draft, stored))
    else:
        yield allowed(draft, stored)


def allowed(draft: Draft[Any], line: Command) -> Command:
    """Give a line a ruling, if it would now be refused without one."""
    try:
        clarified(draft, line)
    except SandlogError:
        return replace(line, ruling=line.ruling or _WHY)
    return line


def _joins(draft: Draft[Any], join: Join) -> Iterator[Command]:
    game, fight = draft.game, draft.fight
    if join.like and join.freshened(game, fight, fight, join.like) != join:
        join = replace(join, fresh=False)
    # A value that the game now writes in another way meant what leaving it out means.
    with suppress(SandlogError):
        today = getattr(game.clarify(fight, replace(join, ruling=_WHY)), "values", {})
        unsaid = (key for key, value in join.values.items() if today.get(key) != value)
        join = replace(join, values=join.values | dict.fromkeys(unsaid))
    if join.name and len(join.names) == 1 and looks_like_a_range(who := join.names[0]):
        yield replace(join, name=who)
        if join.name != who:
            yield Set(who, {"name": join.name}, ruling=_WHY)
    else:
        yield from join.under_plain_names(fight)
