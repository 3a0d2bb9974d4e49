"""What a custom game costs beside the built-in ones."""

import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import own_games, workloads
from benchmarks.load import cpu, send
from benchmarks.measuring import interleave, ratios, report
from benchmarks.workloads import chance, different, get
from tests.support.servers import ROOT, clean_environment, shutbox_serve, succeed

# A server asks a game's members before it listens, so a first request there would leave them out.
_FIRST_SOLVE = """
import sys, time, shutbox
from benchmarks.own_games import EveryMember, UnluckyTwelve
box = shutbox.Tablebase(games=[EveryMember, UnluckyTwelve])
box.odds(board=1, open="all")  # pays for any late imports
started = time.process_time()
box.odds(variant=sys.argv[1], open="all", back_open="all" if "2rows" in sys.argv[1] else None)
print(time.process_time() - started)
"""
_FIRST = {
    "unlucky_seven": "a named custom game",
    "every_member": "a 9-tile custom game that overrides every member",
    "unlucky_twelve": "a 12-tile custom game",
}


def custom_hint(tables: Path) -> None:
    def draw() -> str:
        query = workloads.aimed() | {"variant": "unlucky_twelve", "roll": sum(workloads.roll(2))}
        return get("/best-move", query | {"_": chance.random()})

    custom, ordinary = different(draw), workloads.lookups("/best-move", with_throw=True)
    with shutbox_serve(tables, "--games", own_games.__file__) as server:
        with closing(server.connect()) as connection:
            send(connection, "/variants/unlucky_twelve")  # which solves both objectives
        runs = interleave(custom=cpu(server, custom, 8000), ordinary=cpu(server, ordinary, 8000))
    cost = ratios(runs["custom"], runs["ordinary"])
    report("Hint in a 12-tile custom game, once solved, cost in uncached hints", cost, "≤ 1.5")


def custom_first(_: Path) -> None:
    def seconds(game: str) -> float:
        no_tables = clean_environment(HOME=home, XDG_CACHE_HOME=home)
        return float(succeed(sys.executable, "-c", _FIRST_SOLVE, game, cwd=ROOT, env=no_tables))

    with tempfile.TemporaryDirectory() as home:
        runs = interleave(
            unit=partial(seconds, workloads.MOST_POSITIONS),
            **{name: partial(seconds, name) for name in _FIRST},
        )
    for name, what in _FIRST.items():
        report(f"First odds in {what}, in first solves", ratios(runs[name], runs["unit"]), "≤ 1")
