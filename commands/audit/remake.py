"""Remaking every entry of a log in order, to check that sandlog would have written it."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from sandlog.commands.amend.amender import Amender
from sandlog.commands.amend.rejudge import rebuilt_other_fights
from sandlog.commands.assist.gestures import own_idling
from sandlog.commands.engine.draft import Draft, OtherFight
from sandlog.commands.engine.engine import Engine, codec_of
from sandlog.commands.engine.judge import judge
from sandlog.commands.engine.progress import tracked
from sandlog.commands.engine.sources import StoredDice
from sandlog.commands.engine.verbs.answers import Answering, PickOption, overrides_engine_dice
from sandlog.commands.engine.verbs.history import Undo
from sandlog.commands.engine.verbs.notes import Note
from sandlog.commands.rules.command import Command, Equipment
from sandlog.commands.rules.core_rules import DUPLICATE_NAME
from sandlog.events.asks import Ask, Roll, Rolled
from sandlog.events.base import Event
from sandlog.events.entry import REFEREE_NAME, Entry, encode
from sandlog.events.errors import SandlogError
from sandlog.projections.history.amendments import AmendmentPlan, plan_in

FORGED = "forged"
"""The one kind of concern that makes a log unsound."""
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z", re.ASCII)
_SEAT = re.compile(r"seat:.+")
_NOT_REMADE = ("format", "seq", "parent", "at", "by", "edition")


class Mismatch(NamedTuple):
    """An entry that differs from what was `made` again, or whose line met a `refusal`."""

    entry: Entry
    made: Entry | None = None
    refusal: str = ""


class Flaw(NamedTuple):
    """Any other fault of an entry, such as its time or its author. `kind` is its concern's."""

    entry: Entry
    text: str
    kind: str = FORGED


Finding = Mismatch | Flaw


def remake(engine: Engine, earlier: OtherFight | None = None) -> list[Finding]:
    """Each entry is made from the stored ones before it, so one difference causes no other.

    With the `earlier` fight that this one follows, what was carried is taken from that.
    """
    engine.check_edition()
    remaker = _Remaker(engine, earlier)
    for seq in tracked(range(1, len(engine.links) + 1), "Judging"):
        if seq == remaker.seq:
            remaker.check_next()
    return remaker.findings


class _Diverged(Exception):
    """The log's next entry is not the one that an amendment would make next."""


class _ShadowEngine(Engine):
    """An engine that judges each entry of a log under the edition which that entry claims."""

    def __init__(self, log: Engine) -> None:
        super().__init__(log.game)
        self._stored_history = log.replay.history

    @property
    def edition(self) -> int:
        return self._stored_history[min(len(self.links) + 1, len(self._stored_history))].edition


