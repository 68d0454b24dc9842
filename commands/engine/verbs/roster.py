"""`join`: adding combatants, whether new, copied, or carried over from another fight."""

import dataclasses
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from sandlog.commands.engine.draft import CoreVerb, Draft, OtherFight, fight_of_the_same_game
from sandlog.commands.engine.names import find_combatant
from sandlog.commands.rules import newcomers as naming
from sandlog.commands.rules.command import CombatantAction, Command
from sandlog.commands.rules.core_rules import DUPLICATE_NAME, NEEDS_RULING, UNKNOWN_NAME
from sandlog.commands.rules.game import Game, Origin
from sandlog.commands.rules.newcomers import NEWCOMERS, Newcomer, stem_and_number
from sandlog.commands.rules.rule import Breach, Remedy
from sandlog.commands.rules.terms import is_dice
from sandlog.commands.rules.value_types import DICE, FIGHT, Text, Who
from sandlog.events import limits
from sandlog.events.asks import Slot
from sandlog.events.base import Event
from sandlog.events.core import HEALTH, AmountCalled, Joined, Revealed
from sandlog.events.dice import Dice
from sandlog.events.errors import InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, match
from sandlog.projections.text.value_type import ValueType
from .effects import brought_along


class _Added(int):
    """A resource that was typed with a plus sign, which no stored line has."""


def marking_plus(value_type: ValueType) -> ValueType:
    def read(text: str) -> Any:
        value = value_type.read(text)
        return _Added(value) if text.startswith("+") else value

    return dataclasses.replace(value_type, read=read)


def or_dice(value_type: ValueType) -> ValueType:
    return dataclasses.replace(
        value_type,
        shape="N|DICE",
        read=lambda text: (DICE if is_dice(text) else value_type).read(text),
        write=lambda value: value if isinstance(value, str) else value_type.write(value),
    )


