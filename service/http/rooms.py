"""A bound on the memory that slow clients can pin with bodies on their way in or out."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from service.http.problems import BusyError

ROOM_BYTES = 32 << 20
_SPARE_BYTES = 16 << 20  # more room, for the answers of the work that is under way


class Room:
    def __init__(self, most_bytes: int, refusal: str) -> None:
        self._most, self._refusal = most_bytes, refusal
        self.taken = 0
        self._holders: Counter[int] = Counter()

    def check(self, size: int) -> None:
        """Raises `BusyError` unless so many more bytes would fit."""
        if self.taken + size > self._most:
            raise BusyError(self._refusal)

    @contextmanager
    def holding(self, content: bytes) -> Iterator[None]:
        """Raises `BusyError` if it does not fit. Bytes that many clients share count once."""
        key, size = id(content), len(content)
        if key not in self._holders:
            self.check(size)
            self.taken += size
        self._holders[key] += 1
        try:
            yield
        finally:
            self._holders[key] -= 1
            if not self._holders[key]:
                del self._holders[key]
                self.taken -= size


arriving = Room(ROOM_BYTES, "Too many large bodies are still arriving, or waiting their turn.")
leaving = Room(ROOM_BYTES + _SPARE_BYTES, "Too many large answers are waiting to be read.")


def check_before_large_answer() -> None:
    """So that a refusal comes before the work."""
    leaving.check(_SPARE_BYTES)
