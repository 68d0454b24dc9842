"""Progress reporting for long loops. A caller sets `watcher` to display it."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

T = TypeVar("T", covariant=True)


class Counted(Protocol[T]):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


watcher: ContextVar[Callable[[Counted[Any], str], Iterable[Any]]] = ContextVar("watcher")


def tracked(items: Counted[T], doing: str) -> Iterable[T]:
    watch = watcher.get(None)
    return watch(items, doing) if watch else items
