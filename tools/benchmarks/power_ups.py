"""What power-ups cost, beside games without them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import extremes, workloads
from benchmarks.load import cpu, cpu_of_whole, solve_ahead
from benchmarks.measuring import interleave, ratios, report
from benchmarks.workloads import chance, different, get
from shutbox import Tablebase
from shutbox.game.game import Game
from shutbox.inputs import meaning, requests
from tests.support.servers import shutbox_serve

ONE_OF_EACH = "classic-life_rethrow_nudge_wild"
# Each beside a game of about its size, with like rules.
_PAIRS = {
    ONE_OF_EACH: "13-high_shut-any-sum-2d8-add_subtract",
    "15-high_shut-any-sum-3d6-life": "16-high_shut-any-sum-3d6",
    "14-high_shut-any-sum-3d6-wild": "16-high_shut-any-sum-3d6",
    "full_house-rethrow_rethrow_nudge": "14-high_shut-any-sum-2d8-add_subtract",
}


def _game(variant: str) -> Game:
    return meaning.game(requests.Rules.read({"variant": variant}))


def first_power_ups(tables: Path) -> None:
    def cost(variant: str) -> float:
        with shutbox_serve(tables) as server:
            return cpu_of_whole(server, [get("/odds", extremes.start(_game(variant)))], 1)()

    for variant, plain in _PAIRS.items():
        runs = interleave(own=partial(cost, variant), plain=partial(cost, plain))
        for_its_size = ratios(runs["own"], runs["plain"], _game(plain).size / _game(variant).size)
        report(f"First odds in `{variant}`, against `{plain}` by size", for_its_size, "≤ 1.5")
    runs = interleave(own=partial(cost, ONE_OF_EACH), unit=partial(cost, workloads.MOST_POSITIONS))
    report("`classic` with one of each, in first solves", ratios(runs["own"], runs["unit"]), "≤ 1")


def power_up_hints(tables: Path) -> None:
    """Each hint is matched by one in `classroom` with as many moves."""
    box = Tablebase(tables)

    def drawn(variant: str, board: int) -> tuple[int, dict[str, Any]]:
        query: Any = {"variant": variant, "mask": chance.getrandbits(board)}
        query["dice"] = workloads.roll(2)
        if variant == ONE_OF_EACH:
            query["held"] = chance.sample(_game(variant).power_ups, chance.randint(1, 4))
        return len(box.legal_moves(**query)["moves"]), query

    plain = dict(drawn("classroom", 12) for _ in range(5000))
    own = [(moves, query) for moves, query in (drawn(ONE_OF_EACH, 9) for _ in range(2000))]
    own = [each for each in own if each[0] in plain]

    def hints(queries: list[dict[str, Any]]) -> Iterator[str]:
        return different(lambda: get("/best-move", chance.choice(queries) | {"_": chance.random()}))

    loads = {"own": hints([q for _, q in own]), "plain": hints([plain[moves] for moves, _ in own])}
    with shutbox_serve(tables) as server:
        solve_ahead(server, loads["own"])
        runs = interleave(**{name: cpu(server, loads[name], 8000) for name in loads})
    cost = ratios(runs["own"], runs["plain"])
    report("Hint with power-ups, against one without that has as many moves", cost, "≤ 1.3")
