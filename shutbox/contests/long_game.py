"""Two players on one board: the shutter shuts tiles and the opener opens them again.

The opener plays the shutter's game on the shut tiles, so one table serves both: the mover's chance
by the tiles that he has still to clear.
"""

from dataclasses import dataclass, replace

import numpy as np

from shutbox.contests.standing import OneBoxStanding, two_seats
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
class LongGame(OneBoxStanding):
    """The shutter is seat 1, and the opener seat 2."""

    def solve(self, library: Library) -> Solution[Array]:
        wins = _wins_if_stuck(TABLE.of(library, self.game)["wins"])
        graph = library.graph(self.game)
        endings = two_seats(wins, 2, mover=self.seat - 1, rival=2 - self.seat)
        ties = solver.TieBreak(graph.house_rank)
        return solve_contest(graph, self.seat, endings, np.arange(len(endings)), ties)


def _build(library: Library, game: Game) -> Arrays:
    """Solve one turn against the last estimate of the next, until the estimate settles."""

    def step(wins: Array) -> Array:
        # An error changes sign at every turn, so stopping short keeps it from swinging for ever.
        nearer: Array = (wins + 3 * _equations(library, game, {"wins": wins})["wins"]) / 4
        return nearer

    settled = settle(step, np.full(len(game.positions), 0.5))
    return _equations(library, game, {"wins": settled})


def _equations(library: Library, game: Game, known: Arrays) -> Arrays:
    payoff = _wins_if_stuck(known["wins"])[:, None]
    return {"wins": solver.values(library.graph(game), payoff)[:, 0]}


TABLE = ContestTable(
    "long_game",
    _build,
    _equations,
    is_precomputed=lambda game: game.board in SHOP_BOARDS and game.rows == 1,
    shared_with=lambda game: replace(game.base, scoring=DEFAULT.scoring),
)


def _wins_if_stuck(wins: Array) -> Array:
    stuck: Array = 1 - wins[::-1]  # reversed, the rows are those of the complementary tiles
    stuck[0], stuck[-1] = 1, wins[-1]
    return stuck
