"""`python -m benchmarks.against COMMIT [SECTION...]`: this code's CPU time over that commit's.

Both sides work at once on one core, so that noise falls on them alike.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TypeAlias, TypeVar

from benchmarks import workloads
from benchmarks.load import cpu, cpu_of_whole, cpu_seconds, solve_ahead
from benchmarks.measuring import HEADER, interleave, report
from shutbox import Tablebase
from tests.support.servers import ROOT, Running, clean_environment, free_port, running, succeed

T = TypeVar("T")

_CORE = [max(os.sched_getaffinity(0))]
_GAMES = ("12-high_shut-any-sum", "16-high_shut-any-sum-3d6", "double_shutter")
_SOLVE = """
import sys, time, shutbox
box = shutbox.Tablebase()
box.variant(variant="1-never-thai-count")  # pays for any late imports
started = time.process_time()
box.variant(variant=sys.argv[1])
print(time.process_time() - started)
"""


@dataclass
class Side:
    """One version of the code. Python runs in `source`, and so imports it from there."""

    source: Path
    home: Path  # with no tables in it

    @property
    def environment(self) -> dict[str, str]:
        compiled = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": self.home}
        return dict(clean_environment(HOME=self.home, XDG_CACHE_HOME=self.home, **compiled))

    @cached_property
    def tables(self) -> Path:
        self.precompute(self.source / "tables", "--if-needed")
        return self.source / "tables"

    def precompute(self, tables: Path, *flags: str) -> float:
        """The CPU seconds that it takes, its child processes' included."""
        command = [sys.executable, "-m", "precompute", "--tables", str(tables), *flags]
        with subprocess.Popen(
            command, cwd=self.source, env=self.environment, stdout=subprocess.DEVNULL
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        return usage.ru_utime + usage.ru_stime

    def solve(self, game: str) -> float:
        """The CPU seconds that both objectives take in a new process."""
        command = [sys.executable, "-c", _SOLVE, game]
        return float(succeed(*command, cwd=self.source, env=self.environment))

    def serve(self) -> AbstractContextManager[Running]:
        port = free_port()
        flags = ["--tables", self.tables, "--port", port, "--workers", 1]
        command = [sys.executable, "-c", "from service import cli; cli.main()", *flags]
        return running(command, port, cwd=self.source, env=self.environment)


Sides: TypeAlias = tuple[Side, Side]  # ours, then the commit's


def _ratio(sides: Iterable[T], measure: Callable[[T], float]) -> float:
    """Our side's measure over the commit's, both taken at once."""
    with ThreadPoolExecutor() as threads:
        ours, theirs = threads.map(measure, sides)
    return ours / theirs


def _ratio_on_one_core(sides: Sides, measure: Callable[[Side], float]) -> float:
    def pinned(side: Side) -> float:
        os.sched_setaffinity(0, _CORE)  # of this thread, and so of the processes that it starts
        return measure(side)

    return _ratio(sides, pinned)


@contextmanager
def _servers(sides: Sides) -> Iterator[list[Running]]:
    with ExitStack() as stack:
        servers = [stack.enter_context(side.serve()) for side in sides]
        for server in servers:
            for worker in server.workers():
                os.sched_setaffinity(worker, _CORE)
        yield servers


def _repeat(measures: dict[str, Callable[[], float]]) -> None:
    for name, costs in interleave(**measures).items():
        report(name, costs)


def _load(servers: list[Running], requests: Iterator[str], supply: int, clients: int = 8) -> float:
    lines = list(islice(requests, supply))
    return _ratio(servers, lambda server: cpu(server, iter(lines), supply, clients)())


def _under_load(sides: Sides, loads: dict[str, Iterator[str]], supply: int, clients: int) -> None:
    with _servers(sides) as servers:
        for name, requests in loads.items():
            for server in servers:
                solve_ahead(server, requests)
            _repeat({name: partial(_load, servers, requests, supply, clients)})


def cached(sides: Sides) -> None:
    played = list(islice(workloads.game_hints(Tablebase(sides[0].tables)), 2000))
    hints = iter(lambda: workloads.chance.choice(played), None)
    _under_load(sides, {"Cached hint": hints}, 10_000, 8)


def uncached(sides: Sides) -> None:
    loads = {
        "Uncached hint": workloads.lookups("/best-move", with_throw=True),
        "`/odds`": workloads.lookups("/odds"),
        "`/score-distribution`": workloads.lookups("/score-distribution"),
    }
    _under_load(sides, loads, 8000, 8)


def batch(sides: Sides) -> None:
    def cost() -> float:
        lines = list(islice(workloads.batches(1000), 10))
        return _ratio(servers, lambda server: cpu_of_whole(server, lines, len(lines))())

    with _servers(sides) as servers:
        _repeat({"Batch of 1,000": cost})


def contests(sides: Sides) -> None:
    loads = {f"12-tile {name}": workloads.contests(name) for name in workloads.CONTESTS}
    _under_load(sides, loads, 1500, 2)


def slowest(sides: Sides) -> None:
    def on_new_servers(line: str) -> float:
        with _servers(sides) as servers:
            return _ratio(servers, lambda server: cpu_of_whole(server, [line], 1, "gzip")())

    requests = workloads.slowest()
    _repeat({f"Slowest: {name}": partial(on_new_servers, requests[name]) for name in requests})


def startup(sides: Sides) -> None:
    def start(side: Side) -> float:
        with side.serve() as server:
            return cpu_seconds([server.process.pid])

    _repeat({"Start-up with tables present": partial(_ratio_on_one_core, sides, start)})


def solving(sides: Sides) -> None:
    def cost(game: str) -> float:
        return _ratio_on_one_core(sides, lambda side: side.solve(game))

    _repeat({f"Solving `{game}`": partial(cost, game) for game in _GAMES})


def precompute(sides: Sides) -> None:
    def cost(*flags: str) -> float:
        return _ratio_on_one_core(sides, lambda side: side.precompute(side.home / "new", *flags))

    report("The whole precompute", [cost()])
    report("`--verify`", [cost("--verify")])


SECTIONS = {
    section.__name__: section
    for section in (cached, uncached, batch, contests, slowest, startup, solving, precompute)
}


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.against", description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("sections", nargs="*", default=[*SECTIONS], help=", ".join(SECTIONS))
    chosen = parser.parse_args()
    if not set(chosen.sections) <= SECTIONS.keys():
        parser.error(f"The sections are {', '.join(SECTIONS)}.")
    if not shutil.which("wrk"):
        parser.error("The benchmarks need wrk on the PATH.")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        archive = ["git", "archive", "--output", f"{folder}/source.zip", chosen.commit]
        if subprocess.run(archive, cwd=ROOT).returncode:
            parser.error(f"git cannot give the commit {chosen.commit}.")
        shutil.unpack_archive(scratch / "source.zip", scratch / "source")
        sides = Side(ROOT, scratch / "ours"), Side(scratch / "source", scratch / "theirs")
        print(HEADER)
        for name in chosen.sections:
            SECTIONS[name](sides)


if __name__ == "__main__":
    main()
