"""One verb's syntax, derived from its command struct: parsing, printing and usage."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import fields, replace

from sandlog.commands.rules.command import Command, Equipment
from sandlog.commands.rules.newcomers import NEWCOMERS, newcomers
from sandlog.commands.rules.terms import COSTS
from sandlog.commands.rules.typed_rolls import ROLL
from sandlog.commands.rules.value_types import (
    FLAG,
    GROUP,
    INTEGER,
    REFERENCE,
    WHO,
    plain_minus,
    value_type_of,
    word,
)
from sandlog.events.errors import GameError, InputError
from sandlog.projections.history.replay import Declaration
from sandlog.projections.state.stats import Stat
from sandlog.projections.text.spelling import folded, match, match_path, nearest
from sandlog.projections.text.value_type import COMBATANT, ValueType
from .lexer import Token, as_pasted, is_option, with_one_roll

COMMON = tuple(field.name for field in fields(Command))
SHORTHANDS = ("total", "successes")
_VALUES = "values"
_OTHER_QUOTES = tuple("'‘’‚`«»‹「＂")

Respell = Callable[[str, str], str]
"""Takes a kind and a word of that kind, and gives the spelling to use."""


class Field(NamedTuple):
    name: str
    key: str
    type: ValueType
    default: Any

    @property
    def required(self) -> bool:
        return self.default is NODEFAULT


def fields_of(struct: type[Struct], stats: Iterable[Stat] = ()) -> list[Field]:
    """List a struct's fields. One without a `ValueType` annotation takes its stat's type."""
    hints, types = get_type_hints(struct, include_extras=True), {s.key: s.type for s in stats}

    def type_of(hint: Any, key: str) -> ValueType:
        has_own = any(isinstance(each, ValueType) for each in getattr(hint, "__metadata__", ()))
        return (None if has_own else types.get(key)) or value_type_of(hint, key)

    return [
        Field(f.name, key, type_of(hints[f.name], key), f.default)
        for f in fields(struct)
        if (key := f.encode_name) != _VALUES
    ]


def split_sign(key: str) -> tuple[str, str]:
    """The key of `hp+=2` is `hp+`. Give `hp`, and the sign if there is one."""
    sign = plain_minus(key[-1:])
    return (key[:-1], sign) if sign in ("+", "-") else (key, "")


class Syntax:
    def __init__(
        self,
        command: type[Command],
        pairs: Mapping[str, ValueType] | None = None,
        shorthands: Collection[str] = (),
        expected: Collection[str] = (),
        refused: Mapping[str, InputError] = {},
    ) -> None:
        """The usage shows `expected` keys as required, though `like=` may supply them."""
        self._expected, self._refused = expected, refused
        self.command = command
        self.verb = command.verb()
        if not (command.__doc__ and command.__struct_config__.tag):
            raise GameError(f"{command.__name__} needs a tag= for its verb, and a docstring.")
        if isinstance(command.words, str):
            raise GameError(f"The words of {command.__name__} must be a tuple, with a comma.")
        if strays := [name for name in command.words if name not in command.__struct_fields__]:
            raise GameError(f"The words of {command.__name__} name {strays[0]}, which is no field.")
        self.help = command.__doc__.strip().splitlines()[0]
        self.pairs = command.pairs if pairs is None else pairs
        declared = {field.name: field for field in fields_of(command)}
        self.words = [declared.pop(name) for name in command.words]
        referees = command.setup or command.referee_only or command.needs_ruling
        is_a_deed = "who" in command.words and not (referees or command.for_groups or self.pairs)
        if not (is_a_deed or issubclass(command, Equipment)):
            declared = {name: each for name, each in declared.items() if each.type is not COSTS}
        if command.aside or any(key == "salt" or key.isupper() for key in self.pairs):
            del declared["salt"]
        self.group = ""
        """The field that may name a list, a range or a side."""
        for first in self.words[:1] if referees or command.for_groups else ():
            if first.name in ("who", "names") and first.type.kind == COMBATANT:
                self.group = first.name
                self.words[0] = first._replace(type=GROUP) if first.type is WHO else first
        self.options = {
            field.key: field
            for field in sorted(declared.values(), key=lambda field: field.name in COMMON)
            if field.name not in SHORTHANDS or field.name in shorthands
        }
        self._naming = [f for f in (*self.words, *self.options.values()) if f.type.kind]
        self._required = [field for field in self.options.values() if field.required]

    def usage(self) -> str:
        """Show the verb's own words and options, without those that every verb takes."""
        parts = [self.verb]
        for field in self.words:
            name, shape = field.key.upper(), field.type.shape
            shape = {"WHO": name, "N": name, '"TEXT"': f'"{name}"'}.get(shape, shape)
            parts.append(shape if field.required else f"[{shape}]")
        required = {*self._expected, *(field.key for field in self._required)}
        for key, value_type in self.value_types().items():
            if key not in COMMON and not (self.command.takes_terms and key in self.pairs):
                parts.append(_usage(key, value_type, key in required))
        return " ".join([*parts, "[TERMS]"] if self.command.takes_terms else parts)

    def parse(self, tokens: Sequence[Token]) -> Command:
        given: dict[str, Any] = {}
        values: dict[str, Any] = {}
        rest = self._with_whole_rolls(
            with_signs_joined(tokens) if self.command.relative else tokens
        )
        for field in self.words:
            if rest and rest[0].key is None and (field.required or not self._flag(rest[0])):
                given[field.name] = _read(field.type, rest.pop(0))
            elif field.required:
                raise self._missing(field)
        for token in rest:
            if token.key is None and not self._flag(token):
                raise self._leftover(token, tokens)
            self._read_option(token, given, values)
        for field in self._required:
            if field.name not in given:
                raise self._misuse(f"{self.verb} needs {field.key}=.")
        if _VALUES in self.command.__struct_fields__:
            given[_VALUES] = values
        return self.command(**given)

    def line(self, command: Command) -> str:
        """Print a command in its clean form, which parses to the same command."""
        return self._printed(command, self._given(command))

    def declaration(self, command: Command) -> Declaration:
        named: set[str] = set()

        def note(kind: str, word: str) -> str:
            if kind == COMBATANT:
                named.add(word)
            return word

        self.respelled(command, note)
        first, second, *_ = [*(_combatants(command, field) for field in self.words), (), ()]
        options = self._given(replace(command, ruling=None))
        flags = takewhile(lambda option: "=" not in option, options)
        return Declaration(
            self.verb,
            without_ruling=self._printed(command, options),
            without_options=self._printed(command, flags),
            actors=first,
            target=second[0] if len(second) == 1 else None,
            named=frozenset(named),
            setup=command.setup,
            introduced=command.introduced,
        )

    def _printed(self, command: Command, options: Iterable[str]) -> str:
        words = [
            field.type.write(value)
            for field in self.words
            if (value := getattr(command, field.name)) != field.default
        ]
        return " ".join([self.verb, *words, *options])

    def _given(self, command: Command) -> list[str]:
        """Print a command's options, with those that every verb takes last."""
        own: list[str] = []
        common: list[str] = []
        for name, key, value_type, default in self.options.values():
            if (value := getattr(command, name)) != default:
                (common if name in COMMON else own).append(_option(key, value_type, value))
        for key, value in getattr(command, _VALUES, {}).items():
            own.append(_option(key, self._pair(key)[2], value))
        return own + common

    def respelled(self, command: Command, respell: Respell) -> Command:
        def spelled(value_type: ValueType, value: Any) -> Any:
            if isinstance(value, tuple):
                return tuple(spelled(value_type, each) for each in value)
            is_a_word = value_type.kind is not None and isinstance(value, str)
            return respell(str(value_type.kind), value) if is_a_word else value

        changes = {
            field.name: spelled(field.type, getattr(command, field.name))
            for field in self._naming
            if field.name not in command.foreign()
        }
        for key, value in getattr(command, _VALUES, {}).items():
            _, pattern, value_type = self._pair(key)
            prefix, dot, kind = pattern.rpartition(".")
            if kind.isupper():
                key = prefix + dot + respell(kind.lower(), key.rpartition(".")[2])
            changes.setdefault(_VALUES, {})[key] = spelled(value_type, value)
        return replace(command, **changes)

    def _with_whole_rolls(self, tokens: Sequence[Token]) -> list[Token]:
        line = list(tokens)
        for at, field in enumerate(self.words):
            if field.type is ROLL and at == 1 and line[1:] and line[0].key and as_pasted(line):
                line[:1] = Token(line[0].key), Token(line[0].value)  # As in `Ila = 3 successes`.
            if field.type is ROLL and line[at:] and not is_option(line[at]):
                line = with_one_roll(line, at)
        keys = [folded(token.key or "") for token in line]
        return with_one_roll(line, keys.index("roll")) if "roll" in keys else line

    def _read_option(self, token: Token, given: dict[str, Any], values: dict[str, Any]) -> None:
        if token.key is None:
            token = Token("yes", token.value)
        assert token.key is not None
        if key := match(token.key, self.options):
            name, value_type, into = self.options[key].name, self.options[key].type, given
        else:
            key, _, value_type = self._pair(token.key)
            name, into = key, values
        if match(name, into):
            raise InputError(f"{key} is given twice.", "Keep the one that you mean.")
        try:
            into[name] = _read(value_type, token)
        except InputError as error:
            raise InputError(f"In {key}=: {error.message}", error.hint) from None

    def _pair(self, key: str) -> tuple[str, str, ValueType]:
        """Give a key of `values` in its clean spelling, the pattern that it fits, and its type."""
        base, sign = split_sign(key)
        if sign and base and self.command.relative:
            base, pattern, value_type = self._pair(base)
            if value_type.item and (value_type.kind or value_type.choices):
                return base + sign, pattern, value_type
            if value_type.shape.partition("|")[0] != INTEGER.shape:
                message = f"{base} is not a number or a list of words, so it takes no {sign}=."
                raise InputError(message, f"Give it outright: {_usage(base, value_type, True)}")
            return base + sign, pattern, INTEGER
        if refusal := self._refused.get(folded(key)):
            raise InputError(refusal.message, refusal.hint)
        prefix, dot, last = key.rpartition(".")
        for pattern, value_type in self.pairs.items():
            fixed, _, kind = pattern.rpartition(".")
            if not kind.isupper():
                if match_path(key, [pattern]):
                    return pattern, pattern, value_type
            elif match_path(prefix, [fixed]) if fixed else not dot:
                return fixed + dot + word(kind.lower()).read(last), pattern, value_type
        raise self._misuse(f"{self.verb} takes no {key}=.", key)

    def value_types(self) -> dict[str, ValueType]:
        return {key: field.type for key, field in self.options.items()} | dict(self.pairs)

    def _flag(self, token: Token) -> bool:
        flags = (key for key, value_type in self.value_types().items() if value_type is FLAG)
        return not token.quoted and match(token.value, flags) is not None

    def _missing(self, field: Field) -> InputError:
        error = self._misuse(f"{self.verb} needs its {field.key.upper()}.")
        if field.type is REFERENCE:
            error.hint = f"#4 would begin a comment, so write an entry's number as 4.\n{error.hint}"
        return error

    def _leftover(self, token: Token, line: Sequence[Token]) -> InputError:
        if any(not each.quoted and each.value.startswith(_OTHER_QUOTES) for each in line):
            return self._misuse(f'{self.verb} has a word left over: only " quotes a text.')
        if self.command.secretive:
            return self._misuse(f"{self.verb} has a word left over.")
        error = self._misuse(f'{self.verb} has a word left over: "{token.value}".', token.value)
        if token.value.isalpha() and error.hint.startswith("The line is"):
            error.hint = f"A name or a text of several words needs quotes.\n{error.hint}"
        return error

    def _misuse(self, message: str, typed: str = "") -> InputError:
        types = self.value_types()
        # `move` may be meant for `default-move`, though the two are not much alike.
        longer = (key for key in types if key.endswith(f"-{folded(typed)}"))
        meant = (next(longer, None) or nearest(typed, types)) if typed else None
        guess = f"Did you mean {_usage(meant, types[meant], True)}?\n" if meant else ""
        terms = f"\nThe terms are {', '.join(self.pairs)}." if self.command.takes_terms else ""
        return InputError(message, f"{guess}The line is: {self.usage()}{terms}")