class _Remaker:
    """Plays a log into a second engine. For the log's amendments, it is the `AmendmentIO`."""

    def __init__(self, engine: Engine, earlier: OtherFight | None) -> None:
        self._log, self._earlier = engine, earlier
        self._engine = _ShadowEngine(engine)
        self.findings: list[Finding] = []

    @property
    def seq(self) -> int:
        return len(self._engine.links) + 1

    def check_next(self) -> None:
        """Check the next entry or, if that begins an amendment, all of the amendment."""
        first = self._next()
        plan = plan_in(first)
        try:
            if plan:
                self._amend(plan)
            else:
                self._play()
        except _Diverged:
            pass
        except Exception as error:
            # Rules may fail in any way on a state that no play could have reached.
            refusal = error.message if isinstance(error, SandlogError) else "It cannot be played."
            if self.seq == first.seq or self._in_amendment():
                self._accept(Mismatch(self._next(), refusal=refusal))
        if self._in_amendment():
            self._accept(Mismatch(self._next(), refusal="No amendment would have made it."))
        while self._in_amendment():
            self._accept()

    def source(self) -> StoredDice:
        replay = self._engine.replay
        return StoredDice(
            self._next(),
            replay,
            self._log.replay.ledger.revealed,
            rolls_unasked=replay.fight.dice == "engine",
        )

    def answer(self, ask: Ask, *, is_the_engines: bool) -> Command | None:
        return self._command() if self._in_amendment() and self._next().added else None

    def write(self, draft: Draft, line: str, **marks: Any) -> Entry:
        stored = self._next()
        kept = {field: getattr(stored, field) for field in _NOT_REMADE}
        events = draft.events if stored.format >= 3 else map(_as_in_format_2, draft.events)
        made = Entry(line=line, events=tuple(events), **kept, **marks)
        if self._was_refused_then(made, stored):
            raise DUPLICATE_NAME.refusal("They have a weapon of that name already.")
        if made.by_amendment and not stored.by_amendment:
            raise self._truncated()
        self._accept(*self._compared(stored, made))
        if (made.amends, made.copies, made.added) != (stored.amends, stored.copies, stored.added):
            while self._in_amendment():
                self._accept()
            raise _Diverged
        return stored

    def _was_refused_then(self, made: Entry, stored: Entry) -> bool:
        """Before format 3, an amendment could not play a second weapon of one name again."""
        if (
            made.copies in (None, stored.copies)
            or self._engine.replay.history[self.seq - 1].format >= 3
        ):
            return False
        return isinstance(self._engine.grammar.parse_stored(made.line), Equipment)

    def _play(self) -> None:
        draft, command = self._engine.draft(self.source()), self._command()
        draft.others = rebuilt_other_fights(draft, self._next())
        if self.seq == 1 and (earlier := self._earlier):
            draft.others = lambda _: earlier
        line = self._engine.grammar.line(judge(draft, command))
        self.write(draft, line, label=command.label, aside=command.aside)

    def _amend(self, plan: AmendmentPlan) -> None:
        engine = self._engine
        amender = Amender(engine, plan, self)
        engine.others = lambda title: rebuilt_other_fights(engine.draft(), self._next())(title)
        amender.rewind()
        if plan.how != "drop" and not self._in_amendment():
            raise self._truncated()
        amender.run(None if plan.how == "drop" else self._own_line())

    def _own_line(self) -> Command:
        """Before format 3, an amendment could put an older question's dice on its new line."""
        command, entry = self._command(), self._next()
        asked = [ask.slot for ask in entry.every(Roll)]
        is_stray = any(roll.slot not in asked for roll in entry.every(Rolled)[:1])
        if entry.format < 3 and is_stray and not isinstance(command, Answering):
            return replace(command, roll=None, total=None, successes=None)
        return command

    def _command(self) -> Command:
        """Read the next entry's line, with the secret that was left off it."""
        command = self._engine.grammar.parse_stored(self._next().line)
        if isinstance(command, PickOption) and not command.sha256:
            return replace(command, option=self.source().secret() or "random")
        if isinstance(command, Note) and command.sealed:
            return replace(command, text=self.source().secret() or command.text)
        return command

    def _compared(self, stored: Entry, made: Entry) -> Iterator[Finding]:
        body, remade = self._log.links[stored.seq - 1].body, encode(made)
        if body != remade:
            made = codec_of(self._log.game).decode(remade)
            if _canonical(made) != _canonical(stored):
                yield Mismatch(stored, made)
            elif _has_extra_keys(msgspec.json.decode(body), msgspec.json.decode(encode(stored))):
                yield Flaw(stored, "holds a field that sandlog does not write")
        if not _TIME.fullmatch(stored.at):
            yield Flaw(stored, "has a time that sandlog does not write")
        if stored.by != REFEREE_NAME and not self._could_be_from_a_seat(stored):
            yield Flaw(stored, f'is said to be by "{stored.by}", who could not have given it')

    def _could_be_from_a_seat(self, entry: Entry) -> bool:
        if not _SEAT.fullmatch(entry.by) or entry.by_amendment:
            return False
        engine, command = self._engine, self._command()
        if command.ruling or command.label or overrides_engine_dice(engine.replay.fight, command):
            return False
        if isinstance(command, Undo):
            return not command.to and command.n <= len(own_idling(engine, entry.by))
        is_a_players = isinstance(command, Answering) or engine.game.is_for_players(type(command))
        return is_a_players and not entry.aside

    def _in_amendment(self) -> bool:
        log = self._log.replay.history
        return self.seq <= len(log) and log[self.seq].by_amendment

    def _next(self) -> Entry:
        log = self._log.replay.history
        # An amendment may look for a line to play after the log's last entry.
        return log[self.seq] if self.seq <= len(log) else replace(log[1], events=())

    def _accept(self, *findings: Finding) -> None:
        self.findings += findings
        self._engine.take(self._log.links[self.seq - 1])

    def _truncated(self) -> _Diverged:
        text = "ends an amendment that had more to play again"
        self.findings.append(Flaw(self._log.replay.history[self.seq - 1], text, "broken-off"))
        return _Diverged()


def _as_in_format_2(event: Event) -> Event:
    if not event.since_format_3:
        return event
    return type(event)(**{k: v for k, v in asdict(event).items() if k not in event.since_format_3})


def _canonical(entry: Entry) -> bytes:
    """Unlike `==`, this tells 1 from true."""
    return msgspec.json.encode(entry, order="deterministic")


def _has_extra_keys(raw: object, read: object) -> bool:
    """Say whether the `raw` JSON has keys that decoding dropped."""
    if isinstance(raw, dict) and isinstance(read, dict):
        return any(key not in read or _has_extra_keys(raw[key], read[key]) for key in raw)
    return isinstance(raw, list) and isinstance(read, list) and any(map(_has_extra_keys, raw, read))
