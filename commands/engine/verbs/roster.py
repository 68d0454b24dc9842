"""Bringing combatants in."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft, OtherFight, fight_of_the_same_game
from sandlog.commands.engine.names import the_combatant
from sandlog.commands.engine.verbs.base import CoreVerb
from sandlog.commands.rules import newcomers as naming
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import DUPLICATE_NAME, NEEDS_RULING
from sandlog.commands.rules.game import Origin, Sheets
from sandlog.commands.rules.newcomers import NEWCOMERS, Newcomer, stem_and_number
from sandlog.commands.rules.rule import Breach
from sandlog.commands.rules.value_types import FIGHT, Text, Who
from sandlog.events import limits
from sandlog.events.core import Joined
from sandlog.events.errors import InputError
from sandlog.projections.fight import Fight
from sandlog.projections.spelling import folded, match
from sandlog.projections.text.english import listed


class Join(CoreVerb, frozen=True, tag="join"):
    """Bring in combatants, such as WM2..6: new, like one here or elsewhere, or from a fight."""

    words = ("names",)

    names: Annotated[tuple[str, ...], NEWCOMERS]
    side: str | None = None
    name: Text | None = None
    like: Who | None = None
    from_: Annotated[str, FIGHT] | None = None
    values: dict[str, Any] = {}

    def foreign(self) -> Collection[str]:
        return ("like",) if self.from_ else ()

    def clarified(self, draft: Draft[Any]) -> Command:
        other = self._other(draft)
        source = other.state if other else draft.fight
        if self.like:
            models = source.called(self.like)
            return self._named_after(source, models[0]) if len(models) == 1 else self
        if other:
            names = (the_combatant(source, n, source.title) if " " in n else n for n in self.names)
            return replace(self, names=tuple(names))
        return self

    def check(self, draft: Draft[Any]) -> Iterator[Breach]:
        taken = {folded(who): who for who in draft.fight.roster}
        for count, (who, _) in enumerate(naming.newcomers(self.names), len(taken) + 1):
            limits.COMBATANTS.check(count)
            naming.check_short_name(who)
            if folded(who) in taken:
                message = f"{taken[folded(who)]} is in the fight already."
                yield DUPLICATE_NAME.broken(message, f"Use another name, such as {who}2.")
            taken.setdefault(folded(who), who)
        other = self._other(draft)
        # A fight that is rebuilt from this line's own entry cannot tell who was dead before it.
        if other and not (self.like or self.ruling or other.stand_in):
            yield from self._raises_the_dead(draft.game.sheets, other.state)

    def apply(self, draft: Draft[Any]) -> None:
        other = self._other(draft)
        for newcomer in naming.newcomers(self.names):
            joined, origin = self._arrival(draft.fight, other, newcomer)
            enrol(draft, joined, origin, self.values)
            if meant := naming.looks_like_a_range(joined.who):
                draft.warnings.append(f"{joined.who} is one combatant. For several: join {meant}")

    def under_plain_names(self, fight: Fight[Any]) -> Iterator["Join"]:
        """Give the lines to type for this stored one, where `like=` would now lend a full name."""
        if not self.like or self._named_after(fight, self.like) == self:
            yield self
        else:
            yield from (replace(self, names=(who,), name=who) for who in self.names)

    def _other(self, draft: Draft[Any]) -> OtherFight | None:
        return fight_of_the_same_game(draft.game, draft.others, self.from_) if self.from_ else None

    def _named_after(self, source: Fight[Any], model: str) -> "Join":
        """Beside WM1, who is Wild Man 1, a copy called WM2 is Wild Man 2."""
        if self.name:
            return self
        name, stem = source.roster[model].name, folded(stem_and_number(model)[0])
        names = list(naming.newcomers(self.names))

        def is_of_its_kind(newcomer: Newcomer) -> bool:
            own_stem, number = stem_and_number(newcomer.who)
            related = self.from_ or newcomer.number is not None or folded(own_stem) == stem
            return bool(own_stem and 0 < len(number) < 6 and related)

        kind = stem_and_number(name)[0].rstrip(" #")
        same_word = all(folded(stem_and_number(each.who)[0]) == folded(kind) for each in names)
        if not (kind and all(map(is_of_its_kind, names))) or (name == model and same_word):
            return self
        if len(names) == 1:
            who = names[0].who
            return replace(self, names=(who,), name=f"{kind} {int(stem_and_number(who)[1])}")
        return replace(self, names=naming.as_ranges(each.who for each in names), name=kind)

    def _raises_the_dead(self, sheets: Sheets[Any], other: Fight[Any]) -> Iterator[Breach]:
        for newcomer in naming.newcomers(self.names):
            if (who := match(newcomer.who, other.roster)) and sheets.is_dead(other.game, who):
                fight = FIGHT.write(self.from_)
                yield NEEDS_RULING.broken(
                    f"{who} is dead in {other.title}.",
                    f'To bring {who} back to life: join {who} from={fight} ruling="WHY"\n'
                    f"For another of the same kind: join NAME like={who} from={fight}",
                )

    def _arrival(
        self, fight: Fight[Any], other: OtherFight | None, newcomer: Newcomer
    ) -> tuple[Joined, Origin[Any] | None]:
        who, side, name, origin = newcomer.who, "", newcomer.who, None
        source = other.state if other else fight
        if self.like:
            model = (other and other.stand_in) or the_combatant(source, self.like, source.title)
            origin, side = Origin(source.game, model, False), source.roster[model].first_side
        elif other:
            who = the_combatant(source, who, source.title)
            member = source.roster[who]
            origin, side, name = Origin(source.game, who, True), member.side, member.name
        if self.name:
            name = self.name if newcomer.number is None else f"{self.name} {newcomer.number}"
        like, title = (None, source.title) if other else (self.like, None)
        description = other.descriptions.get(origin.who) if other and origin else None
        return Joined(who, self.side or side, name, like, title, description), origin


def enrol(
    draft: Draft[Any], joined: Joined, origin: Origin[Any] | None, values: Mapping[str, Any]
) -> None:
    """Bring in one combatant, whose sheet is their origin's with these values on top."""
    sheets = draft.game.sheets
    template = msgspec.to_builtins(sheets.template(origin)) if origin else {}
    left_behind = sheets.places if joined.carried_from else ()
    given = {key: value for key, value in template.items() if key not in left_behind} | {**values}
    required = [f.encode_name for f in msgspec.structs.fields(sheets.sheet) if f.required]
    needed = required if joined.side else ["side", *required]
    if missing := [f"{key}=" for key in needed if key not in given]:
        line = f"join {joined.who} side={joined.side or 'SIDE'}"
        line += "".join(f" {key}={given.get(key, 'N')}" for key in required)
        raise InputError(f"join needs {listed(missing)}.", f"The least is: {line}")
    sides = (member.side for member in draft.fight.roster.values())
    draft.emit(replace(joined, side=match(joined.side, sides) or joined.side))
    draft.emit(*sheets.join(draft.fight, joined.who, msgspec.convert(given, sheets.sheet), origin))
