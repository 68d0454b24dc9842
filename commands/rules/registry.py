"""Finding games, through the entry-point group `sandlog.games`."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from sandlog.commands.rules.game import Game
from sandlog.events.errors import InputError
from sandlog.projections.text.spelling import match, nearest


@cache
def _installed() -> dict[str, EntryPoint]:
    points = entry_points(group="sandlog.games")
    return {point.name: point for point in sorted(points, key=lambda point: point.name)}


def game_names() -> list[str]:
    return list(_installed())


@cache
def find_game(name: str) -> Game[Any]:
    """Load an installed game. The name may come from a file, so it is never itself imported."""
    found = match(name, _installed())
    if found is None:
        meant = nearest(name, _installed())
        raise InputError(
            f"The game {name} is not installed.",
            f"{f'Did you mean {meant}?' if meant else 'Install the package that provides it.'} "
            f"The installed games are {', '.join(_installed())}.",
        )
    point = _installed()[found]
    hint = f"Reinstall or upgrade the package that provides {point.value}."
    try:
        game = point.load()
    except Exception as error:
        raise InputError(f"The game {found} cannot be loaded: {error}.", hint) from error
    if not isinstance(game, Game) or game.name != found:
        raise InputError(f"The entry point {found} is not the manifest of that game.", hint)
    return game
