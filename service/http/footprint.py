"""How much memory a worker has taken on, and giving back what it can do without."""

import ctypes
import mmap
from pathlib import Path

from shutbox.engine import memory

SPARING_BYTES = 150_000_000  # past this much growth, the caches make way for the work in hand

_STATM = Path("/proc/self/statm")
# glibc keeps what is freed, apart for each thread, until it is asked to hand it back.
_trim = getattr(ctypes.CDLL(None), "malloc_trim", lambda _: None)


class Footprint:
    """Counted from when it is made, so a user's own app may be of any size."""

    def __init__(self) -> None:
        self._at_first = resident_bytes()

    def least_growth(self) -> int:
        """In bytes, once any that is too much has been given back as far as it can be."""
        for give_back in (_trim_heap, _empty_caches):
            if resident_bytes() - self._at_first > SPARING_BYTES:
                give_back()
        return resident_bytes() - self._at_first


def resident_bytes() -> int:
    """Without mapped files, which the kernel can drop. Only Linux tells; elsewhere it is 0."""
    try:
        _, resident, in_files, *_ = map(int, _STATM.read_bytes().split())
    except OSError:
        return 0
    return (resident - in_files) * mmap.PAGESIZE


def _trim_heap() -> None:
    _trim(0)


def _empty_caches() -> None:
    memory.forget_all_but_latest()
    _trim_heap()
