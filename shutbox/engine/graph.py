"""The rules laid out as arrays, so that numpy can follow every move at once."""

from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from shutbox.game import rules
from shutbox.game.rules import DICE_COUNTS, Moves, OneDie, Scoring
from shutbox.game.tiles import MAX_BOARD, POSITIONS

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class Layer:
    """The positions with a given number of open tiles, and every move from them.

    A *choice* is a position and a throw, and an *edge* is one of its moves. A choice with no move
    has one edge, back to its own position. Choices with more edges come first, and the edges are
    stored in runs: every choice's first edge, then every second edge, and so on. So the best edge
    of every choice is found with one numpy call for each run.
    """

    positions: Array
    choices: Array  # [throw, position in this layer] -> choice
    owners: Array  # [edge] -> choice
    leaves: Array  # [edge] -> the position after it
    runs: list[int]  # their lengths

    def reduce(self, pick: np.ufunc, by_edge: Array) -> Array:
        """For each choice, the `np.maximum` or `np.minimum` over its edges."""
        start = self.runs[0]
        by_choice = by_edge[:start].copy()
        for length in self.runs[1:]:
            head = by_choice[:length]
            pick(head, by_edge[start : start + length], out=head)
            start += length
        return by_choice


def prepare() -> None:
    """Lay out the largest board under every rule now, so that no question has to wait for it."""
    for moves in Moves:
        layers(moves, board=MAX_BOARD)
    for one_die, count in product(OneDie, DICE_COUNTS):
        may_throw(one_die, count)
    for scoring in Scoring:
        distinct_scores(scoring, MAX_BOARD)


@cache
def layers(moves: Moves, board: int) -> list[Layer]:
    """The layer for each number of open tiles, from 1 to `board`."""
    positions = np.arange(1 << board)
    open_count = np.bitwise_count(positions)
    return [_layer(moves, positions[open_count == count]) for count in range(1, board + 1)]


def _layer(moves: Moves, positions: Array) -> Layer:
    candidates = _candidates(moves)
    legal = (candidates[:, None, :] & ~positions[:, None].astype(np.int16)) == 0
    legal[:, :, -1] = ~legal[:, :, :-1].any(axis=2)
    throw, row, slot = np.nonzero(legal)

    edge_counts = legal.sum(axis=2).ravel()
    choices = np.argsort(np.argsort(-edge_counts, kind="stable")).reshape(len(candidates), -1)
    run = np.arange(len(row)) - np.repeat(np.cumsum(edge_counts) - edge_counts, edge_counts)
    owners = choices[throw, row]
    order = np.lexsort((owners, run))
    leaves = positions[row] ^ candidates[throw, slot]
    return Layer(positions, choices, owners[order], leaves[order], np.bincount(run).tolist())


@cache
def _candidates(moves: Moves) -> Array:
    """[throw, slot] -> move. Spare slots hold a move that is never legal, and the last no move."""
    by_throw = [rules.possible_moves(moves, throw) for throw in rules.throws(moves)]
    width = max(map(len, by_throw))
    return np.array([[*row, *[-1] * (width - len(row)), 0] for row in by_throw], np.int16)


@cache
def chances(moves: Moves) -> Array:
    """[dice count, throw] -> its chance in 36ths. Row 0, for a shut box, is all 0."""
    table = np.zeros((1 + len(DICE_COUNTS), len(rules.throws(moves))), np.int64)
    for count in DICE_COUNTS:
        ways = rules.ways_to_throw(moves, count)
        table[count] = [ways.get(throw, 0) * 36 // 6**count for throw in rules.throws(moves)]
    return table


@cache
def may_throw(one_die: OneDie, dice_count: int) -> Array:
    """[position] -> whether that many dice may be thrown."""
    return np.array([dice_count in rules.dice_counts(one_die, tiles) for tiles in POSITIONS])


@cache
def scores(scoring: Scoring, board: int) -> Array:
    """[position] -> its score."""
    return np.array([rules.score(scoring, tiles) for tiles in range(1 << board)], np.int64)


@cache
def distinct_scores(scoring: Scoring, board: int) -> tuple[Array, Array]:
    """The board's scores, ascending, and each position's index among them."""
    return np.unique(scores(scoring, board), return_inverse=True)


@cache
def score_groups(scoring: Scoring, board: int) -> tuple[Array, Array]:
    """The positions in order of score, and where in that order each distinct score begins."""
    order = np.argsort(scores(scoring, board))
    return order, np.unique(scores(scoring, board)[order], return_index=True)[1]
