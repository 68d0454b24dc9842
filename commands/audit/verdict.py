"""The verdict on a log: its forgeries, and its concerns that left room to cheat."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import pairwise
from typing import Literal

from sandlog.commands.engine.draft import OtherFight
from sandlog.commands.engine.engine import Engine
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import as_followed
from sandlog.commands.verify.verify import verify
from sandlog.events.asks import PickLost, Rolled
from sandlog.events.base import Data
from sandlog.events.core import (
    Adjusted,
    Ended,
    Followed,
    HouseRuled,
    Joined,
    SeedCommitted,
    SeedPublished,
)
from sandlog.events.entry import Entry, encode
from sandlog.events.errors import CheckFailed, SandlogError, option
from sandlog.projections.history.doubts import Doubt
from sandlog.projections.text.english import counted
from sandlog.projections.views.doubt_words import deed_of
from .remake import FORGED, Finding, Flaw, Mismatch, remake

Verdict = Literal["sound", "doubtful", "unsound"]
VERDICTS = {
    "sound": "Sound. Every entry is what sandlog writes, and every engine roll is proved. {}",
    "doubtful": "Doubtful. {} Nothing in it is known to be false, but there was room to cheat:",
    "unsound": "Unsound. It holds something that sandlog would not have written:",
}


class Concern(Data, frozen=True):
    """`text` is a sentence that begins with the entry's number."""

    seq: int
    kind: str
    text: str


def verdict_of(concerns: Sequence[Concern]) -> Verdict:
    if any(each.kind == FORGED for each in concerns):
        return "unsound"
    return "doubtful" if concerns else "sound"


def concerns(
    engine: Engine, findings: Iterable[Finding], doubts: Iterable[Doubt] = ()
) -> list[Concern]:
    """List every concern about a log, with the forgeries first."""
    proof = verify(engine.links)
    found = [
        *(_concern(each.seq, FORGED, each.text) for each in proof.problems),
        *(_concern_for(engine, finding) for finding in findings),
        *_unchecked(proof.unchecked),
        *_secret_concerns(engine),
        *_edition_concerns(engine),
        *(_concern(d.seq, d.kind, deed_of(engine.replay, d)) for d in doubts if not d.ruling),
    ]
    return sorted(dict.fromkeys(found), key=lambda each: (each.kind != FORGED, each.seq))


def _concern(seq: int, kind: str, text: str) -> Concern:
    return Concern(seq, kind, f"#{seq} {text.removesuffix('.')}.")


def _concern_for(engine: Engine, finding: Finding) -> Concern:
    entry, edition = finding.entry, engine.game.edition
    if isinstance(finding, Flaw):
        return _concern(entry.seq, finding.kind, finding.text)
    if not engine.game.plays(entry.edition) and _depends_on_rules(finding):
        text = f"was judged under edition {entry.edition} of the rules, and edition {edition}"
        return _concern(entry.seq, "edition", f"{text} has it otherwise")
    return _concern(entry.seq, FORGED, _what_is_wrong(finding))


def _depends_on_rules(mismatch: Mismatch) -> bool:
    """Say whether an edition could explain a mismatch. None affects asides or typed values."""
    entry, made, _ = mismatch
    if entry.by_amendment:
        return True
    return not (entry.aside or entry.seq == 1 or (made and _stated(entry) - _stated(made)))


def _stated(entry: Entry) -> Counter[bytes]:
    said = [each for each in entry.events if isinstance(each, Joined | Adjusted | HouseRuled)]
    rolls = (each for each in entry.events if isinstance(each, Rolled) and each.source == "typed")
    typed = [(each.faces, each.sum, each.total, each.successes) for each in rolls]
    return Counter(map(encode, (*said, *typed)))


