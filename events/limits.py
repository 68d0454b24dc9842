"""The sizes past which input is refused, and the characters that text may not hold."""

import re
from typing import NamedTuple

from sandlog.events.errors import InputError


class Limit(NamedTuple):
    most: int
    name: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise InputError(f"That is past the limit of {self.name}.", "Stay within the limit.")


LINE = Limit(10_000, "10,000 characters a line")
FILE = Limit(256 * 2**20, "256 MiB a file")
ENTRIES = Limit(50_000, "50,000 entries a fight")
COMBATANTS = Limit(500, "500 combatants a fight")
DICE = Limit(200, "200 dice a roll")
SIDES = Limit(1_000, "1,000 sides a die")
NUMBER = Limit(100_000, "±100,000 for a number")
NESTING = Limit(32, "32 levels of nested JSON")

# A terminal obeys control characters, and UTF-8 cannot store a lone surrogate.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def check_text(text: str) -> None:
    if found := UNPRINTABLE.search(text):
        code = ord(found.group())
        kind = "a lone surrogate" if code >= 0xD800 else "a control character"
        raise InputError(
            f"The text holds {kind}, U+{code:04X}, at character {found.start() + 1}.",
            "Remove it, and keep to plain UTF-8 text on one line.",
        )