def with_signs_joined(tokens: Sequence[Token]) -> list[Token]:
    """Read `hp += 2` as `hp+=2`."""
    line: list[Token] = []
    for token in tokens:
        lone_sign = token.key and not split_sign(token.key)[0]
        if lone_sign and line[1:] and line[-1].key is None:
            token = token._replace(key=f"{line.pop().value}{token.key}")
        line.append(token)
    return line


def _read(value_type: ValueType, token: Token) -> Any:
    if not token.items or value_type is GROUP:
        return value_type.read(token.value)
    if value_type.item is None:
        raise InputError("A list stands where one value belongs.", "Drop the comma by the quotes.")
    return tuple(map(value_type.item.read, token.items))


def _option(key: str, value_type: ValueType, value: Any) -> str:
    return key if value is True else f"{key}={value_type.write(value)}"


def _usage(key: str, value_type: ValueType, required: bool) -> str:
    shape = value_type.shape
    if shape.count("|") > 5:
        shape = key.rpartition("-")[2].upper()
    text = key if value_type is FLAG else f"{key}={shape}"
    return text if required else f"[{text}]"


def _combatants(command: Command, field: Field) -> tuple[str, ...]:
    value = getattr(command, field.name)
    if field.type is NEWCOMERS:
        return tuple(each.who for each in newcomers(value))
    if not value or field.type.kind != COMBATANT:
        return ()
    return value if isinstance(value, tuple) else (value,)
