"""What each ending of a turn is worth: to a player alone, or to every seat of a contest.

An *outlook* holds all the figures of a position. Outlooks are linear, so a throw's outlook is the
mean of those that it leads to.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias, TypeVar

import numpy as np

from shutbox.engine.graph import Graph, denominator
from shutbox.engine.solver import TOLERANCE
from shutbox.game.aims import Aim, Objective
from shutbox.game.catalogue import MAX_SCORE
from shutbox.game.game import Game
from shutbox.game.tiles import Array, Tiles

Outlook = TypeVar("Outlook")
OneOrMany = TypeVar("OneOrMany", int, Array)  # one integer, or an array of Python's own

# The expected prize in units of 1 / `unit`, then the expected score and the chance of a shut box in
# units of 1 / `one`.
Figures: TypeAlias = tuple[int, int, int]


class Stakes(Protocol[Outlook]):
    @property
    def unit(self) -> int:
        """Values are numbers of one over this."""

    @property
    def tolerance(self) -> float:
        """Merits and values that are this close count as equal."""

    def ending(self, position: Tiles) -> Outlook:
        """The outlook of a throw that has no move here, or of a shut box."""

    def mean(self, ways: Sequence[int], outlooks: Sequence[Outlook]) -> Outlook: ...

    def value(self, outlook: Outlook) -> float:
        """The figure that the mover plays for, higher being better."""

    def merit(self, outlook: Outlook) -> float:
        """What choices are ranked by: the value, with any figures that break its ties."""


class Exact:
    """The stakes of an aim. An outlook is its `Figures`, packed into one integer that ranks it."""

    tolerance = 0

    def __init__(self, game: Game, aim: Aim) -> None:
        self.game, self.aim = game, aim
        self.one = denominator(game)
        self.unit = self.one * aim.payouts.scale
        self._is_for_score = aim.objective is Objective.SCORE
        self._shut_bits = self.one.bit_length()
        self._score_bits = (self.one * MAX_SCORE).bit_length()
        self._shut_mask, self._score_mask = (1 << self._shut_bits) - 1, (1 << self._score_bits) - 1

    def _certain(self, prize: OneOrMany, score: OneOrMany) -> OneOrMany:
        """The outlook of an ending."""
        packed: OneOrMany = ((prize << self._score_bits) - score << self._shut_bits) + (score == 0)
        return self.one * packed

    def figures(self, outlook: int) -> Figures:
        rest = outlook >> self._shut_bits
        score = -rest & self._score_mask
        return rest + score >> self._score_bits, score, outlook & self._shut_mask

    def ending(self, position: Tiles) -> int:
        score, by_place = self.game.score(position), self.aim.payouts.by_place
        prize = by_place[self.game.places[position]] if by_place else self.aim.prize(score)
        return self._certain(prize, score)

    def endings(self, graph: Graph) -> Array:
        """[place] -> its `ending`."""
        scores = graph.scores.astype(object)
        if by_place := self.aim.payouts.by_place:
            return self._certain(np.array(by_place, object), scores[graph.score_index])
        prizes = np.array([*map(self.aim.prize, scores)], object)
        return self._certain(prizes, scores).take(graph.score_index)

    def mean(self, ways: Sequence[int], outlooks: Sequence[int]) -> int:
        return sum(map(int.__mul__, ways, outlooks)) // sum(ways)

    def value(self, outlook: int) -> int:
        rest = outlook >> self._shut_bits  # with no prize, this is minus the score
        return rest if self._is_for_score else -(-rest >> self._score_bits)

    def merit(self, outlook: int) -> int:
        return outlook


@dataclass(frozen=True)
class Shares:
    """The stakes of a contest. An outlook is every seat's chance, then any mover's winnings."""

    seat: int
    ending: Callable[[Tiles], Array]
    for_money: bool = False
    unit = 1
    tolerance = TOLERANCE

    @property
    def column(self) -> int:
        """Where an outlook has the figure that the mover plays for."""
        return -1 if self.for_money else self.seat - 1

    def mean(self, ways: Sequence[int], outlooks: Sequence[Array]) -> Array:
        mean: Array = np.dot(ways, np.array(outlooks)) / sum(ways)
        return mean

    def value(self, outlook: Array) -> float:
        return float(outlook[self.column])

    merit = value
