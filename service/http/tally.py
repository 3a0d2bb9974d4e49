"""Named sums that the workers add to together.

prometheus-client shares its counts through a folder, which a cleaner of temporary files may remove,
and which grows with every worker that is replaced. This needs one open file, which need have no
name. A process locks a row of it and is that row's only writer. When it dies the next one takes
over the row, sums and all.
"""

import fcntl
import mmap
import os
import tempfile
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from shutbox.locks import Lock

_ENTRY = np.dtype([("name", "S120"), ("sum", "f8")])
_ROW_BYTES = 2048 * _ENTRY.itemsize


class Tally:
    def __init__(self, path: Path | None = None) -> None:
        """Shared with the processes that fork from this one, and with any that name this path."""
        if path:
            self._file = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
        else:
            self._file, name = tempfile.mkstemp()
            Path(name).unlink()
        self._leave_row()
        os.register_at_fork(after_in_child=self._leave_row)

    def add(self, name: str, amount: float = 1) -> None:
        """Counts nothing while the disk has no room for this process's row."""
        if name in self._cells:
            self._cells[name][0] += amount
        else:
            with suppress(OSError), self._lock:
                self._cells[name] = self._find_cell(name.encode())
                self._cells[name][0] += amount

    def sums(self) -> dict[str, float]:
        whole_rows = os.fstat(self._file).st_size // _ROW_BYTES * _ROW_BYTES
        entries = np.frombuffer(os.pread(self._file, whole_rows, 0), _ENTRY)
        sums: dict[str, float] = defaultdict(float)
        for name, amount in entries[entries["sum"] > 0].tolist():
            sums[name.decode()] += amount
        return sums

    def _leave_row(self) -> None:
        self._row: NDArray[np.void] | None = None
        self._cells: dict[str, memoryview[float]] = {}
        self._lock = Lock()

    def _find_cell(self, name: bytes) -> "memoryview[float]":
        if self._row is None:
            self._row = self._take_row()
        names = self._row["name"]
        index = np.argmax((names == name) | (names == b""))
        names[index] = name
        return self._row[index : index + 1].data.cast("B").cast("d")[-1:]

    def _take_row(self) -> NDArray[np.void]:
        start = 0
        while not self._try_lock(start):
            start += _ROW_BYTES
        # Written out first: touching a mapped page that a full disk cannot back kills the process.
        row = os.pread(self._file, _ROW_BYTES, start).ljust(_ROW_BYTES, b"\0")
        if os.pwrite(self._file, row, start) < _ROW_BYTES:
            raise OSError("The disk is full.")
        return np.frombuffer(mmap.mmap(self._file, _ROW_BYTES, offset=start), _ENTRY)

    def _try_lock(self, start: int) -> bool:
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, start)
        except (BlockingIOError, PermissionError):
            return False
        return True
