"""A seeded search for the slowest and the largest requests that the limits allow.

python -m benchmarks.search [--seed N] [--draws N] [ROUTE ...]

One worker takes them all, so each meets whatever the others have left behind. A request that is
refused is asked again on a smaller board, which finds the edge of each limit. After the draws, the
search climbs: it changes one rule of a route's slowest or hungriest request, and tries that.
"""

import argparse
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from itertools import count, product
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from benchmarks import extremes, workloads
from benchmarks.load import cpu_of_whole, cpu_seconds, resident_megabytes, send
from benchmarks.measuring import HEADER, report
from benchmarks.solving import precompute
from shutbox.game.game import Game
from tests.support.servers import ROOT, Running, connect, raw_get, shutbox_serve

_CLIMBS_FOR_A_DRAW = 6
_SLOW_READERS = 12
_tries = count()
_PROBLEM = b'{"type":"about:blank"'


class Found(NamedTuple):
    route: str
    game: Game
    seed: str  # of all but the game
    line: str
    cost: float  # in first solves
    peak: float  # the worker's, in MB
    size: float  # of the answer, in MB
    is_refused: bool

    def __str__(self) -> str:
        figures = f"{self.cost:.2f} first solves, {self.peak:.0f} MB, answer of {self.size:.1f} MB"
        return f"{figures}{', refused' * self.is_refused}: {self.line[:240]}"


def search(tables: Path, seed: int = 0, draws: int = 10, routes: Sequence[str] = ()) -> None:
    unit = statistics.median(_first_solve(tables) for _ in range(3))
    found: list[Found] = []
    with shutbox_serve(tables) as server:
        for draw, route in product(range(draws), routes or extremes.ROUTES):
            found += _up_to_an_answer(server, unit, route, f"{seed} {draw} {route}")
        for _ in range(draws * _CLIMBS_FOR_A_DRAW):
            figure = attrgetter(extremes.pick("cost", "cost", "peak"))
            worst = {each.route: each for each in sorted(found, key=figure)}
            near = extremes.pick(*sorted(worst.values(), key=figure)[-4:])
            terms = extremes.pick(near.seed, near.seed, f"{seed} {len(found)}")
            found += _up_to_an_answer(server, unit, near.route, terms, near.game)
        with_slow_readers = _beside_slow_readers(server, found)

    answered = [each for each in found if not each.is_refused]
    for route in dict.fromkeys(each.route for each in answered):
        costs = [each.cost for each in answered if each.route == route]
        report(f"Slowest of {len(costs)} on {route}, in first solves", [max(costs)], "≤ 8")
    refusals = [each.cost for each in found if each.is_refused]
    report("Slowest refusal, in first solves", [max(refusals, default=0)], "≤ 1")
    report("The worker's peak", [max(each.peak for each in found)], "< 400 MB", " MB")
    report("The same, beside slow readers", [with_slow_readers], "< 400 MB", " MB")
    for name, field in {"Slowest": "cost", "Hungriest": "peak", "Largest": "size"}.items():
        print(f"{name}: {max(found, key=attrgetter(field))}")


def _first_solve(tables: Path) -> float:
    with shutbox_serve(tables) as server:
        return cpu_of_whole(server, [workloads.FIRST_SOLVE], 1)()


def _up_to_an_answer(
    server: Running, unit: float, route: str, seed: str, like: Game | None = None
) -> Iterator[Found]:
    ask, most_size = extremes.ROUTES[route]
    workloads.chance.seed(f"{seed} {next(_tries)}")
    for game in extremes.games(most_size, like):
        workloads.chance.seed(seed)
        line = ask(game)
        workloads.chance.seed(next(_tries))
        (worker,) = server.workers()
        before = cpu_seconds([worker])
        answer, peak = _with_peak(server, partial(_answer, server, line))
        cost, is_refused = (cpu_seconds([worker]) - before) / unit, answer.startswith(_PROBLEM)
        found = Found(route, game, seed, line, cost, peak, len(answer) / 1e6, is_refused)
        print(found, file=sys.stderr)
        yield found
        if not is_refused:
            return


def _answer(server: Running, line: str, below: int = 500) -> bytes:
    with closing(server.connect(timeout=300)) as connection:
        return send(connection, line, below, encoding="identity")


def _with_peak(server: Running, work: Callable[[], extremes.T]) -> tuple[extremes.T, float]:
    (worker,) = server.workers()
    Path(f"/proc/{worker}/clear_refs").write_text("5")  # which resets the peak
    return work(), resident_megabytes(worker, peak=True)


def _beside_slow_readers(server: Running, found: list[Found]) -> float:
    """The peak while large answers go unread: with the hungriest one by one, then together."""
    gets = [each for each in found if " " not in each.line]
    largest = sorted(gets, key=attrgetter("size"))[-_SLOW_READERS:]
    hungriest = sorted(found, key=attrgetter("peak"))[-16:]

    def work() -> None:
        with ExitStack() as stack, ThreadPoolExecutor(4) as clients:
            for index, each in enumerate(reversed(largest)):
                stack.enter_context(connect(server, raw_get(each.line))).recv(1)
                _answer(server, hungriest[-index].line, 504)
                if index % 4 == 2:  # before the readers have filled the room
                    list(clients.map(lambda each: _answer(server, each.line, 504), hungriest))

    return _with_peak(server, work)[1]


if __name__ == "__main__":
    options = argparse.ArgumentParser(usage=__doc__)
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--draws", type=int, default=10, help="on each route")
    options.add_argument("routes", nargs="*", metavar="ROUTE", help=", ".join(extremes.ROUTES))
    precompute(ROOT / "tables", "--if-needed")
    print(HEADER)
    search(ROOT / "tables", **vars(options.parse_args()))
