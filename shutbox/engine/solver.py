"""The turn solver. Every objective, rule of thumb and contest is this with another payoff.

A *payoff* says what ending the turn in each position is worth, higher being better. It has a row
for each place, and a column for each problem to be solved in the same sweep. Python integers (dtype
object) are solved exactly and must be multiples of `Graph.one`. Floats count as equal within
`TOLERANCE`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np

from shutbox.engine.graph import Graph, Layer
from shutbox.game.tiles import Array
from shutbox.pacing import paced

TOLERANCE = 1e-12

_MOST_COLUMNS = 64
_WORK_AT_ONCE = 8_000_000  # columns times `Game.size`
_PREFERRED = np.uint8(0x80)  # a flag that lifts one number of dice above the others

HandOver: TypeAlias = Callable[[Array, Array], Array]


def _throw_again(places: Array, value: Array) -> Array:
    return value


@dataclass(frozen=True)
class TieBreak:
    """How to choose between equally good moves, and between equally good throws."""

    rank: Array  # [place] -> its turn among the positions to leave, 0 being the first
    dice_count: Array | None = None  # [place] -> the number to prefer; failing that, the most

    @property
    def nbytes(self) -> int:
        return 2 * self.rank.nbytes

    @cached_property
    def narrow_rank(self) -> Array:
        """In as few bits as will hold it, which makes a sweep quicker."""
        return self.rank.astype(np.min_scalar_type(len(self.rank) - 1 | 256))

    @cached_property
    def order(self) -> Array:
        """The places, by rank."""
        return np.argsort(self.rank).astype(self.narrow_rank.dtype)


@dataclass(frozen=True)
class Policy:
    """A way to play every position, for each column."""

    dice_count: Array  # [place, column], 0 for a shut box
    move: Array = field(default_factory=lambda: np.zeros(0))  # [place, throw, column], 0 for none

    @classmethod
    def of(cls, graph: Graph, decisions: list["Decision"]) -> "Policy":
        places, columns = len(graph.positions), decisions[0].leaves.shape[1]
        dice_count = np.zeros((places, columns), np.uint8)
        move = np.zeros((places, len(graph.game.throws), columns), graph.masks.dtype)
        for layer, leaves, counts in paced(decisions):
            left = graph.masks.take(leaves).take(layer.choices.T, axis=0)
            move[layer.places] = left ^ graph.masks.take(layer.places)[:, None, None]
            dice_count[layer.places] = counts
        return cls(dice_count, move)

    @property
    def nbytes(self) -> int:
        return self.dice_count.nbytes + self.move.nbytes


def values(graph: Graph, payoff: Array) -> Array:
    """[place, column] -> its value under perfect play, before the throw."""
    value = payoff.copy()
    for layer in graph.sweep():
        # A stuck choice's edge reads its own position, which at this point still holds the payoff.
        by_choice = layer.reduce(np.maximum, value.take(layer.leaves, axis=0))
        value[layer.places] = throw_values(graph, layer, by_choice).max(axis=0)
    return value


def values_and_dice(graph: Graph, payoff: Array, ties: TieBreak | None) -> tuple[Array, Policy]:
    """As `values`, with a policy that has the dice alone. A move can be found from the values."""
    value, dice_count = payoff.copy(), np.zeros(payoff.shape, np.uint8)
    for layer in graph.sweep():
        by_choice = layer.reduce(np.maximum, value.take(layer.leaves, axis=0))
        by_dice = throw_values(graph, layer, by_choice)
        value[layer.places], dice_count[layer.places] = best_dice(layer, by_dice, ties)
    return value, Policy(dice_count)


class Decision(NamedTuple):
    """How one layer is played."""

    layer: Layer
    leaves: Array  # [choice, column] -> the place after its move, or its own if it has none
    dice_count: Array  # [position in the layer, column]


def decide(
    graph: Graph, payoff: Array, ties: TieBreak, hand_over: HandOver = _throw_again
) -> tuple[Array, list[Decision]]:
    """As `values`, with the decisions that earn them.

    If another player throws next, `hand_over` says what it is worth to leave him some places. It is
    given their value to whoever throws there.
    """
    value, decisions = payoff.copy(), []
    for layer in graph.sweep():
        by_choice, leaves = best_moves(layer, value.take(layer.leaves, axis=0), ties)
        best, dice_count = best_dice(layer, throw_values(graph, layer, by_choice), ties)
        value[layer.places] = hand_over(layer.places, best)
        decisions.append(Decision(layer, leaves, dice_count))
    return value, decisions


def play(
    graph: Graph, payoff: Array, ties: TieBreak, hand_over: HandOver = _throw_again
) -> tuple[Array, Policy]:
    """As `decide`, with the decisions as a policy."""
    value, decisions = decide(graph, payoff, ties, hand_over)
    return value, Policy.of(graph, decisions)


def best_moves(layer: Layer, by_edge: Array, ties: TieBreak) -> tuple[Array, Array]:
    """[choice, column] -> its value, and the place that the move which earns it leaves."""
    by_choice = layer.reduce(np.maximum, by_edge)
    is_worse = by_edge < good_enough(by_choice).take(layer.owners, axis=0)
    ranks = is_worse * ~ties.narrow_rank.dtype.type(0)  # which puts those moves last
    ranks |= ties.narrow_rank.take(layer.leaves)[:, None]
    return by_choice, ties.order.take(layer.reduce(np.minimum, ranks))


def best_dice(layer: Layer, by_dice: Array, ties: TieBreak | None) -> tuple[Array, Array]:
    """The value of each of the layer's positions, and the number of dice that earns it."""
    best = by_dice.max(axis=0)
    liking = counts = np.arange(1, len(by_dice) + 1, dtype=np.uint8)[:, None, None]
    if ties and ties.dice_count is not None:
        liking = counts | _PREFERRED * (counts == ties.dice_count.take(layer.places)[:, None])
    return best, ((by_dice >= good_enough(best)) * liking).max(axis=0) & ~_PREFERRED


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
        choices = layer.choices.take(throws, axis=0)
        if len(here) < len(value):
            value.fill(barred)
            choices = choices.take(here, axis=1)
        if len(here):
            outcomes = by_choice.take(choices, axis=0)
            total = np.einsum("t,tpc->pc", chances[throws].astype(value.dtype), outcomes)
            value[here] = total // graph.ways if value.dtype == object else total / graph.ways
    return by_dice


def batches(graph: Graph, columns: Array) -> Iterator[Array]:
    """The columns in groups that are solved fastest, and within a bounded memory."""
    width = min(_MOST_COLUMNS, 1 + _WORK_AT_ONCE // graph.game.size)
    return paced(np.array_split(columns, -(-len(columns) // width)))
