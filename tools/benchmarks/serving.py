"""What requests cost a real server."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import mean

from benchmarks import baselines, workloads
from benchmarks.load import cpu, cpu_of_whole, drive, resident_megabytes, send, solve_ahead
from benchmarks.measuring import interleave, ratios, report, timed
from shutbox import Tablebase
from tests.support.servers import Running, shutbox_serve


def _mean_size(server: Running, requests: list[str]) -> int:
    return round(mean(len(server.request(path).body) for path in requests[:1000]))


def cached(tables: Path) -> None:
    hints = list(islice(workloads.game_hints(Tablebase(tables)), 20_000))
    with shutbox_serve(tables) as ours, baselines.serve("bare", _mean_size(ours, hints)) as bare:
        runs = interleave(
            hint=cpu(ours, hints, len(hints)),
            bare=cpu(bare, hints, len(hints)),
            crowd=lambda: drive(ours, hints, len(hints), connections=64).tail,
        )
    report("Cached hint, speed against bare WSGI", ratios(runs["bare"], runs["hint"]), "≥ 0.8")
    report("Cached hint, CPU", [1e6 * each for each in runs["hint"]], unit=" µs")
    report("Cached hints on 64 connections, p99 over median", runs["crowd"], "≤ 3")


def uncached(tables: Path) -> None:
    hints = workloads.lookups("/best-move", with_throw=True)
    sample = list(islice(hints, 5000))
    with (
        shutbox_serve(tables) as ours,
        shutbox_serve(tables, workers=2) as pair,
        baselines.serve("flask", _mean_size(ours, sample)) as flask,
    ):
        runs = interleave(
            flask=cpu(flask, sample, len(sample)),
            hint=cpu(ours, hints, 15_000),
            pair=cpu(pair, hints, 25_000),
            crowd=lambda: drive(ours, hints, 15_000, connections=64).tail,
            shared_crowd=lambda: drive(pair, hints, 25_000, connections=64).tail,
            batch=cpu_of_whole(ours, workloads.batches(1000), 15),
            tenth=cpu_of_whole(ours, workloads.batches(100), 100),
            odds=cpu(ours, workloads.lookups("/odds"), 10_000),
            scores=cpu(ours, workloads.lookups("/score-distribution"), 10_000),
        )
    hint, batch = runs["hint"], runs["batch"]
    report("Uncached hint, speed against constant Flask", ratios(runs["flask"], hint), "≥ 0.65")
    report("Uncached hint, CPU", [1e6 * each for each in hint], unit=" µs")
    report("Uncached hints on 64 connections, p99 over median", runs["crowd"], "≤ 3")
    report("The same with two workers", runs["shared_crowd"], "≤ 3")
    report("Two workers against one, CPU per request", ratios(runs["pair"], hint), "≤ 1.15")
    report("Batch of 1,000, speed against single hints", ratios(hint, batch, 1000), "≥ 10")
    report("Batch of 1,000, cost against a batch of 100", ratios(batch, runs["tenth"]), "≤ 10")
    report("`/odds`, cost in uncached hints", ratios(runs["odds"], hint), "≤ 4")
    report("`/score-distribution`, cost in uncached hints", ratios(runs["scores"], hint), "≤ 4")


def contests(tables: Path) -> None:
    hints = workloads.lookups("/best-move", with_throw=True)

    def cost(requests: Iterator[str], supply: int, connections: int) -> list[float]:
        solve_ahead(ours, requests)
        this = cpu(ours, requests, supply, connections)
        runs = interleave(hint=cpu(ours, hints, 15_000), this=this)
        return ratios(runs["this"], runs["hint"])

    with shutbox_serve(tables) as ours:
        for name in workloads.CONTESTS:
            report(
                f"12-tile {name}, new standing, cost in uncached hints",
                cost(workloads.contests(name), 3000, 2),
                "≤ 30" if name.endswith("optimal") else "",
            )
        again = cost(workloads.one_standing(), 8000, 8)
    report("Contest hint in a standing already asked about, cost in uncached hints", again, "≤ 2")


def slowest(tables: Path) -> None:
    def on_a_new_server(line: str) -> float:
        with shutbox_serve(tables) as server, closing(server.connect()) as connection:
            return timed(send, connection, line)

    requests = workloads.slowest()
    runs = interleave(**{name: partial(on_a_new_server, requests[name]) for name in requests})
    for name, seconds in runs.items():
        report(f"Slowest: {name}", seconds, "< 1 s", " s")


def memory(tables: Path) -> None:
    requests = workloads.every_route()
    with shutbox_serve(tables) as server, closing(server.connect()) as connection:
        (worker,) = server.workers()
        for done in range(50_000, 200_001, 50_000):
            for line in islice(requests, 50_000):
                send(connection, line, below=500)
            what = f"A worker's resident memory after {done:,} queries"
            report(what, [resident_megabytes(worker)], "< 200 MB", " MB")


def startup(tables: Path) -> None:
    def start() -> float:
        server = shutbox_serve(tables)
        seconds = timed(server.__enter__)
        server.__exit__(None, None, None)
        return seconds

    report("Start-up with tables present", interleave(start=start)["start"], unit=" s")
