"""The list of table files, how each is made, and the processes that share the work."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from typing import NamedTuple, TypeVar

from tqdm import tqdm

from shutbox.contests import knockout, long_game, match, round
from shutbox.engine import store
from shutbox.engine.store import Arrays
from shutbox.engine.table import solve_table
from shutbox.game.aims import STORED_OBJECTIVES, Aim
from shutbox.game.contest_rules import SHOP_BOARDS, has_full_tables
from shutbox.game.rules import RULE_SETS, VARIANTS, Variant
from shutbox.game.tiles import MAX_BOARD

T = TypeVar("T")

_MAX_PROCESSES = 8


class Job(NamedTuple):
    name: str
    build: Callable[[Variant], Arrays]
    variant: Variant


def build_turn(variant: Variant) -> Arrays:
    tables = {goal: solve_table(variant.rules, Aim(goal)) for goal in STORED_OBJECTIVES}
    return {
        f"{goal}_{name}": getattr(tables[goal], name)
        for goal in tables
        for name in store.TURN_ARRAYS
    }


def turn_jobs() -> list[Job]:
    return [
        Job(store.turn_file(rules), build_turn, Variant(MAX_BOARD, rules)) for rules in RULE_SETS
    ]


def contest_jobs() -> list[Job]:
    jobs = {}
    for variant in reversed(VARIANTS):  # the slowest first, so that the processes end together
        for contest, is_stored in (
            (round, round.most_players(variant) > 0),
            (match, has_full_tables(variant)),
            (knockout, has_full_tables(variant)),
            (long_game, variant.board in SHOP_BOARDS),
        ):
            if is_stored:
                name = contest.file_name(variant)
                jobs[name] = Job(name, contest.build, variant)
    return list(jobs.values())


def all_jobs() -> list[Job]:
    return contest_jobs() + turn_jobs()


def cores() -> int:
    """How many processes are worth running at once."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MAX_PROCESSES)


def run(work: Callable[[Job], T], jobs: Sequence[Job], label: str) -> Iterator[T]:
    """Each job's result as it is ready, with a progress bar if there is a terminal."""
    # glibc otherwise hands the solver's scratch arrays back to the kernel after every layer, and
    # the page faults take longer than the arithmetic. The new processes read these as they start.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(256 << 20))
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(cores(), context, initializer=_end_with_parent)
    try:
        futures = as_completed([pool.submit(work, job) for job in jobs])
        for future in tqdm(futures, label, total=len(jobs), unit="file", disable=None):
            yield future.result()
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
