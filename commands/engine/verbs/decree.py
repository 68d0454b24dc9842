"""`set`: the referee changes a combatant's fields by a ruling."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from sandlog.commands.engine.draft import CoreVerb, Draft
from sandlog.commands.notation.syntax import fields_of, split_sign
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Breach
from sandlog.commands.rules.value_types import FLAG, TEXT, Who, one_of, plain_minus, word
from sandlog.events.core import Adjusted
from sandlog.events.entry import as_stored
from sandlog.events.errors import GameError, InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.stats import attribute
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import match
from sandlog.projections.text.value_type import ValueType
from sandlog.projections.views.sentences import on_card

AUTO = "auto"
"""As a status, it means whichever status the new health implies."""


class _Signed(int):
    """A resource that was typed with a sign, and so may have been meant as a change."""


class Set(CoreVerb, frozen=True, tag="set"):
    """Change anything that `join` sets, or a status, by a ruling. It takes += and -= too."""

    words = ("who",)
    pairs = {"side": word("side"), "name": TEXT}
    interrupts = True
    needs_ruling = True
    relative = True
    labels = {"name": "Full name"}

    who: Who
    values: dict[str, Any] = {}

    def clarified(self, draft: Draft) -> Command:
        """Refuse ambiguous signs, and add `status=auto`, which stays right after an amendment."""
        for typed, value in self.values.items():
            key, sign = split_sign(typed)
            if isinstance(value, _Signed) and not (value < 0 and "status" in self.values):
                raise self._ambiguous_sign(draft, key, value)
            if sign and isinstance(value, tuple):
                self._check_list(draft, key, sign, value)
        changes, fold = self.changes(draft.game, draft.fight), draft.game.model.fold
        if changes.keys() - Set.pairs.keys() and not fold.applies_set_to(draft.fight.game):
            raise GameError("That `set` would change nothing.", "Handle kit.Adjusted in the fold.")
        follows = self.ruling and draft.game.sheets.status(draft.fight, self.who, changes)
        if "status" in self.values or not follows:
            return self
        return msgspec.structs.replace(self, values={**self.values, "status": AUTO})

    def check(self, draft: Draft) -> Iterator[Breach]:
        if not (changes := self.changes(draft.game, draft.fight)):
            line = f'set {self.who} FIELD=VALUE ruling="WHY"'
            raise InputError("set names nothing to change.", f"The line is: {line}")
        yield from draft.game.sheets.check(draft.fight, self.who, changes)

    def recorded(self) -> "Set":
        values = {key: _unsigned(value) for key, value in self.values.items()}
        return msgspec.structs.replace(self, values=values)

    def apply(self, draft: Draft) -> None:
        sheets, changes = draft.game.sheets, as_stored(self.changes(draft.game, draft.fight))
        draft.emit(Adjusted(self.who, changes), *sheets.follow(draft.fight, self.who, changes))
        draft.warnings.extend(sheets.advise(draft.fight, self.who, changes))

    def changes(self, game: Game, fight: Fight) -> dict[str, Any]:
        """Give each field's new value, with += and -= applied."""
        changes: dict[str, Any] = {}
        for typed, value in self.values.items():
            key, sign = split_sign(typed)
            is_list = isinstance(value, tuple)
            if key in changes and (key in self.values or not is_list):
                raise InputError(f"{key} is given twice.", "Keep the one that you mean.")
            if not sign:
                changes[key] = _unsigned(value)
            elif is_list:
                had = changes.get(key, _current_value(game, fight, self.who, key) or ())
                kept = (each for each in (*had, *value) if sign == "+" or each not in value)
                changes[key] = tuple(dict.fromkeys(kept))
            else:
                changes[key] = self._sum(game, fight, key, value if sign == "+" else -value)
        for key in game.stats.replaced_by(changes):
            if getattr(fight.game.fighters[self.who].sheet, attribute(key)) is not None:
                changes[key] = None
        if changes.get("status") == AUTO:
            del changes["status"]
            status = game.sheets.status(fight, self.who, changes)
            if status and status != _current_value(game, fight, self.who, "status"):
                changes["status"] = status
        return changes

    def number(self, key: str, now: int) -> int:
        """Give the value that a numeric field will have, if it is `now` before this line."""
        sums = {split_sign(typed): value for typed, value in self.values.items()}
        return int(sums.get((key, ""), now) + sums.get((key, "+"), 0) - sums.get((key, "-"), 0))

    def with_status_kept(self, game: Game, fight: Fight) -> "Set":
        """For a script: spell out the status, if this stored line changed health but not status."""
        changes = self.changes(game, fight)
        if "status" in self.values or not game.sheets.status(fight, self.who, changes):
            return self
        status = _current_value(game, fight, self.who, "status")
        return msgspec.structs.replace(self, values={**self.values, "status": status})

    def _sum(self, game: Game, fight: Fight, key: str, amount: int) -> Any:
        """A value of several numbers has the amount added to each."""
        now, kind = _current_value(game, fight, self.who, key), keys_of_set(game)[key]
        if not isinstance(now, int | tuple):
            raise InputError(f"{self.who} has no {key} to change.", f"Give it outright: {key}=N")
        new = tuple(each + amount for each in now) if isinstance(now, tuple) else now + amount
        try:
            return _unsigned(kind.read(kind.write(new)))
        except InputError as error:
            change = f"{self.who}'s {key} would go from {kind.write(now)} to {kind.write(new)}."
            hint = f"Give the new value outright: {key}=N"
            raise InputError(f"{change} {error.message}", hint) from None

    def _check_list(self, draft: Draft, key: str, sign: str, items: tuple[str, ...]) -> None:
        if not items:
            raise InputError(f"{key}{sign}=none changes nothing.", f"To end them all: {key}=none")
        had = _current_value(draft.game, draft.fight, self.who, key) or ()
        if sign == "-" and (lacking := [each for each in items if each not in had]):
            raise InputError(
                f"{self.who}'s {key} list has no {listed(lacking, 'or')} to take off.",
                f"It has {listed(had) or 'nothing'}.",
            )

    def _ambiguous_sign(self, draft: Draft, key: str, value: int) -> InputError:
        sheets, who, size = draft.game.sheets, self.who, abs(value)
        hints = [f"To add {size}, write {key}+={size}. To take off {size}, write {key}-={size}."]
        if key == draft.game.stats.health and sheets.heal and sheets.hurt:
            hints.append(
                f"Harm and healing need no ruling: `hurt {who} {size}`, `heal {who} {size}`."
            )
        way = f"give a status too: {key}={value} status=" if value < 0 else f"write {key}={value}"
        hints.append(f"To make it {value}, {way}{AUTO if value < 0 else ''}")
        return InputError(
            f"{key}={value:+d} could be a change, or the new value.", "\n".join(hints)
        )


def keys_of_set(game: Game) -> Mapping[str, ValueType]:
    stats = game.stats
    keys = {**Set.pairs, **{f.key: f.type for f in fields_of(game.sheets.sheet, stats)}}
    if stats.statuses:
        status = one_of(*stats.statuses)
        keys["status"] = replace(status, read=lambda text: match(text, [AUTO]) or status.read(text))
    keys |= {stat.key: stat.type or FLAG for stat in stats if stat.type or stat.condition}
    if strays := [key for key in stats.resources if key not in keys]:
        raise GameError(
            f"The stat {strays[0]} is not on the sheet.", "Mend its key, or give a type."
        )
    return keys | {key: _marking_signs(key, keys[key]) for key in stats.resources}


def _marking_signs(key: str, value_type: ValueType) -> ValueType:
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


def _unsigned(value: Any) -> Any:
    return int(value) if isinstance(value, _Signed) else value


def _current_value(game: Game, fight: Fight, who: str, key: str) -> Any:
    value = None if key == "status" else game.sheets.current(fight, who, key)
    return on_card(game.model, fight, who, key) if value is None else value
