"""How each kind of value is typed and printed, found from a field's annotation."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec import Meta

from sandlog.events import limits
from sandlog.events.base import Number, tidy
from sandlog.events.dice import Dice
from sandlog.events.errors import GameError, InputError
from sandlog.projections.text.english import article, number
from sandlog.projections.text.spelling import folded, match, suggestion
from sandlog.projections.text.value_type import COMBATANT, ValueType

BARE = re.compile(r'[^\s="“”„]+')


def quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def tersely_quoted(text: str) -> str:
    """Quote text in as few characters as it can be typed in."""
    text = re.sub(r'\\(?=["“”\\]|\Z)', r"\\\\", text)
    if '"' in text and not re.search("[“”]", text):
        return f"“{text}”"
    return '"' + text.replace('"', '\\"') + '"'


def spelled_out(text: str) -> str:
    """Write text so that it is read back as one word, in quotes only if it needs them."""
    return text if is_bare(text) else quoted(text)


def is_bare(text: str) -> bool:
    """Say whether text would be read back as one word without quotes."""
    return bool(BARE.fullmatch(text)) and not text.startswith("#") and not text.endswith(",")


_MINUS = str.maketrans("−–", "--")
_JOINERS = "\u200c\u200d"


def plain_minus(text: str) -> str:
    return text.translate(_MINUS)


def read_number(text: str) -> Number:
    plain = plain_minus(text)
    if not re.fullmatch(r"[+-]?([0-9]+(\.[0-9]+)?|\.[0-9]+)", plain):
        raise InputError(f'"{text}" is not a number.', "Write it in digits, like 2, +2 or -1.")
    limits.NUMBER.check(abs(float(plain)))
    return tidy(float(plain))


def write_number(amount: Number) -> str:
    from decimal import Decimal

    return format(Decimal(repr(amount)), "f")


def integer(least: int | None = None, most: int | None = None) -> ValueType:
    allowed = "a whole number"
    if least is not None and most is not None:
        allowed = f"{number(least)} to {number(most)}"
    elif least is not None:
        allowed = f"{number(least)} or more"
    elif most is not None:
        allowed = f"{number(most)} or less"

    def read(text: str) -> int:
        amount = read_number(text)
        if not isinstance(amount, int):
            raise InputError(f"{text} is not a whole number.", f"Did you mean {round(amount)}?")
        if least is not None and amount < least:
            raise InputError(f"{text} is too small.", f"Give {allowed}.")
        if most is not None and amount > most:
            raise InputError(f"{text} is too large.", f"Give {allowed}.")
        return amount

    return ValueType("N", read, allowed=allowed)


def one_of(*choices: str, aliases: Mapping[str, str] | None = None) -> ValueType:
    """Make the type of a field that is one of some words, or an alias of one."""
    meanings = {choice: choice for choice in choices} | dict(aliases or {})

    def read(text: str) -> str:
        if found := match(text, meanings):
            return meanings[found]
        raise InputError(
            f'"{text}" is not one of {", ".join(choices)}.', suggestion(text, choices, "choices")
        )

    return ValueType("|".join(choices), read, choices=choices)


def word(kind: str) -> ValueType:
    """A name that the players invent, such as a side's or a weapon's."""

    def read(text: str) -> str:
        if text.isascii() and text.isalnum() and text.lower() != "none":
            return text
        unseen = any(unicodedata.category(c) == "Cf" and c not in _JOINERS for c in text)
        # A leading accent would join the = before it, as in ≠.
        accent = text and unicodedata.combining(text[0])
        if not is_bare(text) or "." in text or "," in text or unseen or accent:
            plain = re.sub(r"\W+", "-", text).strip("-")[:40] or "a-name"
            raise InputError(
                f'"{text}" cannot be {article(kind)}: a name holds no space, dot, comma, quote '
                "or equals sign, no invisible character, and no accent without a letter.",
                f"Write it like {plain}.",
            )
        if folded(text) == "none" and kind not in (COMBATANT, "option"):
            message = f"none cannot be {article(kind)}: it means that there is none."
            raise InputError(message, "Rename it.")
        return text

    return ValueType(kind.upper(), read, kind=kind)


def word_or_none(kind: str) -> ValueType:
    """A name, or the word `none`, which no name can be."""
    name = word(kind)
    return replace(name, read=lambda t: match(t, ["none"]) or name.read(t), choices=("none",))


def list_of(item: ValueType, *, empty: bool = False) -> ValueType:
    """With `empty`, the word `none` is a list of nothing."""

    def read(text: str) -> tuple[Any, ...]:
        if empty and folded(text) == "none":
            return ()
        return tuple(item.read(part.strip()) for part in text.split(","))

    def write(items: tuple[Any, ...]) -> str:
        return ",".join(map(item.write, items)) or "none"

    allowed = f"a list, each {item.range}"
    shape = f"{item.shape},…"
    return replace(item, shape=shape, read=read, write=write, allowed=allowed, item=item)


def or_none(value_type: ValueType) -> ValueType:
    """Let a field also be given as `none`."""
    return replace(
        value_type,
        read=lambda text: None if folded(text) == "none" else value_type.read(text),
        write=lambda value: "none" if value is None else value_type.write(value),
        allowed=f"{value_type.range}, or none",
    )


def _read_text(text: str) -> str:
    if not text.strip():
        raise InputError("The text is empty.", "Put some words between the quotes.")
    return text


def _read_name(text: str) -> str:
    """Take any text, since it may be a full name. It is checked against the roster later."""
    if not text.strip():
        raise InputError("A name is missing.", "Give one between every two commas or quotes.")
    return text.strip()


def _read_label(text: str) -> str:
    if text.isdigit():
        raise InputError("A label of digits alone would be an entry's number.", f"Try n{text}.")
    return str(word("label").read(text))


def _read_reference(text: str) -> str:
    return str(word("reference").read(text.removeprefix("#")))


_YES_NO = one_of("yes", "no")

INTEGER = integer()
SIGNED = replace(INTEGER, write="{:+d}".format)
NUMBER = ValueType("N", read_number, write_number)
FLAG = ValueType(
    "yes|no",
    lambda text: _YES_NO.read(text) == "yes",
    lambda on: "yes" if on else "no",
    allowed="yes or no",
)
TEXT = ValueType('"TEXT"', _read_text, quoted)
FIGHT = replace(TEXT, shape="FIGHT")
WHO = ValueType("WHO", _read_name, spelled_out, COMBATANT)
GROUP = replace(WHO, shape="WHO[,…]")
LABEL = ValueType("NAME", _read_label)
REFERENCE = ValueType("REF", _read_reference, kind="reference")
DICE = ValueType(
    "DICE", lambda text: Dice.parse(text).text, allowed="dice, like 2d6, 4dF, 3d6kh2 or d6!-d6!"
)

Who = Annotated[str, WHO]
Text = Annotated[str, TEXT]
Signed = Annotated[int, SIGNED]
Reference = Annotated[str, REFERENCE]


def value_type_of(annotation: Any, name: str) -> ValueType:
    """Find a field's type. A plain `str` is a word of the kind that the field is named for."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType):
        kinds = [each for each in arguments if each is not NoneType]
        if len(kinds) == 1:
            return value_type_of(kinds[0], name)
    if origin is Annotated:
        extra = arguments[1]
        if isinstance(extra, Meta):
            return integer(None if extra.ge is None else int(extra.ge))
        return extra if isinstance(extra, ValueType) else value_type_of(arguments[0], name)
    if origin is Literal:
        return one_of(*arguments)
    if origin is tuple:
        return list_of(value_type_of(arguments[0], name))
    if annotation not in (bool, int, str):
        kind = getattr(annotation, "__name__", annotation)
        remedy = "Annotated[str, kit.DICE]" if annotation is Dice else "Annotated[X, ValueType(…)]"
        raise GameError(f"No line can hold {name}, which has the type {kind}.", f"Use {remedy}.")
    return {bool: FLAG, int: INTEGER, str: word(name)}[annotation]
