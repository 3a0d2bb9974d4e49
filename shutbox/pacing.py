"""Checkpoints, at which a server may pause long work or give it up.

Every loop that can run long passes checkpoints, and whoever is watching looks at the clock there.
With nobody watching, a checkpoint does nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Watcher: TypeAlias = Callable[[bool], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(before_long_step: bool = False) -> None:
    """The watcher may wait here, or raise. A long step is one that cannot stop part of the way."""
    if watcher := _watcher.get():
        watcher(before_long_step)


def paced(items: Iterable[T]) -> Iterator[T]:
    """The items, with a checkpoint before each."""
    for item in items:
        checkpoint()
        yield item


def watched(work: Callable[[], T], watcher: Watcher) -> T:
    """The result of the work, each of whose checkpoints calls the watcher."""
    token = _watcher.set(watcher)
    try:
        return work()
    finally:
        _watcher.reset(token)
