"""Lazily loaded lists. Keeping a whole fight decoded would take ten times the size of its file."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar, overload

from sandlog.events.chain import Batch, Link
from sandlog.events.entry import Entry

T = TypeVar("T")

_PAGE = 64
_KEPT = 1024


class _Lazy(Sequence[T]):
    _item: Callable[[int], T]

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        wanted = range(len(self))[index]
        return self._item(wanted) if isinstance(wanted, int) else list(map(self._item, wanted))


class LazyLinks(_Lazy[Link]):
    """Links that are read from the file on demand. `fetch(start, stop)` reads a slice."""

    def __init__(self, fetch: Callable[[int, int], Iterable[Batch]]) -> None:
        def page(start: int, stop: int) -> list[Link]:
            return [link for batch in fetch(start, stop) for link in map(Link, *batch)]

        self._page = lru_cache(_KEPT // _PAGE)(page)
        self._stored = 0
        self._later: list[Link] = []

    def __len__(self) -> int:
        return self._stored + len(self._later)

    def append(self, link: Link) -> None:
        self._later.append(link)

    def set_stored_count(self, count: int) -> None:
        self._stored, self._later = count, []

    def _item(self, index: int) -> Link:
        if index >= self._stored:
            return self._later[index - self._stored]
        start = index - index % _PAGE
        return self._page(start, min(start + _PAGE, self._stored))[index - start]


class LazyEntries(_Lazy[Entry]):
    """The entries in a list of links, decoded on demand."""

    def __init__(self, links: Sequence[Link], decode: Callable[[bytes], Entry]) -> None:
        self._links = links
        self._item = lru_cache(_KEPT)(lambda index: decode(links[index].body))

    def __len__(self) -> int:
        return len(self._links)
