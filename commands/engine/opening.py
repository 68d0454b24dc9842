"""Completing a `fight` line, which has to be done before it is known which game will read it."""

from collections.abc import Mapping, Sequence

from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.notation.lexer import Token, tokens
from sandlog.commands.rules.registry import find_game
from sandlog.projections.state.settings import settings_of
from sandlog.projections.text.spelling import folded


def options_in(line: Sequence[Token]) -> dict[str, str]:
    return {folded(token.key): token.value for token in line if token.key}


def with_defaults(line: Sequence[Token], defaults: Mapping[str, str]) -> list[Token]:
    given = options_in(line)
    return [*line, *(Token(value, key) for key, value in defaults.items() if key not in given)]


def with_inheritance(line: Sequence[Token], others: OtherFights) -> list[Token]:
    """Write in what `after=` implies: the game, the kind of dice, and the game's own options."""
    if (after := options_in(line).get("after")) is None:
        return list(line)
    earlier = others(after)
    state, game = earlier.state, find_game(earlier.state.rules)
    house, opened_with = settings_of(state.game), options_in(tokens(earlier.opening))
    inherited = {"rules": state.rules, "dice": state.dice}
    for key, value_type in game.settings.items():
        if key in house.changed():
            inherited[key] = value_type.write(house.changed()[key])
        elif key in opened_with and key not in house.by_key():
            inherited[key] = opened_with[key]
    return with_defaults(line, inherited)
