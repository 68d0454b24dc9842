"""How a game declares its settings. Parsing, help and the reference all come from that."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

from msgspec.structs import fields

from sandlog.commands.rules.rule import Standing
from sandlog.commands.rules.value_types import ValueType, value_type_of
from sandlog.events.errors import InputError
from sandlog.projections.state.settings import Settings

_TAKEN = ("off", "on", "preset", "from", "roll", "total", "successes", "label", "ruling")


@dataclass(frozen=True)
class Setting:
    """What annotates a field of `Settings`. `standing` is that of its default."""

    standing: Standing
    help: str
    type: ValueType | None = None
    """Left out, it comes from the field's own type, as a `Literal` gives its words."""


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


@cache
def declared_in(kind: type[Settings]) -> dict[str, Declared]:
    hints, found = get_type_hints(kind, include_extras=True), {}
    for field in fields(kind)[len(Settings.__struct_fields__) :]:
        key, (plain, setting) = field.encode_name, get_args(hints[field.name]) or (None, None)
        if not isinstance(setting, Setting) or key in _TAKEN:
            raise TypeError(f"{key} needs a Setting, and a key that `house` has no other use for")
        value_type = _naming_its_range(key, setting.type or value_type_of(plain, key))
        found[key] = Declared(key, setting.standing, setting.help, value_type, field.default)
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
