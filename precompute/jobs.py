"""The list of table files, how each is made, and the processes that share the work."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from shutbox.contests import (
    knockout_of_two,
    long_game,
    match_of_two,
    perfect_round,
    race_of_two,
    series,
)
from shutbox.contests.tables import ContestTable
from shutbox.engine import solo_files
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import NAMED, VARIANTS
from shutbox.game.game import Game

T = TypeVar("T")
Given = TypeVar("Given")

_MAX_PROCESSES = 8
_TABLES = [
    module.TABLE for module in (perfect_round, match_of_two, knockout_of_two, series, long_game)
]
_CONTESTS = {table.kind: table for table in (*_TABLES, *race_of_two.TABLES.values())}
# The slowest first, so that the processes end together.
_GAMES = [*reversed(VARIANTS), *NAMED.values()]


class Job(NamedTuple):
    game: Game
    kind: str = ""  # of a contest's table, or else empty

    @property
    def contest(self) -> ContestTable | None:
        return _CONTESTS.get(self.kind)

    @property
    def name(self) -> str:
        return self.contest.name(self.game) if self.contest else solo_files.name(self.game)

    def build(self) -> Arrays:
        return (
            self.contest.build(Library(), self.game)
            if self.contest
            else solo_files.arrays(self.game)
        )


def turn_jobs() -> list[Job]:
    return [*dict.fromkeys(Job(solo_files.stored_as(game)) for game in reversed(_GAMES))]


def contest_jobs() -> list[Job]:
    jobs = (
        Job(table.shared_with(game), kind)
        for game in _GAMES
        for kind, table in _CONTESTS.items()
        if table.is_precomputed(game)
    )
    return [*dict.fromkeys(jobs)]


def all_jobs() -> list[Job]:
    return contest_jobs() + turn_jobs()


def cores() -> int:
    """How many processes are worth running at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MAX_PROCESSES)


def run(
    work: Callable[[Given], T], jobs: Sequence[Given], label: str | None, at_once: int = 0
) -> Iterator[T]:
    """Each job's result as it is ready, with a progress bar if there is a label and a terminal."""
    # glibc otherwise hands the solver's scratch arrays back to the kernel after every layer, and
    # the page faults take longer than the arithmetic. The new processes read these as they start.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(256 << 20))
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(at_once or cores(), context, initializer=_end_with_parent)
    try:
        futures = as_completed([pool.submit(work, job) for job in jobs])
        for future in tqdm(futures, label, len(jobs), unit="file", disable=not label or None):
            yield future.result()
    except BaseException:
        for child in multiprocessing.active_children():  # a large game's job has minutes to go
            child.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    """A pool's process would wait for ever on a parent that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