def _what_is_wrong(mismatch: Mismatch) -> str:
    entry, made, refusal = mismatch
    if made is None:
        return f"could not have been written there. {' '.join(refusal.split())}"
    if made.events != entry.events and entry.every(Followed):
        return "holds something other than what its line and the earlier fight come to"
    if made.events != entry.events:
        return "holds something other than what its line and its dice come to"
    if made.line != entry.line:
        return f"has a line that sandlog would have written as: {made.line}"
    return "is not marked as sandlog would have marked it"


def _unchecked(entries: Sequence[int]) -> Iterator[Concern]:
    if entries:
        others = counted(len(entries) - 1, "later entry", "later entries")
        who = f"and {others} hold" if len(entries) > 1 else "holds"
        text = f"{who} engine dice that cannot be checked, for their seed is not revealed"
        yield _concern(entries[0], "unchecked-roll", text)


def _secret_concerns(engine: Engine) -> Iterator[Concern]:
    ledger, last = engine.replay.ledger, None
    for entry in engine.replay.history.entries:
        for event in entry.events:
            match event:
                case SeedPublished():
                    text = "has a public seed, so anyone could foresee the engine's dice"
                    yield _concern(entry.seq, "public-seed", text)
                case SeedCommitted(number) if number > 1:
                    text = "brings in a new dice seed, which could have been chosen for its rolls"
                    yield _concern(entry.seq, "later-seed", text)
                case PickLost(slot):
                    text = f"gives up {slot.who}'s secret pick, as a copy without its secret does"
                    yield _concern(entry.seq, "lost-pick", text)
                case Ended() if last and not (last.chain or ledger.is_spent(last.seed)):
                    text = "ends the fight without revealing its dice seed"
                    yield _concern(entry.seq, "unchecked-roll", text)
            last = event if isinstance(event, SeedCommitted) else last


def _edition_concerns(engine: Engine) -> Iterator[Concern]:
    """Flag a change from a supported edition. Only the upgrade to format 2 made such a change."""
    for before, entry in pairwise(engine.replay.history.entries):
        moved = entry.edition != before.edition and (before.format, entry.format) != (1, 2)
        if moved and engine.game.plays(before.edition):
            text = f"claims edition {entry.edition}, in a fight of edition {before.edition}"
            yield _concern(entry.seq, FORGED, text)


def first_forgery(engine: Engine, earlier: OtherFight | None = None) -> Concern | None:
    found = concerns(engine, remake(engine, earlier))
    return next((each for each in found if each.kind == FORGED), None)


def check_sound(repo: FightRepository, engine: Engine, *, force: bool | None) -> Concern | None:
    """Refuse a forged log or, with `force`, give its first forgery. None means no such option."""
    if (forgery := first_forgery(engine, as_followed(repo, engine))) and not force:
        anyway = "" if force is None else f" To open it all the same, add {option('force')}."
        raise CheckFailed(
            f"This log is unsound: {forgery.text}",
            f"`sandlog audit` says more. Ask for a fresh export.{anyway}",
        )
    return forgery


def caution(forgery: Concern | None) -> str:
    """Give the warning for a forged log. It holds nothing that a player may not see."""
    if forgery is None:
        return ""
    return f"This log is unsound: sandlog would not have written #{forgery.seq} as it stands."


def blame(fight: Callable[[], Engine]) -> CheckFailed | None:
    """After an unexpected error, audit the fight, and give a plain error if it is forged.

    Rules and views assume a state that play can reach, and a forged log may hold any other.
    """
    with suppress(Exception):
        if forgery := first_forgery(fight()):
            return CheckFailed(
                f"That cannot be done with this log, which is unsound: {forgery.text}",
                "It was changed and hashed again. Ask for a fresh export.",
            )
    return None


@contextmanager
def blaming(fight: Callable[[], Engine]) -> Iterator[None]:
    """Raise what `blame` gives, if anything, in place of an unforeseen failure."""
    try:
        yield
    except SandlogError:
        raise
    except Exception as error:
        if forged := blame(fight):
            raise forged from error
        raise
