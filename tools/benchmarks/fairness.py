"""What heavy requests, unread answers and idle connections cost the other clients of a worker."""

import resource
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event

from benchmarks import workloads
from benchmarks.load import resident_megabytes, send
from benchmarks.measuring import interleave, ratios, report, timed
from tests.support.servers import Running, connect, raw_get, raw_post, shutbox_serve

HINT = "/best-move?open=1,3,5,8&roll=8"
ROUNDS = 5
SHORT = (
    "/variants",
    "/variants/12-any_time-thai-digital/table.json?exact=true",
    "/best-move?board=13&dice_set=3d6&open=all&roll=9",
    "/contests/race?board=10&open=all&rivals=all",
    "/contests/match?open=all&totals=0,0,0,0&until=200",
)


def fairness(tables: Path) -> None:
    for name in workloads.slowest():
        with shutbox_serve(tables) as server:
            draw = partial(_uncached, name)
            own, medians, tails = zip(*(_beside(server, draw) for _ in range(ROUNDS)), strict=True)
        what = f"Cached hint beside four clients of {name}"
        report(f"{what}, median over its time", ratios([*medians], [*own]), "≤ 0.1")
        report("The same, p99 over its time", ratios([*tails], [*own]), "≤ 0.5")


def overtaking(tables: Path) -> None:
    """Each short request goes to a new server, so that it finds nothing solved."""

    def seconds(line: str, beside: str = "") -> float:
        with shutbox_serve(tables) as server, ExitStack() as stack:
            if beside:
                stack.enter_context(connect(server, raw_get(beside)))
                time.sleep(3)
            return timed(send, stack.enter_context(closing(server.connect())), line)

    longest = workloads.LARGEST_COACHING
    shares = [seconds(line, longest) / (2 + 3 * seconds(line)) for line in SHORT]
    report("A short request beside the longest, over 2 s plus 3 times its own time", shares, "≤ 1")


def behind_long(tables: Path) -> None:
    """On a new server each time. The long requests differ, so none are shared."""

    def seconds(line: str, ahead: int = 0) -> float:
        with shutbox_serve(tables) as server, ExitStack() as stack:
            for number in range(ahead):
                stack.enter_context(connect(server, raw_get(f"{longest}&_={number}")))
            server.request("/health")  # by which time they have all arrived
            return timed(send, stack.enter_context(closing(server.connect())), line)

    longest, short = workloads.LARGEST_COACHING, "/best-move?board=12&open=all&roll=8&target=21"
    runs = interleave(
        unit=partial(seconds, workloads.FIRST_SOLVE),
        alone=partial(seconds, short),
        behind=partial(seconds, short, ahead=16),
    )
    report("A short request, in first solves", ratios(runs["alone"], runs["unit"]), "< 0.1")
    report("The same, behind 16 long requests", ratios(runs["behind"], runs["unit"]), "≤ 2")


def heaviest(tables: Path) -> None:
    """The worker's caches are full before the first of them."""

    def ask(line: str) -> None:
        with closing(server.connect(timeout=300)) as patient:
            while b'"status":503' in send(patient, line, below=504, encoding="identity")[:200]:
                pass

    with shutbox_serve(tables) as server, ThreadPoolExecutor(4) as four_clients:
        (worker,) = server.workers()
        with closing(server.connect()) as connection:
            for line in workloads.filling_the_caches():
                send(connection, line)
            table = send(connection, "/variants/double_shutter/table.json?exact=true", 300, "")
        used = resident_megabytes(worker)
        list(four_clients.map(ask, workloads.hungriest(f"/evaluate {table.decode()}")))
        peak = resident_megabytes(worker, peak=True)
    report("A worker's memory with its caches full", [used], unit=" MB")
    report("Its peak over the heaviest requests, four at once", [peak], "< 400 MB", unit=" MB")


def unread(tables: Path) -> None:
    def leave_unread(server: Running, stack: ExitStack) -> None:
        path, _, body = next(iter(workloads.slowest().values())).partition(" ")
        stack.enter_context(connect(server, raw_post(path, body))).recv(1)

    with shutbox_serve(tables) as server, ExitStack() as stack:
        (worker,) = server.workers()
        for _ in range(25):  # fills the caches of solves, which are not at issue here
            with ExitStack() as brief:
                leave_unread(server, brief)
        before = resident_megabytes(worker)
        for _ in range(25):
            leave_unread(server, stack)
        added = resident_megabytes(worker) - before
    report("Memory added by 25 unread batch answers", [added], unit=" MB")


def crowd(tables: Path) -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (11_000, hard))
    serve = partial(shutbox_serve, tables, "--keep-alive", 600)
    with serve() as quiet, serve() as crowded, ExitStack() as stack:
        (worker,) = crowded.workers()
        before = resident_megabytes(worker)
        for _ in range(10_000):
            stack.enter_context(connect(crowded, raw_get(HINT))).recv(4096)
        each = (resident_megabytes(worker) - before) / 10
        slowing = [_hint_times(crowded)[0] / _hint_times(quiet)[0] for _ in range(ROUNDS)]
    report("Cached hint beside 10,000 idle connections, median over that alone", slowing, "≤ 1.5")
    report("Memory for each idle connection", [each], unit=" kB")


def _uncached(name: str) -> str:
    line = workloads.slowest()[name]
    return line if " " in line else f"{line}&_={workloads.chance.getrandbits(60)}"


def _beside(server: Running, draw: Callable[[], str]) -> tuple[float, float, float]:
    """A heavy request's time alone, and a hint's median and p99 beside four such clients."""
    with closing(server.connect()) as connection:
        own = statistics.median(timed(send, connection, draw()) for _ in range(3))
    with _clients(server, draw):
        time.sleep(own)
        return own, *_hint_times(server)


@contextmanager
def _clients(server: Running, draw: Callable[[], str]) -> Iterator[None]:
    def ask() -> None:
        with closing(server.connect()) as connection:
            while not done.is_set():
                send(connection, draw())

    done = Event()
    with ThreadPoolExecutor(4) as pool:
        clients = [pool.submit(ask) for _ in range(4)]
        try:
            yield
        finally:
            done.set()
    for client in clients:
        client.result()


def _hint_times(server: Running) -> tuple[float, float]:
    """The median and the p99 of hints that are sent 10 ms apart."""
    times = []
    with closing(server.connect()) as connection:
        for _ in range(200):
            times.append(timed(send, connection, HINT))
            time.sleep(0.01)
    return statistics.median(times), statistics.quantiles(times, n=100)[98]
