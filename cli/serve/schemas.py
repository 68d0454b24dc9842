"""The JSON body or the query parameters of each route."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from sandlog.commands.amend.amend import AmendmentRequest
from sandlog.commands.seats.writes import WriteContext
from sandlog.events import limits
from .live import HEARTBEAT_SECONDS

Key = Annotated[str, Meta(min_length=1, max_length=100)]
Words = Annotated[str, Meta(max_length=limits.LINE.most)]
Count = Annotated[int, Meta(ge=0, lt=10**9)]


class Body(Struct, forbid_unknown_fields=True):
    pass


class KeyedBody(Body, kw_only=True):
    key: Key | None = None


class WriteBody(KeyedBody, kw_only=True):
    fight: Count | None = None
    seen: Count | None = None
    salt: Annotated[str, Meta(pattern=r"^[0-9a-z]{1,64}\Z")] | None = None

    @property
    def sent(self) -> WriteContext:
        return WriteContext(self.key, self.fight, self.seen, self.salt)


class DoBody(WriteBody):
    line: str
    also: Annotated[list[str], Meta(max_length=100)] = []
    typed: bool = False


class PrepareBody(WriteBody):
    line: str


class BestiaryBody(Body):
    name: Annotated[str, Meta(min_length=1, max_length=255)]
    data: bytes


class AnswerBody(WriteBody):
    question: str
    answer: str | int = ""


class AmendBody(WriteBody):
    ref: str | int
    line: str | None = None
    insert: bool = False
    drop: bool = False
    skip: bool = False
    answers: list[str] = []
    keep: bool = False
    partial: bool = False
    ruling: str | None = None

    @property
    def amendment(self) -> AmendmentRequest:
        return AmendmentRequest(
            str(self.ref), self.line, self.insert, self.drop, self.skip, self.answers, self.ruling
        )


class LineBody(Body):
    line: str


class OddsBody(LineBody):
    house: str | None = None


class AuditBody(Body):
    house: str | None = None


class StatsBody(Body):
    series: bool = False
    all: bool = False
    kinds: bool = False


class SimulateBody(Body):
    at: str | None = None
    fights: int = 1000
    tactics: list[str] = []
    always: list[str] = []
    variants: list[str] = []
    seed: str | None = None
    even: str | None = None
    options: str | None = None
    format: str | None = None


class TypedBody(Body):
    typed: str


class DoneBody(WriteBody):
    done: bool = True
    who: str | None = None


class OpenBody(KeyedBody):
    odds: bool | None = None
    export: bool | None = None
    fight: Count | None = None


class WithdrawBody(KeyedBody):
    seat: str


class AssignBody(KeyedBody):
    seat: str
    combatants: list[str]


class BringBody(KeyedBody):
    fight: Count


class NoQuery(Struct):
    pass


class AtQuery(Struct):
    at: Count | None = None


class EventsQuery(AtQuery):
    alive: Annotated[int, Meta(ge=1, le=HEARTBEAT_SECONDS)] = HEARTBEAT_SECONDS


class LogQuery(Struct):
    before: Count = 999_999
    who: Words = ""
    round: Words = ""
    folded: bool = False


class SubjectQuery(Struct):
    subject: str


class MomentQuery(Struct):
    subject: str = ""
    after: str | None = None


class SeatsQuery(Struct):
    absent: bool = False


class ExportQuery(Struct):
    fight: Count | None = None
    format: Literal["jsonl", "fight"] = "jsonl"


class WriteUpQuery(Struct):
    fight: Count | None = None
    side: Words | None = None
    force: bool = False


class ReplayQuery(WriteUpQuery):
    chances: bool = False
    whole: bool = False


class ReportQuery(WriteUpQuery):
    format: Literal["text", "markdown", "bbcode", "discord"] = "text"
    only: Literal["mechanics", "narration"] | None = None
    round: int | None = None
    series: bool = False
