"""Opening a fight, and closing it."""

from collections.abc import Iterable
from typing import Annotated, Any

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.verbs.base import CoreVerb
from sandlog.commands.rules.rule import Breach
from sandlog.commands.rules.value_types import Text, word
from sandlog.events.core import DiceMode, Ended, Opened
from sandlog.events.errors import InputError


class Open(CoreVerb, frozen=True, tag="fight"):
    """Open a fight. Table dice wait to be typed; engine dice repeat if given a seed."""

    words = ("title",)

    title: Text
    rules: Annotated[str, word("game")]
    dice: DiceMode = "engine"
    seed: Text | None = None
    values: dict[str, Any] = {}

    def check(self, draft: Draft[Any]) -> Iterable[Breach]:
        if draft.seq > 1:
            raise InputError(
                "A fight is open already.",
                "A `fight` line is the first of its script, and a script for --append has none.",
            )
        return ()

    def apply(self, draft: Draft[Any]) -> None:
        draft.emit(Opened(self.title, draft.game.name, self.dice), *draft.game.opening(self.values))
        draft.emit(*draft.source.new_seed(self.seed))


class End(CoreVerb, frozen=True, tag="end"):
    """Close the fight, drop whatever is owed, and reveal the dice seed."""

    interrupts = True

    def apply(self, draft: Draft[Any]) -> None:
        draft.emit(Ended())
