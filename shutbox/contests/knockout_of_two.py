"""Perfect play in a knockout of two. All that matters is each player's room."""

import numpy as np

from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine import solver
from shutbox.engine.graph import Graph
from shutbox.engine.library import Library
from shutbox.engine.settling import settle
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import USUAL_LIMIT
from shutbox.game.game import Game
from shutbox.game.tiles import Array

_MOST_ROOM = USUAL_LIMIT + 1  # in the table
_SETTLED = 1e-13  # what is left after a step is smaller again by the chance of a shut box


def _build(library: Library, game: Game) -> Arrays:
    """For two players, the mover's chance as [his room, the other's room]."""
    graph, wins = library.graph(game), _decided()
    for both in range(2, 2 * _MOST_ROOM + 1):
        own = np.arange(max(1, both - _MOST_ROOM), min(_MOST_ROOM, both - 1) + 1)
        _settle(graph, wins, own, both - own)
    return {"wins": wins}


def _settle(graph: Graph, wins: Array, own: Array, other: Array) -> None:
    """A shut box costs no room, so each standing and its mirror image depend on each other."""

    def step(guess: Array) -> Array:
        wins[own, other] = guess
        for half in np.array_split(np.arange(len(own)), min(2, len(own))):
            for some in solver.batches(graph, half):
                wins[own[some], other[some]] = _one_turn(graph, wins, own[some], other[some])
        solved: Array = wins[own, other]
        return solved

    in_line = wins[own - 1, other] + wins[own, other - 1] - wins[own - 1, other - 1]
    settle(step, in_line.clip(0, 1), _SETTLED)


def _equations(library: Library, game: Game, known: Arrays) -> Arrays:
    graph, wins = library.graph(game), _decided()
    for pairs in solver.batches(graph, np.argwhere(wins[1:, 1:] == 0) + 1):
        own, other = pairs.T
        wins[own, other] = _one_turn(graph, known["wins"], own, other)
    return {"wins": wins}


def _decided() -> Array:
    wins = np.zeros((_MOST_ROOM + 1, _MOST_ROOM + 1))
    wins[:, 0] = 1
    return wins


def _one_turn(graph: Graph, wins: Array, own: Array, other: Array) -> Array:
    payoff = 1 - wins[other, (own - graph.scores[:, None]).clip(0)]
    at_start: Array = solver.values(graph, payoff[graph.score_index])[-1]
    return at_start


TABLE = ContestTable("knockout", _build, _equations, COMMON_VARIANTS.__contains__)
