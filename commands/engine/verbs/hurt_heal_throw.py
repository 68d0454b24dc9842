"""`hurt`, `heal` and `throw`, which record what happens outside a game's own actions."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from msgspec import structs

from sandlog.commands.engine.draft import CoreVerb, Draft
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NEEDS_RULING
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach, Remedy
from sandlog.commands.rules.terms import AMOUNT
from sandlog.commands.rules.typed_rolls import ROLL_MARKS, faces_in
from sandlog.commands.rules.value_types import DICE, TEXT, Who
from sandlog.events import core
from sandlog.events.asks import Slot
from sandlog.events.errors import InputError
from sandlog.projections.text.value_type import ValueType

_FIGURES = re.compile(f"(?:[{ROLL_MARKS}= ]|d(?=[0-9%f]))+[%f!]?", re.IGNORECASE)


def _reason(hint: str) -> ValueType:
    """A reason. It refuses the stray end of a number or of dice, as in `1 d6` or `d20 + 5`."""

    def read(text: str) -> str:
        if _FIGURES.fullmatch(text) or faces_in(text):
            raise InputError(f"{text} stands where the reason belongs.", hint)
        return str(TEXT.read(text))

    return replace(TEXT, read=read)


_AFTER_AMOUNT = _reason("Give the amount as one number, or as dice with no spaces, like 2d6+1.")
_AFTER_DICE = _reason("Write the dice with no spaces, like d20+5. What they showed goes in roll=.")


class _Interruption(CoreVerb, frozen=True):
    interrupts = for_groups = spares_the_gone = True
    yields_prefix = True

    who: Who


class _HealthChange(_Interruption, frozen=True):
    words = ("who", "n", "why")

    n: Annotated[int | str, AMOUNT]
    why: Annotated[str, _AFTER_AMOUNT] | None = None

    def apply(self, draft: Draft) -> None:
        if isinstance(self.n, str):
            slot = Slot(self.who, draft.seq, f"core.{self.verb()}")
            draft.emit(core.AmountCalled(slot, self.n, self.why))
        else:
            self._change(draft, self.n)

    def _change(self, draft: Draft, n: int) -> None:
        raise NotImplementedError


class HurtCombatant(_HealthChange, frozen=True, tag="hurt"):
    """Do harm that comes of no attack, with the game's usual consequences."""

    def _change(self, draft: Draft, n: int) -> None:
        hurt = draft.game.sheets.hurt
        assert hurt, "the verb is only in the grammar of a game that has the hook"
        draft.emit(core.Hurt(self.who, n, self.why), *hurt(draft.fight, self.who, n))


class HealCombatant(_HealthChange, frozen=True, tag="heal"):
    """Give health back, never past the maximum. It can get the fallen back up."""

    def check(self, draft: Draft) -> Iterator[Breach]:
        if draft.game.model.presenter.is_dead(draft.fight, self.who) and not self.ruling:
            hint = Remedy.by_ruling("To raise the dead", f"heal {self.who} {self.n}")
            yield NEEDS_RULING.broken(f"{self.who} is dead.", hint)

    def _change(self, draft: Draft, n: int) -> None:
        heal = draft.game.sheets.heal
        assert heal, "the verb is only in the grammar of a game that has the hook"
        if not (healing := list(heal(draft.fight, self.who, n))):
            draft.warnings.append(f"{self.who} has nothing to heal, so nothing changes.")
        draft.emit(core.Healed(self.who, n, self.why), *healing)
        if draft.game.model.presenter.is_dead(draft.fight, self.who):
            draft.warnings.append(f"{self.who} is still dead, for that is too little.")


class ThrowDice(_Interruption, frozen=True, tag="throw"):
    """Have someone roll any dice for the record. It changes nothing."""

    words = ("who", "dice", "why")
    rolls = True

    dice: Annotated[str, DICE]
    why: Annotated[str, _AFTER_DICE] | None = None
    values: dict[str, str] = {}
    """`count=`, in a game that has pools."""

    def clarified(self, draft: Draft) -> Command:
        if draft.game.model.presenter.is_dead(draft.fight, self.who) and not self.ruling:
            hint = Remedy.by_ruling("To record it all the same", f"throw {self.who} {self.dice}")
            raise NEEDS_RULING.refusal(f"{self.who} is dead.", hint)
        if self.values or not self._is_a_pool(draft.game):
            return self
        return structs.replace(self, values={"count": "successes"})

    def as_a_sum(self, game: Game) -> "ThrowDice":
        """For a script: add `count=sum`, if this stored line summed what is now read as a pool."""
        summed = not self.values and self._is_a_pool(game)
        return structs.replace(self, values={"count": "sum"}) if summed else self

    def apply(self, draft: Draft) -> None:
        counted, pool = self.values.get("count") == "successes", draft.game.pool
        if pool and counted and not self._is_a_pool(draft.game):
            hint = f"Give only d{pool.sides}, like 6d{pool.sides}, or leave count= off."
            raise InputError(f"{self.dice} is no pool, and has no successes.", hint)
        draft.emit(core.ThrowDeclared(self.who, self.dice, self.why, counted))

    def _is_a_pool(self, game: Game) -> bool:
        return bool(game.pool and re.fullmatch(f"[0-9]*d{game.pool.sides}", self.dice))
