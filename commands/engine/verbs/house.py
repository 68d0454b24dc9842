"""`house`: changing a game's settings, and switching its rules off and on."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Annotated, Any

from sandlog.commands.engine.draft import CoreVerb, Draft, OtherFights, fight_of_the_same_game
from sandlog.commands.rules.core_rules import CONFLICT
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import FIGHT, list_of, one_of, word
from sandlog.events.base import Event
from sandlog.events.core import HouseRuled
from sandlog.events.entry import Entry, as_stored
from sandlog.events.errors import InputError
from sandlog.projections.state.fight import Fight
from sandlog.projections.state.fold import apply, in_edition
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import nearest
from sandlog.projections.text.value_type import ValueType
from .effects import tables_of


class House(CoreVerb, frozen=True, tag="house"):
    """Change the game's settings from now on, or switch rules off and on. It needs no ruling."""

    pairs = {"off": list_of(word("rule")), "on": list_of(word("rule")), "preset": word("name")}
    labels = {"from": "Take the rules of", "off": "Switch rules off", "on": "Switch rules on"}
    usual = ("preset",)
    # So that no roll is asked for under one rule and judged under another.
    always_waits = True
    yields_prefix = True

    from_: Annotated[str, FIGHT] | None = None
    values: dict[str, Any] = {}

    def apply(self, draft: Draft) -> None:
        draft.emit(*self.events(draft.game, draft.fight, draft.others))
        check_settings(draft.game, draft.fight)

    def events(self, game: Game, fight: Fight, others: OtherFights) -> Iterator[Event]:
        """The line's own keys override its preset, which overrides the settings from `from=`."""
        values = dict(self.values)
        if not (values or self.from_):
            hint = f"Give it KEY=VALUE. `sandlog rules {game.name}` lists the settings."
            raise InputError("house names nothing to change.", hint)
        off, on = set(values.pop("off", ())), set(values.pop("on", ()))
        if both := sorted(off & on):
            raise InputError(f"{listed(both)} cannot be both off and on.", "Keep one of them.")
        if preset := values.pop("preset", None):
            values = _values_of(game, preset, fight) | values
        title, tables = None, []
        if self.from_:
            other = fight_of_the_same_game(game, others, self.from_).state
            title, tables = other.title, tables_of(game, other.game)
            values = _settings_to_take(fight, other) | values
            off = (other.off.keys() | off) - on
            on = (fight.off.keys() | on) - off
        yield HouseRuled(as_stored(values), tuple(sorted(off)), tuple(sorted(on)), preset, title)
        for command in tables:
            yield from command.events(fight)


def keys_of(game: Game) -> Mapping[str, ValueType]:
    """Give the keys of a game's `house` line, other than `from=`, with their types."""
    rules, presets = list_of(_switchable_rule(game)), one_of(*game.rules.presets, *game.editions())
    keys = {key: setting.type for key, setting in game.rules.declared().items()}
    return keys | {"off": rules, "on": rules, "preset": presets}


def check_settings(game: Game, fight: Fight) -> None:
    if breaches := [CONFLICT.broken(*each) for each in game.rules.conflicts(fight.settings)]:
        raise Refusal(breaches)


def rebuilt_house_source(game: Game, entry: Entry, after: Fight) -> Fight:
    """Rebuild the source fight of a stored `house from=` from the entry's own events."""
    rows = [event for command in tables_of(game, after.game) for event in command.events(after)]
    ruled = entry.house_rule
    assert ruled
    empty = Fight(game.model.first_state, ruled.carried_from or "", game.name)
    carried = (event for event in entry.events if event in rows)
    return apply(game.model.fold, in_edition(empty, entry.edition), ruled, *carried)


def _values_of(game: Game, preset: str, fight: Fight) -> dict[str, Any]:
    """Give a preset's values. For an edition, only those that differ from the current ones."""
    if preset in game.rules.presets:
        return dict(game.rules.presets[preset].values)
    house = fight.settings
    values, now = house.of_edition(game.editions()[preset]), house.by_key()
    return {key: value for key, value in values.items() if value != now[key]}


def _settings_to_take(fight: Fight, other: Fight) -> dict[str, Any]:
    """Give the other fight's settings, except where both fights have our edition's default."""
    house = fight.settings
    ours, theirs = house.by_key(), other.settings.by_key()
    usual = type(house)().in_edition(fight.edition).by_key()
    return {key: theirs[key] for key in theirs if not ours[key] == theirs[key] == usual[key]}


def _switchable_rule(game: Game) -> ValueType:
    """A rule is typed with or without its game's name, and is read as its whole id."""
    prefix = f"{game.name}."
    names = tuple(rule.id.removeprefix(prefix) for rule in game.rules if rule.waivable)

    def read(text: str) -> str:
        found = game.rule_named(text)
        if found and found.waivable:
            return found.id
        hint = f"The rules that can be switched off are {listed(names) or 'none'}."
        if not found:
            guess = f"Did you mean {meant}?\n" if (meant := nearest(text, names)) else ""
            raise InputError(f"There is no rule {text}.", guess + hint)
        why = "it refuses nothing that a ruling could allow"
        raise InputError(f"The rule {found.id} cannot be switched off: {why}.", hint)

    return replace(
        one_of(*names), shape="RULE", read=read, write=lambda rule: rule.removeprefix(prefix)
    )
