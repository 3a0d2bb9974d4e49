"""Keeping what was slow to make, within a number of bytes."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol, TypeAlias, TypeVar
from weakref import WeakSet

from cachetools import LRUCache

from shutbox.locks import Lock

# What an entry counts for beyond its bytes. The room is there for a few big solutions, and the many
# small entries of ordinary ones should fill only a part of it.
_OVERHEAD = 256 << 10

_ALL: "WeakSet[Memory]" = WeakSet()
# What the work in hand has made: None under its key at first, and the thing itself if made again.
_MADE: ContextVar[dict["Memory", dict[Hashable, Any]]] = ContextVar("made")


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


Kept: TypeAlias = Sized | dict[str, Any] | Sequence[Any]  # or else its parts are sized
T = TypeVar("T", bound=Kept)


class Memory:
    """Forgets what was used longest ago. Threads may share one."""

    def __init__(self, most_bytes: int, overhead: int = _OVERHEAD) -> None:
        def size(made: Kept) -> int:
            """One that is too large takes all the room, or it would be made again at each use."""
            return min(_bytes(made) + overhead, most_bytes)

        self._kept = LRUCache[Hashable, Any](most_bytes, size)
        self._lock = Lock()
        _ALL.add(self)

    def get(self, key: Hashable) -> Any:
        """None if nothing is kept under the key."""
        with self._lock:
            return self._kept.get(key)

    def put(self, key: Hashable, made: Kept) -> None:
        with self._lock:
            self._kept[key] = made

    def recall(self, key: Hashable, make: Callable[[], T]) -> T:
        made: T | None = self.get(key)
        if made is None:
            by_this_work = _MADE.get({}).setdefault(self, {})
            if (made := by_this_work.get(key)) is None:
                made = make()
                by_this_work[key] = made if key in by_this_work else None
            self.put(key, made)
        return made

    def forget(self, but_latest: int) -> None:
        with self._lock:
            while len(self._kept) > but_latest:
                self._kept.popitem()


def _bytes(made: Any) -> int:
    if hasattr(made, "nbytes"):
        return int(made.nbytes)
    return sum(map(_bytes, made.values() if isinstance(made, dict) else made))


@contextmanager
def one_piece_of_work() -> Iterator[None]:
    """What it has had to make twice it holds on to, so forgetting cannot multiply its cost."""
    token = _MADE.set({})
    try:
        yield
    finally:
        _MADE.reset(token)


def forget(but_latest: int) -> None:
    """In every `Memory`, for a process that is short of room."""
    for each in _ALL:
        each.forget(but_latest)
