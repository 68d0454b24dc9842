"""The sizes past which input is refused, and the characters that text may not hold."""

import re
from typing import NamedTuple

from .errors import InputError


class Limit(NamedTuple):
    most: int
    name: str
    hint: str

    def check(self, amount: float) -> None:
        if amount > self.most:
            raise InputError(
                f"That is past the limit of {self.name}.", f"To stay within the limit, {self.hint}."
            )


LINE = Limit(10_000, "10,000 characters a line", "split the text over several lines")
FILE = Limit(256 * 2**20, "256 MiB a file", "go on in a new fight, with `join NAME from=FIGHT`")
ENTRIES = Limit(50_000, "50,000 entries a fight", FILE.hint)
ANSWERS = Limit(1_000, "1,000 answers an amendment", "keep a part of it, and play on")
COMBATANTS = Limit(500, "500 combatants a fight", "let one combatant stand for a group")
BESTIARY = Limit(COMBATANTS.most, "500 rows a bestiary", "split it into several files")
COLUMNS = Limit(1_000, "1,000 filled cells a row", "delete the columns that the game lacks")
SPREADSHEET = Limit(2 * 2**20, "2 MiB a spreadsheet", COLUMNS.hint)
GEAR = Limit(
    50,
    "50 pieces of gear a combatant, counting weapons, skills, wounds and the like",
    "put those that play no part in a note",
)
GEAR_TEXT = Limit(10_000, "10,000 characters in the lines of a combatant's gear", "shorten names")
DEFINITIONS = Limit(500, "500 defined effects a fight", "define one that you can spare again")
EFFECTS = Limit(50, "50 effects a combatant", "lift one, or give one effect several terms")
COUNTERS = Limit(50, "50 counters a combatant", "put those that play no part in a note")
DICE = Limit(200, "200 dice a roll", "lower the numbers that make up the roll")
SIDES = Limit(1_000, "1,000 sides a die", "use a smaller die")
KEEP = Limit(500, "500 sides in all on the dice with kh or kl", "keep from fewer or smaller dice")
NUMBER = Limit(100_000, "±100,000 for a number", "give a number nearer to zero")
DESCRIPTION = Limit(
    100, "100 characters a short name, an epithet or a plural", "put the rest in a note"
)
EPITHETS = Limit(20, "20 epithets a combatant", "retract one that you can spare")
FIGHTS = Limit(1_000_000, "1,000,000 simulated fights", "ask for fewer: that many are within ±0.1%")
VARIANTS = Limit(
    20, "20 variants, values and options a simulation", "run the others apart, with the same seed"
)
COPIES = Limit(100, "100 copies added in search of an even fight", "copy someone stronger")
ORDERS = Limit(
    1_000, "1,000 tactics and standing answers a simulation", "name a side in place of its members"
)
# Windows cannot wait for more processes than this.
JOBS = Limit(61, "61 jobs", "give no more than the machine has cores")
NESTING = Limit(32, "32 levels of nested JSON", "give a file that `sandlog export` wrote")

# A terminal obeys control characters, and UTF-8 cannot store a lone surrogate.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def check_text(text: str) -> None:
    if found := UNPRINTABLE.search(text):
        code = ord(found.group())
        kind = "a lone surrogate" if code >= 0xD800 else "a control character"
        hint = "Remove it, and keep to plain UTF-8 text on one line."
        if code == 0:
            hint += " Text in UTF-16 looks like this, as PowerShell's > and >> write it."
        elif 0xDC80 <= code <= 0xDCFF:
            hint += " It stands for a byte in another encoding than the file's or the locale's."
        raise InputError(
            f"The text holds {kind}, U+{code:04X}, at character {found.start() + 1}.", hint
        )
