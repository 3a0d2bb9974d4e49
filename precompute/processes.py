"""Sharing work among processes.

No thread is started, and each process has a pipe of its own, which closes when the process ends.
So nothing here can wait for something that has failed or has never started.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol, TypeVar

from tqdm import tqdm

from precompute import memory
from shutbox import pacing


class Task(Protocol):
    @property
    def memory_bytes(self) -> int: ...


T = TypeVar("T")
Given = TypeVar("Given", bound=Task)

tqdm.monitor_interval = 0  # or it starts a thread


def run(work: Callable[[Given], T], todo: Sequence[Given], label: str | None, most: int) -> list[T]:
    """The results in any order, with a progress bar if there is a label and a terminal."""
    count = len(memory.fitting((each.memory_bytes for each in todo), most))
    hidden = None if label and todo else True  # None leaves it to tqdm to look for a terminal
    with closing(_results(work, todo, count)) as results:
        return [*tqdm(results, label, len(todo), unit="file", miniters=1, disable=hidden)]


def _results(work: Callable[[Given], T], todo: Sequence[Given], count: int) -> Generator[T]:
    """Raises what the work raises, or `ProcessError` if a process cannot start or dies."""
    waiting = [partial(work, each) for each in reversed(todo)]
    with ExitStack() as ending:
        idle = [_talk(_start, ending) for _ in range(count)]
        busy: list[Any] = []
        while waiting or busy:
            while waiting and idle:
                busy.append(idle.pop())
                _talk(busy[-1].send, waiting.pop())
            finished: Any = wait(busy)[0]
            busy.remove(finished)
            idle.append(finished)
            if isinstance(result := _talk(finished.recv), Exception):
                raise result
            yield result


def _talk(step: Callable[..., T], *arguments: object) -> T:
    """So that a fault of a process is not taken for one of the disk."""
    try:
        return step(*arguments)
    except (EOFError, ConnectionError):
        raise multiprocessing.ProcessError("a solver process died") from None
    except OSError as error:
        raise multiprocessing.ProcessError(f"a process cannot start: {error.strerror}") from None


def _start(ending: ExitStack) -> Connection:
    # glibc otherwise hands the solver's scratch arrays back to the kernel after every layer, and
    # the page faults take longer than the arithmetic. The new process reads these as it starts.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(256 << 20))
    ours, theirs = map(ending.enter_context, multiprocessing.Pipe())
    process = multiprocessing.get_context("spawn").Process(None, _serve, args=[theirs], daemon=True)
    process.start()
    theirs.close()
    ending.callback(process.join)
    ending.callback(process.kill)
    return ours


def _serve(pipe: Connection) -> None:
    """The parent alone says what went wrong, though Python and OpenBLAS would have their say."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.unraisablehook = lambda _: None
    sys.stderr = os.fdopen(os.dup(2), "w", buffering=1)  # for the lines of progress
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)

    def end_with_parent(_: bool) -> None:
        if pipe.poll():  # during a task, only because the other end has closed
            sys.exit()

    with suppress(Exception):
        while True:
            try:
                result = pacing.watched(pipe.recv(), end_with_parent)
            except Exception as error:
                result = error.with_traceback(None)  # which lets go of the task's memory
            pipe.send(result)
