"""The turn solver. Every objective, rule of thumb and contest is this with another payoff.

A *payoff* says what ending the turn in each position is worth, higher being better. It has a row
for each place, and a column for each problem to be solved in the same sweep. Python integers (dtype
object) are solved exactly and must be multiples of `Graph.one`. Floats count as equal within
`TOLERANCE`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from shutbox.engine.graph import Graph, Layer
from shutbox.game.tiles import Array
from shutbox.pacing import paced

TOLERANCE = 1e-12
SETTLED = 1e-14  # repeated solves of a game with cycles stop when no value moves by more


@dataclass(frozen=True)
class TieBreak:
    """How to choose between equally good moves, and between equally good throws."""

    rank: Array  # [place] -> its turn among the positions to leave, 0 being the first
    dice_count: Array | None = None  # [place] -> the number to prefer; failing that, the most

    @property
    def nbytes(self) -> int:
        return 2 * self.rank.nbytes

    @cached_property
    def order(self) -> Array:
        """The places, by rank."""
        return np.argsort(self.rank)


@dataclass(frozen=True)
class Policy:
    """A way to play every position, for each column."""

    dice_count: Array  # [place, column], 0 for a shut box
    move: Array  # [place, throw, column], 0 for none

    @classmethod
    def blank(cls, graph: Graph, columns: int = 1) -> "Policy":
        places, throws = len(graph.positions), graph.chances.shape[1]
        move = np.zeros((places, throws, columns), graph.masks.dtype)
        return cls(np.zeros((places, columns), np.uint8), move)

    @property
    def nbytes(self) -> int:
        return self.dice_count.nbytes + self.move.nbytes


def values(graph: Graph, payoff: Array) -> Array:
    """[place, column] -> its value under perfect play, before the throw."""
    value = payoff.copy()
    for layer in graph.layers:
        # A stuck choice's edge reads its own position, which at this point still holds the payoff.
        by_choice = layer.reduce(np.maximum, value.take(layer.leaves, axis=0))
        value[layer.places] = throw_values(graph, layer, by_choice).max(axis=0)
    return value


def play(
    graph: Graph,
    payoff: Array,
    ties: TieBreak,
    hand_over: Callable[[Array, Array], Array] = lambda places, value: value,
) -> tuple[Array, Policy]:
    """As `values`, with the policy that earns them.

    If another player throws next, `hand_over` says what it is worth to leave him some places. It is
    given their value to whoever throws there.
    """
    value, policy = payoff.copy(), Policy.blank(graph, payoff.shape[1])
    for layer in graph.layers:
        by_edge = value.take(layer.leaves, axis=0)
        by_choice, policy.move[layer.places] = best_moves(graph, layer, by_edge, ties)
        by_dice = throw_values(graph, layer, by_choice)
        best, policy.dice_count[layer.places] = best_dice(layer, by_dice, ties)
        value[layer.places] = hand_over(layer.places, best)
    return value, policy


def best_moves(graph: Graph, layer: Layer, by_edge: Array, ties: TieBreak) -> tuple[Array, Array]:
    """The value of each choice, and the move that earns it as [position, throw, column]."""
    by_choice = layer.reduce(np.maximum, by_edge)
    is_worse = by_edge < good_enough(by_choice).take(layer.owners, axis=0)
    rank = ties.rank.astype(np.int32).take(layer.leaves)
    first = layer.reduce(np.minimum, is_worse * np.int32(len(ties.rank)) + rank[:, None])
    leaves = graph.masks.take(ties.order).take(first).take(layer.choices.T, axis=0)
    return by_choice, leaves ^ graph.masks.take(layer.places)[:, None, None]


def best_dice(layer: Layer, by_dice: Array, ties: TieBreak) -> tuple[Array, Array]:
    """The value of each of the layer's positions, and the number of dice that earns it."""
    best = by_dice.max(axis=0)
    liking = counts = np.arange(1, len(by_dice) + 1)[:, None, None]
    if ties.dice_count is not None:
        liking = counts + len(counts) * (counts == ties.dice_count.take(layer.places)[:, None])
    return best, 1 + ((by_dice >= good_enough(best)) * liking).argmax(axis=0)


def good_enough(best: Array) -> Array:
    """The least that counts as equal to the best."""
    return best if best.dtype == object else best - TOLERANCE


def miss_chances(graph: Graph, layer: Layer) -> Array:
    """[dice count - 1, position in the layer, 1] -> the chance of a throw with no move."""
    chances: Array = graph.chances[1:] @ layer.is_stuck / graph.ways
    return chances[..., None]


def throw_values(graph: Graph, layer: Layer, by_choice: Array, barred: float = -np.inf) -> Array:
    """[dice count - 1, position in the layer, column] -> the value of throwing that many dice."""
    by_dice = np.empty(
        (len(graph.chances) - 1, len(layer.places), by_choice.shape[1]), by_choice.dtype
    )
    for value, chances, allowed in zip(
        by_dice, graph.chances[1:], graph.may_throw[1:], strict=True
    ):
        here, throws = allowed.take(layer.places).nonzero()[0], chances.nonzero()[0]
        if len(here) < len(value):
            value.fill(barred)
        if len(here):
            outcomes = by_choice.take(layer.choices[throws].take(here, axis=1), axis=0)
            total = np.einsum("t,tpc->pc", chances[throws].astype(value.dtype), outcomes)
            value[here] = total // graph.ways if value.dtype == object else total / graph.ways
    return by_dice


def batches(columns: Array) -> Iterator[Array]:
    """The columns in groups that are solved fastest: more than 16 at once spill the CPU's cache."""
    return paced(np.array_split(columns, -(-len(columns) // 16)))
