"""Changing a combatant by decree."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.verbs.base import CoreVerb
from sandlog.commands.notation.syntax import fields_of, split_sign
from sandlog.commands.rules.core_rules import NEEDS_RULING
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach
from sandlog.commands.rules.value_types import TEXT, ValueType, Who, plain_minus, word
from sandlog.events.core import Adjusted
from sandlog.events.entry import as_stored
from sandlog.events.errors import InputError
from sandlog.projections.moment import REFEREE


class _Signed(int):
    """A resource that was typed with a sign, and so may have been meant as a change."""


def _unsigned(value: Any) -> Any:
    return int(value) if isinstance(value, _Signed) else value


class Set(CoreVerb, frozen=True, tag="set"):
    """Change anything that `join` sets, or a status, by a ruling. Numbers take += and -= too."""

    words = ("who",)
    pairs = {"side": word("side"), "name": TEXT}
    interrupts = True
    needs_ruling = True
    relative = True

    who: Who
    values: dict[str, Any] = {}

    def check(self, draft: Draft[Any]) -> Iterator[Breach]:
        if not self.values:
            line = f'set {self.who} FIELD=VALUE ruling="WHY"'
            raise InputError("set names nothing to change.", f"The line is: {line}")
        for key, times in Counter(split_sign(key)[0] for key in self.values).items():
            if times > 1:
                raise InputError(f"{key} is given twice.", "Keep the one that you mean.")
        if not self.ruling:
            yield from map(NEEDS_RULING.broken, self._about_signs(draft))
        yield from draft.game.sheets.check(draft.fight, self.who, self._changes(draft))

    def recorded(self) -> "Set":
        values = {key: _unsigned(value) for key, value in self.values.items()}
        return msgspec.structs.replace(self, values=values)

    def apply(self, draft: Draft[Any]) -> None:
        sheets, changes = draft.game.sheets, as_stored(self._changes(draft))
        draft.warnings.extend(self._about_signs(draft))
        draft.emit(Adjusted(self.who, changes), *sheets.follow(draft.fight, self.who, changes))
        draft.warnings.extend(sheets.advise(draft.fight, self.who, changes))

    def _changes(self, draft: Draft[Any]) -> dict[str, Any]:
        """Give each field's new value outright."""
        changes = {}
        for typed, value in self.values.items():
            key, sign = split_sign(typed)
            if sign:
                changes[key] = self._sum(draft, key, value if sign == "+" else -value)
            else:
                changes[key] = _unsigned(value)
        return changes

    def _sum(self, draft: Draft[Any], key: str, amount: int) -> int:
        if (now := _present(draft, self.who, key)) is None:
            raise InputError(f"{self.who} has no {key} to change.", f"Give it outright: {key}=N")
        try:
            return int(keys_of_set(draft.game)[key].read(str(now + amount)))
        except InputError as error:
            message = f"{self.who}'s {key} would go from {now} to {now + amount}. {error.message}"
            raise InputError(message, error.hint) from None

    def _about_signs(self, draft: Draft[Any]) -> Iterator[str]:
        sheets, who = draft.game.sheets, self.who
        for key, value in self.values.items():
            if isinstance(value, _Signed) and value and (now := _present(draft, who, key)):
                sign, size = "+" if value > 0 else "-", abs(value)
                verbs = ""
                if key == sheets.resources[0] and sheets.heal and sheets.hurt:
                    verbs = f" `heal {who} {size}` and `hurt {who} {size}` need no ruling."
                yield (
                    f"{key}={value:+d} makes {who}'s {key} {value}, from {now}. "
                    f"To {'add' if value > 0 else 'take off'} {size}, "
                    f"{'undo and ' if self.ruling else ''}write {key}{sign}={size}.{verbs}"
                )


def keys_of_set(game: Game[Any]) -> Mapping[str, ValueType]:
    sheets = game.sheets
    sheet = {field.key: field.type for field in fields_of(sheets.sheet, sheets.forms)}
    keys = {**Set.pairs, **sheet, **sheets.paths}
    return keys | {key: _noting_signs(key, keys[key]) for key in sheets.resources}


def _noting_signs(key: str, value_type: ValueType) -> ValueType:
    def read(text: str) -> Any:
        sign = plain_minus(text)[:1]
        try:
            value = value_type.read(text)
        except InputError as error:
            if sign == "-":
                error.hint = f"To take it off, write {key}-={text[1:]}"
            raise
        return _Signed(value) if sign in ("+", "-") else value

    def write(value: Any) -> str:
        return f"{value:+d}" if isinstance(value, _Signed) else value_type.write(value)

    return replace(value_type, read=read, write=write)


def _present(draft: Draft[Any], who: str, key: str) -> int | None:
    value: Any = draft.game.sheets.current(draft.fight, who, key)
    if value is None:
        value = msgspec.to_builtins(draft.game.model.presenter.card(draft.fight, who, REFEREE))
        for part in key.split("."):
            value = value.get(part) if isinstance(value, dict) else None
    return value if isinstance(value, int) else None
