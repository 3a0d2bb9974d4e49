"""Driving a server with wrk, and reading what that cost it."""

import subprocess
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from http.client import HTTPConnection
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from tests.support.servers import Running

_FIRST_SOLVES = 40  # requests


class Run(NamedTuple):
    cpu: float  # seconds for each request
    tail: float  # p99 latency over the median


def drive(server: Running, requests: Iterable[str], supply: int, connections: int = 8) -> Run:
    """One second of load from the next `supply` requests. Only a list may be gone through twice."""
    workers = server.workers()
    script = str(Path(__file__).with_name("requests.lua"))
    with tempfile.NamedTemporaryFile("w") as file:
        file.write("\n".join(islice(requests, supply)))
        file.flush()
        before = cpu_seconds(workers)
        command = ["wrk", "-t1", f"-c{connections}", "-d1s", "-s", script, server.url, file.name]
        output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        # Requests in flight at the end are charged but not counted, which errs against us.
        spent = cpu_seconds(workers) - before
    count, errors, median, p99 = map(float, output.splitlines()[-1].split())
    if errors or (count + connections > supply and not isinstance(requests, list)):
        raise RuntimeError(f"The run had errors or ran out of requests:\n{output}")
    return Run(spent / count, p99 / median)


def cpu(
    server: Running, requests: Iterable[str], supply: int, connections: int = 8
) -> Callable[[], float]:
    """A measure of the CPU time that each of the requests takes."""
    return lambda: drive(server, requests, supply, connections).cpu


def cpu_of_whole(
    server: Running, requests: Iterable[str], count: int, encoding: str = "identity"
) -> Callable[[], float]:
    """As `cpu`, for requests so slow that wrk's cutting the last one off would skew the result."""

    def measure() -> float:
        lines, workers = list(islice(requests, count)), server.workers()
        before = cpu_seconds(workers)
        with closing(server.connect(timeout=300)) as connection:
            for line in lines:
                send(connection, line, encoding=encoding)
        return (cpu_seconds(workers) - before) / count

    return measure


def solve_ahead(server: Running, requests: Iterator[str]) -> None:
    """Get a load's first solves done, since one could fill its whole second.

    Call it just before that load: another may push what was solved out of memory.
    """
    cpu_of_whole(server, requests, _FIRST_SOLVES)()


def send(connection: HTTPConnection, line: str, below: int = 300, encoding: str = "gzip") -> bytes:
    """The answer to one request, whose status must be below this one."""
    path, _, body = line.partition(" ")
    headers = {"Content-Type": "application/json", "Accept-Encoding": encoding}
    connection.request("POST" if body else "GET", path, body or None, headers)
    response = connection.getresponse()
    answer = response.read()
    if response.status >= below:
        raise RuntimeError(f"{line[:200]} got {response.status}")
    return answer


def resident_megabytes(pid: int, peak: bool = False) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:" if peak else "VmRSS:")[2].split()[0]) * 1024 / 1e6


def cpu_seconds(pids: Iterable[int]) -> float:
    threads = [path for pid in pids for path in Path(f"/proc/{pid}/task").glob("*/schedstat")]
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e9
