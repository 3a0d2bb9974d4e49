"""Perfect play in a race of two: the turn solver, with the rival's row as its columns.

- `left` is [row, rival's row] -> the chance of a player who leaves that row and passes the dice.
- `dice_count` is [row, rival's row] -> how many dice to throw.
- Under `out`, `last` and `last_dice_count` are the same by [row, the rival's score index], for a
  player whose rival is out.
"""

from functools import partial

import numpy as np

from shutbox.contests.standing import lowest_score_first, share_if_lowest
from shutbox.contests.tables import ContestTable
from shutbox.engine import solver
from shutbox.engine.graph import Graph, Layer
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.catalogue import DEFAULT
from shutbox.game.contest_rules import Stuck
from shutbox.game.game import Game
from shutbox.game.tiles import Array


def _build(stuck: Stuck, library: Library, game: Game) -> Arrays:
    """Solve each pair of layers, from the fewest tiles up, for both players at once."""
    graph, ties = library.graph(game), lowest_score_first(library, game)
    table = _last_player(graph, ties) if stuck is Stuck.OUT else {}
    # A throw with no move reads its own entry, which holds this until it is solved.
    left = _if_stuck(graph, table)
    dice_count = np.zeros(left.shape, np.uint8)
    misses = [solver.miss_chances(graph, layer) * (stuck is Stuck.MISSES) for layer in graph.layers]
    sides = list(zip(graph.layers, misses, strict=True))

    for index, (upper, upper_miss) in enumerate(sides):
        for lower, lower_miss in sides[: index + 1]:
            down = _throwing(graph, left, upper, lower.places)
            up = _throwing(graph, left, lower, upper.places)
            for mover, rival, gain, miss, reply in (
                (upper, lower, down, upper_miss, (up.mT, lower_miss.mT)),
                (lower, upper, up, lower_miss, (down.mT, upper_miss.mT)),
            ):
                by_dice = gain + miss * (1 - _until_one_moves(*reply, gain, miss))
                wins, counts = solver.best_dice(mover, by_dice, ties)
                left[np.ix_(rival.places, mover.places)] = 1 - wins.T
                dice_count[np.ix_(mover.places, rival.places)] = counts
    return {**table, "left": left, "dice_count": dice_count}


def _throwing(graph: Graph, left: Array, mover: Layer, columns: Array) -> Array:
    """[dice count - 1, the mover's row, column] -> the mean of `left` after the best move."""
    by_dice = []
    for some in solver.batches(graph, columns):
        by_choice = mover.reduce(np.maximum, left.take(some, axis=1).take(mover.leaves, axis=0))
        by_dice.append(solver.throw_values(graph, mover, by_choice))
    return np.concatenate(by_dice, axis=2)


def _until_one_moves(gain: Array, miss: Array, rival_gain: Array, rival_miss: Array) -> Array:
    """The chance of the player who throws first, when each picks the best number of dice.

    His is w = gain + miss * (1 - v), and his rival's is v = rival_gain + rival_miss * (1 - w). If
    neither can move they split. Dice that may not be thrown have a gain of minus infinity.
    """
    gain, miss = gain[:, None], miss[:, None]  # [his dice, the rival's dice, ...]
    with np.errstate(invalid="ignore", divide="ignore"):
        wins = (gain + miss * (1 - rival_gain - rival_miss)) / (1 - miss * rival_miss)
    wins = np.where(miss * rival_miss == 1, 0.5, wins)
    worst = wins.min(axis=1, where=np.isfinite(rival_gain), initial=1)
    best: Array = worst.max(axis=0, where=np.isfinite(gain[:, 0]), initial=0)
    return best


def _last_player(graph: Graph, ties: solver.TieBreak) -> Arrays:
    endings = share_if_lowest(graph.scores[graph.score_index, None], [graph.scores])
    to_beat = solver.batches(graph, np.arange(len(graph.scores)))
    solved = [solver.values_and_dice(graph, endings[:, some], ties) for some in to_beat]
    wins, dice_count = zip(*((wins, policy.dice_count) for wins, policy in solved), strict=True)
    return {"last": np.hstack(wins), "last_dice_count": np.hstack(dice_count)}


def _if_stuck(graph: Graph, table: Arrays) -> Array:
    """[row, rival's row] -> the chance of a player who goes out there; 0 if nobody goes out."""
    places = len(graph.positions)
    wins = 1 - table["last"].T[graph.score_index] if "last" in table else np.zeros((places, places))
    wins[:, 0], wins[0] = 0, 1
    return wins


# A table takes 2 MB on 9 tiles and is solved in a moment, so only the usual game's is stored.
TABLES = {
    stuck: ContestTable(
        f"race_{stuck}",
        partial(_build, stuck),
        is_precomputed=DEFAULT.__eq__,
        shared_with=lambda game: game,
    )
    for stuck in Stuck
}
