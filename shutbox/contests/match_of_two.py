"""Perfect play in a short match of two. All that matters is the lead, and the turns left."""

import numpy as np

from shutbox.contests.tables import COMMON_VARIANTS, ContestTable
from shutbox.engine import solver
from shutbox.engine.library import Library
from shutbox.engine.store import Arrays
from shutbox.game.contest_rules import ShutBox
from shutbox.game.game import Game
from shutbox.game.tiles import Array

ROUNDS = 9  # in the table

_LEVEL = 2e-15  # chances this close differ by little more than their rounding


def wins(library: Library, game: Game, shut_box: ShutBox, later_turns: int, lead: int) -> Array:
    """[score index] -> the mover's chance if his turn ends so."""
    next_turn = TABLE.of(library, game)[shut_box][later_turns]
    return _wins_after(next_turn, library.scores(game), np.array([lead]), shut_box)[:, 0]


def _work_back(library: Library, game: Game, known: Arrays | None = None) -> Arrays:
    """For two players, the mover's chance as [turns left, lead]. A lead of 0 is mid-row.

    Each row is worked out from the one before, which is taken from `known` if it is given.
    """
    graph = library.graph(game)
    scores = graph.scores
    widest = ROUNDS * scores[-1] + 1
    leads = np.arange(-widest, widest + 1)
    arrays = {}
    for shut_box in (ShutBox.SCORES_ZERO, ShutBox.WINS):
        rows = [(1 + np.sign(leads)) / 2]
        for turns in range(1, 2 * ROUNDS):
            next_turn = known[shut_box][turns - 1] if known else rows[-1]
            least, most = _leads_that_matter(next_turn, scores[-1])
            row = []
            for some in solver.batches(graph, np.arange(least, most + 1)):
                payoff = _wins_after(next_turn, scores, some, shut_box)[graph.score_index]
                row.append(solver.values(graph, payoff)[-1])
            rows.append(np.concatenate(row)[leads.clip(least, most) - least])
        arrays[str(shut_box)] = np.array(rows)
    return arrays


def _leads_that_matter(next_turn: Array, top_score: int) -> tuple[int, int]:
    """Past these, every score leads to where the next turn's row is level, and so this row is."""
    widest = len(next_turn) // 2
    first = np.flatnonzero(abs(next_turn - next_turn[0]) > _LEVEL)[0] - widest
    last = np.flatnonzero(abs(next_turn - next_turn[-1]) > _LEVEL)[-1] - widest
    return max(-widest, -last - 1), min(widest, top_score - first + 1)


TABLE = ContestTable("match", _work_back, _work_back, COMMON_VARIANTS.__contains__)


def _wins_after(next_turn: Array, scores: Array, leads: Array, shut_box: ShutBox) -> Array:
    """[score, lead] -> the mover's chance, from the other player's by lead in the next turn."""
    wins: Array = 1 - next_turn.take(len(next_turn) // 2 + scores[:, None] - leads, mode="clip")
    if shut_box == ShutBox.WINS:
        wins[0] = 1
    return wins
