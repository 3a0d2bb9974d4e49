"""The television game: a duel in which doubles earn markers, and a question decides who throws.

Markers are the solver's columns. A *side* is the asker or his rival, and a side's figures are his
own chances, by [his markers, the other's markers]. Big Numbers has one side and no question.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from shutbox.contests.standing import Standing, two_seats
from shutbox.engine.graph import Graph, Layer
from shutbox.engine.library import Library
from shutbox.engine.solution import Solution
from shutbox.engine.solver import TOLERANCE
from shutbox.engine.stakes import Shares
from shutbox.game.contest_rules import MAX_MARKERS, Action
from shutbox.game.dice import Throw, ways_to_throw
from shutbox.game.rules import BuiltIn, OneDie
from shutbox.game.tiles import Array, Tiles

GAME = BuiltIn(one_die=OneDie.NEVER)

# A player's markers grow only with a double that shuts a tile, so by one for each tile at most.
_MARKERS = np.arange(MAX_MARKERS + GAME.board + 1)
_ONE_MORE = np.minimum(_MARKERS + 1, _MARKERS[-1])


class _Table(NamedTuple):
    left: Array  # the asker's, once a move has left that position
    throwing: Array  # [place, side, ...] when that side is about to throw


@dataclass(frozen=True)
class HighRollers(Standing):
    """The asker is seat 1, and the solution is that of his throw."""

    markers: tuple[int, ...]  # by seat
    question_probability: float

    @property
    def players(self) -> int:
        return len(self.markers)

    def actions(self, library: Library, position: Tiles) -> dict[Action, Array]:
        """The outlook of each use of control between two players, the better one first."""
        (own, other), throwing = self.markers, self._table(library).throwing
        throws = throwing.item(position, 0, own, other)
        passes = 1 - throwing.item(position, 1, other, own)
        outlooks = {Action.THROW: two_seats(throws), Action.PASS: two_seats(passes)}
        return dict(reversed(outlooks.items())) if passes > throws + TOLERANCE else outlooks

    def solution(self, library: Library) -> Solution[Array]:
        return self.solve(library)  # a kept one would hold on to its whole table

    def solve(self, library: Library) -> Solution[Array]:
        own, table = self.markers[0], self._table(library)
        plain, double = self._holding(own, table), self._holding(own + 1, table)
        return _EitherThrow(GAME, plain.stakes, plain.outlooks, plain=plain, double=double)

    def _holding(self, own: int, table: _Table) -> Solution[Array]:
        """The play of a throw, once any marker that it earns has been counted."""
        other = sum(self.markers[1:])

        def ending(position: Tiles) -> Array:
            wins = table.throwing.item(position, 0, own - 1, other) if own else float(not position)
            return two_seats(wins, self.players)

        outlooks = two_seats(table.left[:, own, other], self.players)
        return Solution(GAME, Shares(self.seat, ending), outlooks)

    def _table(self, library: Library) -> _Table:
        asked = self.question_probability if self.players == 2 else None
        return library.keep((_Table, asked), lambda: _solve(library.graph(GAME), asked))


@dataclass(frozen=True, eq=False, kw_only=True)
class _EitherThrow(Solution[Array]):
    """The moves go by the total, but what they are worth goes by whether it was a double."""

    plain: Solution[Array]
    double: Solution[Array]

    def ways_to_throw(self, dice_count: int) -> dict[Throw, int]:
        return ways_to_throw(GAME.dice_set, dice_count, by_faces=True)

    def ranked(self, position: Tiles, throw: Throw) -> list[tuple[Tiles, Array]]:
        return self._playing(throw).ranked(position, Throw(throw.total))

    def stuck(self, position: Tiles, throw: Throw) -> Array:
        return self._playing(throw).stuck(position, throw)

    def _playing(self, throw: Throw) -> Solution[Array]:
        return self.double if is_double(throw) else self.plain


def is_double(throw: Throw) -> bool:
    return throw.faces[0] == throw.faces[1]


def _solve(graph: Graph, question_probability: float | None) -> _Table:
    sides, others = (1, 1) if question_probability is None else (2, len(_MARKERS))
    left = np.zeros((len(graph.positions), sides, len(_MARKERS), others))
    left[0] = 1
    throwing = left.copy()
    for layer in graph.layers:
        here = layer.places
        throwing[here] = left[here] = _throwing(graph, layer, left)
        if question_probability is not None:
            either = throwing[here, 0], 1 - throwing[here, 1].mT
            asker = question_probability * np.maximum(*either)
            asker += (1 - question_probability) * np.minimum(*either)
            left[here, 0], left[here, 1] = asker, 1 - asker.mT
    return _Table(left[:, 0].copy(), throwing)


def _throwing(graph: Graph, layer: Layer, left: Array) -> Array:
    """[position in the layer, side, ...] -> the thrower's chance."""
    totals = np.array([throw.total for throw in GAME.throws])
    doubles = 1 - totals % 2  # one of the ways to throw each even total
    plain = graph.chances[-1] - doubles
    # A throw with no move reads its own position, which is still 0.
    moved = layer.reduce(np.maximum, left.take(layer.leaves, axis=0))[layer.choices]
    wins = _sum(plain, moved) + _sum(doubles, moved)[:, :, _ONE_MORE]

    is_stuck = layer.is_stuck[..., None, None]
    spent = _sum(plain, is_stuck)
    # A double with no move pays for itself, so it is as if it had not been thrown.
    counted = graph.ways - _sum(doubles, is_stuck)
    with_fewer = 0
    for markers in _MARKERS:
        wins[:, :, markers] = with_fewer = (wins[:, :, markers] + spent * with_fewer) / counted
    return wins


def _sum(ways: Array, by_throw: Array) -> Array:
    total: Array = np.einsum("t,t...->...", ways, by_throw)
    return total