class Join(CoreVerb, frozen=True, tag="join"):
    """Bring in combatants, such as WM2..6: new, like one here or elsewhere, or from a fight."""

    words = ("names",)
    setup = introduced = True
    labels = {"names": "Name", "name": "Full name", "like": "A copy of", "from": "From the fight"}
    usual = ("like", "from")

    names: Annotated[tuple[str, ...], NEWCOMERS]
    side: str | None = None
    name: Text | None = None
    like: Who | None = None
    from_: Annotated[str, FIGHT] | None = None
    values: dict[str, Any] = {}
    fresh: bool | None = None

    def foreign(self) -> Collection[str]:
        return ("like",) if self.from_ else ()

    def clarified(self, draft: Draft) -> Command:
        other = self._other(draft)
        source = other.state if other else draft.fight
        for name in self.names if self.like or not other else ():
            if (meant := naming.looks_like_a_range(name)) and self.name != name:
                raise InputError(
                    f"{name} looks like several combatants, but a range has two dots.",
                    f"For several: join {meant} …\n"
                    f'For one of that name: join {name} name="{name}" …',
                )
        if added := [key for key, value in self.values.items() if isinstance(value, _Added)]:
            return self._without_signs(added[0]).clarified(draft)
        if model := self.model(draft):
            copy = self._named_after(*model).freshened(draft.game, draft.fight, *model)
            return copy._with_resources_checked(draft, [Origin(source.game, model[1], False)])
        if self.like or not other:
            return self
        names = tuple(
            find_combatant(source, n, source.title)
            if " " in n or (source.called(n) and not match(n, source.roster))
            else n
            for n in self.names
        )
        carried = filter(None, (match(each.who, source.roster) for each in naming.newcomers(names)))
        origins = (Origin(source.game, who, True) for who in carried)
        return replace(self, names=names)._with_resources_checked(draft, origins)

    def freshened(self, game: Game, fight: Fight, source: Fight, model: str) -> "Join":
        """Add to the line the values in which a fresh copy differs from its model as it joined."""
        if self.fresh is False:
            return self
        sheets = game.sheets
        origins = [Origin(source.game, model, False, fresh=fresh) for fresh in (False, True)]
        as_joined, restored = (msgspec.to_builtins(sheets.template(origin)) for origin in origins)
        values = {key: value for key, value in restored.items() if value != as_joined.get(key)}
        sheet = sheets.template(origins[0])
        before, after = (list(sheets.join(fight, model, sheet, origin)) for origin in origins)
        return replace(self, values=values | self.values, fresh=before != after or self.fresh)

    def _without_signs(self, key: str) -> "Join":
        value = int(self.values[key])
        if self.like or self.from_:
            hint = f"join adds to no number, so give it outright, like {key}={value}."
            raise InputError(f"{key}=+{value} could be a change, or the new value.", hint)
        return replace(self, values=self.values | {key: value})

    def _with_resources_checked(self, draft: Draft, origins: Iterable[Origin]) -> "Join":
        """Have the game check the line's resources together with those inherited from an origin."""
        keys = set(draft.game.stats.resources)
        for origin in origins if keys & self.values.keys() else ():
            template = msgspec.to_builtins(draft.game.sheets.template(origin))
            given = template | self.unrolled(draft.game).values
            both = {key: value for key, value in given.items() if key in keys}
            draft.game.clarify(draft.fight, replace(self, values=both))
        return self

    def check(self, draft: Draft) -> Iterator[Breach]:
        if self.fresh is not None and not self.like:
            raise InputError("fresh goes only with like=.", "Leave it off.")
        taken = {folded(who): who for who in draft.fight.roster}
        for count, (who, _) in enumerate(naming.newcomers(self.names), len(taken) + 1):
            limits.COMBATANTS.check(count)
            naming.check_short_name(who)
            if folded(who) in taken:
                message = f"{taken[folded(who)]} is in the fight already."
                yield DUPLICATE_NAME.broken(message, f"Use another name, such as {who}2.")
            taken.setdefault(folded(who), who)
        other = self._other(draft)
        # A source fight rebuilt from this line's own entry does not show who was dead.
        if other and not (self.like or self.ruling or other.stand_in):
            yield from self._raises_the_dead(draft.game, other.state)

    def apply(self, draft: Draft) -> None:
        other = self._other(draft)
        for newcomer in naming.newcomers(self.names):
            joined, origin = self._arrival(draft.fight, other, newcomer)
            values = self.unrolled(draft.game).values
            if (
                "unseen" in values
                and "unseen" not in draft.game.sheets.sheet.__struct_encode_fields__
            ):
                joined = replace(joined, unseen=bool(values["unseen"]))
            if values != self.values:
                slot = Slot(joined.who, draft.seq, HEALTH)
                draft.emit(AmountCalled(slot, self.values[draft.game.rolled_health]))
            add_combatant(draft, joined, origin, values)

    def unrolled(self, game: Game) -> "Join":
        """Put the most that they can show in the place of any dice for health."""
        if not isinstance(text := self.values.get(game.rolled_health), str):
            return self
        _, most = Dice.parse(text).ends
        limits.NUMBER.check(most)
        return replace(self, values=self.values | {game.rolled_health: max(1, most)})

    def model(self, draft: Draft) -> tuple[Fight, str] | None:
        """Give the fight and the combatant that `like=` names, if it names just one."""
        other = self._other(draft)
        source = other.state if other else draft.fight
        models = source.called(self.like) if self.like else []
        return (source, models[0]) if len(models) == 1 else None

    def under_plain_names(self, fight: Fight) -> Iterator["Join"]:
        """For a script: spell out names that `clarified` would now change or refuse."""
        as_ranges = not self.name and any(map(naming.looks_like_a_range, self.names))
        if not as_ranges and (not self.like or self._named_after(fight, self.like) == self):
            yield self
        else:
            names = (each.who for each in naming.newcomers(self.names))
            yield from (replace(self, names=(who,), name=who) for who in names)

    def _other(self, draft: Draft) -> OtherFight | None:
        return fight_of_the_same_game(draft.game, draft.others, self.from_) if self.from_ else None

    def _named_after(self, source: Fight, model: str) -> "Join":
        """Beside WM1, who is Wild Man 1, a copy called WM2 is Wild Man 2."""
        if self.name:
            return self
        name, stem = source.roster[model].name, folded(stem_and_number(model)[0])
        names = list(naming.newcomers(self.names))

        def is_of_its_kind(newcomer: Newcomer) -> bool:
            own_stem, number = stem_and_number(newcomer.who)
            related = self.from_ or newcomer.number is not None or folded(own_stem) == stem
            return bool(own_stem and 0 < len(number) < 6 and related)

        kind = stem_and_number(name)[0].rstrip(" #-_")
        stems = (stem_and_number(each.who)[0].rstrip("-_") for each in names)
        same_word = all(folded(each) == folded(kind) for each in stems)
        if not (kind and all(map(is_of_its_kind, names))) or (name == model and same_word):
            return self
        if len(names) == 1:
            who = names[0].who
            return replace(self, names=(who,), name=f"{kind} {int(stem_and_number(who)[1])}")
        return replace(self, names=naming.as_ranges(each.who for each in names), name=kind)

    def _raises_the_dead(self, game: Game, other: Fight) -> Iterator[Breach]:
        for newcomer in naming.newcomers(self.names):
            who = match(newcomer.who, other.roster)
            if who and game.model.presenter.is_dead(other, who):
                source = f"{who} from={FIGHT.write(self.from_)}"
                back = Remedy.by_ruling(f"To bring {who} back to life", f"join {source}")
                kin = Remedy("For another of the same kind", f"join NAME like={source}", ("names",))
                yield NEEDS_RULING.broken(f"{who} is dead in {other.title}.", (back, kin))

    def _arrival(
        self, fight: Fight, other: OtherFight | None, newcomer: Newcomer
    ) -> tuple[Joined, Origin | None]:
        who, side, name, origin = newcomer.who, "", newcomer.who, None
        source = other.state if other else fight
        if self.like:
            model = (other and other.stand_in) or find_combatant(source, self.like, source.title)
            origin = Origin(source.game, model, False, fresh=bool(self.fresh))
            side = source.roster[model].first_side
        elif other:
            who = find_combatant(source, who, source.title)
            member = source.roster[who]
            origin, side, name = Origin(source.game, who, True), member.side, member.name
        if self.name:
            name = self.name if newcomer.number is None else f"{self.name} {newcomer.number}"
        like, title = (None, source.title) if other else (self.like, None)
        description = other.descriptions.get(origin.who) if other and origin else None
        unseen = bool(origin and origin.who in source.unseen)
        return Joined(who, self.side or side, name, like, title, description, unseen), origin


