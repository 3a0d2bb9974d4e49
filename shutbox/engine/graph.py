"""A game laid out as arrays: all that the solver sees of its rules."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shutbox.engine.memory import Memory
from shutbox.game import strategies
from shutbox.game.catalogue import VARIANT_BOARDS
from shutbox.game.game import Game
from shutbox.game.tiles import Array
from shutbox.pacing import paced

MEMORY = Memory(64 << 20)
# Small layers keep a sweep of many columns in the CPU's cache, but a big board needs larger.
# The upper bound lets a choice be numbered in 16 bits, so that the largest game fits in `MEMORY`.
_CHOICES_IN_A_LAYER = 8_000, 60_000


@dataclass(frozen=True)
class Layer:
    """Positions with the same number of open tiles, and every move from them.

    A *choice* is a position and a throw, and an *edge* is one of its moves. A position's throws
    that have no move share one choice, whose one edge leads back to that position. Choices with
    more edges come first, and the edges are stored in runs: every choice's first edge, then every
    second edge, and so on. So one numpy call for each run finds the best edge of every choice.
    """

    open_count: int
    places: Array
    choices: Array  # [throw, position in this layer] -> choice
    owners: Array  # [edge] -> choice
    leaves: Array  # [edge] -> the place of the position after it
    runs: list[int]  # their lengths

    @property
    def edge_counts(self) -> Array:
        """[choice] -> how many it has."""
        return np.bincount(self.owners)

    @property
    def is_stuck(self) -> Array:
        """[throw, position in this layer] -> whether it has no move."""
        stuck: Array = self.leaves.take(self.choices) == self.places
        return stuck

    def reduce(self, combine: np.ufunc, by_edge: Array) -> Array:
        """For each choice, the `np.maximum`, `np.minimum` or `np.add` of its edges."""
        start = self.runs[0]
        by_choice = by_edge[:start].copy()
        for length in self.runs[1:]:
            head = by_choice[:length]
            combine(head, by_edge[start : start + length], out=head)
            start += length
        return by_choice


class Layers:
    """From one open tile up to a full board. Every sweep passes a checkpoint at each layer."""

    def __init__(self, layers: Iterable[Layer]) -> None:
        self._layers = list(layers)
        self.nbytes = sum(
            each.leaves.nbytes + each.owners.nbytes + each.choices.nbytes for each in self._layers
        )

    def __iter__(self) -> Iterator[Layer]:
        return paced(self._layers)

    def down_from(self, open_count: int) -> Iterator[Layer]:
        return paced(each for each in reversed(self._layers) if each.open_count <= open_count)


class Graph:
    """Its arrays go by a position's place. Each is made when it is first needed."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.positions, self.places = game.positions, game.places
        self.ways = game.dice_set.outcomes(game.dice_set.number)
        self.chances = game.chances  # in units of 1 / `ways`
        self.one = denominator(game)
        self.nbytes = len(self.positions) * (24 + len(game.throws))

    @staticmethod
    def of(game: Game) -> "Graph":
        return MEMORY.recall(game, lambda: Graph(game))

    @property
    def layers(self) -> Layers:
        game = self.game.same_moves
        return MEMORY.recall((Layers, game), lambda: Layers(_layers(game)))

    def sweep(self) -> Iterator[Layer]:
        """`layers`, for one pass. A large game has too many to keep, so they are streamed."""
        return _layers(self.game) if self.game.is_large else iter(self.layers)

    @cached_property
    def masks(self) -> Array:
        """`positions`, in the narrow type that moves are stored in."""
        return self.positions.astype(np.min_scalar_type(self.game.start | 256))

    @cached_property
    def may_throw(self) -> Array:
        """[dice count, place] -> whether that many dice may be thrown."""
        some, which = self.game.alike
        allowed, counts = [*map(self.game.dice_counts, some.tolist())], range(len(self.chances))
        return np.array([[count in each for each in allowed] for count in counts]).take(which, 1)

    @cached_property
    def may_roll(self) -> Array:
        """[place, throw] -> whether the dice that may be thrown can give it."""
        return self.may_throw.T @ (self.chances > 0)

    @property
    def move_counts(self) -> Array:
        """[place, throw] -> its number of legal moves, or 1 if there is none."""
        counts = np.ones((len(self.positions), self.chances.shape[1]), np.int32)
        for layer in self.layers:
            counts[layer.places] = layer.edge_counts[layer.choices.T]
        return counts

    @cached_property
    def _by_score(self) -> tuple[Array, Array]:
        some, which = self.game.alike
        scores, index = np.unique([*map(self.game.score, some.tolist())], return_inverse=True)
        return scores, index.take(which)

    @property
    def scores(self) -> Array:
        """The scores that a turn can end on, ascending."""
        return self._by_score[0]

    @property
    def score_index(self) -> Array:
        """[place] -> where its score is in `scores`."""
        return self._by_score[1]

    @cached_property
    def house_rank(self) -> Array:
        """[place] -> its turn among the positions to leave, when moves are equally good."""
        return strategies.rank_positions(self.game, strategies.HOUSE_ORDER)


def denominator(game: Game) -> int:
    """Every chance in a turn is a whole number of one over this, as each throw clears a bit.

    It is the same for all of the variants' boards, so that the largest one's file serves them all.
    """
    throws = max(game.start.bit_count(), VARIANT_BOARDS[-1])
    return game.dice_set.outcomes(game.dice_set.number * throws)


def _layers(game: Game) -> Iterator[Layer]:
    open_counts, width = np.bitwise_count(game.positions), 1 + len(game.throws)
    open_counts[game.positions & game.all_tiles == 0] = 0  # a shut box, whatever is still held
    choices = np.clip(len(game.positions) * width // 16, *_CHOICES_IN_A_LAYER)
    for count in range(1, game.start.bit_count() + 1):
        places = np.flatnonzero(open_counts == count)
        for part in np.array_split(places, 1 + len(places) * width // choices):
            yield _layer(game, count, part)


def _layer(game: Game, open_count: int, places: Array) -> Layer:
    throws = len(game.throws)
    positions = game.positions[places]
    owners, moves = game.edges(positions)
    leaves = game.places[positions[owners // throws] ^ moves]
    edge_counts = np.bincount(owners, minlength=len(places) * throws)
    playable = np.argsort(-edge_counts, kind="stable")[: np.count_nonzero(edge_counts)]
    choices = len(playable) + np.arange(len(edge_counts)) // throws
    choices[playable] = np.arange(len(playable))

    runs = len(edge_counts) - np.bincount(edge_counts, minlength=2).cumsum()[:-1]
    runs[0] += len(places)
    run = np.arange(len(owners)) - (edge_counts.cumsum() - edge_counts)[owners]
    in_runs = np.empty(runs.sum(), np.int32)
    in_runs[len(playable) : runs[0]] = places
    in_runs[(runs.cumsum() - runs)[run] + choices[owners]] = leaves
    return Layer(
        open_count,
        places,
        choices=np.ascontiguousarray(choices.reshape(-1, throws).T, np.uint16),
        owners=np.concatenate([np.arange(length, dtype=np.uint16) for length in runs]),
        leaves=in_runs,
        runs=runs.tolist(),
    )
