"""How much memory a worker has taken on, and giving back what it can do without."""

import ctypes
import gc
import mmap
from pathlib import Path

from service.http import rooms
from shutbox.engine import memory

# Past each growth in bytes, every cache keeps only that many entries. Two serve the work in hand.
_KEPT_PAST = {150e6: 2, 210e6: 0}
_LEFT_BY_WORK = 100e6  # more than Python's own heap holds on to

_STATM = Path("/proc/self/statm")
# glibc keeps what is freed until it is asked to hand it back.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)
_M_ARENA_MAX = -8


def keep_one_heap() -> None:
    """Before any thread starts, or glibc gives each a heap that `_trim` cannot fully empty."""
    getattr(ctypes.CDLL(None), "mallopt", lambda *_: None)(_M_ARENA_MAX, 1)


class Footprint:
    """Counted from when it is made, so a user's own app may be of any size."""

    def __init__(self) -> None:
        self._at_first = resident_bytes()

    def allow_for_the_rest(self) -> None:
        """With no work in hand. What outlives caches and bodies is for connections, or a user's."""
        self._at_first = min(self._at_first, resident_bytes())
        if self.least_growth() > min(_KEPT_PAST):
            memory.forget(but_latest=0)
            gc.collect()
            _trim(0)
            if self._growth() > _LEFT_BY_WORK and not (rooms.arriving.taken or rooms.leaving.taken):
                self._at_first = resident_bytes()

    def least_growth(self) -> int:
        """In bytes, once any that is too much has been given back as far as it can be."""
        for most, entries in _KEPT_PAST.items():
            if self._growth() > most:
                _trim(0)
            if self._growth() > most:
                memory.forget(but_latest=entries)
                _trim(0)
        return self._growth()

    def _growth(self) -> int:
        return resident_bytes() - self._at_first


def resident_bytes() -> int:
    """Without mapped files, which the kernel can drop. Only Linux tells; elsewhere it is 0."""
    try:
        _, resident, in_files, *_ = map(int, _STATM.read_bytes().split())
    except OSError:
        return 0
    return (resident - in_files) * mmap.PAGESIZE
