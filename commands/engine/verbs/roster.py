"""Bringing combatants in, and changing them by decree."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec

from sandlog.commands.engine.draft import Draft, fight_of_the_same_game
from sandlog.commands.engine.verbs.base import CoreVerb
from sandlog.commands.rules.core_rules import DUPLICATE_NAME, unknown
from sandlog.commands.rules.game import Origin
from sandlog.commands.rules.rule import Breach, Refusal
from sandlog.commands.rules.value_types import FIGHT, NEWCOMERS, Text, Who
from sandlog.events import limits
from sandlog.events.core import Joined
from sandlog.events.errors import InputError
from sandlog.projections.spelling import folded, match
from sandlog.projections.text.english import listed


class Join(CoreVerb, frozen=True, tag="join"):
    """Bring in combatants: new ones, copies like one here, or one from another fight."""

    words = ("names",)

    names: Annotated[tuple[str, ...], NEWCOMERS]
    side: str | None = None
    name: Text | None = None
    like: Who | None = None
    from_: Annotated[str, FIGHT] | None = None
    values: dict[str, Any] = {}

    def check(self, draft: Draft[Any]) -> Iterator[Breach]:
        limits.COMBATANTS.check(len(draft.fight.roster) + len(self.names))
        if self.like and self.from_:
            raise InputError("join takes like= or from=, not both.", "Keep the one that you mean.")
        taken = {folded(who): who for who in draft.fight.roster}
        for who in self.names:
            if folded(who) in taken:
                message = f"{taken[folded(who)]} is in the fight already."
                yield DUPLICATE_NAME.broken(message, f"Use another name, such as {who}2.")
            taken.setdefault(folded(who), who)

    def apply(self, draft: Draft[Any]) -> None:
        other = fight_of_the_same_game(draft.game, draft.others, self.from_) if self.from_ else None
        for who in self.names:
            origin, defaults = None, {"name": who}
            if self.like:
                origin = Origin(draft.fight.game, self.like, carried=False)
                defaults["side"] = draft.fight.roster[self.like].first_side
            elif other:
                if not (known := match(who, other.roster)):
                    raise Refusal([unknown("combatant", who, other.roster, other.title)])
                who, origin = known, Origin(other.game, known, carried=True)
                defaults = {"name": other.roster[who].name, "side": other.roster[who].side}
            side, sheet = self._sheet(draft, origin, self.side or defaults.get("side"))
            name = self.name or defaults["name"]
            draft.emit(Joined(who, side, name, self.like, other.title if other else None))
            draft.emit(*draft.game.sheets.join(draft.fight, who, sheet, origin))

    def _sheet(
        self, draft: Draft[Any], origin: Origin[Any] | None, side: str | None
    ) -> tuple[str, Any]:
        sheets = draft.game.sheets
        given = (msgspec.to_builtins(sheets.template(origin)) if origin else {}) | self.values
        required = [f.encode_name for f in msgspec.structs.fields(sheets.sheet) if f.required]
        needed = required if side else ["side", *required]
        missing = [f"{key}=" for key in needed if key not in given]
        if missing or not side:
            line = f"join {','.join(self.names)} side={side or 'SIDE'}"
            line += "".join(f" {key}={given.get(key, 'N')}" for key in required)
            raise InputError(f"join needs {listed(missing)}.", f"The least is: {line}")
        sides = (member.side for member in draft.fight.roster.values())
        return match(side, sides) or side, msgspec.convert(given, sheets.sheet)
