"""Writing logs so that a full disk, or a reader that has gone or stalled, fails no request.

logging's `QueueListener` would not do: gevent makes its thread a greenlet, and a fork loses it.
"""

import atexit
import io
import os
import queue
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from gevent.monkey import get_original

BACKLOG_LINES = 10_000

# gevent may patch these before or after an outlet is made. The writer must be a real thread either
# way, with a queue that real threads can wait on.
_start_thread = get_original("_thread", "start_new_thread")
_Queue: "type[queue.SimpleQueue[bytes | None]]" = get_original("queue", "SimpleQueue")


class Outlet(io.TextIOBase):
    """A stream that never waits or raises. A thread writes, and what it cannot write is lost."""

    def __init__(self, stream: TextIO | None, on_loss: Callable[[], None] = lambda: None) -> None:
        self._descriptor = stream.fileno() if stream else -1  # None if it was closed at the start
        self._on_loss = on_loss
        self._reset()
        os.register_at_fork(after_in_child=self._reset)
        atexit.register(self._finish)

    def _reset(self) -> None:
        self._backlog, self._ended = _Queue(), _Queue()
        self._has_writer = False

    def write(self, text: str) -> int:
        if not self._has_writer:
            self._has_writer = True
            _start_thread(self._drain, ())
        if self._backlog.qsize() < BACKLOG_LINES:
            self._backlog.put(text.encode(errors="backslashreplace"))
        else:
            self._on_loss()
        return len(text)

    def _drain(self) -> None:
        while (line := self._backlog.get()) is not None:
            try:
                while line:
                    line = line[os.write(self._descriptor, line) :]
            except OSError:
                self._on_loss()
        self._ended.put(None)

    def _finish(self) -> None:
        if self._has_writer:
            self._backlog.put(None)
            with suppress(queue.Empty):
                self._ended.get(timeout=1)
