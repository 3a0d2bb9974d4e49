"""What the contests that are played throw by throw cost a real server."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import workloads
from benchmarks.load import cpu, resident_megabytes, send
from benchmarks.measuring import interleave, ratios, report, timed
from benchmarks.workloads import chance, different, get, roll
from tests.plain.rules import Game
from tests.support.servers import shutbox_serve


def _row(board: int) -> list[int]:
    return [tile for tile in Game(board).full if chance.random() < 0.5] or _row(board)


def _race(stuck: str, players: int = 2) -> Mapping[str, object]:
    rivals = "/".join(",".join(map(str, _row(10))) for _ in range(players - 1))
    return {"board": 10, "open": _row(10), "rivals": rivals, "stuck": stuck}


def _hints(route: str, standing: Callable[[], Mapping[str, object]]) -> Iterator[str]:
    def draw() -> str:
        buster = chance.getrandbits(60)  # a duel has too few positions to differ
        return get(f"/contests/{route}", {**standing(), "dice": roll(2), "_": buster})

    return different(draw)


def head_to_head(tables: Path) -> None:
    solved = {
        "10-tile race of two, `misses`": _hints("race", partial(_race, "misses")),
        "10-tile race of two, `out`": _hints("race", partial(_race, "out")),
        "12-tile duel": _hints("duel", lambda: {"board": 12, "open": _row(12)}),
        "High Rollers": _hints(
            "high-rollers", lambda: {"open": _row(9), "markers": chance.choices(range(4), k=2)}
        ),
    }
    steady = {
        f"10-tile race of six, `{stuck}`": _hints("race", partial(_race, stuck, 6))
        for stuck in ("misses", "out")
    }
    # On servers of their own, or the steady standings would push the tables out of memory.
    _against_hints(tables, solved, connections=8, target="≤ 2")
    _against_hints(tables, steady, connections=2)


def _against_hints(
    tables: Path, contests: dict[str, Iterator[str]], connections: int, target: str = ""
) -> None:
    streams = {"hint": workloads.lookups("/best-move", with_throw=True), **contests}
    with shutbox_serve(tables) as server:
        with closing(server.connect()) as connection:
            for requests in streams.values():
                send(connection, next(requests))  # which solves its game
        runs = interleave(
            **{name: cpu(server, streams[name], 15_000, connections) for name in streams}
        )
    for name in contests:
        report(f"{name}, cost in uncached hints", ratios(runs[name], runs["hint"]), target)


def first_races(tables: Path) -> None:
    def on_a_new_server(line: str, growths: list[float]) -> float:
        with shutbox_serve(tables) as server, closing(server.connect()) as connection:
            send(connection, "/best-move?open=all&roll=7")
            (worker,) = server.workers()
            before = resident_megabytes(worker)
            seconds = timed(send, connection, line)
            growths.append(resident_megabytes(worker, peak=True) - before)
        return seconds

    for players, in_words in ((2, "two"), (6, "six")):
        for stuck in ("misses", "out"):
            rivals = "/".join(["all"] * (players - 1))
            line = f"/contests/race?board=10&open=all&rivals={rivals}&stuck={stuck}"
            growths: list[float] = []
            seconds = [on_a_new_server(line, growths) for _ in range(3)]
            what = f"First 10-tile race of {in_words}, `{stuck}`"
            report(f"{what}: time", seconds, unit=" s")
            report(f"{what}: a worker's growth at its peak", growths, unit=" MB")
