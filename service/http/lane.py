"""Heavy work, done on threads so that the event loop keeps answering.

A request is timed at its checkpoints. It starts on the event loop, and if it outlasts
`LIGHT_SECONDS` or comes to a long step, it starts again as a *job*. Jobs run on *tracks*, one on
each, with equal shares of the CPU. Every track but the last allows only so much time and memory, so
short jobs get past long ones. A job that outgrows its track moves to a later one, or waits and
starts again.
"""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property, partial
from math import inf
from threading import Event
from typing import Generic, NamedTuple, TypeVar

import gevent
from gevent.event import AsyncResult
from gevent.monkey import get_original
from gevent.threadpool import ThreadPool

from service.http.footprint import Footprint, keep_one_heap
from service.http.problems import BusyError
from shutbox import pacing
from shutbox.engine import memory

T = TypeVar("T")


class Track(NamedTuple):
    seconds: float  # of the job's CPU time
    growth: float  # of the whole worker's memory, in bytes
    spare: float = 0  # bytes by which it may grow beside this job, however large it is already


TRACKS = (Track(0.3, 200e6, spare=25e6), Track(2, 165e6), Track(inf, inf))
PLACES = 24  # for jobs, running or waiting
WAIT_SECONDS = 20
LIGHT_SECONDS = 0.01  # of CPU time
LOOK_SECONDS = 0.001  # between looks at the CPU time of some work

_LEAD_SECONDS = 0.02  # of CPU time, by which a running job may be ahead of another
_TICK_SECONDS = 0.02  # between looks at the jobs
_CLIENT_SECONDS = 0.25  # between looks at each client that waits
_TOO_MANY = "Too many heavy requests are waiting."

cpu_seconds = time.thread_time
_pause = get_original("time", "sleep")  # gevent's would start an event loop on a job's thread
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
        self.first_track = 0  # it has outgrown those before
        self.room = inf  # the worker's growth that its track allows
        self.seconds = 0.0  # of CPU time, in this run
        self.clock = 0.0  # its CPU time, counted on from where the other jobs' was as it began

    def fits(self, track: int) -> bool:
        return track >= self.first_track


