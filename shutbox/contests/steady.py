"""What a steady player's turns come to: one who ignores the standings, and plays at some skill.

That percent of his choices are for the lowest expected score, and the rest are at random.
"""

from dataclasses import dataclass
from functools import reduce

import numpy as np

from shutbox.engine import policies
from shutbox.engine.library import Library
from shutbox.engine.solution import Solution
from shutbox.engine.solver import Policy
from shutbox.errors import unanswerable
from shutbox.game.aims import LOWEST_SCORE
from shutbox.game.dice import Throw
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles

MAX_LAPS = 2000  # that a contest with no last round may have to be followed for
NEGLIGIBLE = 1e-14  # it is followed until it is this unlikely to go on

# For a table of every position's scores: its work in `Game.size`, and its cells, for each skill.
_MOST_WORK, _MOST_CELLS = 40_000_000, 400_000


def score_chances(library: Library, game: Game, skill: int, start: Tiles | None = None) -> Array:
    """[score index] -> its chance in a whole turn, or in one from other tiles."""

    def make() -> Array:
        graph, policy = library.graph(game), library.solo(game, LOWEST_SCORE).policy
        at_first = (graph.positions == (start or game.start)).astype(float)
        ends = policies.flow_loosely(graph, policy, at_first, skill / 100)
        return np.bincount(graph.score_index, ends / ends.sum())  # so that a sure score has 1

    return library.keep_fact((score_chances, game, skill, start), make)


def point_chances(library: Library, game: Game, skill: int, with_zero: bool = True) -> Array:
    """[score] -> its chance in a whole turn, for scores that are small enough to add up.

    Where a shut box wins outright, the sums are made without its score of 0.
    """

    def make() -> Array:
        turn = np.bincount(library.scores(game), score_chances(library, game, skill))
        turn[0] *= with_zero
        return turn

    return library.keep_fact((point_chances, game, skill, with_zero), make)


def sum_chances(library: Library, game: Game, skill: int, with_zero: bool, turns: int) -> Array:
    """[points] -> the chance that so many turns add up to them."""

    def make() -> Array:
        turn = point_chances(library, game, skill, with_zero)
        return reduce(np.convolve, [turn] * turns, np.ones(1))

    return library.keep_fact((sum_chances, game, skill, with_zero, turns), make)


def too_slow(parameter: str) -> Exception:
    return unanswerable(
        parameter,
        "Turns in this game score so little that the contest could pass the limit of "
        f"{MAX_LAPS:,} turns each. Lower it.",
    )


@dataclass(frozen=True, eq=False, kw_only=True)
class AtSkill(Solution[Array]):
    """Every seat's chance if the mover too plays at his skill, which is by `policy` that often."""

    policy: Policy
    skill: int

    @property
    def nbytes(self) -> int:
        return self.outlooks.nbytes  # the policy is the game's

    def after(self, position: Tiles, throw: Throw) -> Array:
        moves = self.game.legal_moves(position, throw)
        if not moves:
            return self.stuck(position, throw)
        best = self.policy.move.item(self.place(position), self.game.throws[throw], 0)
        return self._mixed([self.leaving(position ^ move) for move in moves], moves.index(best))

    def before(self, position: Tiles) -> Array:
        if not (best := self.dice_count(position)):
            return self.stakes.ending(position)
        counts = self.game.dice_counts(position)
        return self._mixed([self.throwing(position, count) for count in counts], counts.index(best))

    def _mixed(self, outlooks: list[Array], best: int) -> Array:
        chances = [(1 - self.skill / 100) / len(outlooks)] * len(outlooks)
        chances[best] += self.skill / 100
        mixed: Array = np.dot(chances, outlooks)
        return mixed


class WholeTurn(AtSkill):
    """The mover keeps the dice, so the outlook that he leaves is the one before his next throw."""

    def before(self, position: Tiles) -> Array:
        return self.leaving(position)


def outlooks(library: Library, game: Game, skill: int, shares: Array) -> Array:
    """[place] -> the mean of the `shares`, which go by score, in a turn from there."""
    graph = library.graph(game)

    def followed(by_score: Array) -> Array:
        policy = library.solo(game, LOWEST_SCORE).policy
        return policies.follow_loosely(graph, policy, by_score[graph.score_index], skill / 100)

    scores = len(shares)
    if game.size * scores > _MOST_WORK or len(graph.positions) * scores > _MOST_CELLS:
        return followed(shares)
    # In a small game, one table of every position's scores saves a sweep for each standing.
    table = library.keep_with_graphs((outlooks, game, skill), lambda: followed(np.eye(scores)))
    by_place: Array = table @ shares
    return by_place
