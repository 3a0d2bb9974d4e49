"""What perfect play costs in a match or a knockout of two."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import extremes, workloads
from benchmarks.load import cpu, cpu_of_whole
from benchmarks.measuring import interleave, ratios, report
from benchmarks.workloads import chance, different, get
from shutbox.engine.library import Library
from shutbox.inputs import contest_requests, standings
from tests.support.servers import shutbox_serve

_GAMES = 45
_LENGTHS = [("knockout", "limit", 200), ("match", "until", 200), ("match", "rounds_left", 20)]


def first_of_two(tables: Path) -> None:
    """The longest that is `optimal`, in seeded games of every size, each on a new server."""

    def cost(line: str) -> float:
        with shutbox_serve(tables) as server:
            return cpu_of_whole(server, [line], 1)()

    chance.seed(0)
    costs = [cost(line) / cost(workloads.FIRST_SOLVE) for line in _longest()]
    what = f"Slowest first `optimal` match or knockout of {len(costs)}, in first solves"
    report(what, [max(costs)], "≤ 4")


def _longest() -> Iterator[str]:
    for contest, name, most in _LENGTHS * (_GAMES // len(_LENGTHS)):
        sizes = extremes.games(round(10 ** chance.uniform(3, 6.77)))
        if (game := next(sizes)).base.scoring == "digital":
            continue
        for length in range(most, 0, -1):
            asked = extremes.start(game) | {"totals": [0, 0], name: length}
            request = contest_requests.REVIEWED[contest].read(asked)
            if standings.standing(request, game, Library()).basis == "optimal":
                yield get(f"/contests/{contest}", asked)
                break


def later_of_two(tables: Path) -> None:
    """New standings in `classic`, whose usual knockout is precomputed."""

    def hints(contest: str, **length: int) -> Iterator[str]:
        def draw() -> str:
            totals = [chance.randrange(max(length.values()) - 1) for _ in range(2)]
            return get(
                f"/contests/{contest}", {"open": "all", "roll": 8, "totals": totals, **length}
            )

        return different(lambda: f"{draw()}&_={chance.random()}")

    loads = {
        "stored": hints("knockout", limit=45),
        "knockout to 100": hints("knockout", limit=100),
        "match to 100": hints("match", until=100),
    }
    with shutbox_serve(tables) as server:
        whole = ["knockout?limit=100", "match?until=100"]
        cpu_of_whole(server, [f"/contests/{each}&open=all&totals=0,0" for each in whole], 2)()
        runs = interleave(**{name: cpu(server, loads[name], 6000, 2) for name in loads})
    for name in [*loads][1:]:
        what = f"Later standing of a {name}, cost against a precomputed one"
        report(what, ratios(runs[name], runs["stored"]), "≤ 2")