class Lane(Generic[T]):
    """All is decided on the event loop. A job's thread only keeps its own clock."""

    def __init__(self) -> None:
        keep_one_heap()
        self._jobs: dict[Hashable, _Job] = {}  # in order of arrival
        self._running: dict[_Job, int] = {}  # with its track
        self._ticker: gevent.Greenlet | None = None
        self._footprint: Footprint | None = None

    def run(self, key: Hashable, work: Callable[[], T], has_left: Callable[[], bool]) -> T:
        """The outcome of the work, or of the job with this key that is here already.

        Raises `BusyError` if it gets no turn. `has_left` says whether the client has hung up.
        """
        if not has_event_loop():  # so there is none to keep free
            return work()
        self._footprint = self._footprint or Footprint()  # once the app is whole, and has forked
        if key not in self._jobs:
            with suppress(_Interrupted):
                return pacing.watched(work, _spaced(partial(_stay_light, cpu_seconds())))
            if len(self._jobs) >= PLACES:
                raise BusyError(_TOO_MANY)
            if not self._jobs:
                self._footprint.allow_for_the_rest()
            self._jobs[key] = _Job(key, work)
        job = self._jobs[key]
        job.clients += 1
        self._review()
        self._ticker = self._ticker or gevent.spawn(self._tick)  # an ended greenlet is false
        deadline = time.monotonic() + WAIT_SECONDS
        try:
            while not (gevent.wait([job.outcome], _CLIENT_SECONDS) or has_left()):
                # The first in line waits for one job only, and no job is longer than the limits.
                if time.monotonic() > deadline and job in self._waiting[1:]:
                    raise BusyError(_TOO_MANY)
        finally:
            job.clients -= 1
        result: T = job.outcome.get()  # one that has only finished sending may still read it
        return result

    @property
    def _waiting(self) -> list[_Job]:
        return [job for job in self._jobs.values() if job not in self._running]

    @property
    def _free_tracks(self) -> list[int]:
        """The last first."""
        return sorted({*range(len(TRACKS))} - {*self._running.values()}, reverse=True)

    def _tick(self) -> None:
        while self._jobs:
            gevent.sleep(_TICK_SECONDS)
            self._review()

    def _review(self) -> None:
        """Move, stop, start and refuse whichever jobs are due for it."""
        growth = self._footprint.least_growth() if self._footprint else 0
        for job, track in self._running.items():
            if (job.seconds > TRACKS[track].seconds or growth > job.room) and not job.must_stop:
                job.first_track = track + 1
                if later := [*filter(job.fits, self._free_tracks)]:
                    self._put(job, later[0], growth)
                else:
                    job.must_stop = True
        for job in self._waiting:
            if not job.clients:
                self._end(job, BusyError(_TOO_MANY))
        for track in self._free_tracks:
            # A short track takes the newest, or a burst of long jobs would each have a try first.
            if fitting := [job for job in self._waiting if job.fits(track)]:
                self._start(fitting[0 if track == len(TRACKS) - 1 else -1], track, growth)
        for job in self._running:
            # Work that is in nobody's way goes on, since a client that gave up may ask again.
            job.must_stop |= not job.clients and (bool(self._waiting) or stopping.is_set())
        for job in self._waiting if stopping.is_set() else ():
            self._end(job, BusyError("This worker is stopping."))

    def _put(self, job: _Job, track: int, growth: float) -> None:
        _, most, spare = TRACKS[track]
        self._running[job], job.room = track, max(most, growth + spare if spare else 0)

    def _start(self, job: _Job, track: int, growth: float) -> None:
        job.clock = max((other.clock for other in self._running), default=0.0)
        job.seconds, job.must_stop = 0.0, False
        self._put(job, track, growth)
        gevent.spawn(self._see_through, job)

    def _see_through(self, job: _Job) -> None:
        outcome = self._threads.apply(job.context.run, [self._on_thread, job])
        del self._running[job]
        if not isinstance(outcome, _Interrupted):
            self._end(job, outcome)
        self._review()

    def _end(self, job: _Job, outcome: object) -> None:
        del self._jobs[job.key]
        (job.outcome.set_exception if isinstance(outcome, Exception) else job.outcome.set)(outcome)

    def _on_thread(self, job: _Job) -> object:
        """What the work gives or raises. gevent would print an error that left the thread."""
        started, head_start = cpu_seconds(), job.clock

        def keep_pace(_: bool) -> None:
            job.seconds = cpu_seconds() - started
            job.clock = head_start + job.seconds
            # Python alone would share badly: numpy gives up the GIL far more often than a loop.
            while any(job.clock > other.clock + _LEAD_SECONDS for other in [*self._running]):
                _pause(_LEAD_SECONDS / 4)
            if job.must_stop:
                raise _Interrupted

        try:
            with memory.one_piece_of_work():
                return pacing.watched(job.work, _spaced(keep_pace))
        except _Interrupted:
            return _Interrupted()  # a new one, with no traceback to hold the work's arrays
        except Exception as error:
            return error

    @cached_property
    def _threads(self) -> ThreadPool:
        return ThreadPool(len(TRACKS))  # made on first use, which is after the fork


def has_event_loop() -> bool:
    return gevent.getcurrent().parent is not None


def _spaced(watcher: pacing.Watcher) -> pacing.Watcher:
    """Reading CPU time is a system call, and checkpoints may be only microseconds apart."""
    due = time.monotonic() + LOOK_SECONDS

    def watch(before_long_step: bool) -> None:
        nonlocal due
        if before_long_step or time.monotonic() >= due:
            watcher(before_long_step)
            due = time.monotonic() + LOOK_SECONDS

    return watch


def _stay_light(started: float, before_long_step: bool) -> None:
    if before_long_step or cpu_seconds() - started > LIGHT_SECONDS:
        raise _Interrupted
