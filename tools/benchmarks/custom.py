"""What a custom game costs beside the built-in ones."""

import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from benchmarks import twelve_tiles, workloads
from benchmarks.load import cpu, send
from benchmarks.measuring import interleave, ratios, report
from benchmarks.workloads import chance, different, get
from tests.support.servers import ROOT, clean_environment, shutbox_serve, succeed

# A server asks a game's members before it listens, so a first request there would leave them out.
_FIRST_ODDS = """
import sys, time, shutbox
from benchmarks.twelve_tiles import UnluckyTwelve
box = shutbox.Tablebase(games=[UnluckyTwelve])
box.odds(board=1, open="all")  # pays for any late imports
started = time.process_time()
box.odds(variant=sys.argv[1], open="all")
print(time.process_time() - started)
"""


def custom_hint(tables: Path) -> None:
    def draw() -> str:
        query = workloads.aimed() | {"variant": "unlucky_twelve", "roll": sum(workloads.roll(2))}
        return get("/best-move", query | {"_": chance.random()})

    custom, ordinary = different(draw), workloads.lookups("/best-move", with_throw=True)
    with shutbox_serve(tables, "--games", twelve_tiles.__file__) as server:
        with closing(server.connect()) as connection:
            send(connection, "/variants/unlucky_twelve")  # which solves both objectives
        runs = interleave(custom=cpu(server, custom, 8000), ordinary=cpu(server, ordinary, 8000))
    cost = ratios(runs["custom"], runs["ordinary"])
    report("Hint in a 12-tile custom game, once solved, cost in uncached hints", cost, "≤ 1.5")


def custom_first(_: Path) -> None:
    def seconds(game: str) -> float:
        no_tables = clean_environment(HOME=home, XDG_CACHE_HOME=home)
        return float(succeed(sys.executable, "-c", _FIRST_ODDS, game, cwd=ROOT, env=no_tables))

    with tempfile.TemporaryDirectory() as home:
        runs = interleave(
            custom=partial(seconds, "unlucky_twelve"),
            built_in=partial(seconds, "16-high_shut-any-sum-3d6"),
        )
    what = "First odds under `unlucky_seven`'s rule on 12 tiles"
    report(what, runs["custom"], unit=" s")
    cost = ratios(runs["custom"], runs["built_in"])
    report(f"{what}, cost against 16 tiles with 3d6", cost, "≤ 1")
