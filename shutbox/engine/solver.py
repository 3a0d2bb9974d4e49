"""The turn solver. Every objective, rule of thumb and contest is this with another payoff.

A *payoff* says what ending the turn in each position is worth, higher being better. It has a row
for each position of the board, and a column for each problem to be solved in the same sweep.
Python integers (dtype object) are solved exactly and must be multiples of `ONE`. Floats count as
equal within `TOLERANCE`.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from shutbox.engine import graph
from shutbox.engine.graph import Array, Layer
from shutbox.game.aims import ONE
from shutbox.game.rules import DICE_COUNTS, Moves, RuleSet, Scoring
from shutbox.game.strategies import MoveOrder
from shutbox.game.tiles import POSITIONS, Tiles, house_order

TOLERANCE = 1e-12
SETTLED = 1e-14  # repeated solves of a game with cycles stop when no value moves by more


@dataclass(frozen=True)
class TieBreak:
    """How to choose between equally good moves, and between equally good throws."""

    rank: Array  # [position] -> its place among the positions to leave, 0 being the first
    one_die: Array  # [position] -> whether to throw one die


@dataclass(frozen=True)
class Policy:
    """A way to play every position, for each column."""

    moves: Moves
    dice_count: Array  # [position, column], 0 for a shut box
    move: Array  # [position, throw, column], 0 for none


@cache
def rank_by_move(order: MoveOrder) -> Array:
    """A `TieBreak.rank` that prefers the moves which sort first."""
    return np.argsort(sorted(POSITIONS, key=lambda leaves: order(POSITIONS[-1] ^ leaves)))


def house_tie_break() -> TieBreak:
    """House order, and two dice."""
    return TieBreak(rank_by_move(house_order), np.zeros(len(POSITIONS), bool))


def solve(rules: RuleSet, payoff: Array) -> Array:
    """[position, column] -> its value under perfect play, before the throw."""
    value = payoff.copy()
    for layer in _layers(rules.moves, payoff):
        _solve_layer(rules, layer, value)
    return value


def play(rules: RuleSet, payoff: Array, tie_break: TieBreak) -> tuple[Array, Policy]:
    """The values of `solve`, and the policy that earns them."""
    value = payoff.copy()
    dice_count = np.zeros(payoff.shape, np.uint8)
    move = np.zeros((len(value), graph.chances(rules.moves).shape[1], value.shape[1]), np.uint16)
    slack = 0 if payoff.dtype == object else TOLERANCE
    # With the position in the low bits, the lowest ticket also says which position won.
    ticket = (tie_break.rank * len(POSITIONS) + POSITIONS).astype(np.int32)
    last_in_line = np.int32(len(POSITIONS) ** 2)

    for layer in _layers(rules.moves, payoff):
        by_edge, by_choice, (one, two) = _solve_layer(rules, layer, value)
        good_enough = by_choice - slack if slack else by_choice
        is_worse = by_edge < good_enough.take(layer.owners, axis=0)
        tickets = is_worse * last_in_line + ticket.take(layer.leaves)[:, None]
        leaves = layer.reduce(np.minimum, tickets).take(layer.choices.T, axis=0) & POSITIONS[-1]
        move[layer.positions] = leaves ^ layer.positions[:, None, None].astype(np.int32)

        prefers_one = tie_break.one_die[layer.positions, None]
        throws_one = np.where(prefers_one, one >= two - slack, one > two + slack)
        dice_count[layer.positions] = np.where(throws_one, 1, 2)
    return value, Policy(rules.moves, dice_count, move)


def batches(columns: Array) -> list[Array]:
    """The columns in groups that are solved fastest: more than 16 at once spill the CPU's cache."""
    return np.array_split(columns, -(-len(columns) // 16))


def follow(policy: Policy, payoff: Array) -> Array:
    """[position, column] -> the value of a float payoff under a policy that has one column."""
    value = payoff.copy()
    chances = graph.chances(policy.moves) / 36
    for layer in _layers(policy.moves, payoff):
        here = layer.positions
        outcomes = value.take(here[:, None] ^ policy.move[here, :, 0], axis=0)
        value[here] = (chances[policy.dice_count[here]] @ outcomes)[:, 0]
    return value


def score_chances(policy: Policy, scoring: Scoring, start: Tiles) -> Array:
    """[distinct score, column] -> the exact chance, in units of 1 / ONE, of ending on it."""
    chance: Array = np.zeros(policy.dice_count.shape, np.int64)
    chance[start] = ONE
    layers, width = _layers(policy.moves, chance), chance.shape[1]
    for layer in reversed(layers[: start.bit_count()]):
        rows, column = chance.take(layer.positions, axis=0).nonzero()
        here = layer.positions[rows]
        by_throw = graph.chances(policy.moves)[policy.dice_count[here, column]]
        # Dividing first is exact, and multiplying first would overflow.
        flow = (chance[here, column] // 36)[:, None] * by_throw
        chance[here, column] = 0  # a throw with no move flows back to where it was
        leaves = here[:, None] ^ policy.move[here, :, column]
        np.add.at(chance.ravel(), (leaves * width + column[:, None]).ravel(), flow.ravel())
    order, first_of_each = graph.score_groups(scoring, board=len(layers))
    return np.add.reduceat(chance.take(order, axis=0), first_of_each)


def _layers(moves: Moves, by_position: Array) -> list[Layer]:
    return graph.layers(moves, board=len(by_position).bit_length() - 1)


def _solve_layer(rules: RuleSet, layer: Layer, value: Array) -> tuple[Array, Array, list[Array]]:
    """Overwrite the layer's payoffs with its values; return those of edges, choices and throws."""
    # A stuck choice's edge reads its own position, which at this point still holds the payoff.
    by_edge = value.take(layer.leaves, axis=0)
    by_choice = layer.reduce(np.maximum, by_edge)
    by_dice = [_throw_value(rules, layer, by_choice, count) for count in DICE_COUNTS]
    value[layer.positions] = np.maximum(*by_dice)
    return by_edge, by_choice, by_dice


def _throw_value(rules: RuleSet, layer: Layer, by_choice: Array, dice_count: int) -> Array:
    """[position in the layer, column] -> the value of throwing that many dice, -inf if barred."""
    value = np.full((len(layer.positions), by_choice.shape[1]), -np.inf, by_choice.dtype)
    rows = graph.may_throw(rules.one_die, dice_count).take(layer.positions).nonzero()[0]
    if len(rows):
        chances = graph.chances(rules.moves)[dice_count]
        throws = chances.nonzero()[0]
        outcomes = by_choice.take(layer.choices[throws].take(rows, axis=1), axis=0)
        total = np.einsum("t,tpc->pc", chances[throws].astype(value.dtype), outcomes)
        value[rows] = total // 36 if value.dtype == object else total / 36
    return value
