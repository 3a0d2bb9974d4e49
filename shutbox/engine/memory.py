"""Keeping what was slow to make, within a number of bytes."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, Protocol, TypeVar

from cachetools import LRUCache

# What an entry counts for beyond its bytes. The room is there for a few large games, and the many
# small entries of ordinary ones should fill only a part of it.
_OVERHEAD = 256 << 10


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


T = TypeVar("T", bound=Sized)


class Memory:
    """Forgets what was used longest ago. Threads may share one."""

    def __init__(self, most_bytes: int, overhead: int = _OVERHEAD) -> None:
        self._kept = LRUCache[Hashable, Any](most_bytes, lambda made: made.nbytes + overhead)
        self._lock = threading.Lock()

    def recall(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            made: T | None = self._kept.get(key)
        if made is None:
            made = make()
            if self._kept.getsizeof(made) <= self._kept.maxsize:
                with self._lock:
                    self._kept[key] = made
        return made
