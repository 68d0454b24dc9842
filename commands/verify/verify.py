"""`verify`: checking a log's hash chain, and running the other checks on each entry."""

import re
from collections.abc import Iterator, Sequence
from itertools import starmap

from sandlog.commands.engine.progress import tracked
from sandlog.commands.repository.fights import FightRepository
from sandlog.events.asks import PickRevealed
from sandlog.events.base import Data
from sandlog.events.chain import Link, first_broken
from sandlog.events.core import NoteUnsealed, SeedRevealed
from sandlog.events.entry import Entry, NewerFormat, decode_core
from sandlog.events.errors import InputError
from sandlog.projections.history.tree import History
from .amendments import AmendmentsCheck
from .commitments import DiceCheck, SecretsCheck
from .format import format_faults

_REVEALS = (PickRevealed, NoteUnsealed, SeedRevealed)
_FINGERPRINT = re.compile(r"[0-9a-f]{8,64}")


class Problem(Data, frozen=True):
    seq: int
    text: str


class BrokenLink(Problem, frozen=True):
    text: str = "does not match its hash: it was changed, moved or removed"


class UnknownFingerprint(Problem, frozen=True):
    """No entry has the fingerprint that was asked for."""


class Verification(Data, frozen=True):
    """`follows` counts the entries after the fingerprint that was asked for, if it was found."""

    ok: bool
    fingerprint: str
    problems: list[Problem]
    entries: int
    reveals: int
    rolls_checked: int
    rolls_unchecked: int
    follows: int | None = None
    unchecked: list[int] = []
    """The entries that hold engine rolls which cannot be checked, in ascending order."""


def verify_stored(repo: FightRepository, fingerprint: str | None = None) -> Verification:
    with repo.store.reading() as store:
        store.database.check()
        links = list(store.links(store.listing(store.find(repo.fight)).id))
    return verify(links, fingerprint)


def verify(links: Sequence[Link], fingerprint: str | None = None, fault: str = "") -> Verification:
    """`fault` says why the entry after these could not be read, if there is such an entry."""
    broken = first_broken(links)
    sound = links[: broken - 1] if broken else links
    checks = _Checks()
    problems = list(checks.problems(sound))
    if broken:
        problems.append(BrokenLink(broken))
    elif fault:
        problems.append(Problem(len(links) + 1, f"cannot be read. {fault.removesuffix('.')}"))
    follows = None
    if fingerprint is not None:
        if seq := _entry_with(sound, fingerprint):
            follows = len(links) - seq
        elif not problems:
            text = f"ends the log, and no entry has the fingerprint {fingerprint}"
            problems.append(
                UnknownFingerprint(len(links), f"{text}: the log was cut short or rewritten")
            )
    problems.sort(key=lambda problem: problem.seq)
    last = links[-1].hash.hex() if links else ""
    dice = checks.dice
    counts = checks.reveals, dice.rolls_checked, dice.rolls_unchecked
    return Verification(not problems, last, problems, len(links), *counts, follows, dice.unchecked)


def _entry_with(links: Sequence[Link], fingerprint: str) -> int | None:
    wanted = re.sub(r"[\s-]", "", fingerprint.lower())
    if not _FINGERPRINT.fullmatch(wanted):
        raise InputError(
            f'"{fingerprint}" is not a fingerprint.',
            "Give 8 to 64 hexadecimal digits, as printed at the end of a round or of a write-up.",
        )
    return next((n for n, link in enumerate(links, 1) if link.hash.hex().startswith(wanted)), None)


class _Checks:
    def __init__(self) -> None:
        self.reveals = 0
        self._entries: list[Entry] = []
        self._history = History(self._entries)
        self.dice = DiceCheck(self._history)
        self._secrets = SecretsCheck(self._history)
        self._amendments = AmendmentsCheck(self._history)

    def problems(self, links: Sequence[Link]) -> Iterator[Problem]:
        for seq, link in enumerate(tracked(links, "Verifying"), 1):
            try:
                yield from (Problem(seq, text) for text in self._faults(link.body))
            except NewerFormat:
                raise
            except InputError as error:
                yield Problem(seq, f"is not a proper entry. {error.message.removesuffix('.')}")
                return
        yield from starmap(Problem, self.dice.unchained_faults())

    def _faults(self, body: bytes) -> Iterator[str]:
        previous = self._entries[-1] if self._entries else None
        self._entries.append(entry := decode_core(body))
        self._history.add(entry)
        self.reveals += sum(isinstance(event, _REVEALS) for event in entry.events)
        yield from format_faults(entry, body, previous)
        yield from self._amendments.faults(entry)
        yield from self._secrets.faults(entry)
        yield from self.dice.faults(entry)
