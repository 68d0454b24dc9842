"""Operations of several steps, shared by the command line, the server and `Logbook`.

A service checks its arguments, and returns its result with any warnings. It prints nothing.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Result(NamedTuple, Generic[T]):
    value: T
    warnings: Sequence[str] = ()
