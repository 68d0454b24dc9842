"""The rules and settings of one game, and how the rules read under a fight's settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, NamedTuple, get_args, get_type_hints

from msgspec.structs import fields
from typing_extensions import TypeVar

from sandlog.events.base import Term
from sandlog.events.errors import InputError
from sandlog.projections.model.presenter import nothing
from sandlog.projections.state.fight import Owner
from sandlog.projections.state.records import patched
from sandlog.projections.state.settings import Settings
from sandlog.projections.text.value_type import ValueType
from .rule import Refusal, Rule, Standing
from .value_types import value_type_of

_TAKEN = ("off", "on", "preset", "from", "roll", "total", "successes", "label", "ruling")


@dataclass(frozen=True, repr=False)
class Setting:
    """What annotates a field of `Settings`. `standing` is that of its default."""

    standing: Standing
    help: str
    type: ValueType | None = None
    """Left out, it comes from the field's own type, as a `Literal` gives its words."""
    personal: bool = False
    """Whether an effect can give it to one combatant. Rules then read it from `house_of`."""


class Preset(NamedTuple):
    """A named group of values, by key. `standing` is theirs."""

    standing: Standing
    help: str
    values: Mapping[str, Any]


class Declared(NamedTuple):
    key: str
    standing: Standing
    help: str
    type: ValueType
    default: Any
    personal: bool


@cache
def declared_in(kind: type[Settings]) -> dict[str, Declared]:
    hints, found = get_type_hints(kind, include_extras=True), {}
    for field in fields(kind)[len(Settings.__struct_fields__) :]:
        key, (plain, setting) = field.encode_name, get_args(hints[field.name]) or (None, None)
        if not isinstance(setting, Setting) or key in _TAKEN:
            raise TypeError(f"{key} needs a Setting, and a key that `house` has no other use for")
        value_type = _naming_its_range(key, setting.type or value_type_of(plain, key))
        found[key] = Declared(
            key, setting.standing, setting.help, value_type, field.default, setting.personal
        )
    return found


def _naming_its_range(key: str, value_type: ValueType) -> ValueType:
    def read(text: str) -> Any:
        try:
            return value_type.read(text)
        except InputError as error:
            hints = [f"{key} takes {value_type.range}."]
            if error.hint and not value_type.choices and value_type.range not in error.hint:
                hints.insert(0, error.hint)
            raise InputError(error.message, "\n".join(hints)) from None

    return replace(value_type, read=read)


H = TypeVar("H", bound=Settings, default=Settings)

Owners = Owner | Mapping[str, Owner]
"""Whose numbers a rule's terms are. If they differ, it is by the first words of each label."""

_FIRMEST_FIRST = get_args(Standing)


class Conflict(NamedTuple):
    """Why some settings cannot be combined, and a hint."""

    message: str
    hint: str


class Rulebook(Generic[H]):
    """Iterating gives the rules in declaration order, with their default texts."""

    def __init__(
        self,
        prefix: str,
        settings: type[H] = Settings,  # type: ignore[assignment]
        *,
        presets: Mapping[str, Preset] | None = None,
        conflicts: Callable[[H], Iterable[Conflict]] = nothing,
    ) -> None:
        self.prefix = prefix
        self.defaults: H = settings()
        self.presets = presets or {}
        self.conflicts = conflicts
        self._rules: list[Rule] = []
        self._owners: dict[str, Mapping[str, Owner]] = {}
        self._wordings: dict[str, Callable[[H], str]] = {}

    def __iter__(self) -> Iterator[Rule]:
        return iter(self._rules)

    def add(
        self,
        name: str,
        standing: Standing,
        text: str | Callable[[H], str],
        *,
        waivable: bool = True,
        owner: Owners | None = None,
    ) -> Rule:
        """Declare a rule that refuses. A text that holds a setting is a function of them."""
        rule_id = f"{self.prefix}.{name}"
        owners = self._owners[rule_id] = {"": owner} if isinstance(owner, str) else owner or {}
        if standing not in _FIRMEST_FIRST or not {*owners.values()} <= {*get_args(Owner)}:
            raise TypeError(f"the rule {name} has a standing or an owner that does not exist")
        if not isinstance(text, str):
            self._wordings[rule_id], text = text, text(self.defaults)
        self._rules.append(Rule(rule_id, standing, text, waivable))
        return self._rules[-1]

    def define(
        self,
        name: str,
        standing: Standing,
        text: str | Callable[[H], str],
        *,
        owner: Owners | None = None,
    ) -> Rule:
        """Declare a rule that only says what happens. There is nothing in it to switch off."""
        return self.add(name, standing, text, waivable=False, owner=owner)

    def owner_of(self, term: Term) -> Owner | None:
        for name, owner in self._owners.get(term.rule, {}).items():
            if not name or f"{term.what} ".startswith(f"{name} "):
                return owner
        return None

    def declared(self) -> dict[str, Declared]:
        return declared_in(type(self.defaults))

    def written(self, values: Mapping[str, Any]) -> str:
        """Write some settings as a `house` line would have them."""
        declared = self.declared()
        return " ".join(f"{key}={declared[key].type.write(each)}" for key, each in values.items())

    def changed_in(self, rule: Rule, house: H) -> list[str]:
        """Give the keys of the settings that make a rule read otherwise than by default."""
        if house == self.defaults or not (wording := self._wordings.get(rule.id)):
            return []
        text, defaults = wording(house), self.defaults.by_key()
        return [
            key
            for key, value in house.changed().items()
            if wording(patched(house, {key: defaults[key]})) != text
            or wording(patched(self.defaults, {key: value})) != wording(self.defaults)
        ]

    def in_force(self, rule: Rule, house: H) -> Rule:
        """Give a rule with these values in its text. Its standing is the weakest of theirs."""
        if not (keys := self.changed_in(rule, house)):
            return rule
        standing = max((self.standing_of(key, house) for key in keys), key=_FIRMEST_FIRST.index)
        return Rule(rule.id, standing, self._wordings[rule.id](house), rule.waivable)

    def standing_of(self, key: str, house: H) -> Standing:
        """A value that is neither the default nor a preset's has the standing `house`."""
        value, setting = house.by_key()[key], self.declared()[key]
        if value == setting.default:
            return setting.standing
        presets = (each for each in self.presets.values() if (key, value) in each.values.items())
        return next((preset.standing for preset in presets), "house")

    def restated(self, refusal: Refusal, house: H) -> Refusal:
        """Give a refusal that quotes its rules as they are in force."""
        if house == self.defaults:
            return refusal
        breaches = (b._replace(rule=self.in_force(b.rule, house)) for b in refusal.breaches)
        return Refusal(breaches, refusal.line)
