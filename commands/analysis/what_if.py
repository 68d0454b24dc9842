"""House rules that are only supposed: they change a state, and never a log."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import OtherFights
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs import parse_house
from sandlog.commands.engine.verbs.house import House, check_settings
from sandlog.commands.notation.syntax import COMMON
from sandlog.commands.rules.game import Game
from sandlog.events.errors import InputError, located
from sandlog.projections.fight import Fight
from sandlog.projections.fold import apply
from sandlog.projections.settings import settings_of


class WhatIf:
    def __init__(self, engine: Engine, text: str) -> None:
        self._game = engine.game
        self._others = cache(engine.others)
        syntax = engine.grammar.syntax(House)
        with located("--house"):
            command = parse_house(engine.game, text)
            if given := [key for key in COMMON if getattr(command, key) is not None]:
                raise InputError(f"A what-if takes no {given[0]}=.", "Leave it out.")
            self._command = command
            self.applied(engine.replay.fight)
        self.line = syntax.line(command).removeprefix(f"{syntax.verb} ")

    def applied(self, fight: Fight[Any]) -> Fight[Any]:
        """Give a state with the supposed rules in force, even one in which an answer is owed."""
        return supposed(self._game, fight, self._command, self._others)

    def replaces(self, fight: Fight[Any]) -> str:
        """Write those of a state's own settings that are supposed to be otherwise."""
        changed = _folded(self._game, fight, self._command, self._others)
        own, other = (settings_of(each.game).by_key() for each in (fight, changed))
        return self._game.rules.written({k: v for k, v in own.items() if v != other[k]})


def supposed(game: Game[Any], fight: Fight[Any], house: House, others: OtherFights) -> Fight[Any]:
    check_settings(game, changed := _folded(game, fight, house, others))
    return changed


def _folded(game: Game[Any], fight: Fight[Any], house: House, others: OtherFights) -> Fight[Any]:
    # No entry sets them, so there is none for a term to cite.
    changed = apply(game.model.fold, replace(fight, head=0), *house.events(game, fight, others))
    return replace(changed, head=fight.head)
