"""The rules of one game, and how they read under a fight's settings."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Generic, NamedTuple, TypeVar, get_args, overload

from sandlog.commands.rules.rule import Refusal, Rule, Standing
from sandlog.commands.rules.settings import Declared, Preset, declared_in
from sandlog.projections.model.presenter import nothing
from sandlog.projections.state.records import patched
from sandlog.projections.state.settings import Settings

H = TypeVar("H", bound=Settings)

_FIRMEST_FIRST = get_args(Standing)


class Conflict(NamedTuple):
    """Why some settings make no sense together, and what would do."""

    message: str
    hint: str


class Rulebook(Generic[H]):
    """It gives the rules in the order in which they are declared, as they read by default."""

    @overload
    def __init__(self: "Rulebook[Settings]", prefix: str) -> None: ...

    @overload
    def __init__(
        self,
        prefix: str,
        settings: type[H],
        *,
        presets: Mapping[str, Preset] | None = None,
        conflicts: Callable[[H], Iterable[Conflict]] = nothing,
    ) -> None: ...

    def __init__(
        self,
        prefix: str,
        settings: type[Any] = Settings,
        *,
        presets: Mapping[str, Preset] | None = None,
        conflicts: Callable[[H], Iterable[Conflict]] = nothing,
    ) -> None:
        self.prefix = prefix
        self.defaults: H = settings()
        self.presets = presets or {}
        self.conflicts = conflicts
        self._rules: list[Rule] = []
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
    ) -> Rule:
        """Declare a rule that refuses. A text that holds a setting is a function of them."""
        rule_id = f"{self.prefix}.{name}"
        if not isinstance(text, str):
            self._wordings[rule_id], text = text, text(self.defaults)
        self._rules.append(Rule(rule_id, standing, text, waivable))
        return self._rules[-1]

    def define(self, name: str, standing: Standing, text: str | Callable[[H], str]) -> Rule:
        """Declare a rule that only says what happens. There is nothing in it to switch off."""
        return self.add(name, standing, text, waivable=False)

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
        """Give a rule with these values in its text. It stands no firmer than any of them."""
        if not (keys := self.changed_in(rule, house)):
            return rule
        standing = max((self.standing_of(key, house) for key in keys), key=_FIRMEST_FIRST.index)
        return rule._replace(standing=standing, text=self._wordings[rule.id](house))

    def standing_of(self, key: str, house: H) -> Standing:
        """A value that is neither the default nor a preset's is the table's own."""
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
