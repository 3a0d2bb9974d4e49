"""What the tables cost to make."""

import tempfile
from pathlib import Path

from benchmarks.measuring import cpu_timed, interleave, ratios, report, timed
from precompute import build, jobs
from shutbox.answering.evaluation import evaluate
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.solution import solve
from shutbox.game.aims import SHUT_THE_BOX, STORED_OBJECTIVES, Aim
from shutbox.game.catalogue import NAMED
from shutbox.game.dice import Dice
from shutbox.game.rules import BuiltIn
from shutbox.inputs.requests import Evaluate
from tests.plain import turn as plain
from tests.plain.rules import Game
from tests.support.servers import BIN, succeed


def solver(_: Path) -> None:
    """Both sides keep their lists of legal moves between runs."""
    graph, positions = Graph.of(NAMED["full_house"]), Game(12).positions()

    def in_fractions() -> None:
        for objective in STORED_OBJECTIVES:
            player = plain.Player(Game(12), str(objective))
            for tiles in positions:
                player.solve(tiles)

    def in_numpy() -> None:
        for objective in STORED_OBJECTIVES:
            solve(graph, Aim(objective))

    runs = interleave(plain=lambda: cpu_timed(in_fractions), ours=lambda: cpu_timed(in_numpy))
    speed = ratios(runs["plain"], runs["ours"])
    report("Solving a 12-tile rule set, speed against the plain solver", speed, "≥ 50")


def sixteen(_: Path) -> None:
    """Each side starts from nothing. The plain one solves only what a full board leads to."""
    plain_game, game = Game(16, dice_set="3d6"), BuiltIn(16, dice_set=Dice(3, 6))
    ours = cpu_timed(lambda: solve(Graph(game), SHUT_THE_BOX))
    theirs = cpu_timed(plain.Player(plain_game).solve, plain_game.full)
    report("Solving 16 tiles with 3d6, speed against the plain solver", [theirs / ours], "≥ 50")


def grading(_: Path) -> None:
    """The policy has as many mistakes as any: it is the table of the worst rule of thumb."""
    library, game = Library(), NAMED["full_house"]
    request = Evaluate.read({"variant": "full_house", "otherwise": "most_tiles"})
    runs = interleave(
        grade=lambda: cpu_timed(evaluate, library, request),
        solve=lambda: cpu_timed(solve, Graph.of(game), SHUT_THE_BOX),
    )
    report(
        "Grading a 12-tile table, cost against solving it",
        ratios(runs["grade"], runs["solve"]),
        "≤ 10",
    )


def precompute(tables: Path, *flags: str) -> float:
    return timed(succeed, BIN / "shutbox-precompute", "--tables", tables, *flags)


def building(tables: Path) -> None:
    def megabytes(pattern: str) -> list[float]:
        return [sum(path.stat().st_size for path in tables.glob(pattern)) / 1e6]

    with tempfile.TemporaryDirectory() as scratch:
        turns = timed(build.build, Path(scratch), jobs.turn_jobs())
        report("Building the one-player tables", [turns], "< 10 s", " s")
        report("The whole precompute", [precompute(Path(scratch))], "≤ 60 s", " s")
    report("`--verify`", [precompute(tables, "--verify")], unit=" s")
    report("One-player tables on disk", megabytes("solo-*"), "≤ 16 MB", " MB")
    report("All tables on disk", megabytes("*.npz"), "≤ 32 MB", " MB")
