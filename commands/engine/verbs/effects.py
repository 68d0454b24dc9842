"""`define`, `effect` and `lift`, and the checks on an effect's terms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace as replace_fields
from typing import Any

from msgspec.structs import replace

from sandlog.commands.engine.draft import Draft
from sandlog.commands.rules import core_rules as core
from sandlog.commands.rules.command import Action, CombatantAction, Command, Equipment
from sandlog.commands.rules.game import Game, Origin
from sandlog.commands.rules.rule import Breach, Refusal
from sandlog.commands.rules.terms import AMOUNT, LASTS, EffectName, effect_of, late
from sandlog.commands.rules.value_types import SIGNED, WHO, Text, integer, list_of, one_of
from sandlog.events import limits
from sandlog.events.base import Event
from sandlog.events.effects import OTHER_TERMS, Counted, Defined, Effect, EffectEnded, EffectGiven
from sandlog.events.errors import InputError
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import Fight
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import match, nearest, suggestion
from sandlog.projections.text.value_type import ValueType
from .counters import Track


class Define(Action, frozen=True, tag="define"):
    """Name an effect for this table, with its terms. Defining it again changes only later uses."""

    words = ("name", "text")
    setup = interrupts = takes_terms = True
    yields_prefix = 2
    usual = ("attack", "defense", "damage", "lasts")

    name: EffectName
    text: Text | None = None
    values: dict[str, Any] = {}

    @classmethod
    def of(cls, effect: Effect) -> "Define":
        return cls(effect.name, effect.text or None, effect.terms())

    def events(self, fight: Fight) -> Iterator[Event]:
        defined = effects_of(fight.game).defined
        name = match(self.name, defined) or self.name
        limits.DEFINITIONS.check(len({*defined, name}))
        yield Defined(effect_of(name, self.text or "", self.values, fight.settings))


class GiveEffect(CombatantAction, frozen=True, tag="effect"):
    """Put an effect on. Terms on the line win over its definition, and it needs none."""

    words = ("who", "name", "text")
    setup = introduced = interrupts = takes_terms = spares_the_gone = True
    yields_prefix = 2
    usual = Define.usual
    labels = {"name": "Effect"}

    name: EffectName
    text: Text | None = None
    values: dict[str, Any] = {}

    def events(self, fight: Fight) -> Iterator[Event]:
        table = effects_of(fight.game)
        limits.EFFECTS.check(len({*table.on(self.who), self.name}))
        base = table.defined[self.name][0] if self.name in table.defined else Effect(self.name)
        terms, text = base.terms() | self.values, self.text or base.text
        yield EffectGiven(self.who, effect_of(self.name, text, terms, fight.settings))


class Lift(CombatantAction, frozen=True, tag="lift"):
    """Take an effect off."""

    words = ("who", "name")
    referee_only = interrupts = True
    yields_prefix = 2
    labels = {"name": "Effect"}

    name: EffectName

    def concerns(self, fight: Fight, who: str) -> bool:
        return self.name in effects_of(fight.game).on(who)

    def breaches(self, fight: Fight) -> Iterator[Breach]:
        if self.name not in (borne := effects_of(fight.game).on(self.who)):
            yield core.unknown("effect", self.name, borne, self.who)

    def events(self, fight: Fight) -> Iterator[Event]:
        began = effects_of(fight.game).on(self.who)[self.name].entries
        yield EffectEnded(self.who, self.name, "lifted", core.EFFECT.cause(*began, fight.head))


def keys_of_terms(game: Game) -> Mapping[str, ValueType]:
    """Give the terms that an effect can have in a game. One in capitals fits any other key."""
    settings = game.rules.declared().values()
    keys = {key: SIGNED for key in game.effects if key.islower()} | {
        "lasts": LASTS,
        "uses": integer(1),
        "against": ValueType("NAME", WHO.read, WHO.write),
        "bars": list_of(one_of("all", *game.barrable_verbs)),
        **({"hurt": AMOUNT} if game.sheets.hurt else {}),
        **({"heal": AMOUNT} if game.sheets.heal else {}),
        **{each.key: _outright(each.key, each.type) for each in settings if each.personal},
    }
    keys |= {key: SIGNED for key in game.effects if key.isupper()}
    return {key: late(value_type) for key, value_type in keys.items()}


def _outright(key: str, setting: ValueType) -> ValueType:
    def read(text: str) -> Any:
        if text.startswith("+") and not setting.write(setting.read(text)).startswith("+"):
            message = f"An effect gives {key} a new value, and does not add to it."
            raise InputError(message, "Give the value that it should have, with no sign.")
        return setting.read(text)

    return replace_fields(setting, read=read)


def impersonal_settings(game: Game) -> Mapping[str, InputError]:
    settings = game.rules.declared().values()
    personal = listed(each.key for each in settings if each.personal) or "none"
    return {
        each.key: InputError(
            f"{each.key} is a setting of the whole table, and cannot hold for one combatant.",
            f"For everyone: house {each.key}=VALUE\nThe personal settings are {personal}.",
        )
        for each in settings
        if not each.personal and each.key not in (*game.effects, *OTHER_TERMS)
    }


def check_terms(game: Game, fight: Fight, command: Command, warnings: list[str]) -> None:
    """Refuse a new line whose effect has a name that is taken, or terms that cannot work."""
    name, terms = command.name, command.values  # type: ignore[attr-defined]
    effect, table = effect_of(name, "", terms, fight.settings), effects_of(fight.game)
    conditions = (stat.key for stat in game.stats if stat.condition)
    taken = {"a condition": (*conditions, *game.stats.statuses)}
    if isinstance(command, Define | GiveEffect) and name not in table.defined:
        taken |= {"a combatant": (*fight.roster,), "a side": (*fight.sides,)}
    for what, names in taken.items():
        if match(name, names):
            hint = f"Give the effect another name, such as {name}-effect."
            raise core.DUPLICATE_NAME.refusal(f"{name} is {what} already.", hint)
    kinds = [key.lower() for key in game.effects if key.isupper()]
    words = [word for kind in kinds for word in game.vocabulary(fight.game, kind)]
    for key in effect.numbers:
        if key not in game.effects and key not in words:
            known = [*filter(str.islower, keys_of_terms(game)), *dict.fromkeys(words)]
            message = f"{key} is no term, and no {listed(kinds, 'or')} that anyone has."
            raise InputError(message, suggestion(key, known, "terms"))
    if conflicts := list(game.rules.conflicts(fight.settings.revised(effect.settings, 0))):
        raise Refusal(core.CONFLICT.broken(*each) for each in conflicts)
    _check_for_slips(command, effect, table.defined, warnings)
    people = (name for who, each in fight.roster.items() for name in (who, each.name, each.side))
    known = [*people, *table.defined, *(each.effect.name for each in table.everyone())]
    if effect.against and not match(effect.against, [name, *known]):
        warnings.append(f"No effect, side or combatant is called {effect.against} yet.")


def _check_for_slips(
    command: Command, effect: Effect, defined: Mapping[str, tuple[Effect, int]], warnings: list[str]
) -> None:
    text, terms = getattr(command, "text", None) or "", getattr(command, "values", {})
    if re.fullmatch(r"\S*\d\S*", text):
        hint = "A term has a key and an =, like attack=-2, hurt=1d4 or lasts=3."
        raise InputError(f"{text} stands where the effect's text belongs.", hint)
    is_given = isinstance(command, GiveEffect)
    base = defined[effect.name][0] if is_given and effect.name in defined else Effect("")
    if effect.against and not (effect.numbers or base.numbers):
        hint = "Give a number, like attack=+2. Bars, settings and harm hold against everyone."
        message = "against= limits only an effect's numbers, and this has none."
        raise Refusal([core.EFFECT.broken(message, hint, firm=True)])
    if is_given and not (terms or text or base.name) and (meant := nearest(effect.name, defined)):
        warnings.append(f"{effect.name} is not defined, so it has no terms. Did you mean {meant}?")
    for key in terms.keys() - effect.terms().keys() - base.numbers.keys():
        warnings.append(f"{key}=0 adds nothing, for an effect's numbers are added.")


def tables_of(game: Game, state: Any) -> list[Action]:
    """Give the commands that make a fight's definitions, and the game's own tables."""
    definitions = (Define.of(effect) for effect, _ in effects_of(state).defined.values())
    return [*definitions, *game.tables(state)]


def brought_along(draft: Draft, who: str, origin: Origin) -> Iterator[Event]:
    """Give a newcomer their model's lasting effects, gear and counters, and what those name."""
    theirs, ours = effects_of(origin.state), effects_of(draft.fight.game)
    lasting = [each for each in theirs.on(origin.who).values() if each.effect.lasts == "always"]
    gear = [fitted for fitted, _ in theirs.gear.get(origin.who, {}).values()]
    of_gear = [name for fitted in gear for name in (*fitted.grants, *fitted.inflicts)]
    named = dict.fromkeys((*of_gear, *(each.effect.name for each in lasting)))
    for effect in (theirs.defined[name][0] for name in named if name in theirs.defined):
        if effect.name not in ours.defined:
            yield Defined(effect)
        elif effect.name in of_gear and ours.defined[effect.name][0].terms() != effect.terms():
            draft.warnings.append(f"{who}'s gear now uses this fight's own {effect.name}.")
    yield from (replace(fitted, who=who) for fitted in gear)
    for each in lasting:
        if uses := each.uses_left if origin.carried else each.effect.uses:
            yield EffectGiven(who, replace(each.effect, uses=uses))
        elif not each.effect.uses:
            yield EffectGiven(who, each.effect)
    for name, counter in theirs.counters.get(origin.who, {}).items():
        left = counter.left if origin.carried else counter.first
        if origin.carried and origin.rested:
            left = counter.most or left
        yield Counted(who, name, left, counter.most)


def outfit_of(game: Game, state: Any, who: str) -> Iterator[Command]:
    """Give the commands that make a newcomer's gear, effects and counters as they are."""
    table = effects_of(state)
    for line in game.sheets.outfit(state, who):
        if isinstance(line, Equipment):
            gear = table.fitted(who, getattr(line, line.words[1]))[0]
            line = replace(line, grants=gear.grants, inflicts=gear.inflicts, cost=gear.cost)
        yield line
    for name, each in table.on(who).items():
        defined = table.defined.get(name)
        if defined and defined[0].terms().keys() - each.effect.terms().keys():
            yield Define(name)  # Or the definition's other terms would be added.
        yield GiveEffect(who, name, each.effect.text or None, each.effect.terms())
        if defined and defined[0].terms().keys() - each.effect.terms().keys():
            yield Define.of(defined[0])
    if counters := table.counters.get(who):
        yield Track(who, {name: (each.left, each.most) for name, each in counters.items()})
