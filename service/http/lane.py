"""Heavy work, done on threads so that the event loop keeps answering.

No request's cost is guessed: it is timed at its checkpoints. It starts on the event loop, and if it
outlasts `LIGHT_SECONDS` it starts again as a *job*. Two jobs run at a time, with equal shares of
the CPU. Only one of them may be *long*, so short jobs get past it, and memory stays bounded.
"""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property, partial
from threading import Event
from typing import Generic, TypeVar

import gevent
from gevent.event import AsyncResult
from gevent.threadpool import ThreadPool

from service.http.problems import BusyError
from shutbox import pacing

T = TypeVar("T")

PLACES = 24  # for jobs, running or waiting
AT_ONCE = 2
WAIT_SECONDS = 20
LIGHT_SECONDS = 0.01  # of CPU time
LONG_SECONDS = 2  # of CPU time

_LEAD_SECONDS = 0.02  # of CPU time, by which a running job may be ahead of the other
_LOOK_SECONDS = 0.001  # between looks at the CPU time of some work
_TICK_SECONDS = 0.1  # between looks at the jobs
_CLIENT_SECONDS = 0.25  # between looks at each client that waits
_TOO_MANY = "Too many heavy requests are waiting."

stopping = Event()  # the worker sets it when it is told to stop


class _Interrupted(BaseException):
    """Raised at a checkpoint. It is no `Exception`, so the work cannot take it for a fault."""


class _Job:
    def __init__(self, key: Hashable, work: Callable[[], object]) -> None:
        self.key, self.work = key, work
        self.context = copy_context()  # which holds Flask's `request`
        self.outcome = AsyncResult()
        self.clients = 0
        self.must_stop = False
        self.is_long = False
        self.clock = 0.0  # its CPU time, counted on from where the other job's was as it began


class Lane(Generic[T]):
    """All is decided on the event loop. A job's thread only keeps its own clock."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, _Job] = {}  # in order of arrival
        self._running: list[_Job] = []
        self._ticker: gevent.Greenlet | None = None

    def run(self, key: Hashable, work: Callable[[], T], has_left: Callable[[], bool]) -> T:
        """The outcome of the work, or of the job with this key that is here already.

        Raises `BusyError` if it gets no turn. `has_left` says whether the client has hung up.
        """
        if not has_event_loop():  # so there is none to keep free
            return work()
        if key not in self._jobs:
            with suppress(_Interrupted):
                return pacing.watched(work, _spaced(partial(_stay_light, time.thread_time())))
            if len(self._jobs) >= PLACES:
                raise BusyError(_TOO_MANY)
            self._jobs[key] = _Job(key, work)
        job = self._jobs[key]
        job.clients += 1
        self._review()
        self._ticker = self._ticker or gevent.spawn(self._tick)  # an ended greenlet is false
        deadline = time.monotonic() + WAIT_SECONDS
        try:
            while not (gevent.wait([job.outcome], _CLIENT_SECONDS) or has_left()):
                if time.monotonic() > deadline and job not in self._running:
                    raise BusyError(_TOO_MANY)
        finally:
            job.clients -= 1
        result: T = job.outcome.get()  # one that has only finished sending may still read it
        return result

    def _tick(self) -> None:
        while self._jobs:
            gevent.sleep(_TICK_SECONDS)
            self._review()

    def _review(self) -> None:
        """Start, refuse and stop whichever jobs are due for it."""
        is_queue = False
        for job in [job for job in self._jobs.values() if job not in self._running]:
            if not job.clients:
                self._end(job, BusyError(_TOO_MANY))
            elif self._has_room_for(job):
                self._start(job)
            elif stopping.is_set():
                self._end(job, BusyError("This worker is stopping."))
            else:
                is_queue = True
        for job in [job for job in self._running if job.is_long][1:]:
            job.must_stop = True  # it starts again once the first has ended
        for job in self._running:
            # Work that is in nobody's way goes on, since a client that gave up may ask again.
            job.must_stop |= not job.clients and (is_queue or stopping.is_set())

    def _has_room_for(self, job: _Job) -> bool:
        is_second_long = job.is_long and any(other.is_long for other in self._running)
        return len(self._running) < AT_ONCE and not is_second_long

    def _start(self, job: _Job) -> None:
        job.clock = max((other.clock for other in self._running), default=0.0)
        job.must_stop = False
        self._running.append(job)
        gevent.spawn(self._see_through, job)

    def _see_through(self, job: _Job) -> None:
        outcome = self._threads.apply(job.context.run, [self._on_thread, job])
        self._running.remove(job)
        if not isinstance(outcome, _Interrupted):
            self._end(job, outcome)
        self._review()

    def _end(self, job: _Job, outcome: object) -> None:
        del self._jobs[job.key]
        (job.outcome.set_exception if isinstance(outcome, Exception) else job.outcome.set)(outcome)

    def _on_thread(self, job: _Job) -> object:
        """What the work gives or raises. gevent would print an error that left the thread."""
        started, head_start = time.thread_time(), job.clock

        def keep_pace(_: bool) -> None:
            seconds = time.thread_time() - started
            job.clock = head_start + seconds
            job.is_long |= seconds > LONG_SECONDS
            # Python alone would share badly: numpy gives up the GIL far more often than a loop.
            while any(job.clock > other.clock + _LEAD_SECONDS for other in self._running):
                time.sleep(_LEAD_SECONDS / 4)
            if job.must_stop:
                raise _Interrupted

        try:
            return pacing.watched(job.work, _spaced(keep_pace))
        except _Interrupted:
            return _Interrupted()  # a new one, with no traceback to hold the work's arrays
        except Exception as error:
            return error

    @cached_property
    def _threads(self) -> ThreadPool:
        return ThreadPool(AT_ONCE)  # made on first use, which is after the fork


def has_event_loop() -> bool:
    return gevent.getcurrent().parent is not None


def _spaced(watcher: pacing.Watcher) -> pacing.Watcher:
    """Reading CPU time is a system call, and checkpoints may be only microseconds apart."""
    due = time.monotonic() + _LOOK_SECONDS

    def watch(before_long_step: bool) -> None:
        nonlocal due
        if before_long_step or time.monotonic() >= due:
            watcher(before_long_step)
            due = time.monotonic() + _LOOK_SECONDS

    return watch


def _stay_light(started: float, before_long_step: bool) -> None:
    if before_long_step or time.thread_time() - started > LIGHT_SECONDS:
        raise _Interrupted
