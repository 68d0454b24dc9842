"""Expanding a range in a variant, as in `house KEY=9..13`, into a line for each value."""

import re

from sandlog.commands.rules.value_types import plain_minus
from sandlog.events import limits
from sandlog.events.errors import InputError

_NUMBER = "([-+−–]?[0-9]+)"
_RANGE = re.compile(
    r'["“”„](?:\\.|[^"“”\\])*["“”]?'  # Quoted text and comments are passed over.
    r"|(?<!\S)#[^;\r\n]*"
    rf"|(?<=[\s=,]){_NUMBER}\.\.{_NUMBER}(?![.0-9])"
)


def expanded(text: str) -> dict[int | None, str]:
    """Give the line for each value. With no range, the text itself is given under None."""
    limits.LINE.check(len(text))
    if not (ranges := [each for each in _RANGE.finditer(text) if each[1]]):
        return {None: text}
    found, *others = ranges
    if others:
        hint = "Keep one, and give a variant for each value of the other."
        raise InputError("A variant can have only one range.", hint)
    ends = [plain_minus(end) for end in found.groups()]
    limits.NUMBER.check(max(abs(float(end)) for end in ends))
    first, last = (int(float(end)) for end in ends)
    limits.VARIANTS.check(abs(last - first) + 1)
    step, sign = 1 if first <= last else -1, "+" if "+" in found[0] else ""
    before, after = text[: found.start()], text[found.end() :]
    return {n: f"{before}{n:{sign}}{after}" for n in range(first, last + step, step)}
