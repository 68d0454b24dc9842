"""The plan of an amendment, which the log records as the aside that begins it."""

import re
from typing import Literal, NamedTuple

from sandlog.events.entry import Entry

How = Literal["replace", "insert", "drop"]

_LINE = re.compile(r"amend ([1-9][0-9]{0,8})(?: --(insert|drop))?( --skip)?")


class AmendmentPlan(NamedTuple):
    """The entry to amend, and how. It is stored as the line and the ruling of an aside."""

    entry: int
    how: How = "replace"
    skip: bool = False
    ruling: str | None = None

    @property
    def line(self) -> str:
        how = "" if self.how == "replace" else f" --{self.how}"
        return f"amend {self.entry}{how}{' --skip' if self.skip else ''}"


def plan_in(entry: Entry) -> AmendmentPlan | None:
    if not (entry.aside and (found := _LINE.fullmatch(entry.line))):
        return None
    how: How = "insert" if found[2] == "insert" else "drop" if found[2] else "replace"
    return AmendmentPlan(int(found[1]), how, bool(found[3]), entry.ruling)
