"""A way for long loops to be watched, without knowing by what."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

watcher: ContextVar[Callable[[Sequence[Any], str], Iterable[Any]]] = ContextVar("watcher")


def tracked(items: Sequence[T], doing: str) -> Iterable[T]:
    watch = watcher.get(None)
    return watch(items, doing) if watch else items
