"""Two players throw in turn on one box. Shutting it wins, and a throw with no move loses."""

from dataclasses import dataclass

from shutbox.contests.standing import Standing, two_seats
from shutbox.engine import solver
from shutbox.engine.library import Library
from shutbox.engine.solution import Solution
from shutbox.engine.stakes import Shares
from shutbox.game.tiles import Array


@dataclass(frozen=True)
class Duel(Standing):
    def solve(self, library: Library) -> Solution[Array]:
        graph = library.graph(self.game)
        is_shut = (graph.positions == 0).astype(float)[:, None]
        ties = solver.TieBreak(graph.house_rank)
        wins, policy = solver.play(graph, is_shut, ties, hand_over=lambda _, value: 1 - value)
        stakes = Shares(self.seat, lambda position: two_seats(position == 0))
        return Solution(self.game, stakes, two_seats(wins[:, 0]), policy)
