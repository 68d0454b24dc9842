"""Each use of sandlog that takes several steps, as one function for every face.

A service checks its arguments, and gives its result with its warnings. A face parses and shows.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Result(NamedTuple, Generic[T]):
    value: T
    warnings: Sequence[str] = ()
