"""The export format: JSON Lines, with one entry to a line and its bytes unchanged."""

from collections.abc import Iterable, Iterator
from typing import Annotated, NamedTuple

import msgspec

from . import limits
from .base import Data
from .chain import GENESIS, Link, Secret, link
from .errors import InputError, located

_ENTRY = b'{"hash":"%s","entry":%s}\n'
_WRAPPING = len(_ENTRY % (bytes(64), b""))
_HINT = "Give a whole file that `sandlog export` wrote."


class _SecretLine(Data, frozen=True):
    value: str
    salt: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]


class _Line(Data, frozen=True, forbid_unknown_fields=True):
    hash: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{64}\Z")] = ""
    entry: msgspec.Raw = msgspec.Raw()
    secret: _SecretLine | None = None


_decode_line = msgspec.json.Decoder(_Line).decode


class Export(NamedTuple):
    """What an export holds. `fault` is the error that stopped reading after these links."""

    links: list[Link]
    secrets: list[Secret]
    fault: InputError | None = None


def size_of(entries: int, bodies: int) -> int:
    """Give an export's size, from the number of entries and their total size in bytes."""
    return entries * _WRAPPING + bodies


def count_entries(text: str) -> int:
    """Count the entries of an unmodified export, without parsing it."""
    return text.count(_ENTRY.partition(b"%")[0].decode())


def follows(before: str, line: str) -> bool:
    """Say whether a line's hash follows from the line before it, which is empty for the first."""
    try:
        previous = bytes.fromhex(_decode_line(before).hash) if before else GENESIS
        read = _decode_line(line)
    except (ValueError, RecursionError):
        return False
    return link(previous, bytes(read.entry)).hash.hex() == read.hash


def check_body(body: bytes) -> None:
    """Refuse a new entry whose text `read` would refuse."""
    # A control character is escaped in JSON, or is DEL, or is not ASCII.
    if b"\\" in body or b"\x7f" in body or not body.isascii():
        _check_values(msgspec.json.decode(body), depth=1)


def write(links: Iterable[Link], secrets: Iterable[Secret] = ()) -> Iterator[bytes]:
    for body, digest in links:
        yield _ENTRY % (digest.hex().encode(), body)
    for secret in secrets:
        yield msgspec.json.encode({"secret": _SecretLine(*secret)}) + b"\n"


def read(lines: Iterable[tuple[str, str]]) -> Export:
    """Read lines, each given with its place. Their hashes are not checked here."""
    export = Export([], [])
    for place, text in lines:
        try:
            with located(place):
                if text.strip():
                    _read_line(text, export)
        except InputError as fault:
            if not export.links:
                raise
            return export._replace(fault=fault)
    if not export.links:
        raise InputError("The file holds no entries.", _HINT)
    return export


def _read_line(text: str, export: Export) -> None:
    try:
        # Check the shape first, so that another program's huge JSON is never built in memory.
        line = _decode_line(text)
        _check_values(msgspec.json.decode(text))
    except RecursionError:
        raise InputError(f"That is past the limit of {limits.NESTING.name}.", _HINT) from None
    except ValueError as error:
        raise _not_a_line(text.strip(), error) from None
    if line.secret:
        export.secrets.append(Secret(line.secret.value, line.secret.salt))
    elif line.hash and len(line.entry):
        export.links.append(Link(bytes(line.entry), bytes.fromhex(line.hash)))
        limits.ENTRIES.check(len(export.links))
    else:
        raise InputError("This line lacks its `hash` or its `entry`.", _HINT)


def _not_a_line(text: str, error: ValueError) -> InputError:
    cause = str(error)
    if text == "{" or text.startswith("["):
        cause = "it begins a JSON list or indented JSON, and an export has one entry to a line"
    elif text.startswith(("{“", "{”")):
        cause = "its quotes were made curly, as by a word processor"
    elif "\0" in text:
        cause = "it holds zero bytes, as when UTF-16 is added to a file in UTF-8"
    elif "truncated" in cause:
        cause = "it is cut short, or was wrapped onto the next line"
    return InputError(f"This is not a line of a sandlog export: {cause}.", _HINT)


def _check_values(value: object, depth: int = 0) -> None:
    if isinstance(value, str):
        limits.check_text(value)
    elif isinstance(value, list | dict):
        limits.NESTING.check(depth + 1)
        for part in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_values(part, depth + 1)
