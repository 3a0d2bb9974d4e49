"""What games that are solved on first use cost a server."""

from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice, product
from pathlib import Path

from benchmarks import workloads
from benchmarks.load import cpu, cpu_of_whole, resident_megabytes, send
from benchmarks.measuring import interleave, ratios, report, timed
from benchmarks.workloads import chance, different, get
from tests.support.servers import shutbox_serve

# Of the games within the limit, those with the most positions and moves.
LARGEST = ("16-high_shut-any-sum-3d7", "9-high_shut-any-sum-add_subtract_multiply_divide-2rows")


def solved(tables: Path) -> None:
    def hint(variant: str, board: int, dice: int, **more: object) -> Iterator[str]:
        def draw() -> str:
            position = {"mask": chance.getrandbits(board), "dice": workloads.roll(dice)}
            return get("/best-move", {"variant": variant, **position, **more, "_": chance.random()})

        return different(draw)

    games = {
        "16 tiles with 3d6": hint("16-high_shut-any-sum-3d6", 16, 3),
        "Double Shutter": hint("double_shutter", 9, 2, back_open="all"),
        "a prize table": hint("full_house", 12, 2, payouts="0:10,1-4:2"),
    }
    ordinary = workloads.lookups("/best-move", with_throw=True)
    with shutbox_serve(tables) as server, closing(server.connect()) as connection:
        for hints in games.values():
            send(connection, next(hints))
        runs = interleave(
            **{
                name: cpu(server, hints, 8000)
                for name, hints in (games | {"ordinary": ordinary}).items()
            }
        )
    for name in games:
        cost = ratios(runs[name], runs["ordinary"])
        report(f"Hint in {name}, once solved, cost in uncached hints", cost, "≤ 1.5")


def largest(tables: Path) -> None:
    for variant in LARGEST:
        with shutbox_serve(tables) as server, closing(server.connect()) as connection:
            (worker,) = server.workers()
            seconds = timed(send, connection, f"/variants/{variant}")
            send(connection, f"/variants/{variant}/table.json?exact=true")
            report(f"First request for `{variant}`, both objectives", [seconds], unit=" s")
            peak = resident_megabytes(worker, peak=True)
            report("The worker's peak memory, with its largest download", [peak], "< 400 MB", " MB")


def first_contests(tables: Path) -> None:
    """Each request goes to a new server."""

    def cost(line: str) -> float:
        with shutbox_serve(tables) as server:
            return cpu_of_whole(server, [line], 1)()

    def start(variant: str) -> workloads.Query:
        has_back = "2rows" in variant or variant == "double_shutter"
        return {"variant": variant, "open": "all"} | ({"back_open": "all"} if has_back else {})

    rounds = {
        f"round of {players} in `{variant}`": get(
            "/contests/round", start(variant) | {"players": players, "basis": "optimal"}
        )
        for variant, players in workloads.LARGEST_ROUNDS.items()
    }
    unit = partial(cost, workloads.FIRST_SOLVE)
    for lines, target in ((rounds, "≤ 2"), (workloads.heaviest(), "≤ 8")):
        for name, line in lines.items():
            runs = interleave(unit=unit, this=partial(cost, line))
            report(f"First {name}, in first solves", ratios(runs["this"], runs["unit"]), target)


def many(tables: Path) -> None:
    choices = [
        *product(
            range(9, 17),
            ("2d8", "2d10", "3d6", "1d20"),
            ("high_shut", "low_total", "never"),
            ("any", "max_two"),
            ("sum", "count"),
        )
    ]
    chance.shuffle(choices)
    names = ("board", "dice_set", "one_die", "moves", "scoring")
    queries = (dict(zip(names, each, strict=True), open="all") for each in choices)
    with shutbox_serve(tables) as server, closing(server.connect()) as connection:
        (worker,) = server.workers()
        games = (
            query for query in queries if query["dice_set"] != "1d20" or query["one_die"] == "never"
        )
        seconds = [timed(send, connection, get("/odds", query)) for query in islice(games, 200)]
        report("First request in 200 different games of 9 to 16 tiles", seconds, unit=" s")
        report(
            "The worker's peak memory over them",
            [resident_megabytes(worker, peak=True)],
            "< 400 MB",
            " MB",
        )
