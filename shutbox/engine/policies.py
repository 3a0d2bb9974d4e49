"""Where a given way of playing leads."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from shutbox.engine.graph import Graph, Layer
from shutbox.engine.solver import Policy, TieBreak, decide, play
from shutbox.game import strategies
from shutbox.game.tiles import Array, Tiles
from shutbox.pacing import paced

Arrive: TypeAlias = Callable[[Array, Array], None]


def rule_of_thumb(graph: Graph, name: str, dice: strategies.DiceStrategy) -> Policy:
    """When nothing is at stake every choice is a tie, and the tie-break makes them all."""
    game, positions = graph.game, graph.positions.tolist()
    dice_count = np.array([strategies.dice_by_thumb(game, each, dice) for each in positions])
    ties = TieBreak(strategies.rank_positions(game, name), dice_count)
    return play(graph, np.zeros((len(positions), 1)), ties)[1]


def follow(graph: Graph, policy: Policy, payoff: Array) -> Array:
    """[place, column] -> the value of a float payoff under a policy that has one column."""
    value = payoff.copy()
    chances = graph.chances / graph.ways
    for layer in graph.layers:
        here = layer.places  # `take` is much quicker than an index
        moves, dice_counts = policy.move.take(here, axis=0), policy.dice_count.take(here, axis=0)
        outcomes = value.take(leaves_of(graph, here, moves[..., 0]), axis=0)
        value[here] = (chances.take(dice_counts, axis=0) @ outcomes)[:, 0]
    return value


def follow_loosely(graph: Graph, policy: Policy, payoff: Array, skill: float) -> Array:
    """As `follow`, but each choice is the policy's by a chance of `skill`, and otherwise random."""
    value = payoff.copy()
    for layer in graph.layers:
        throws, best = _loose_throws(graph, layer, policy, skill)
        by_choice = value.take(best, axis=0)
        if skill < 1:
            sums = layer.reduce(np.add, value.take(layer.leaves, axis=0))
            sums *= ((1 - skill) / layer.edge_counts)[:, None]
            by_choice *= skill
            by_choice += sums
        value[layer.places] = (throws[:, None] @ by_choice.take(layer.choices.T, axis=0))[:, 0]
    return value


def loose_steps(graph: Graph, layer: Layer, policy: Policy, skill: float) -> tuple[Array, Array]:
    """[edge] -> the place that it leads from, and its chance there in such play."""
    throws, best = _loose_throws(graph, layer, policy, skill)
    owners, places = layer.owners.astype(np.intp), np.zeros_like(best)
    places[layer.choices] = layer.places
    thrown = np.bincount(layer.choices.ravel(), throws.T.ravel(), len(places))
    chosen = skill * (layer.leaves == best[owners]) + ((1 - skill) / layer.edge_counts)[owners]
    return places[owners], thrown[owners] * chosen


def _loose_throws(graph: Graph, layer: Layer, policy: Policy, skill: float) -> tuple[Array, Array]:
    """[position in the layer, throw] -> its chance; [choice] -> where the policy moves to."""
    here, best = layer.places, np.zeros(layer.runs[0], np.intp)
    allowed = graph.may_throw.take(here, axis=1)
    is_best = np.arange(len(allowed))[:, None] == policy.dice_count.take(here)
    dice = skill * is_best + (1 - skill) * allowed / allowed.sum(axis=0)
    best[layer.choices.T] = leaves_of(graph, here, policy.move.take(here, axis=0)[..., 0])
    return dice.T @ (graph.chances / graph.ways), best


def leaves_of(graph: Graph, places: Array, moves: Array) -> Array:
    """[one of the places, throw] -> the place after its move, or its own if there is none."""
    return graph.places.take(graph.positions.take(places)[:, None] ^ moves)


def flow(graph: Graph, policy: Policy, start: Tiles, arrive: Arrive = lambda *_: None) -> Array:
    """[place] -> the exact chance, in units of 1 / `Graph.one`, that the turn ends there.

    `arrive` is called with each layer's places that play reaches, and their chances. The policy is
    read only after that, so the caller may fill it in there.
    """
    chance: Array = np.zeros(len(graph.positions), np.int64 if graph.one < 1 << 63 else object)
    chance[graph.places[start]] = graph.one
    for layer in graph.layers.down_from(start.bit_count()):
        here = layer.places[chance.take(layer.places).nonzero()]
        arrive(here, arriving := chance[here])
        # Dividing first is exact, and multiplying first would overflow.
        moving = (arriving // graph.ways)[:, None] * graph.chances[policy.dice_count[here, 0]]
        chance[here] = 0  # a throw with no move flows back to where it was
        np.add.at(chance, leaves_of(graph, here, policy.move[here, :, 0]).ravel(), moving.ravel())
    return chance


def flow_loosely(graph: Graph, policy: Policy, start: Array, skill: float) -> Array:
    """As `flow`, in floats, for the play of `follow_loosely`. `start` is [place] -> its chance."""
    chance = start.copy()
    for layer in graph.layers.down_from(graph.game.start.bit_count()):
        places, taken = loose_steps(graph, layer, policy, skill)
        moving = chance.take(places) * taken
        chance[layer.places] = 0  # a throw with no move flows back to where it was
        np.add.at(chance, layer.leaves, moving)
    return chance


def best_replies(graph: Graph, ties: TieBreak, worth: Array) -> Array:
    """[case, score index] -> its chance in a whole turn played for [case, score index] `worth`.

    This is `flow` for many policies at once, in floats, which are enough for a contest.
    """
    _, decisions = decide(graph, worth.T.take(graph.score_index, axis=0), ties)
    cases, by_count = np.arange(len(worth)), graph.chances.T / graph.ways
    chance = np.zeros((len(graph.positions), len(worth)))
    chance[-1] = 1
    for layer, leaves, dice_count in paced(reversed(decisions)):
        arriving = chance.take(layer.places, axis=0)
        reached = np.flatnonzero(arriving.any(axis=1))
        moving = by_count.take(dice_count[reached], axis=1) * arriving[reached]
        chance[layer.places] = 0  # a throw with no move flows back to where it was
        targets = leaves.take(layer.choices[:, reached], axis=0) * np.intp(len(cases)) + cases
        np.add.at(chance.ravel(), targets.ravel(), moving.ravel())
    by_score = graph.score_index[:, None] + cases * len(graph.scores)
    return np.bincount(by_score.ravel(), chance.ravel(), worth.size).reshape(worth.shape)
