"""Searching for legal completions of a command, without trying every combination of fields.

The rules are run on a command whose open fields hold an `_Unknown`. A breach that they find
before reading a field holds for all its values, so one test rules out all of them. Candidates
are tried only for a field that is read. In a crowd, that is one test per actor, not per pair.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

Fields = Mapping[str, Any]
Candidates = Mapping[str, Sequence[Any]]
Test = Callable[[Fields], bool]


class _Needed(BaseException):
    """The rules read the named field. It is not an `Exception`, so that no game will catch it."""


class _Unknown:
    """Stands in for the value of a field, and raises `_Needed` if it is used in any way."""

    def __init__(self, field: str) -> None:
        self.field = field

    def _used(self, *_: object) -> NoReturn:
        raise _Needed(object.__getattribute__(self, "field"))

    # Any other operation raises TypeError by itself.
    __getattribute__ = __eq__ = __hash__ = __bool__ = __repr__ = __format__ = _used


class CandidateSearch:
    """Each method is given a test of the fields, and the candidates for each field.

    Once its tries are used up, a search takes whatever it has not ruled out to be legal.
    """

    def __init__(self, tries: int) -> None:
        self._tries = tries

    def succeeds(self, is_legal: Test, candidates: Candidates) -> bool:
        return next(self._solutions(is_legal, candidates, None, set()), None) is not None

    def collect(self, is_legal: Test, candidates: Candidates, field: str, found: set[Any]) -> None:
        """Add to `found` each candidate for one field that is part of some solution."""
        for chosen in self._solutions(is_legal, candidates, field, found):
            found.update([chosen[field]] if field in chosen else candidates[field])
            if len(found) == len(candidates[field]):
                return

    def _solutions(
        self, is_legal: Test, candidates: Candidates, wanted: str | None, found: set[Any]
    ) -> Iterator[Fields]:
        """A field that a solution leaves out may be any of its candidates."""

        def is_new(chosen: Fields) -> bool:
            return wanted is None or wanted not in chosen or chosen[wanted] not in found

        def extend(chosen: Fields, unknown: Fields) -> Iterator[Fields]:
            self._tries -= 1
            verdict = _ask(is_legal, chosen, unknown)
            if isinstance(verdict, bool):
                if verdict:
                    yield chosen
                return
            rest = {name: value for name, value in unknown.items() if name != verdict}
            for value in candidates[verdict]:
                if not is_new(chosen):
                    return
                if self._tries <= 0 and verdict != wanted:
                    yield chosen
                    return
                if is_new(further := {**chosen, verdict: value}):
                    yield from extend(further, rest)

        if all(candidates.values()):
            yield from extend({}, {field: _Unknown(field) for field in candidates})


def _ask(is_legal: Test, chosen: Fields, unknown: Fields) -> bool | str:
    """Say whether the command is legal, or else the open field on which that depends."""
    try:
        return is_legal({**chosen, **unknown})
    except _Needed as needed:
        return str(needed)
    except TypeError:
        if not unknown:
            raise
        return next(iter(unknown))
