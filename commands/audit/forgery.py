"""Telling of a forged log outside the audit: as a refusal, a mark, or the cause of a failure."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from sandlog.commands.audit.remake import remake
from sandlog.commands.audit.verdict import FORGED, Concern, concerns
from sandlog.commands.engine.engine import Engine
from sandlog.events.errors import CheckFailed, SandlogError, option


def first_forgery(engine: Engine) -> Concern | None:
    found = concerns(engine, remake(engine), rerolls=())
    return next((each for each in found if each.kind == FORGED), None)


def vouch(engine: Engine, *, force: bool | None) -> Concern | None:
    """Refuse a forged log, or give its first forgery if `force`. With None, nothing forces it."""
    if (forgery := first_forgery(engine)) and not force:
        anyway = "" if force is None else f" To open it all the same, add {option('force')}."
        raise CheckFailed(
            f"This log is unsound: {forgery.text}",
            f"`sandlog audit` says more. Ask for a fresh export.{anyway}",
        )
    return forgery


def caution(forgery: Concern | None) -> str:
    """Give the mark of a forged log. It holds nothing that a player may not see."""
    if forgery is None:
        return ""
    return f"This log is unsound: sandlog would not have written #{forgery.seq} as it stands."


def blame(fight: Callable[[], Engine]) -> CheckFailed | None:
    """Explain an unforeseen failure by the fight's being forged, if it is.

    Rules and views count on states that play can reach, and a forged log may hold any other.
    """
    try:
        forgery = first_forgery(fight())
    except Exception:
        return None
    if forgery is None:
        return None
    return CheckFailed(
        f"That cannot be done with this log, which is unsound: {forgery.text}",
        "It was changed and hashed again. Ask for a fresh export.",
    )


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
