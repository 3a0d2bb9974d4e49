"""This code against the release's, which is taken from the git history."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from benchmarks import workloads
from benchmarks.load import cpu, cpu_of_whole, cpu_seconds
from benchmarks.measuring import interleave, ratios, report, timed
from shutbox import Tablebase
from tests.servers import ROOT, Running, clean_environment, free_port, running, succeed

T = TypeVar("T")

RELEASE = "ce01362"
_TARGETS_IN_A_BATCH = 4  # the most that the release takes
_LIMIT = "≤ 1.1"
_CORE = [max(os.sched_getaffinity(0))]


def _precompute(source: Path, tables: Path, *flags: str) -> float:
    command = [sys.executable, "-m", "precompute", "--tables", tables, *flags]
    return timed(partial(succeed, *command, cwd=source))


@cache
def _checkout() -> tempfile.TemporaryDirectory[str]:
    """The release's source, with its tables in `tables`."""
    folder = tempfile.TemporaryDirectory()
    archive = Path(folder.name, "source.zip")
    succeed("git", "archive", "--output", archive, RELEASE, cwd=ROOT)
    shutil.unpack_archive(archive, folder.name)
    _precompute(Path(folder.name), Path(folder.name, "tables"))
    return folder


def _serve(source: Path, tables: Path) -> AbstractContextManager[Running]:
    port = free_port()
    flags = ["--tables", tables, "--port", port, "--workers", 1]
    script = "from service import cli; cli.main()"
    compiled = clean_environment(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=_checkout().name)
    return running([sys.executable, "-c", script, *flags], port, cwd=source, env=compiled)


@contextmanager
def _servers(tables: Path) -> Iterator[tuple[Running, Running]]:
    """Ours and the release's. Their workers share one core, so that noise falls on both alike."""
    release = Path(_checkout().name)
    with _serve(ROOT, tables) as ours, _serve(release, release / "tables") as theirs:
        for worker in ours.workers() | theirs.workers():
            os.sched_setaffinity(worker, _CORE)
        yield ours, theirs


def _ratio(sides: Iterable[T], measure: Callable[[T], float]) -> float:
    """Our side's measure over the release's, both taken at once."""
    with ThreadPoolExecutor() as threads:
        ours, theirs = threads.map(measure, sides)
    return ours / theirs


def released(tables: Path) -> None:
    games = list(islice(workloads.game_hints(Tablebase(tables)), 2000))
    loads = {
        "Cached hint": (iter(lambda: workloads.chance.choice(games), None), 10_000, 8),
        "Uncached hint": (workloads.lookups("/best-move", with_throw=True), 8000, 8),
        "`/odds`": (workloads.lookups("/odds"), 5000, 8),
        "`/score-distribution`": (workloads.lookups("/score-distribution"), 5000, 8),
        **{f"12-tile {name}": (workloads.contests(name), 1500, 2) for name in workloads.CONTESTS},
    }
    with _servers(tables) as servers:

        def cost(requests: Iterator[str], supply: int, connections: int) -> float:
            lines = list(islice(requests, supply))
            return _ratio(servers, lambda server: cpu(server, iter(lines), supply, connections)())

        def batch_cost() -> float:
            lines = list(islice(workloads.batches(1000), 10))
            return _ratio(servers, lambda server: cpu_of_whole(server, lines, len(lines))())

        measures = {name: partial(cost, *load) for name, load in loads.items()}
        runs = interleave(**measures, **{"Batch of 1,000": batch_cost})
    for name, costs in runs.items():
        report(name, costs, _LIMIT)


def released_slowest(tables: Path) -> None:
    def on_new_servers(line: str) -> float:
        with _servers(tables) as servers:
            return _ratio(servers, lambda server: cpu_of_whole(server, [line], 1, "gzip")())

    requests = workloads.slowest(_TARGETS_IN_A_BATCH)
    runs = interleave(**{name: partial(on_new_servers, requests[name]) for name in requests})
    for name, costs in runs.items():
        report(f"Slowest: {name}", costs, _LIMIT)


def released_set_up(tables: Path) -> None:
    def start(folders: tuple[Path, Path]) -> float:
        os.sched_setaffinity(0, _CORE)  # of this thread, and so of the server that it starts
        with _serve(*folders) as server:
            return cpu_seconds([server.process.pid])

    def build(source: Path) -> list[float]:
        with tempfile.TemporaryDirectory() as scratch:
            return [
                _precompute(source, Path(scratch)),
                _precompute(source, Path(scratch), "--verify"),
            ]

    release = Path(_checkout().name)
    starts = partial(_ratio, [(ROOT, tables), (release, release / "tables")], start)
    report("Start-up with tables present", interleave(start=starts)["start"], _LIMIT)
    building, verifying = ratios(build(ROOT), build(release))
    report("The whole precompute, which has more games", [building], "≤ 1.5")
    report("`--verify`", [verifying], _LIMIT)