def add_combatant(
    draft: Draft, joined: Joined, origin: Origin | None, values: Mapping[str, Any]
) -> None:
    """Emit one combatant's arrival. Their sheet is their origin's, overridden by `values`."""
    sheets = draft.game.sheets
    # A fresh copy's differences are on its line, so the log does not depend on another fight.
    model = origin and origin._replace(fresh=False)
    template = msgspec.to_builtins(sheets.template(model)) if model else {}
    left_behind = draft.game.stats.replaced_by(values)
    left_behind += draft.game.stats.keys("place") if joined.carried_from else ()
    given = {key: value for key, value in template.items() if key not in left_behind} | {**values}
    required = [f.encode_name for f in msgspec.structs.fields(sheets.sheet) if f.required]
    needed = required if joined.side else ["side", *required]
    if missing := [f"{key}=" for key in needed if key not in given]:
        line = f"join {joined.who} side={joined.side or 'SIDE'}"
        line += "".join(f" {key}={given.get(key, 'N')}" for key in required)
        raise InputError(f"join needs {listed(missing)}.", f"The least is: {line}")
    draft.emit(replace(joined, side=match(joined.side, draft.fight.sides) or joined.side))
    draft.emit(*sheets.join(draft.fight, joined.who, msgspec.convert(given, sheets.sheet), origin))
    if origin:
        draft.emit(*brought_along(draft, joined.who, origin))


class RevealUnseen(CombatantAction, frozen=True, tag="reveal"):
    """Show someone who joined unseen. Their first action against anyone does that too."""

    referee_only = interrupts = True
    yields_prefix = 2

    def concerns(self, fight: Fight, who: str) -> bool:
        return who in fight.unseen

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        if self.who not in fight.unseen:
            hint = f"The unseen are {listed(sorted(fight.unseen), most=12) or 'none'}."
            yield UNKNOWN_NAME.broken(f"{self.who} is not unseen.", hint)

    def events(self, fight: Fight) -> list[Event]:
        return [Revealed(self.who)]
