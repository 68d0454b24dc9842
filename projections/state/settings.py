"""The values of a game's settings, which `house` lines change, and the entries that set them."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, Self

from msgspec.structs import astuple

from sandlog.events.base import Data
from sandlog.events.errors import GameError
from .records import patched


class Cited(Data, frozen=True):
    """A number, with the entries that it comes from."""

    amount: int = 0
    entries: tuple[int, ...] = ()


class Settings(Data, frozen=True):
    """A game derives one struct from this, and keeps it in its state's field `house`.

    A value is a number, a word, a flag, None, or a tuple of numbers or words.
    """

    editions: ClassVar[Mapping[int, Mapping[str, Any]]] = {}
    """For each earlier edition, its values of the settings that the next edition changed.

    The fields' own defaults are today's edition.
    """

    set_in: dict[str, int] = {}
    """For each key that has been set, the entry that set it last."""

    @classmethod
    def of_edition(cls, edition: int) -> dict[str, Any]:
        """Give an edition's value of each setting in which any two editions differ."""
        today = cls().by_key()
        values = {key: today[key] for changed in cls.editions.values() for key in changed}
        for number in sorted(cls.editions, reverse=True):
            if number >= edition:
                values |= cls.editions[number]
        return values

    def in_edition(self, edition: int) -> Self:
        """Apply an edition's defaults to the settings that no `house` line has set."""
        values = self.of_edition(edition)
        return patched(self, {key: values[key] for key in values if key not in self.set_in})

    def by_key(self) -> dict[str, Any]:
        return dict(zip(self.__struct_encode_fields__[1:], astuple(self)[1:], strict=True))

    def changed(self) -> dict[str, Any]:
        """Give the values that are not today's defaults."""
        defaults = type(self)().by_key()
        return {key: value for key, value in self.by_key().items() if value != defaults[key]}

    def source(self, *keys: str) -> tuple[int, ...]:
        """Give the entries that set these keys, for a term or a cause to cite."""
        _attributes(type(self), keys)
        set_in = self.set_in
        return tuple([set_in[key] for key in keys if set_in.get(key)]) if set_in else ()

    def cited(self, key: str) -> Cited:
        """Give a number or a flag by its key, with the entry that set it."""
        (name,), seq = _attributes(type(self), (key,)), self.set_in.get(key)
        return Cited(getattr(self, name), (seq,) if seq else ())

    def revised(self, values: Mapping[str, Any], seq: int) -> Self:
        return patched(self, {**values, "set-in": self.set_in | dict.fromkeys(values, seq)})


NO_SETTINGS = Settings()


@cache
def _attributes(kind: type[Settings], keys: tuple[str, ...]) -> list[str]:
    for key in keys:
        if key not in kind.__struct_encode_fields__:
            raise GameError(f"There is no setting {key}.", "A key has hyphens, as in to-hit.")
    return [key.replace("-", "_") for key in keys]


def settings_of(state: object) -> Settings:
    """Give a state's settings, which are empty if its game has none."""
    house = getattr(state, "house", None)
    return house if isinstance(house, Settings) else NO_SETTINGS
