"""A game's settings and presets, with their values and help."""

from sandlog.commands.rules.game import Game
from sandlog.projections.state.fight import Fight
from .output import say

_INDENT = " " * 4


def show_settings(game: Game, fight: Fight | None) -> None:
    """Print the settings with their values in `fight`, or with no fight their defaults."""
    book = game.rules
    if book.declared():
        where = f"in force in {fight.title}" if fight else "at their defaults"
        say(f"Settings, {where}. To change one: house KEY=VALUE")
    for key in book.declared():
        show_setting(game, fight, key)
    for name, preset in book.presets.items():
        say(f"preset={name} ({preset.standing})")
        say(f"{preset.help} It sets {book.written(preset.values)}.", _INDENT)
    for name, edition in game.editions().items():
        if values := book.defaults.of_edition(edition):
            say(f"preset={name}{' (the default)' if edition == game.edition else ''}")
            say(f"It sets {book.written(values)}.", _INDENT)


def show_setting(game: Game, fight: Fight | None, key: str, lead: str = "") -> None:
    book, setting = game.rules, game.rules.declared()[key]
    house = fight.settings if fight else book.defaults
    standing: str = book.standing_of(key, house)
    if (value := house.by_key()[key]) != setting.default:
        if fight and key not in house.set_in:
            standing += f", as in edition {fight.edition}"
        standing += "".join(f", set in #{seq}" for seq in house.source(key))
        standing += f"; the default is {setting.type.write(setting.default)}"
    say(f"{lead}{book.written({key: value})} ({standing})")
    personal = " An effect can give it to one combatant." if setting.personal else ""
    say(f"{setting.help} It takes {setting.type.range}.{personal}", _INDENT)
