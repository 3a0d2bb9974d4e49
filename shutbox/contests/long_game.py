"""Two players on one board: the shutter shuts tiles and the opener opens them again.

The opener plays the shutter's game on the shut tiles, so one table serves both: the mover's chance
by the tiles that he has still to clear.
"""

from dataclasses import dataclass, replace

import numpy as np

from shutbox.contests.standing import Standing, two_seats
from shutbox.contests.tables import ContestTable
from shutbox.engine import solver
from shutbox.engine.library import Library
from shutbox.engine.settling import settle
from shutbox.engine.solution import Solution, solve_contest
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import SHOP_BOARDS
from shutbox.game.game import Game
from shutbox.game.tiles import Array


@dataclass(frozen=True)
class LongGame(Standing):
    """The shutter is seat 1, and the opener seat 2."""

    def solve(self, library: Library) -> Solution[Array]:
        wins = _wins_if_stuck(TABLE.of(library, self.game)["wins"])
        graph = library.graph(self.game)
        endings = two_seats(wins, mover=self.seat - 1, rival=2 - self.seat)
        ties = solver.TieBreak(graph.house_rank)
        return solve_contest(graph, self.seat, endings, np.arange(len(endings)), ties)


def _build(library: Library, game: Game) -> Arrays:
    """Solve one turn against the last estimate of the next, until the estimate settles."""

    def turn(wins: Array) -> Array:
        return solver.values(library.graph(game), _wins_if_stuck(wins)[:, None])[:, 0]

    # An error changes sign at every turn, so stopping short keeps it from swinging for ever.
    settled = settle(lambda wins: (wins + 3 * turn(wins)) / 4, np.full(len(game.positions), 0.5))
    return {"wins": turn(settled)}


TABLE = ContestTable(
    "long_game",
    _build,
    is_precomputed=lambda game: game.board in SHOP_BOARDS and game.rows == 1,
    shared_with=lambda game: replace(game.base, scoring=DEFAULT.scoring),
)


def _wins_if_stuck(wins: Array) -> Array:
    stuck: Array = 1 - wins[::-1]  # reversed, the rows are those of the complementary tiles
    stuck[0], stuck[-1] = 1, wins[-1]
    return stuck
