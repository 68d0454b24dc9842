"""A long list whose older items stay in the file until one of them is wanted."""

from collections.abc import Callable, Sequence
from typing import TypeVar, overload

T = TypeVar("T")

_PAGE = 64


class Pages(Sequence[T]):
    """`fetch(start, stop)` gives a slice of the first `stored` items. Later ones are appended."""

    def __init__(self, stored: int, fetch: Callable[[int, int], Sequence[T]]) -> None:
        self._stored = stored
        self._fetch = fetch
        self._pages: dict[int, Sequence[T]] = {}
        self._later: list[T] = []

    def __len__(self) -> int:
        return self._stored + len(self._later)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index = range(len(self))[index]
        if index >= self._stored:
            return self._later[index - self._stored]
        page, offset = divmod(index, _PAGE)
        if page not in self._pages:
            self._pages[page] = self._fetch(page * _PAGE, min((page + 1) * _PAGE, self._stored))
        return self._pages[page][offset]

    def append(self, item: T) -> None:
        self._later.append(item)
